#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

struct SetVelocity {
    static constexpr auto name = "velocity";
    static constexpr auto help = "Gives the particle a velocity: a random point of a zone, read as units/s";
    static constexpr auto phase = Phase::spawn;
    Zone zone;
    bool radial = false;

    void describe(Parameters& p) {
        p("zone", zone, "The velocities that it may have").required();
        p("radial", radial, "Read x as away from the emitter and y as clockwise round it; list `position` first");
    }

    void operator()(Velocity& velocity, const Position& position, const Particle& particle) const {
        Random random = particle.random();
        const Vec2 drawn = zone.sample(random);
        velocity.value = radial ? rotated(drawn, unit(position.value, random.direction())) : drawn;
    }
};

} // namespace throng
