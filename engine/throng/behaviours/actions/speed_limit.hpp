#pragma once

#include <throng/core/error.hpp>
#include <throng/particles/action.hpp>

namespace throng {

struct SpeedLimit {
    static constexpr auto name = "speed_limit";
    static constexpr auto help =
        "Keeps the speed between two bounds, after all forces; a particle at rest stays at rest";
    float min = 0;
    float max = limits::magnitude;

    void describe(Parameters& p) {
        p("min", min, "The lowest speed").unit("units/s").at_least(0);
        p("max", max, "The highest speed").unit("units/s").at_least(0);
    }
    void validate() const {
        if (min > max) {
            throw Error("'min' must not be more than 'max'");
        }
    }

    void plan(Plan& plan) const {
        const auto limit = [low = min, high = max](Velocity& velocity) {
            const float speed = std::max(length(velocity.value), 1e-12F);
            velocity.value *= std::min(std::max(speed, low), high) / speed;
        };
        plan.rows(Phase::steer, limit).last();
    }
};

} // namespace throng
