#pragma once

#include <throng/core/math.hpp>

#include <vector>

namespace throng::view {

/// A key that has a character is that character, in lower case.
enum Key : int { escape = 27, enter = '\r', space = ' ', fullscreen_key = 256 };

/// What the player did since the last frame. Places are in pixels. The button changes at most once a frame, so a
/// click is never lost on a slow machine.
struct Input {
    Vec2 pointer{-1, -1};
    bool down = false;     ///< The left button, or a finger.
    bool dragging = false; ///< The right or the middle button.
    bool touch = false;    ///< The pointer is a finger, which cannot hover.
    float wheel = 0;
    Vec2 arrows{0, 0}; ///< Those that are held.
    std::vector<int> keys;
    bool quit = false;

    bool pressed(int key) const { return std::find(keys.begin(), keys.end(), key) != keys.end(); }
};

} // namespace throng::view
