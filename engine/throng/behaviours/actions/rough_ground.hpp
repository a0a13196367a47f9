#pragma once

#include <throng/crowd/obstacles.hpp>

namespace throng {

struct RoughGround {
    static constexpr auto name = "rough_ground";
    static constexpr bool stays_finite = true;
    static constexpr auto help =
        "Slows walkers in a zone. Those who find their own way go round it, if that is quicker";
    Zone zone;
    float pace = 0.5F;

    void describe(Parameters& p) {
        p("zone", zone, "The rough ground").required();
        p("pace", pace, "The factor on their speed; above 1 for a paved way. Where zones overlap, the least holds")
            .between(0.01, 10);
    }
    void plan(Plan& plan) const { crowd::add_rough_ground(plan, zone, pace); }
};

} // namespace throng
