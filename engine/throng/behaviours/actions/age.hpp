#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct DeathByAge {
    static constexpr auto name = "age";
    static constexpr auto help = "Kills the particle when its `lifetime` is up; without one, after a second";
    static constexpr auto phase = Phase::finish;

    void operator()(const Age& age, const Lifetime& lifetime, const Step& step, const Particle& particle) const {
        if (age.seconds + step.dt / 2 > lifetime.seconds) {
            particle.kill();
        }
    }
};

} // namespace throng
