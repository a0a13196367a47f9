#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng {

struct Jet {
    static constexpr auto name = "jet";
    static constexpr auto help = "Accelerates the particles that are in a zone, as a fan or a current does";
    static constexpr auto phase = Phase::steer;
    Zone zone;
    Vec2 by{0, 0};

    void describe(Parameters& p) {
        p("zone", zone, "Where it blows").required();
        p("by", by, "The acceleration").unit("units/s²").required();
    }

    void operator()(Velocity& velocity, const Position& position, const Step& step) const {
        if (zone.contains(position.value)) {
            velocity.value += by * step.dt;
        }
    }
};

} // namespace throng
