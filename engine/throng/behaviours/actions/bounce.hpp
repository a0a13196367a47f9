#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng {

/// It follows the particle's whole way through the step, so none is too fast for a thin zone or a line.
struct Bounce {
    static constexpr auto name = "bounce";
    static constexpr auto help = "Bounces the particle off a zone, or keeps it inside one";
    Zone zone;
    float bounce = 1;
    float grip = 0;
    bool invert = false;

    void describe(Parameters& p) {
        p("zone", zone, "What it bounces off").required();
        p("bounce", bounce, "The share of its speed into the surface that is given back").between(0, 1);
        p("grip", grip, "Friction: the speed along the surface that is lost, for each unit of the impact").at_least(0);
        p("invert", invert, "Keep the particle inside the zone instead");
    }
    void validate() const;
    void plan(Plan& plan) const;
};

} // namespace throng
