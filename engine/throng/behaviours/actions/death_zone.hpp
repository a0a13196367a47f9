#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng {

struct DeathZone {
    static constexpr auto name = "death_zone";
    static constexpr auto help = "Kills the particles that are in a zone, or those that are not";
    Zone zone;
    bool invert = false;
    bool airborne = false;
    std::string cause = name;

    void describe(Parameters& p) {
        p("zone", zone, "The deadly ground").required();
        p("invert", invert, "Kill outside the zone instead, on the ground or in the air");
        p("airborne", airborne, "Kill also those who fly over it");
        p("cause", cause, "What the deaths are put down to, for `emit_on_death` and for a host");
    }

    void plan(Plan& plan) const {
        const auto pass = [this](const Batch& batch) {
            const Box near = zone.bounds().grown(1);
            batch.each([&](const Position& position, const Height* height, const Particle& particle) {
                const bool inside = near.contains(position.value) && zone.contains(position.value);
                if (invert ? !inside : inside && (airborne || !is_airborne(height))) {
                    particle.kill();
                }
            });
        };
        plan.batches(Phase::finish, pass).reads<Position>().optional<Height>().cause(cause);
    }
};

} // namespace throng
