#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct GravityWell {
    static constexpr auto name = "gravity_well";
    static constexpr auto help = "Pulls towards a point as a planet does, by power / distance²";
    static constexpr auto phase = Phase::steer;
    Vec2 at{0, 0};
    float power = 0;
    float softening = 4;
    bool follow_pointer = false;

    void describe(Parameters& p) {
        p("at", at, "The centre");
        p("power", power, "The acceleration at a distance of 1; below 0 it repels")
            .unit("units³/s²")
            .between(-1e15, 1e15)
            .required();
        p("softening", softening, "Within this distance the pull fades, to nothing at the centre")
            .unit("units")
            .at_least(0.001);
        p("follow_pointer", follow_pointer, "`at` is an offset from the pointer");
    }

    void operator()(Velocity& velocity, const Position& position, const Step& step) const {
        const Vec2 offset = (follow_pointer ? step.pointer + at : at) - position.value;
        const float distance = std::max(length(offset), softening);
        velocity.value += offset * (power * step.dt / (distance * distance * distance));
    }
};

} // namespace throng
