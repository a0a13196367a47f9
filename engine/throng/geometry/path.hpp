#pragma once

#include <throng/core/parameters.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace throng {

enum class Smoothing { spline, fitline, rounded, none };

constexpr auto choices_of(Smoothing /*any*/) {
    return std::array<std::string_view, 4>{"spline", "fitline", "rounded", "none"};
}

/// How walkers get from one of a path's points to the next: along the road, or by a way that they find themselves.
enum class Routing { drawn, quickest };

constexpr auto choices_of(Routing /*any*/) {
    return std::array<std::string_view, 2>{"drawn", "quickest"};
}

/// What is built along a path. A bridge has rails, and carries its walkers over whatever lies below.
enum class PathLook { road, bridge, none };

constexpr auto choices_of(PathLook /*any*/) {
    return std::array<std::string_view, 3>{"road", "bridge", "none"};
}

struct PathPoint {
    Vec2 at{0, 0};
    std::optional<float> width;
    std::optional<Vec2> in;  ///< Bezier handle, relative to `at`.
    std::optional<Vec2> out; ///< Bezier handle, relative to `at`.

    void describe(Parameters& p);
};

/// A path that carries on where another ends.
struct Branch {
    std::string path;
    float weight = 1;

    void describe(Parameters& p);
};

/// A path as its author gives it.
struct PathDesign {
    std::string name;
    std::vector<PathPoint> points;
    float width = 60;
    Smoothing smoothing = Smoothing::spline;
    bool closed = false;
    bool walls = false;
    /// Cut the path into this many equal lengths. Without it, waylines are placed by curvature.
    std::optional<int> waylines;
    std::vector<Branch> next;
    /// With `quickest` the path is straight from point to point, and has one wayline at each.
    Routing route = Routing::drawn;
    PathLook look = PathLook::road;

    /// Everything but the name, which is the path's key in a file.
    void describe(Parameters& p);
    void validate() const;
    /// By its `walls`, or by a bridge's rails.
    bool is_walled() const { return walls || look == PathLook::bridge; }
};

/// A segment across the road.
struct Wayline {
    Vec2 at{0, 0};
    Vec2 direction{1, 0}; ///< The unit tangent; the line lies across it.
    float width = 0;      ///< The line's length: the road's width, or up to twice that at a sharp corner.
    float distance = 0;   ///< Along the path from its start.

    /// The point of a lane: -0.5 is the left end, seen in the direction of travel, and 0.5 the right.
    Vec2 point(float lane) const { return at + perpendicular(direction) * (lane * width); }
};

/// Where a point lies on a road.
struct RoadPlace {
    std::size_t leg = 0; ///< It lies between this wayline and the next, which on a closed path may be the first.
    float lane = 0;      ///< As for Wayline::point; beyond -0.5..0.5 for a point beside the road.
    float gap = 0;       ///< How far it is from the road; 0 on it.
};

/// A smoothed curve with a width, and the waylines that a crowd follows along it. Paths makes them, and a copy
/// of one never changes.
class Path {
public:
    const PathDesign& design() const;
    const std::string& name() const { return design().name; }
    /// A closed path's includes the closing edge.
    float length() const;
    /// Whether walkers arrive at its last line.
    bool is_exit() const { return !design().closed && design().next.empty(); }
    /// At least two. A closed path does not repeat the first.
    std::span<const Wayline> waylines() const;
    /// The line across the curve itself at a distance along it, which is clamped, or wrapped on a closed path.
    Wayline at(float distance) const;
    /// The place on the road, as its waylines outline it, that is nearest to the point. The work grows with the
    /// logarithm of the number of waylines.
    RoadPlace locate(Vec2 point) const;
    /// The nearest point of that road's two sides and two ends.
    Vec2 nearest_on_outline(Vec2 point) const;
    /// A point of that road, each as likely as any other.
    Vec2 sample(Random& random) const;
    float area() const;
    Box bounds() const;

private:
    friend class Paths;
    struct Shape;
    explicit Path(std::shared_ptr<const Shape> shape) : shape_(std::move(shape)) {}

    std::shared_ptr<const Shape> shape_;
};

/// Shares a path of a Paths, and sees it change when it is replaced there. Files write it as the path's name.
class PathRef {
public:
    PathRef() = default;

    explicit operator bool() const { return path_ != nullptr; }
    /// Throws Error when unset.
    const Path& operator*() const;
    const Path* operator->() const { return &**this; }
    bool operator==(const PathRef&) const = default;

    /// The same as a pointer that keeps the path alive; null when unset.
    const std::shared_ptr<const Path>& shared() const { return path_; }

    static meta::FieldType field_type();

private:
    friend class Paths;
    explicit PathRef(std::shared_ptr<const Path> path) : path_(std::move(path)) {}
    std::shared_ptr<const Path> path_;
};

} // namespace throng
