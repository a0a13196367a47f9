#pragma once

#include <throng/core/math.hpp>

namespace throng::crowd {

/// `decay` over a step, worked out once for the length that steps nearly always have.
class StepDecay {
public:
    StepDecay(float usual_dt, float half_life)
        : usual_dt_(usual_dt), half_life_(half_life), usual_(decay(usual_dt, half_life)) {}
    float over(float dt) const { return over(dt, half_life_); }
    /// For a half-life that may have been edited since.
    float over(float dt, float half_life) const {
        return dt == usual_dt_ && half_life == half_life_ ? usual_ : decay(dt, half_life);
    }

private:
    float usual_dt_;
    float half_life_;
    float usual_;
};

} // namespace throng::crowd
