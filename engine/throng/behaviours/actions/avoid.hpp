#pragma once

#include <throng/crowd/obstacles.hpp>

namespace throng {

struct Avoid {
    static constexpr auto name = "avoid";
    static constexpr bool stays_finite = true;
    static constexpr auto help =
        "Has those who find their own way go round a zone. It is not solid, so a shove or a fright can take them in";
    Zone zone;

    void describe(Parameters& p) { p("zone", zone, "The ground that no way leads over").required(); }
    void plan(Plan& plan) const { crowd::add_avoided_ground(plan, zone); }
};

} // namespace throng
