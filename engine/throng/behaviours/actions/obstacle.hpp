#pragma once

#include <throng/crowd/obstacles.hpp>

namespace throng {

struct Obstacle {
    static constexpr auto name = "obstacle";
    static constexpr bool stays_finite = true;
    static constexpr auto help =
        "Makes a zone solid. Nobody on the ground enters it, at any speed, and walkers find their way round";
    Zone zone;

    void describe(Parameters& p) { p("zone", zone, "The solid ground").required(); }
    void plan(Plan& plan) const { crowd::add_obstacle(plan, zone); }
};

} // namespace throng
