#pragma once

#include <throng/drawing/solids.hpp>
#include <throng/geometry/path.hpp>

namespace throng {

/// A polyline of a Tiled map, a subpath of an SVG shape, or the like, with every offset and transform applied.
struct DrawnLine {
    std::string name;                ///< No other line of the drawing has it.
    std::string label;               ///< What its author called it, which may be nothing.
    std::vector<std::string> layers; ///< The layers and groups that it lies in, and its classes.
    std::vector<PathPoint> points;
    bool closed = false;
    Location location;
    bool hidden = false;             ///< Itself, or a layer around it. In an SVG, only if a shown line has its label.
    std::optional<Diagnostic> fault; ///< Why it cannot be read. It then has no points.
    std::string doubt; ///< What it is made of, if it may not be meant as a route. It must then be asked for.
    std::vector<std::string> next; ///< The lines that it goes on as.
    std::size_t page = 0;

    bool is_plain() const { return !hidden && !fault && doubt.empty(); }
    /// Throws its fault as an InputError.
    void expect_sound() const;
};

/// One of the levels of a file that has several. These are as in a Drawing.
struct DrawnPage {
    std::string name;
    std::optional<Box> frame;
    std::optional<float> width;
    std::vector<DrawnSolid> solids;
    std::vector<Vec2> rim;
};

/// The routes in a map, in its pixels, in an SVG drawing, in the user units of its root, or in a list of points.
struct Drawing {
    std::vector<DrawnLine> lines;
    std::optional<Box> frame; ///< The map, or the page. Of an infinite map, the chunks that have tiles.
    /// What suits it: `rounded` and a tile for a map, and `none` for a drawing, whose curves stay as they are.
    Smoothing smoothing = Smoothing::none;
    std::optional<float> width;
    std::vector<std::string> files; ///< The templates and other files that it uses.
    std::vector<Diagnostic> warnings;
    Location location;
    /// Lines that are hidden, in doubt or faulty. They answer only to a name or a layer that none of `lines` has.
    std::vector<DrawnLine> set_aside;
    std::vector<DrawnSolid> solids; ///< Only if they were asked for.
    std::vector<Vec2> rim;          ///< With those, the four corners of the map's ground, clockwise.
    std::vector<DrawnPage> pages;   ///< Until `select` has chosen one, if there are several.

    /// Those that are set aside come last.
    std::vector<const DrawnLine*> all_lines() const;
    /// Those that are set aside, for people.
    std::string left_out() const;
    /// Of the lines' points and handles, the solids and the rim.
    Box bounds() const;

    /// The lines that lie in one of the layers, and answer to one of the names, in that order: by their own name or
    /// label, or else by a layer or class. An empty list asks for nothing. Throws InputError, at `asked`, for a name or
    /// layer that no line has, and at its own place for a line with a fault.
    std::vector<const DrawnLine*> choose(std::span<const std::string> names, std::span<const std::string> layers,
                                         const Location& asked) const;
    /// Keeps what `choose` gives, and the page of that. Also throws InputError if it is left with nothing, or with
    /// several pages.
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
/// Makes the page the whole drawing, but leaves the lines as they are.
void turn_to_page(Drawing& drawing, std::size_t page);
/// "a", "b" and 3 more
std::string listed(std::span<const std::string_view> words);
/// Throws InputError, which gives the cause, what there is, and how to choose.
[[noreturn]] void ask_for_choice(const Location& asked, const std::string& cause,
                                 std::span<const DrawnLine* const> lines);
/// Undoes zlib's or gzip's compression. Nothing if the bytes are damaged, or do not give exactly that size.
using Inflate = std::optional<std::string> (*)(std::string_view bytes, std::size_t size);

} // namespace detail
/// Which layers and objects of a map are solid.
struct Collision {
    /// Their names or classes. With none, it is all that have "collision" in either.
    std::vector<std::string> names;
    /// Without it, compressed tiles are refused.
    detail::Inflate inflate = nullptr;
};

} // namespace throng
