#pragma once

#include <throng/core/math.hpp>

#include <optional>
#include <string>
#include <vector>

namespace throng::view {

/// A key that has a character is that character, in lower case.
enum Key : int {
    backspace = '\b',
    tab = '\t',
    enter = '\r',
    escape = 27,
    space = ' ',
    delete_key = 127,
    fullscreen_key = 256,
    left_key,
    right_key,
    up_key,
    down_key,
    home_key,
    end_key,
};

/// A key going down, or repeating while it is held.
struct Stroke {
    int key = 0;
    bool control = false; ///< Or the command key.
    bool shift = false;

    bool operator==(const Stroke&) const = default;
};

/// What the player did since the last frame. Places are in pixels. The button changes at most once a frame, so a
/// click is never lost on a slow machine.
struct Input {
    Vec2 pointer{-1, -1};      ///< The mouse, or the first finger. It stays where that was lifted.
    bool down = false;         ///< The left button, or a finger.
    bool dragging = false;     ///< The right or the middle button.
    bool touch = false;        ///< The pointer is a finger, which cannot hover.
    std::vector<Vec2> fingers; ///< All that are down, the oldest first.
    float density = 1;         ///< Pixels to a CSS pixel, or to a desktop's point.
    float wheel = 0;
    Vec2 arrows{0, 0};     ///< Those that are held.
    std::vector<int> keys; ///< Pressed with no control key, and without repeats.
    std::vector<Stroke> strokes;
    std::string typed;                ///< UTF-8. It came before the strokes.
    std::vector<std::string> dropped; ///< Files that were dropped on the window.
    bool shift = false;
    bool quit = false;
    bool hidden = false; ///< The window is minimised, or otherwise off the screen.

    bool pressed(int key) const { return std::find(keys.begin(), keys.end(), key) != keys.end(); }
};

/// What a frame asks of the desktop.
struct Wishes {
    /// The pixels of a field that is being typed in. Without one no text arrives, and no input method takes the keys.
    std::optional<Box> typing;
    bool awake = false;   ///< There is something to watch, so the screensaver should wait.
    std::string download; ///< A file for the page to hand to the player.
    bool file = false;    ///< The page should open its file picker. What is picked arrives in `Input::dropped`.
};

} // namespace throng::view
