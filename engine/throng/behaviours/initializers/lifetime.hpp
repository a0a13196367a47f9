#pragma once

#include <throng/particles/initializer.hpp>

namespace throng {

struct SetLifetime {
    static constexpr auto name = "lifetime";
    static constexpr auto help = "Sets how long the particle lives, for the actions `age` and `over_life`";
    static constexpr auto phase = Phase::spawn;
    Range value = 1;

    void describe(Parameters& p) { p("value", value, "From birth to death").unit("s").above(0).required(); }

    void operator()(Lifetime& lifetime, const Particle& particle) const {
        lifetime.seconds = particle.random().uniform(value);
    }
};

} // namespace throng
