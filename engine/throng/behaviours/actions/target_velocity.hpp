#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct TargetVelocity {
    static constexpr auto name = "target_velocity";
    static constexpr auto help = "Brings the velocity ever nearer to a given one, as a wind does";
    Vec2 value{0, 0};
    float half_life = 0.5F;

    void describe(Parameters& p) {
        p("value", value, "The velocity to reach").unit("units/s").required();
        p("half_life", half_life, "The time in which the difference halves; 0 sets it at once").unit("s").at_least(0);
    }

    void plan(Plan& plan) const {
        const auto pass = [this](const Batch& batch) {
            batch.each([target = value, kept = decay(batch.step().dt, half_life)](Velocity& velocity) {
                velocity.value = mix(target, velocity.value, kept);
            });
        };
        plan.batches(Phase::steer, pass).writes<Velocity>();
    }
};

} // namespace throng
