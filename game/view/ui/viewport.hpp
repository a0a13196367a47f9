#pragma once

#include <game/view/ui/ui.hpp>

#include <throng/render/camera.hpp>

namespace throng::view {

/// The player's view of a map: the wheel or two fingers zoom it, a drag or the arrows move it, and whatever else is a
/// click on it.
class Viewport {
public:
    /// Its ends, in the world.
    struct Drag {
        Vec2 from;
        Vec2 to;
        bool released = false; ///< This is its last frame.

        Box box() const { return Box{from, from}.joined({to, to}); }
    };

    /// With a `focus`, an upright phone begins close to that, as the whole of a wide map would be a mere strip.
    explicit Viewport(Vec2 world_size, std::optional<Vec2> focus = {})
        : world_{{0, 0}, world_size}, focus_(focus.value_or(world_size / 2.F)), begins_close_(focus.has_value()) {}

    /// At first the whole map fills `room`, which is in the interface's units.
    void update(const Ui& ui, const Box& room, double seconds);
    /// Zooms about the middle of the screen.
    void zoom(float notches) { zoom_at(notches, point_of(room_)); }

    /// If it does already, an upright phone comes close again.
    void show_all();
    /// Puts that place of the world in the middle.
    void look_at(Vec2 place);
    /// Slides the map so many units aside, out from under a panel, until it is asked for none.
    void lean(Vec2 units) { lean_wanted_ = units; }
    /// How far it has got, in pixels.
    Vec2 leant() const { return leant_; }
    /// Whether drags of the left button or a finger that start from now on are a `drag`, and leave the map where it is.
    void set_drawing(bool drawing) { drawing_ = drawing; }
    /// The same, for those that start on that place of the world.
    void set_handle(std::optional<Vec2> place) { handle_ = place; }
    /// Ends the `drag` without a release, as another button does. Returns whether there was one.
    bool drop_drag();

    const Box& world() const { return world_; }
    const Camera& camera() const { return camera_; }
    /// In the world; nothing while it is over a panel.
    std::optional<Vec2> pointer() const { return pointer_; }
    /// Whether the map was clicked in this frame, with the left button or a finger, or with another button.
    bool clicked() const { return clicked_; }
    bool cancelled() const { return cancelled_; }
    std::optional<Drag> drag() const { return drag_; }

private:
    /// As it began.
    struct Pinch {
        Vec2 place; ///< Of the world, between the fingers.
        float spread = 0;
        float notches = 0;
        bool zooms = false; ///< Until then the fingers only move the map.
    };

    void fit(const Box& room, bool narrow);
    void set_notches(float notches, Vec2 pixel);
    void zoom_at(float notches, Vec2 pixel);
    void follow_pointer(const Ui& ui, float seconds);
    void follow_fingers(const Ui& ui);
    void drift(const Ui& ui, float seconds);
    void keep_in_sight(const Ui& ui);

    Box world_;
    Vec2 focus_;
    bool begins_close_;
    Box room_; ///< In pixels.
    float unit_ = 1;
    Camera camera_;
    float notches_ = 0;       ///< From the view of the whole map.
    float close_notches_ = 0; ///< Of an upright phone's close view.
    Vec2 glide_{0, 0};        ///< In pixels a second, after a fling.
    Vec2 lean_wanted_{0, 0};
    Vec2 leant_{0, 0}; ///< In pixels.
    std::optional<Pinch> pinch_;
    std::optional<Vec2> handle_;

    std::optional<Vec2> pointer_;
    std::optional<Vec2> grip_;   ///< The pixel where a press on the map began, or where a drag last was.
    std::optional<Vec2> corner_; ///< Where in the world a press that may draw began.
    std::optional<Drag> drag_;
    bool moved_ = false; ///< By the player.
    bool drawing_ = false;
    bool was_down_ = false;
    bool left_button_ = false;
    bool dragged_ = false;
    bool clicked_ = false;
    bool cancelled_ = false;
};

} // namespace throng::view
