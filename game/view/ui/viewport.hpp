#pragma once

#include <game/view/ui/ui.hpp>

#include <throng/render/camera.hpp>

namespace throng::view {

/// The player's view of a map: the wheel zooms it, a drag or the arrows move it, and whatever else is a click on it.
class Viewport {
public:
    /// Its ends, in the world.
    struct Drag {
        Vec2 from;
        Vec2 to;
        bool released = false; ///< This is its last frame.

        Box box() const { return Box{from, from}.joined({to, to}); }
    };

    explicit Viewport(Vec2 world_size) : world_{{0, 0}, world_size} {}

    /// At first the whole map fills `room`, which is in the interface's units.
    void update(const Ui& ui, const Box& room, double seconds);
    /// Zooms about the middle of the screen.
    void zoom(float notches) { zoom_at(notches, point_of(room_)); }

    void show_all();
    /// Whether drags of the left button or a finger that start from now on are a `drag`, and leave the map where it is.
    void set_drawing(bool drawing) { drawing_ = drawing; }
    /// Ends the `drag` without a release, as another button does. Returns whether there was one.
    bool drop_drag();

    const Camera& camera() const { return camera_; }
    /// In the world; nothing while it is over a panel.
    std::optional<Vec2> pointer() const { return pointer_; }
    /// Whether the map was clicked in this frame, with the left button or a finger, or with another button.
    bool clicked() const { return clicked_; }
    bool cancelled() const { return cancelled_; }
    std::optional<Drag> drag() const { return drag_; }

private:
    void zoom_at(float notches, Vec2 pixel);
    void follow_pointer(const Ui& ui);
    void keep_in_sight();

    Box world_;
    Box room_; ///< In pixels.
    Camera camera_;
    float notches_ = 0;

    std::optional<Vec2> pointer_;
    std::optional<Vec2> grip_;   ///< The pixel where a press on the map began, or where a drag last was.
    std::optional<Vec2> corner_; ///< Where in the world a press that may draw began.
    std::optional<Drag> drag_;
    bool drawing_ = false;
    bool was_down_ = false;
    bool left_button_ = false;
    bool dragged_ = false;
    bool clicked_ = false;
    bool cancelled_ = false;
};

} // namespace throng::view
