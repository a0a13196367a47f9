#pragma once

#include <throng/particles/initializer.hpp>

namespace throng {

struct SetSpin {
    static constexpr auto name = "spin";
    static constexpr auto help = "Sets how fast the action `spin` turns the particle";
    static constexpr auto phase = Phase::spawn;
    Range value = 0;

    void describe(Parameters& p) { p("value", value, "Above 0 is clockwise").unit("degrees/s").required(); }

    void operator()(Spin& spin, const Particle& particle) const { spin.value = particle.random().uniform(value); }
};

} // namespace throng
