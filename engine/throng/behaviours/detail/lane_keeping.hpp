#pragma once

#include <throng/particles/batch.hpp>

namespace throng::detail {

/// A walker aims at the point of its lane that it would reach in at most this many seconds. Less holds it to its lane
/// more stiffly, and leaves less room for stepping round others.
inline constexpr float foresight = 0.5F;

/// Adds to each Desire the walking speed along, and back to, the lane in OnRoad, and sets Steering.
void keep_lanes(const Batch& batch, float strength);

} // namespace throng::detail
