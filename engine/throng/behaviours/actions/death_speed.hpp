#pragma once

#include <throng/core/error.hpp>
#include <throng/particles/action.hpp>

namespace throng {

struct DeathSpeed {
    static constexpr auto name = "death_speed";
    static constexpr auto help = "Kills the particle when it is too slow or too fast";
    static constexpr auto phase = Phase::finish;
    std::optional<float> below;
    std::optional<float> above;

    void describe(Parameters& p) {
        p("below", below, "It dies at any speed under this").unit("units/s").at_least(0);
        p("above", above, "It dies at any speed over this").unit("units/s").at_least(0);
    }
    void validate() const {
        if (!below && !above) {
            throw Error("give 'below', 'above' or both");
        }
        if (below && above && *below > *above) {
            throw Error("'below' must not be more than 'above', or every speed kills");
        }
    }

    void operator()(const Velocity& velocity, const Particle& particle) const {
        const float speed = length(velocity.value);
        if ((below && speed < *below) || (above && speed > *above)) {
            particle.kill();
        }
    }
};

} // namespace throng
