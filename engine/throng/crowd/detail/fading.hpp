#pragma once

#include <throng/crowd/step_decay.hpp>

namespace throng::crowd {

/// How soon a body forgets its neighbours. All emitters share one.
struct Fading {
    // In seconds. Hindrance fades between looks, so a walker in a queue keeps edging forward.
    static constexpr float hindrance_half_life = 0.7F;
    static constexpr float upset_half_life = 2;
    static constexpr float pressure_half_life = 0.09F;

    float dt = 0;
    StepDecay hindrance{dt, hindrance_half_life};
    StepDecay upset{dt, upset_half_life};
    StepDecay pressure{dt, pressure_half_life};
};

} // namespace throng::crowd
