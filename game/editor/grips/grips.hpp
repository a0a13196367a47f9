// What can be taken hold of on the map. `file` is the root node of a version that has no errors.
#pragma once

#include <game/editor/document/node.hpp>

namespace throng::editor {

/// Where a grip is dragged.
struct Pull {
    Vec2 to{0, 0};
    bool alone = false; ///< Shift is held: what would come along stays.
    float grain = 1;    ///< Lengths are rounded to this.
    bool moved = false; ///< The pointer has left the place where it was pressed.

    float rounded(float length) const;
    Vec2 rounded(Vec2 point) const { return {rounded(point.x), rounded(point.y)}; }
};

struct Grip {
    enum class Look { point, add, handle, unused_handle, size, pin };

    Look look = Look::point;
    Vec2 at{0, 0};
    std::string id; ///< Of the node that is selected with it.
    std::string hint;
    std::function<void(Value& root, const Pull& pull)> move;
    std::optional<Vec2> stem; ///< A line is drawn to there.
    bool joins = false;       ///< It snaps to the ends of other paths.
    std::string label;
    Vec2 aside{0, 0}; ///< From `at` to where it is drawn and taken hold of.
    float extent = 0; ///< Of a piece of scenery, how far from `at` its picture reaches.
};

/// A zone that lies on the map.
struct Shape {
    Node node;
    Vec2 origin{0, 0}; ///< Where its own (0, 0) is.
    std::vector<std::vector<Vec2>> outlines;
    /// It is an area that a click should go through, such as one over which trees are scattered.
    bool backdrop = false;
    std::string label;     ///< For one that the map does not show.
    bool relative = false; ///< Its origin is its emitter's place.
};

/// `reach` is a comfortable distance between two grips, in world units.
void add_path_grips(const Node& path, std::string_view selected, float reach, std::vector<Grip>& grips);

std::vector<Shape> shapes_in(const Node& file);
/// They go by the names of its fields, such as "center", "radius" and "points", so a custom zone has them too.
void add_shape_grips(const Shape& shape, std::vector<Grip>& grips);
void move_zone(const Node& zone, Value& root, Vec2 by);
/// For each "at" that is written: of an emitter, an explosion, a piece of scenery or a hint.
void add_pins(const Node& file, std::vector<Grip>& grips);

} // namespace throng::editor
