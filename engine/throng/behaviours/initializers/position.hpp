#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

struct SetPosition {
    static constexpr auto name = "position";
    static constexpr auto help = "Puts the particle at a random point of a zone";
    static constexpr auto phase = Phase::spawn;
    Zone zone;

    void describe(Parameters& p) { p("zone", zone, "Where it may be, relative to the emitter").required(); }

    void operator()(Position& position, const Particle& particle) const {
        Random random = particle.random();
        position.value = zone.sample(random);
    }
};

} // namespace throng
