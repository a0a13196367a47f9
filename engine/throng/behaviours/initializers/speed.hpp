#pragma once

#include <throng/particles/initializer.hpp>

namespace throng {

struct SetSpeed {
    static constexpr auto name = "speed";
    static constexpr auto help = "Sets the walking speed, which motives aim for";
    static constexpr auto phase = Phase::spawn;
    Range value = 60;

    void describe(Parameters& p) { p("value", value, "Walking speed").unit("units/s").at_least(0).required(); }

    void operator()(Speed& speed, const Particle& particle) const { speed.value = particle.random().uniform(value); }
};

} // namespace throng
