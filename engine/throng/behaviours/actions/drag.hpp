#pragma once

#include <throng/particles/action.hpp>

#include <numbers>

namespace throng {

struct Drag {
    static constexpr auto name = "drag";
    static constexpr auto help = "Slows the particle by friction, linear drag and quadratic drag, in any mix";
    float friction = 0;
    float linear = 0;
    float quadratic = 0;

    void describe(Parameters& p) {
        p("friction", friction, "The speed lost in a second, down to a stop").unit("units/s²").at_least(0);
        p("linear", linear, "Deceleration for each unit of speed, as in syrup").unit("1/s").at_least(0);
        p("quadratic", quadratic, "Deceleration for each unit of speed squared, as in air").unit("1/units").at_least(0);
    }

    void plan(Plan& plan) const {
        const auto pass = [this](const Batch& batch) {
            // The exact solution of v' = -linear v - quadratic v², so that no step is too long for it.
            const float dt = batch.step().dt;
            const float kept = decay(linear * dt, std::numbers::ln2_v<float>);
            const float crowding = quadratic * (linear * dt > 1e-3F ? (1 - kept) / linear : dt);
            const float rubbed = friction * dt;
            batch.each([kept, crowding, rubbed](Velocity& velocity) {
                const float speed = std::max(length(velocity.value), 1e-12F);
                const float left = speed * kept / (1 + crowding * speed) - rubbed;
                velocity.value *= left > at_rest ? left / speed : 0;
            });
        };
        plan.batches(Phase::steer, pass).writes<Velocity>();
    }

private:
    /// A speed that counts as none, so that it never dwindles into the denormal floats, which are slow.
    static constexpr float at_rest = 1e-9F;
};

} // namespace throng
