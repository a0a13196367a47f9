#pragma once

#include <throng/core/math.hpp>

#include <optional>
#include <vector>

namespace throng::view {

/// How far some content is moved within a smaller box: by a drag, which may fling it, or by the wheel. Screens use it
/// through Ui::begin_scroll.
class Scroll {
public:
    struct Hand {
        Vec2 at{-1, -1};
        bool down = false;
        bool pressed = false; ///< In this frame.
        float wheel = 0;
    };

    /// Returns whether the press has moved it or stopped it, and so is no click.
    bool update(const Box& box, Vec2 content, const Hand& hand, float seconds);
    /// `place` is where a part of the content lies now.
    void reveal(const Box& place);
    Vec2 offset() const { return offset_; }
    /// Along the edges of the box, to show how much more there is.
    std::vector<Box> thumbs() const;

    bool in_use = false;

private:
    Box box_;
    Vec2 most_{0, 0};
    Vec2 offset_{0, 0};
    Vec2 velocity_{0, 0};
    std::optional<Vec2> grip_;
    bool dragged_ = false;
};

} // namespace throng::view
