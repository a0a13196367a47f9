#pragma once

#include <throng/particles/batch.hpp>

namespace throng::detail {

/// Turns each Velocity towards its Desire, by at most its Steering. Inertia weakens that, and Height stops it.
void steer(const Batch& batch);

} // namespace throng::detail
