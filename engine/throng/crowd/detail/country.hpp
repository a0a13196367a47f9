// Plans an emitter's terrain, and what the terrains of all emitters share.
#pragma once

#include <throng/crowd/detail/terrain.hpp>

namespace throng::crowd {

Terrain& terrain_of(Plan& plan);

/// A patron for the zone of the action that is being planned. It lasts as long as the plan does.
const Patron& enrol_goal(Plan& plan, const Zone& zone, bool follows_pointer, int number);

/// Slows walkers on the ground's rough parts.
void plan_slowing(Plan& plan, const Ground& ground);

} // namespace throng::crowd
