// Where a tower finds room, and where the walls of one drag stand.
#pragma once

#include <game/rules/battle.hpp>

namespace throng::view {

/// The first place that `fits` on so many rings round `at`, from the inside out.
std::optional<Vec2> place_near(Vec2 at, int rings, float ring_width, const std::function<bool(Vec2)>& fits);

/// The places of a row from one point to another, in order, whatever it would cost. Each touches the next, and can be
/// built with all the others. The row leaves out what is in its way, and leaves no gap beside that. An end that comes
/// within a wall's radius of something closes up to it, and a row that is nearly level, upright or diagonal is made so.
std::vector<Vec2> wall_row(const game::Battle& battle, const game::TowerKind& kind, Vec2 from, Vec2 to);

} // namespace throng::view
