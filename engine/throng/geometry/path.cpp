#include <throng/geometry/path.hpp>

#include <throng/core/error.hpp>
#include <throng/geometry/detail/path_shape.hpp>

namespace throng {
namespace {

bool in_range(float number) {
    return std::abs(number) <= limits::magnitude;
}

bool in_range(const std::optional<Vec2>& point) {
    return !point || (in_range(point->x) && in_range(point->y));
}

bool is_width(float width) {
    return width > 0 && in_range(width);
}

void validate_points(const PathDesign& design) {
    if (design.points.size() > limits::path_points) {
        throw Error("a path may have at most " + std::to_string(limits::path_points) + " points, not " +
                    std::to_string(design.points.size()));
    }
    for (std::size_t index = 0; index < design.points.size(); ++index) {
        const PathPoint& point = design.points[index];
        if (!in_range(point.at) || !in_range(point.in) || !in_range(point.out)) {
            throw Error("point " + std::to_string(index + 1) + " must have coordinates between -1e9 and 1e9");
        }
        if (!is_width(point.width.value_or(design.width))) {
            throw Error("the width at point " + std::to_string(index + 1) + " must be above 0 and at most 1e9");
        }
    }
    if (!detail::has_length(design)) {
        throw Error("a path needs at least two different points");
    }
}

void validate_next(const PathDesign& design) {
    if (design.next.empty()) {
        return;
    }
    if (design.closed) {
        throw Error("a closed path never ends, so it cannot have 'next'");
    }
    for (const Branch& branch : design.next) {
        if (branch.weight < 0 || !in_range(branch.weight)) {
            throw Error("the weight of '" + branch.path + "' in 'next' must be from 0 to 1e9");
        }
    }
    if (std::none_of(design.next.begin(), design.next.end(), [](const Branch& branch) { return branch.weight > 0; })) {
        throw Error("at least one path in 'next' needs a weight above 0");
    }
}

} // namespace

void PathPoint::describe(Parameters& p) {
    p("at", at, "Where the point is").required().shorthand();
    p("width", width, "The road's width here, in place of the path's").unit("units").above(0);
    p("in", in, "The Bezier handle towards the point before, relative to this one");
    p("out", out, "The Bezier handle towards the point after, relative to this one");
}

void Branch::describe(Parameters& p) {
    p("path", path, "The path that carries on").required().shorthand().names("path");
    p("weight", weight, "Its share of the crowd, against the other branches' weights").at_least(0);
}

void PathDesign::describe(Parameters& p) {
    p("points", points, "The points that the road runs through, in order");
    p("width", width, "The road's width, at points that have none of their own").unit("units").above(0);
    p("smoothing", smoothing, "How the points are joined into a curve");
    p("closed", closed, "Join the last point to the first, so that the road never ends");
    p("walls", walls, "Keep everyone who is on the ground from leaving the road");
    p("waylines", waylines, "Cut the path into this many equal lengths; left out, lines are placed by curvature")
        .between(1, limits::waylines);
    p("next", next, "The paths that carry on from this one's end");
    p("route", route,
      "With quickest there is no road: the points are places to pass in order, each within half the width, and walkers "
      "find their own way from one to the next");
    p("look", look,
      "A bridge has rails, and carries its walkers over water, pits and other roads; with none, nothing is painted and "
      "towers may stand on the path");
}

void PathDesign::validate() const {
    if (!is_width(width)) {
        throw Error("'width' must be above 0 and at most 1e9");
    }
    if (route == Routing::quickest && (walls || waylines)) {
        throw Error(std::string("a path whose 'route' is quickest has no road, so it cannot have ") +
                    (walls ? "'walls': fence its ground with obstacles" : "'waylines'"));
    }
    if (route == Routing::quickest && look == PathLook::bridge) {
        throw Error("a path whose 'route' is quickest has no road, so it cannot be a bridge: lead it to a drawn path "
                    "that is one");
    }
    const int fewest = closed ? 2 : 1;
    if (waylines && (*waylines < fewest || static_cast<std::size_t>(*waylines) > limits::waylines)) {
        throw Error("'waylines' must be from " + std::to_string(fewest) + " to " + std::to_string(limits::waylines) +
                    (closed ? " on a closed path" : "") + ", not " + std::to_string(*waylines));
    }
    validate_points(*this);
    validate_next(*this);
}

const PathDesign& Path::design() const {
    return shape_->design;
}

float Path::length() const {
    return static_cast<float>(shape_->curve.length());
}

std::span<const Wayline> Path::waylines() const {
    return shape_->waylines;
}

Wayline Path::at(float distance) const {
    const double whole = shape_->curve.length();
    const double along = design().closed ? distance - whole * std::floor(distance / whole) : distance;
    return shape_->curve.at(along > 0 ? std::min(along, whole) : 0);
}

float Path::area() const {
    return static_cast<float>(shape_->areas.back());
}

Box Path::bounds() const {
    return shape_->boxes[1];
}

const Path& PathRef::operator*() const {
    if (!path_) {
        throw Error("an unset PathRef was used: take one from Paths first");
    }
    return *path_;
}

meta::FieldType PathRef::field_type() {
    return {.kind = meta::FieldType::Kind::reference,
            .family = "path",
            .name =
                [](const void* at) {
                    const auto& path = meta::as<PathRef>(at);
                    return path ? std::string_view(path->name()) : std::string_view();
                },
            .refer =
                [](void* at, const std::shared_ptr<const void>& path) {
                    meta::as<PathRef>(at).path_ = std::static_pointer_cast<const Path>(path);
                }};
}

} // namespace throng
