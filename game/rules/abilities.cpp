#include <game/rules/abilities.hpp>

#include <throng/game/creep.hpp>
#include <throng/particles/neighbours.hpp>
#include <throng/script/summons.hpp>

namespace throng::game {
namespace {

constexpr double shortest_period = 0.1;
constexpr double longest_period = 3600;
constexpr double widest_aid = 1e5;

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
