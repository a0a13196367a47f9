// Where walkers can get to.
#pragma once

#include <throng/geometry/paths.hpp>
#include <throng/geometry/zone.hpp>

namespace throng::detail {

/// The path itself, and those that follow it through branches whose weight is above 0.
std::vector<const Path*> reached_from(const Paths& paths, const Path& start);

/// A warning for each of the paths that has walls and that the obstacles block from wall to wall, at the obstacle.
std::vector<Diagnostic> sealed_roads(std::span<const Path* const> paths, std::span<const Zone* const> obstacles);

} // namespace throng::detail
