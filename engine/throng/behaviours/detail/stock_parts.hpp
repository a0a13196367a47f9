// The stock behaviours are registered from several files, which compile side by side.
#pragma once

#include <throng/particles/registry.hpp>

namespace throng::detail {

/// Counters, the initializers that any particle may use, and zones.
void add_births(Registry& registry);
void add_particle_actions(Registry& registry);
void add_crowd_behaviours(Registry& registry);

} // namespace throng::detail
