#pragma once

#include <game/editor/document/desk.hpp>
#include <game/editor/grips/grips.hpp>

#include <throng/render/camera.hpp>

namespace throng::editor {

enum class Tool {
    select,
    road,
    pit,
    water,
    obstacle,
    redraw, ///< Gives the selected zone new corners.
    scenery,
};
/// What the tools for zones draw.
enum class Outline { ellipse, rectangle, polygon };

/// The pointer on the map: it moves the view, selects, drags, and draws new roads, zones and scenery.
class MapEditor {
public:
    /// The desk must outlive it.
    explicit MapEditor(Desk& desk) : desk_(desk), ui_(desk.session.ui()) {}

    bool snapping = false; ///< To the grid.
    Outline outline = Outline::ellipse;
    std::string sprite = "tree"; ///< What the scenery tool places, as the file would name it.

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
    bool can_redraw() const { return selected_shape() != nullptr; }
    /// Draws a sprite as the file names it, if it can be read.
    void draw_sprite(const std::string& name, const Figure& figure);

    void select_all();
    /// These return a few words on what they did, or none if the designer has been told why they did not.
    std::string copy(bool cut);
    /// At the pointer, or `in_place` where it was copied.
    std::string paste(bool in_place);
    std::string duplicate();

    const Camera& camera() const { return camera_; }
    void zoom(float notches) { zoom_at(notches, view::point_of(room_) * ui_.unit()); }
    void show_all();
    /// Where the map was clicked in this frame with the select tool, on no grip.
    std::optional<Vec2> click() const { return click_; }
    /// Where the pointer is, rounded to suit the zoom; nothing unless it is over the map.
    std::optional<Vec2> pointer() const;
    /// Whether it has selected something since the last call.
    bool take_picked() { return std::exchange(picked_, false); }
    float grid_step() const;

private:
    /// In the interface's units.
    static constexpr float grip_reach = 11;
    static constexpr float click_slack = 4;

    struct Drag {
        std::function<void(Value&, const Pull&)> move; ///< Empty while the view or a band is moved.
        Vec2 from{0, 0};                               ///< The pixel where it began.
        Vec2 offset{0, 0};                             ///< From the pointer to what it holds.
        std::optional<Vec2> joins;                     ///< Where the end of a path that it holds was.
        bool snaps = true;
        bool moved = false;
        Vec2 last{0, 0};
        std::optional<Box> band; ///< From where it began to the pointer, in the world.
        std::string under;       ///< The id of the foremost thing where it began.
        bool picks = false;      ///< If it does not move, it is a click on that.
        bool takes = false;      ///< If it does, that is selected.
    };
    /// A click of the select tool.
    struct Pick {
        Vec2 at{0, 0};
        float time = 0;
        std::string id;
        std::vector<std::string> among; ///< All that lie there.
        bool cycled = false;            ///< It went on from one of them to the next.
    };

    // map_editor.cpp
    void move_view(double seconds, bool keys);
    void zoom_at(float notches, Vec2 pixel);
    void refresh();
    const Shape* selected_shape() const;
    Pull pull_to(Vec2 world, bool snaps) const;
    void press(Vec2 world);
    void drag(Vec2 world);
    void release(Vec2 world);
    void use_keys();

    // map_selecting.cpp
    const Grip* grip_at(Vec2 world) const;
    /// Their ids, with the one that a click most likely means first.
    std::vector<std::string> things_at(Vec2 world) const;
    /// Whether it is selected, or is a part of what is.
    bool goes_along(const std::string& thing) const;
    bool is_selected(const Shape& shape) const;
    /// Whether the pointer and the selection are as the last click left them.
    bool at_last_pick() const;
    void select(std::vector<std::string> ids);
    void hold_grip(const Grip& grip, Vec2 world);
    void take_hold(Vec2 world);
    void select_within(const Box& band);
    void pick(Vec2 world, const std::string& under);
    void nudge(Vec2 by);
    /// With its middle `at`, or else moved `by`. Returns what it is called. Throws Error.
    std::string add_clipping(const std::string& clipping, std::optional<Vec2> at, Vec2 by);

    // map_tools.cpp
    std::optional<Vec2> point_near(Vec2 world, bool ends_only, std::optional<Vec2> but = std::nullopt) const;
    void start_road(Vec2 at);
    void sketch_road(Vec2 world, bool clicked);
    bool lay_road(std::optional<Vec2> next);
    void finish_road();
    void start_zone(Vec2 world);
    bool draws_polygon() const;
    void add_corner(Vec2 world);
    void finish_polygon();
    std::string file_of_sprite(const std::string& name) const;
    /// The longer side that it has of its own; 0 if it cannot be read.
    float size_of_sprite(const std::string& name) const;
    void place_scenery(Vec2 world);

    // map_drawing.cpp
    void draw_grid();
    void draw_path(const Node& path);
    void draw_places(const Node& path);
    void draw_grip(const Grip& grip, bool hovered);
    void stroke(std::span<const Vec2> world, Colour colour, float thickness);
    void draw_tool();
    std::string tool_hint() const;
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
    std::vector<std::string> shown_selection_;
    float shown_scale_ = 0;
    std::vector<Grip> grips_;
    std::vector<Shape> shapes_;

    std::optional<Drag> drag_;
    std::vector<Vec2> sketch_; ///< The points so far of a road or a polygon that is being drawn.
    std::optional<Vec2> sketch_tip_;
    std::optional<Vec2> click_;
    bool picked_ = false;
    std::optional<Pick> pick_;
};

} // namespace throng::editor
