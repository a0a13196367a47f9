#pragma once

#include <throng/particles/initializer.hpp>

namespace throng {

struct SetScale {
    static constexpr auto name = "scale";
    static constexpr auto help = "Sets the drawn size";
    static constexpr auto phase = Phase::spawn;
    Range value = 1;

    void describe(Parameters& p) { p("value", value, "A factor on the sprite's size").at_least(0).required(); }

    void operator()(Scale& scale, const Particle& particle) const { scale.value = particle.random().uniform(value); }
};

} // namespace throng
