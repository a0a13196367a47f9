#pragma once

#include <game/editor/document/desk.hpp>
#include <game/editor/grips/grips.hpp>

#include <throng/render/camera.hpp>

namespace throng::editor {

enum class Tool { select, road, pit, water, obstacle };

/// The pointer on the map: it moves the view, selects, drags, and draws new roads and zones.
class MapEditor {
public:
    /// The desk must outlive it.
    explicit MapEditor(Desk& desk) : desk_(desk), ui_(desk.session.ui()) {}

    bool snapping = false; ///< To the grid.

    /// `room` is the part of the screen that the panels leave. With `keys`, the keyboard is its own.
    void update(const Box& room, double seconds, bool keys);
    /// The grid, the curves and the grips.
    void draw();

    Tool tool() const { return tool_; }
    void choose(Tool tool);
    /// Gives up whatever is being dragged or drawn. Returns whether there was anything.
    bool cancel();
    /// Starts a new road at the selected point.
    void fork();
    bool can_fork() const;

    const Camera& camera() const { return camera_; }
    void zoom(float notches) { zoom_at(notches, view::point_of(room_) * ui_.unit()); }
    void show_all();
    /// Where the map was clicked in this frame with the select tool, on no grip.
    std::optional<Vec2> click() const { return click_; }
    /// Where the pointer is, rounded to suit the zoom; nothing unless it is over the map.
    std::optional<Vec2> pointer() const;
    /// Whether the pointer selected something in this frame.
    bool picked() const { return picked_; }
    float grid_step() const;

private:
    struct Drag {
        std::function<void(Value&, const Pull&)> move; ///< Empty while the view is moved.
        Vec2 from{0, 0};                               ///< The pixel where it began.
        Vec2 offset{0, 0};                             ///< From the pointer to what it holds.
        std::optional<Vec2> joins;                     ///< Where the end of a path that it holds was.
        bool snaps = true;
        bool moved = false;
        Vec2 last{0, 0};
    };

    // map_editor.cpp
    void move_view(double seconds, bool keys);
    void zoom_at(float notches, Vec2 pixel);
    void refresh();
    const Grip* grip_at(Vec2 world) const;
    std::optional<Node> thing_at(Vec2 world) const;
    Pull pull_to(Vec2 world, bool snaps) const;
    void select(const std::string& id);
    void press(Vec2 world);
    void drag(Vec2 world);
    void release(Vec2 world);
    void use_keys();

    // map_tools.cpp
    std::optional<Vec2> point_near(Vec2 world, bool ends_only, std::optional<Vec2> but = std::nullopt) const;
    void start_road(Vec2 at);
    void sketch_road(Vec2 world, bool clicked);
    bool lay_road(std::optional<Vec2> next);
    void finish_road();
    void start_zone(Vec2 world);

    // map_drawing.cpp
    void draw_grid();
    void draw_path(const Node& path);
    void draw_places(const Node& path);
    void draw_grip(const Grip& grip, bool hovered);
    void stroke(std::span<const Vec2> world, Colour colour, float thickness);
    std::string hint() const;
    Vec2 on_screen(Vec2 world) const { return camera_.to_screen(world) / ui_.unit(); }
    /// In world units, of a length in the interface's.
    float in_world(float length) const { return length * ui_.unit() / camera_.scale; }

    Desk& desk_;
    view::Ui& ui_;
    Tool tool_ = Tool::select;
    Box room_;
    float unit_ = 0;
    Camera camera_;
    bool whole_ = true; ///< The view follows the room, until the designer moves it.
    bool framed_ = false;
    view::Input before_; ///< In the last frame.
    bool over_map_ = false;

    std::shared_ptr<const Version> shown_; ///< What the grips and shapes were made for.
    std::string shown_selection_;
    float shown_scale_ = 0;
    std::vector<Grip> grips_;
    std::vector<Shape> shapes_;

    std::optional<Drag> drag_;
    std::vector<Vec2> sketch_; ///< The points so far of a road that is being drawn.
    std::optional<Vec2> sketch_tip_;
    std::optional<Vec2> click_;
    bool picked_ = false;
    float last_click_time_ = -1;
    Vec2 last_click_{0, 0};
};

} // namespace throng::editor
