#pragma once

#include <throng/behaviours/actions/explosion.hpp>

namespace throng::game {

/// What a click does to a plain scene of this size, in the game and in the playground. Returns the blast's radius.
inline float set_off_click_blast(Simulation& simulation, Vec2 size, Vec2 at) {
    constexpr float reach = 0.15F; // of the shorter side
    constexpr float speed = 4.5F;  // in radii a second
    const float radius = reach * std::min(size.x, size.y);
    explode(simulation, {.at = at, .radius = radius, .speed = speed * radius});
    return radius;
}

} // namespace throng::game
