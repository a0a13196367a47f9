#pragma once

#include <throng/drawing/solids.hpp>
#include <throng/geometry/path.hpp>

namespace throng {

/// A polyline of a Tiled map, a subpath of an SVG shape, or the like, with every offset and transform applied.
struct DrawnLine {
    std::string name;                ///< No other line of the drawing has it.
    std::string label;               ///< What its author called it, which may be nothing.
    std::vector<std::string> layers; ///< The layers and groups that it lies in.
    std::vector<PathPoint> points;
    bool closed = false;
    Location location;
    bool hidden = false;             ///< Itself, or a layer around it. In an SVG, only if a shown line has its label.
    std::optional<Diagnostic> fault; ///< Why it cannot be read. It then has no points.

    bool is_plain() const { return !hidden && !fault; }
    /// Throws its fault as an InputError.
    void expect_sound() const;
};

/// The routes in a Tiled map, in map pixels, or in an SVG drawing, in the user units of its root.
struct Drawing {
    std::vector<DrawnLine> lines;
    std::optional<Box> frame; ///< The map, or the page. Of an infinite map, the chunks that have tiles.
    /// What suits it: `rounded` and a tile for a map, and `none` for a drawing, whose curves stay as they are.
    Smoothing smoothing = Smoothing::none;
    std::optional<float> width;
    std::vector<std::string> files; ///< The templates that it uses.
    std::vector<Diagnostic> warnings;
    Location location;
    /// Lines that are hidden or have a fault. They answer only to a name or a layer that none of `lines` has.
    std::vector<DrawnLine> set_aside;
    std::vector<DrawnSolid> solids; ///< Only if they were asked for.
    std::vector<Vec2> rim;          ///< With those, the four corners of the map's ground, clockwise.

    /// Those that are set aside come last.
    std::vector<const DrawnLine*> all_lines() const;
    /// Of the lines' points and handles, the solids and the rim.
    Box bounds() const;

    /// Keeps the lines that have one of the names or labels, in that order, and lie in one of the layers. An empty list
    /// asks for nothing. Throws InputError for a name or layer that no line has, and for a line with a fault.
    void select(std::span<const std::string> names, std::span<const std::string> layers = {});
    /// Makes one line of all, by adding to the first whichever end is nearest to one of its own.
    void join();
    void reverse();
    /// Scales all that is drawn about a point, and puts that point at `to`.
    void transform(Vec2 about, float scale, Vec2 to);
    /// Scales and moves the lines, keeping their shape, to the middle of a frame of this size and `margin` within it.
    void fit(Vec2 size, float margin);
};

namespace detail {

/// A closed line keeps its first point.
void reverse_points(std::vector<PathPoint>& points, bool closed);
/// Closes a line whose last point is its first, and drops that one.
void close_if_looped(DrawnLine& line, float tolerance = 0);
[[noreturn]] void refuse_unknown_line(const Location& asked, const std::string& name,
                                      std::span<const DrawnLine* const> lines);

} // namespace detail
/// Which layers and objects of a Tiled map are solid.
struct Collision {
    /// Their names or classes. With none, it is all that have "collision" in either.
    std::vector<std::string> names;
};

} // namespace throng
