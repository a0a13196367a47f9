#pragma once

#include <game/rules/level.hpp>
#include <game/view/paint/scene_view.hpp>

namespace throng::view {

/// A level's scenery, with its pits, water and obstacles, a lair where each route starts and a gate where it ends.
LandscapeDesign landscape_of(const Scene& scene, const game::Level& level);

} // namespace throng::view
