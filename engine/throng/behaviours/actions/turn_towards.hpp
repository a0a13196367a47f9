#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct TurnTowards {
    static constexpr auto name = "turn_towards";
    static constexpr auto help = "Turns the velocity towards a point and keeps the speed, as a homing missile does";
    static constexpr auto phase = Phase::steer;
    Vec2 at{0, 0};
    float rate = 180;
    bool follow_pointer = false;

    void describe(Parameters& p) {
        p("at", at, "The target");
        p("rate", rate, "The fastest that it turns").unit("degrees/s").at_least(0);
        p("follow_pointer", follow_pointer, "`at` is an offset from the pointer");
    }

    void operator()(Velocity& velocity, const Position& position, const Step& step) const {
        const Vec2 offset = (follow_pointer ? step.pointer + at : at) - position.value;
        const float wanted = degrees_of({dot(velocity.value, offset), cross(velocity.value, offset)});
        const float turn = std::clamp(wanted, -rate * step.dt, rate * step.dt);
        velocity.value = rotated(velocity.value, unit(direction_of(turn)));
    }
};

} // namespace throng
