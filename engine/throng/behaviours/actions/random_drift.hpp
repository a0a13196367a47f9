#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct RandomDrift {
    static constexpr auto name = "random_drift";
    static constexpr auto help = "Jostles the velocity at random, as air does to dust";
    static constexpr auto phase = Phase::steer;
    Vec2 by{0, 0};

    void describe(Parameters& p) {
        p("by", by, "The typical change in a second, along x and along y").unit("units/s").at_least(0).required();
    }

    void operator()(Velocity& velocity, const Step& step, const Particle& particle) const {
        Random random = particle.random();
        const Vec2 kick{random.uniform({-1, 1}), random.uniform({-1, 1})};
        // Variances add, and a kick's is a third.
        velocity.value += kick * by * std::sqrt(3 * step.dt);
    }
};

} // namespace throng
