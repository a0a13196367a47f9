// Creeps that change as their health falls.
#include <game/rules/detail/battlefield.hpp>

#include <throng/script/summons.hpp>

namespace throng::game {
namespace {

/// How many of its kind's phases a creep has entered.
struct PhasesEntered {
    static constexpr auto name = "phases_entered";
    std::uint32_t count = 0;
    void describe(Parameters& p) { p("count", count); }
};

/// A phase as a change to what went before, so that each creep keeps its own pace, and what actions have done to it.
struct Turning {
    const CreepPhase* phase;
    std::optional<std::uint16_t> sprite;
    float haste;
    float more_armour;
};

struct Phases {
    static constexpr auto name = "phases";
    const CreepKind* kind;

    std::vector<Turning> turnings(Plan& plan) const {
        std::vector<Turning> all;
        float speed = kind->usual_speed();
        float armour = kind->armour;
        for (const CreepPhase& phase : kind->phases) {
            all.push_back({&phase,
                           phase.sprite.empty() ? std::nullopt : std::optional(plan.sprite({.name = phase.sprite})),
                           phase.speed.value_or(speed) / speed, phase.armour.value_or(armour) - armour});
            speed = phase.speed.value_or(speed);
            armour = phase.armour.value_or(armour);
        }
        return all;
    }

    void plan(Plan& plan) const {
        plan.rows(Phase::finish,
                  [all = turnings(plan)](PhasesEntered& entered, Health& health, Speed& speed, Image& image,
                                         Height& height, const Flight& flight, const Particle& particle) {
                      for (; entered.count < all.size() && particle.alive() && health.value > 0 &&
                             health.value <= all[entered.count].phase->below * health.full;
                           ++entered.count) {
                          const auto& [phase, sprite, haste, more_armour] = all[entered.count];
                          image.sprite = sprite.value_or(image.sprite);
                          speed.value *= haste;
                          health.armour = std::max(health.armour + more_armour, 0.F);
                          health.shield = std::max(health.shield, phase->shield);
                          if (phase->flies && *phase->flies != is_flying(&height, &flight)) {
                              height.value = *phase->flies ? flying_height : 0;
                          }
                          for (const Brood& brood : phase->summons) {
                              particle.emit(Summons{particle.entity(), brood.creep, brood.count, true});
                          }
                      }
                  });
        for (std::size_t index = 0; index < kind->phases.size(); ++index) {
            for (const Brood& brood : kind->phases[index].summons) {
                plan.own<Summonable>().kinds.try_emplace(brood.creep, kind->location);
            }
            for (const Action& action : kind->phases[index].actions) {
                plan.include(action, [index](const PhasesEntered& entered) { return entered.count > index; });
            }
        }
    }
};

} // namespace

Action creep_phases(const CreepKind& kind) {
    return Phases{&kind};
}

} // namespace throng::game
