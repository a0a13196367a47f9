// Any level's map as a sandbox.
#pragma once

#include <game/rules/rulebook.hpp>

namespace throng {
struct Scene;
} // namespace throng

namespace throng::game {

/// Makes the scene's level a sandbox of these creeps, spread over its roads, with every tower on offer. One that is a
/// sandbox of just these already is left as it is. Throws Error for no creeps, an unknown one, or a plain scene.
void make_sandbox(Scene& scene, std::span<const std::string> creeps, const Registry& registry);

} // namespace throng::game
