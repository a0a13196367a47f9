#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct Attract {
    static constexpr auto name = "attract";
    static constexpr auto help = "Accelerates towards a point, or repels from it";
    static constexpr auto phase = Phase::steer;
    Vec2 at{0, 0};
    float strength = 100;
    std::optional<float> radius;
    bool follow_pointer = false;

    void describe(Parameters& p) {
        p("at", at, "The centre");
        p("strength", strength, "The acceleration; below 0 it repels").unit("units/s²").required();
        p("radius", radius, "It fades evenly to nothing at this distance; without it, it never fades")
            .unit("units")
            .above(0);
        p("follow_pointer", follow_pointer, "`at` is an offset from the pointer");
    }

    void operator()(Velocity& velocity, const Position& position, const Step& step) const {
        const Vec2 offset = (follow_pointer ? step.pointer + at : at) - position.value;
        const float share = radius ? std::max(1 - length(offset) / *radius, 0.F) : 1;
        velocity.value += unit(offset) * (strength * share * step.dt);
    }
};

} // namespace throng
