#pragma once

#include <throng/behaviours/detail/gradient.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

struct SetAlpha {
    static constexpr auto name = "alpha";
    static constexpr auto help = "Makes the particle see-through";
    static constexpr auto phase = Phase::spawn;
    Range value = 1;

    void describe(Parameters& p) { p("value", value, "0 is invisible, and 1 is solid").between(0, 1).required(); }

    void operator()(Tint& tint, const Particle& particle) const {
        tint.value.alpha =
            detail::channel_product(tint.value.alpha, detail::channel_of(particle.random().uniform(value)));
    }
};

} // namespace throng
