#pragma once

#include <game/view/paint/battle_view.hpp>
#include <game/view/ui/viewport.hpp>

namespace throng::view {

/// The whole battle in small, for a screen that shows only a part of it. A press on it moves the view there.
class Minimap {
public:
    /// Paints the ground if the box is new. Call it before the view is drawn.
    void paint_ground(const Ui& ui, const Box& box, const Viewport& viewport, BattleView& view);
    /// For when the level has changed.
    void forget() { stale_ = true; }
    /// `room` is the part of the screen that shows the map, and `mark` a place of the world to ring.
    void frame(Ui& ui, const game::Battle& battle, Viewport& viewport, const Box& room, std::optional<Vec2> mark) const;

private:
    Box box_;
    Camera camera_; ///< To the pixels of `ground_`.
    Bitmap ground_;
    bool stale_ = true;
};

} // namespace throng::view
