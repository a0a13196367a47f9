#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng {

/// It follows the particle's whole way through the step, so none is too fast for a thin zone or a line. The
/// particle dies where it first meets one.
struct DeathZone {
    static constexpr auto name = "death_zone";
    static constexpr auto help = "Kills the particles that enter a zone, or those that leave it";
    Zone zone;
    bool invert = false;
    bool airborne = false;
    std::string cause = name;

    void describe(Parameters& p) {
        p("zone", zone, "The deadly ground").required();
        p("invert", invert, "Kill outside the zone instead, on the ground or in the air");
        p("airborne", airborne, "Kill also those who are in the air, or on a bridge");
        p("cause", cause, "What the deaths are put down to, for `emit_on_death` and for a host");
    }
    void plan(Plan& plan) const;
};

} // namespace throng
