#include <game/rules/abilities.hpp>

#include <game/rules/detail/battlefield.hpp>

#include <throng/components/team.hpp>
#include <throng/particles/neighbours.hpp>
#include <throng/script/summons.hpp>

namespace throng::game {
namespace {

constexpr double shortest_period = 0.1;
constexpr double longest_period = 3600;
constexpr double widest_aid = 1e5;

/// A feuding creep looks about, and strikes, so often.
constexpr double feud_period = 0.25;
/// It strikes a foe whose body is this near its own.
constexpr float feud_reach = 3;

/// The way to the foe that a creep last saw, or zero.
struct Quarrel {
    static constexpr auto name = "quarrel";
    Vec2 toward{0, 0};
    void describe(Parameters& p) { p("toward", toward); }
};

std::int64_t steps_of_period(double seconds, const Step& step) {
    return std::max<std::int64_t>(std::llround(seconds * step.hz), 1);
}

/// `aid` changes a Health, and returns whether there was any need. All take their turn in the same step, so that the
/// steps between need no index of neighbours.
template <class Aid>
void plan_aid(Plan& plan, float radius, double every, bool shields, const Aid& aid) {
    const auto give = [=](const Position& position, const Neighbours<Health>& near, const Particle& particle,
                          With<Health> /*only creeps*/) {
        bool any = false;
        near.sample(radius, [&](const Neighbour& other, const Health& theirs) {
            if (Health trial = theirs; aid(trial)) {
                particle.affect(other.entity, [aid](Health& health) { aid(health); });
                any = true;
            }
        });
        if (any) {
            particle.emit(Aided{position.value, radius, shields});
        }
    };
    plan.rows(Phase::interact, give).when([every](const Step& step) {
        return step.number % steps_of_period(every, step) == 0;
    });
}

void describe_aid(Parameters& p, float& radius, double& every) {
    p("radius", radius, "How far it reaches. In a throng, about 128 of those are picked")
        .unit("units")
        .between(0, widest_aid);
    p("every", every, "The time between two turns").unit("s").between(shortest_period, longest_period);
}

} // namespace

void Heal::describe(Parameters& p) {
    p("amount", amount, "The health that each gets in a turn. Several healers add up").above(0);
    describe_aid(p, radius, every);
}

void Heal::plan(Plan& plan) const {
    plan_aid(plan, radius, every, false, [amount = amount](Health& health) {
        const bool hurt = health.value > 0 && health.value < health.full;
        health.value = hurt ? std::min(health.value + amount, health.full) : health.value;
        return hurt;
    });
}

void Shield::describe(Parameters& p) {
    p("amount", amount, "Each turn fills their shields up to this. Several do not add up").above(0);
    describe_aid(p, radius, every);
}

void Shield::plan(Plan& plan) const {
    plan_aid(plan, radius, every, true, [amount = amount](Health& health) {
        return std::exchange(health.shield, std::max(health.shield, amount)) < amount;
    });
}

void Feud::describe(Parameters& p) {
    p("team", team, "Its side. Creeps with no team are left alone").between(0, Team::count - 1).required();
    p("might", might, "Damage a second to the foe that it touches, as a factor on its own full health")
        .between(0, 1000);
    p("sight", sight, "It leaves its way for a foe this near").unit("units").between(0, widest_aid);
}

void Feud::plan(Plan& plan) const {
    plan.provide(Team{team});
    const auto quarrel = [this](Quarrel& own, const Health& mine, const Body& body, const Height& height,
                                const Flight& flight, const Neighbours<Health, Height, Flight>& near, const Step& step,
                                const Particle& particle) {
        const Storey storey = storey_of(&height, &flight);
        const auto is_met = [storey](const Neighbour&, const Health&, const Height& theirs, const Flight& flown) {
            return can_meet(storey, storey_of(&theirs, &flown));
        };
        const auto foe = near.enemies().nearest(sight, is_met);
        own.toward = foe ? unit(foe->offset) : Vec2{0, 0};
        if (foe && length(foe->offset) <= body.radius + foe->radius + feud_reach) {
            const float seconds = static_cast<float>(steps_of_period(feud_period, step)) * step.dt;
            particle.affect(foe->entity, [damage = might * mine.full, seconds](Health& health, const Particle& victim) {
                const float harm = past_armour(damage, health.armour) * seconds;
                victim.emit(inflict_wound(victim.entity(), health, harm, Cause::feud));
                if (health.value <= 0) {
                    victim.kill();
                }
            });
        }
    };
    plan.rows(Phase::interact, quarrel).when([](const Step& step) {
        return step.number % steps_of_period(feud_period, step) == 0;
    });
    // It is stronger than the way on, so that a fight is fought out, and weaker than a horn.
    plan.rows(Phase::want, [](Desire& desire, const Quarrel& own, const Speed& speed) {
        constexpr float fury = 2;
        desire.value += own.toward * (fury * speed.value);
    });
}

void Summon::describe(Parameters& p) {
    p("creep", creep, "Their kind").names("creep").required();
    p("count", count, "How many at a time").between(1, 10'000);
    p("every", every, "The time between two turns").unit("s").between(shortest_period, longest_period);
}

void Summon::plan(Plan& plan) const {
    plan.own<Summonable>().kinds.try_emplace(creep);
    plan.rows(Phase::finish,
              [this](const Id& id, const Step& step, const Particle& particle, With<Health> /*only creeps*/) {
                  // Each has its own moment, so that they do not all call at once.
                  const auto steps = static_cast<std::uint32_t>(steps_of_period(every, step));
                  if (step.number % steps == Random(id.birth()).below(steps)) {
                      particle.emit(Summons{particle.entity(), creep, count});
                  }
              });
}

} // namespace throng::game
