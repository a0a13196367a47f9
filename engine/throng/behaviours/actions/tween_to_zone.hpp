#pragma once

#include <throng/behaviours/easing.hpp>
#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng {

namespace detail {
/// A particle's way under `tween_to_zone`.
struct Tween {
    static constexpr auto name = "tween";
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    std::int32_t steps = 0; ///< Taken so far. At 0, the way is chosen anew.
    void describe(Parameters& p) {
        p("from", from);
        p("to", to);
        p("steps", steps);
    }
};
} // namespace detail

/// It overrules forces and `move`, and leaves the velocity at that of the tween, so that the particle can face it.
struct TweenToZone {
    static constexpr auto name = "tween_to_zone";
    static constexpr auto help = "Carries the particle to a random point of a zone, and holds it there";
    Zone zone;
    std::optional<float> over;
    Easing easing = Easing::linear;

    void describe(Parameters& p) {
        p("zone", zone, "Where it goes").required();
        p("over", over, "The time that it takes; without it, the particle's lifetime").unit("s").above(0);
        p("easing", easing, "How it gathers and loses speed");
    }

    void plan(Plan& plan) const {
        plan.rows(Phase::steer, [this](detail::Tween& tween, const Position& position, const Particle& particle) {
            if (tween.steps == 0) {
                Random random = particle.random();
                tween = {position.value, zone.sample(random)};
            }
        });
        const auto carry = [this](detail::Tween& tween, Position& position, Velocity& velocity,
                                  const Lifetime& lifetime, const Step& step) {
            const float share_of_step = step.dt / over.value_or(lifetime.seconds);
            const float share = static_cast<float>(tween.steps) * share_of_step;
            position.value = mix(tween.from, tween.to, ease(easing, share + share_of_step));
            velocity.value = (position.value - mix(tween.from, tween.to, ease(easing, share))) / step.dt;
            tween.steps += share < 1 ? 1 : 0;
        };
        plan.rows(Phase::move, carry).last();
    }
};

} // namespace throng
