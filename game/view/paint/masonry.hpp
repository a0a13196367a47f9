#pragma once

#include <game/rules/battle.hpp>

#include <throng/render/sprites.hpp>

namespace throng::view {

/// A tower's plinth, and a wall's sprite, are this many of its radii across.
inline constexpr float tower_span = 2.4F;

/// Adds the figures of the walls that stand, with their cracks. A wall whose sprite has a second, still frame is joined
/// by that to the towers that it touches, and shows its first only where the row ends, turns or branches.
void add_walls(const game::Battle& battle, Sprites& sprites, double seconds, std::vector<Figure>& figures);

/// What is left of a wrecked wall.
Figure rubble_of(const game::Tower& wall, float radius, Sprites& sprites);

} // namespace throng::view
