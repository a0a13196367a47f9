#pragma once

#include <throng/crowd/roads.hpp>
#include <throng/particles/action.hpp>

namespace throng::crowd {

/// Leads the walkers whose next gate is a place there by a field, and takes them on from it. Their OnRoad is then a
/// short stretch of their own way, which they keep to as to any lane.
void plan_quickest_legs(Plan& plan, const Roads& roads);

} // namespace throng::crowd
