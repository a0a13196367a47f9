// What JavaScript tells walkers who find their own way. Each throws Error for what it cannot do.
#pragma once

#include <throng/core/value.hpp>
#include <throng/geometry/zone.hpp>
#include <throng/particles/simulation.hpp>

namespace throng::web {

/// The living walkers with `go_to` that have these ids, which come as the bytes of doubles.
std::vector<Entity> walkers_with(const World& world, std::string_view ids);

/// Replaces the zone of an emitter's first `go_to`, or with no name, of the first at the top level.
void move_goal(Simulation& simulation, const Value& emitter, Zone zone);

} // namespace throng::web
