#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct Accelerate {
    static constexpr auto name = "accelerate";
    static constexpr auto help = "Accelerates in one direction, as gravity does near the ground";
    static constexpr auto phase = Phase::steer;
    Vec2 by{0, 0};

    void describe(Parameters& p) { p("by", by, "The acceleration; y points down").unit("units/s²").required(); }

    void operator()(Velocity& velocity, const Step& step) const { velocity.value += by * step.dt; }
};

} // namespace throng
