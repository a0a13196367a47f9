#pragma once

#include <throng/scene/scene.hpp>

namespace throng {

/// What a picture of the scene shows on its ground: rough ground, goals that stand still, obstacles as rock, and then
/// the scene's own scenery, which may cover those.
std::vector<Scenery> shown_scenery(const Scene& scene);

} // namespace throng
