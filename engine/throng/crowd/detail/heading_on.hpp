// What `go_to` does for every walker in every step.
#pragma once

#include <throng/components/wayfinding.hpp>
#include <throng/particles/batch.hpp>

namespace throng::crowd {

/// Adds each bearing to the Desire, sets the Steering, and takes the step off the way left.
void head_on(const Batch& batch, Bearing* bearings, float strength);

/// Whether `may_arrive` holds for any of them.
bool may_any_arrive(const Batch& batch, const Box& bounds);

} // namespace throng::crowd
