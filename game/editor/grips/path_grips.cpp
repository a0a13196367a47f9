#include <game/editor/grips/grips.hpp>

#include <game/editor/document/network_edits.hpp>

#include <throng/core/spelling.hpp>

namespace throng::editor {
namespace {

using Look = Grip::Look;

/// The line across the curve that is nearest to the point.
Wayline line_near(const Path& path, Vec2 point) {
    const std::span<const Wayline> lines = path.waylines();
    const std::size_t leg = path.locate(point).leg;
    const Wayline& from = lines[leg];
    const Wayline& to = lines[(leg + 1) % lines.size()];
    const Vec2 along = to.at - from.at;
    const float share = std::clamp(dot(point - from.at, along) / std::max(length_squared(along), 1e-9F), 0.F, 1.F);
    return path.at(mix(from.distance, leg + 1 < lines.size() ? to.distance : path.length(), share));
}

Grip add_grip(const Node& path, std::size_t index, Vec2 at, const char* hint) {
    return {Look::add, at, path["points"].id() + "/" + std::to_string(index), hint,
            [path, index](Value& root, const Pull& pull) { insert_point(path, root, index, pull.to, pull.moved); }};
}

void add_gaps(const Node& path, std::span<const PathPoint> points, float reach, std::vector<Grip>& grips) {
    const Path& curve = path_of(path);
    const bool closed = curve.design().closed;
    for (std::size_t edge = 0; edge + (closed ? 0 : 1) < points.size(); ++edge) {
        const Vec2 from = points[edge].at;
        const Vec2 to = points[(edge + 1) % points.size()].at;
        if (length(to - from) > 1.5F * reach) {
            grips.push_back(
                add_grip(path, edge + 1, line_near(curve, (from + to) / 2.F).at, "Click or drag to add a point here."));
        }
    }
    if (closed) {
        return;
    }
    for (const bool first : {true, false}) {
        const Vec2 end = (first ? points.front() : points.back()).at;
        const auto meets = [&](const PathRef& other) {
            const std::vector<PathPoint>& own = other->design().points;
            return &*other != &curve && std::min(length(own.front().at - end), length(own.back().at - end)) < reach / 4;
        };
        const std::span<const PathRef> all = path.version().scene->paths.all();
        if (std::none_of(all.begin(), all.end(), meets)) {
            const Vec2 outwards = unit(end - points[first ? 1 : points.size() - 2].at, {1, 0});
            grips.push_back(add_grip(path, first ? 0 : points.size(), end + outwards * (0.7F * reach),
                                     "Drag to make the road longer."));
        }
    }
}

void add_widths(const Node& point, const Wayline& line, std::vector<Grip>& grips) {
    const Node width = point["width"];
    const Node usual = (*point.parent()->parent())["width"];
    const Vec2 across = perpendicular(line.direction);
    const auto move = [=](Value& root, const Pull& pull) {
        const float wanted = std::max(pull.rounded(2 * std::abs(dot(pull.to - line.at, across))), pull.grain);
        (pull.alone ? usual : width).set(root, number_value(wanted));
    };
    for (const float lane : {-0.5F, 0.5F}) {
        grips.push_back({Look::size, line.point(lane), width.id(),
                         "Drag to set the width here, or with Shift the whole road's. Delete takes it back.", move,
                         line.at});
    }
}

void add_handle(const Node& point, bool out, Vec2 unused, std::vector<Grip>& grips) {
    const Node own = point[out ? "out" : "in"];
    const Node opposite = point[out ? "in" : "out"];
    const Vec2 at = point["at"].point();
    const auto move = [=](Value& root, const Pull& pull) {
        const Vec2 handle = pull.rounded(pull.to - at);
        own.set(root, handle);
        if (!pull.alone && opposite.is_set()) {
            opposite.set(root, pull.rounded(unit(handle) * -length(opposite.point())));
        }
    };
    grips.push_back({own.is_set() ? Look::handle : Look::unused_handle, at + (own.is_set() ? own.point() : unused),
                     own.id(),
                     own.is_set() ? "Drag the Bezier handle; with Shift the other one stays. Delete removes it."
                                  : "Drag out a Bezier handle, to steer the curve yourself.",
                     move, at});
}

void add_point_details(const Node& point, std::span<const PathPoint> points, std::vector<Grip>& grips) {
    const Node& path = *point.parent()->parent();
    const PathDesign& design = path_of(path).design();
    const std::size_t index = point.index();
    const Vec2 at = points[index].at;
    const Wayline line = line_near(path_of(path), at);
    add_widths(point, line, grips);
    if (design.route == Routing::quickest) {
        return;
    }
    for (const bool out : {false, true}) {
        if (!design.closed && index == (out ? points.size() - 1 : 0)) {
            continue;
        }
        const Vec2 edge = points[(index + (out ? 1 : points.size() - 1)) % points.size()].at - at;
        const Vec2 tangent = line.direction * (out != path["reverse"].value().boolean ? 1.F : -1.F);
        add_handle(point, out, design.smoothing == Smoothing::spline ? tangent * length(edge) / 3.F : edge / 3.F,
                   grips);
    }
}

} // namespace

float Pull::rounded(float length) const {
    // By way of a whole number of grains in a unit, since 3 * 0.1 is not 0.3.
    return grain < 1 ? std::round(length * std::round(1 / grain)) / std::round(1 / grain)
                     : std::round(length / grain) * grain;
}

void add_path_grips(const Node& path, std::string_view selected, float reach, std::vector<Grip>& grips) {
    if (!why_fixed(path).empty()) {
        return;
    }
    const std::vector<PathPoint>& points = path.version().spelt.paths[path.index()].design.points;
    if (path.encloses(selected)) {
        add_gaps(path, points, reach, grips);
    }
    // So many grips would bury the road: those that lie close together show as the designer zooms in.
    constexpr std::size_t many_points = 200;
    const float spacing = points.size() > many_points ? 0.7F * reach : 0;
    const bool quickest = is_quickest(path);
    Vec2 shown = points.front().at;
    for (const Node& point : path["points"].children()) {
        if (point.encloses(selected)) {
            add_point_details(point, points, grips);
        }
        const bool end = !path_of(path).design().closed && (point.index() == 0 || point.index() + 1 == points.size());
        if (length(points[point.index()].at - shown) < spacing && !end && !point.encloses(selected)) {
            continue;
        }
        shown = points[point.index()].at;
        grips.push_back(
            {.look = Look::point,
             .at = points[point.index()].at,
             .id = point.id(),
             .hint = end ? "Drag the end: onto another road's to join them, or with Shift away from a join."
                         : (quickest ? "Drag the place, or click it for its width and the field that leads to it."
                                     : "Drag the point, or click it for its width and Bezier handles."),
             .move = [point](Value& root, const Pull& pull) { move_point(point, root, pull.to, pull.alone); },
             .joins = end});
    }
}

} // namespace throng::editor
