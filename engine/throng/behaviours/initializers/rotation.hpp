#pragma once

#include <throng/particles/initializer.hpp>

namespace throng {

struct SetRotation {
    static constexpr auto name = "rotation";
    static constexpr auto help = "Sets which way the particle faces";
    static constexpr auto phase = Phase::spawn;
    Range value{0, 360};

    void describe(Parameters& p) { p("value", value, "0 is right, and 90 is down").unit("degrees"); }

    void operator()(Heading& heading, const Particle& particle) const {
        heading.degrees = wrapped_degrees(particle.random().uniform(value));
    }
};

} // namespace throng
