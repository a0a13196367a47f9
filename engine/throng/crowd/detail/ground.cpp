#include <throng/crowd/detail/ground.hpp>

namespace throng::crowd {
namespace {

/// How far along a ray a body first sinks into the shape, if that is short of `range`.
std::optional<float> trace(const Shape& shape, Vec2 from, Vec2 direction, float range, float radius) {
    constexpr int most_strides = 32;
    const Vec2 middle = (shape.core.min + shape.core.max) / 2.F - from;
    const Vec2 half = (shape.core.max - shape.core.min) / 2.F;
    const Vec2 slope{std::abs(direction.x), std::abs(direction.y)};
    if (std::abs(cross(direction, middle)) > half.x * slope.y + half.y * slope.x + shape.radius + radius) {
        return std::nullopt;
    }
    const float reach = dot(half, slope) + shape.radius + radius;
    const float end = std::min(range, dot(direction, middle) + reach);
    float gone = std::max(dot(direction, middle) - reach, 0.F);
    for (int stride = 0; stride < most_strides && gone < end; ++stride) {
        const float room = shape.edge(from + direction * gone).distance;
        // It may start out touching.
        if (room < std::min(0.9F * radius, radius / 2 + gone / 4)) {
            return gone + room;
        }
        gone += room;
    }
    return std::nullopt;
}

/// A point with the room round it.
struct Berth {
    Vec2 at;
    float room;
};

/// As Ground::way_between.
std::optional<Vec2> thread(const Ground& ground, Berth from, Berth to, float radius, int depth) { // NOLINT(*-recursion)
    constexpr int most_depth = 7;
    constexpr int most_nudges = 3;
    constexpr float least_slope = 0.15F;
    const float least = std::min(from.room, to.room);
    const float span = length(to.at - from.at);
    const float needed = radius * snug * snug;
    // No solid is within either's room, so none is nearer to the line than where the two circles cross.
    if (least * least - span * span / 4 >= needed * needed) {
        return to.at;
    }
    const Vec2 across = perpendicular(to.at - from.at) / span;
    float aside = 0;
    for (int nudge = 0; nudge <= most_nudges && depth < most_depth && std::abs(aside) <= span / 2; ++nudge) {
        const Vec2 middle = (from.at + to.at) / 2.F + across * aside;
        const Edge edge = ground.edge(middle, radius + span / 2);
        if (edge.distance >= radius * snug) {
            const Berth berth{middle, edge.distance};
            const std::optional<Vec2> first = thread(ground, from, berth, radius, depth + 1);
            const std::optional<Vec2> then = first ? thread(ground, berth, to, radius, depth + 1) : std::nullopt;
            // It slides past so small a bend.
            return then && (*first != middle || std::abs(aside) > span / 8) ? first : then;
        }
        const float slope = dot(edge.normal, across);
        if (std::abs(slope) < least_slope) {
            break;
        }
        aside += (radius - edge.distance) / slope;
    }
    return std::nullopt;
}

} // namespace

Edge Ground::edge(Vec2 point, float range) const {
    Edge nearest{.distance = range};
    for_solids(box_at(point).grown(range), [&](const Shape& shape) {
        const Edge found = shape.edge(point);
        nearest = found.distance < nearest.distance ? found : nearest;
    });
    return nearest;
}

std::optional<Ground::Hit> Ground::barred_at(Vec2 from, Vec2 direction, float range, float radius) const {
    // A stretch at a time, since the box round a long slanting ray holds much that is far from it.
    constexpr int most_stretches = 16;
    const float stretch = std::max({100.F, 8 * radius, range / most_stretches});
    std::optional<Hit> hit;
    for (int done = 0; done < most_stretches && stretch * static_cast<float>(done) < range && !hit; ++done) {
        const float start = stretch * static_cast<float>(done);
        const float end = std::min(start + stretch, range);
        const Box box = box_at(from + direction * start).joined(box_at(from + direction * end)).grown(radius);
        for_solids(box, [&](const Shape& shape) {
            const std::optional<float> distance = trace(shape, from, direction, end, radius);
            if (distance && (!hit || *distance < hit->distance)) {
                hit = {*distance, longer_side(shape.bounds())};
            }
        });
    }
    return hit;
}

bool Ground::is_in_sight(Vec2 from, Vec2 to) const {
    const float distance = length(to - from);
    const float width = 0.2F + distance / 1000;
    return !barred_at(from, unit(to - from), distance - width, width);
}

std::optional<Vec2> Ground::way_between(Vec2 from, Vec2 to, float radius) const {
    const float span = length(to - from);
    bool plain = true;
    // A convex shape lies wholly beyond the tangent at its nearest point.
    for_solids(box_at(from).joined(box_at(to)).grown(radius), [&](const Shape& shape) {
        const auto clears = [&](Vec2 one, Vec2 other) {
            const Edge edge = shape.edge(one);
            const float nearing = shape.zone != nullptr ? span : std::max(dot(edge.normal, one - other), 0.F);
            return edge.distance - nearing >= radius * snug * snug;
        };
        plain = plain && (clears(from, to) || clears(to, from));
    });
    return plain ? to : thread(*this, {from, radius * snug}, {to, radius * snug}, radius, 0);
}

float Ground::pace_at(Vec2 point) const {
    float pace = limits::magnitude;
    if (rough != nullptr) {
        rough->for_near(box_at(point), [&](const Shape& shape) {
            const bool within = shape.zone != nullptr ? shape.zone->contains(point) : shape.edge(point).distance <= 0;
            pace = within ? std::min(pace, shape.weight) : pace;
        });
    }
    return pace < limits::magnitude ? pace : 1;
}

std::int64_t Ground::digest() const {
    Digest all;
    for_layers([&](const Shapes& layer) { all.add(layer.digest()); });
    return all.value();
}

std::int64_t Ground::digest(const Box& box) const {
    std::uint64_t sum = 0;
    for_layers([&](const Shapes& layer) {
        layer.for_near(box, [&](const Shape& shape) { sum += static_cast<std::uint64_t>(shape.digest); });
    });
    return Digest().add(static_cast<std::int64_t>(sum)).value();
}

} // namespace throng::crowd
