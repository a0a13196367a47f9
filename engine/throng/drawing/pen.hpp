#pragma once

#include <throng/drawing/lines.hpp>
#include <throng/drawing/plane.hpp>

namespace throng::detail {

/// A fault of one element, which spares the rest of a drawing. An InputError would count the lines before each.
class Flaw : public Error {
public:
    Flaw(Location place, const std::string& message) : Error(message), location(std::move(place)) {}

    Location location;
};

/// Makes a drawing, shape by shape, with a line for each stroke. One of no length is dropped with a warning. Clones and
/// templates let a small file draw a great deal, so it throws InputError at the limits of a drawing; and it throws Flaw
/// for a point that is too far out.
class Pen {
public:
    Drawing drawing;
    std::vector<std::pair<std::size_t, std::size_t>> links; ///< Until the lines have names.

    /// Starts a shape, whose lines are as `model` but for their points.
    void begin(DrawnLine model, const Transform& transform = {});
    void move_to(Vec2d point);
    void line_to(Vec2d point) { curve_to(at_, point, point); }
    void curve_to(Vec2d leave, Vec2d enter, Vec2d point);
    /// Starts the stroke or goes straight on, unless it is at that point already.
    void add(Vec2d point, std::optional<double> width = std::nullopt);
    /// As SVG defines it.
    void arc_to(Vec2d radii, double degrees, bool large, bool clockwise, Vec2d point);
    void close();
    /// Ends the stroke. Call it last for each shape.
    void lift();
    /// The same, but a stroke of three parts or more that ends where it started is closed.
    void lift_or_close();
    /// The line of this index in `drawing.lines` goes on as that one.
    void link(std::size_t line, std::size_t next);
    /// A solid for the drawing or one of its pages. Throws InputError if it is too far out, or one too many.
    DrawnSolid solid(DrawnSolid::Form form, std::span<const Vec2d> corners, const Transform& placed,
                     const Location& location);
    /// Puts one line that has the fault in place of the whole shape.
    void spoil(const Flaw& flaw);
    /// Adds a warning, unless it repeats the last, or there are so many that more would not be read.
    void warn(const Location& location, std::string message);

    Vec2d at() const { return at_; }

private:
    void add_arc(const Transform& ellipse, Vec2d from, Vec2d to, bool clockwise, bool must_split);
    Vec2 stored(Vec2d vector) const;
    void add_point(const PathPoint& point);
    void add_line();
    void count_names();

    DrawnLine line_;
    Transform transform_;
    Vec2d at_;
    Vec2d start_;
    std::size_t lines_before_ = 0; ///< Those of earlier shapes.
    std::size_t points_ = 0;
    std::size_t solid_corners_ = 0;
    std::size_t name_bytes_ = 0; ///< Each line has its own copy of its label and of its layers' names.
};

} // namespace throng::detail
