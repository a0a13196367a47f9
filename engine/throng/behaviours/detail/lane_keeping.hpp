#pragma once

#include <throng/particles/batch.hpp>

namespace throng::detail {

/// Adds to each Desire the walking speed along, and back to, the lane in OnRoad, and sets Steering.
void keep_lanes(const Batch& batch, float strength);

} // namespace throng::detail
