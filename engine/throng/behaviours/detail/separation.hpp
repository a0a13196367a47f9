// The two kernels of minimum_distance.
#pragma once

#include <throng/particles/pairs.hpp>

namespace throng::detail {

/// What a walker has learnt from those whom it touches.
struct Avoidance {
    static constexpr auto name = "avoidance";
    Vec2 wish{0, 0};   ///< What its motives summed to in this step, before it gave way to anyone.
    float blocked = 0; ///< How much of that the bodies ahead stand in the way of, 0..1.
    float side = 0;    ///< Its urge to step to the right, or below 0 to the left.
    void describe(Parameters& p) {
        p("wish", wish);
        p("blocked", blocked);
        p("side", side);
    }
};

/// In seconds.
inline constexpr float pressure_half_life = 0.17F;

/// Pushes overlapping bodies apart, and notes in Avoidance and Pressure what each ran into.
void separate(const Pairs& pairs);
/// Bends each Desire by what the walker ran into, and lets that and its Pressure fade.
void give_way(const Batch& batch);

} // namespace throng::detail
