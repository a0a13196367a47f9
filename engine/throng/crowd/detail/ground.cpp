#include <throng/crowd/detail/ground.hpp>

namespace throng::crowd {
namespace {

/// How far along a ray a body first sinks into the shape, if that is short of `range`.
[[gnu::always_inline]] inline std::optional<float> trace(const Shape& shape, Vec2 from, Vec2 direction, float range,
                                                         float radius) {
    constexpr int most_strides = 32;
    const Vec2 middle = shape.core.middle() - from;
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

/// Halves a way until all of it is known to be clear, and bends it where it is not.
struct Threader {
    const Nearby& ground;
    float radius;

    /// As Nearby::way_between, which gives `aim`.
    [[gnu::always_inline]] bool thread(const Berth& from, const Berth& to, int depth, // NOLINT(*-recursion)
                                       Vec2& aim) const {
        const float least = std::min(from.room, to.room);
        const float span = length(to.at - from.at);
        const float needed = radius * snug * snug;
        aim = to.at;
        // No solid is within either's room, so none is nearer to the line than where the two circles cross.
        return least * least - span * span / 4 >= needed * needed || halve(from, to, span, depth, aim);
    }

    bool halve(const Berth& from, const Berth& to, float span, int depth, Vec2& aim) const { // NOLINT(*-recursion)
        constexpr int most_depth = 7;
        constexpr int most_nudges = 3;
        constexpr float least_slope = 0.15F;
        Vec2 middle = (from.at + to.at) / 2.F;
        float aside = 0;
        for (int nudge = 0; nudge <= most_nudges && depth < most_depth && std::abs(aside) <= span / 2; ++nudge) {
            const Nearest nearest = ground.nearest(middle, radius + span / 2);
            if (nearest.least >= radius * snug) {
                const Berth berth{middle, nearest.least};
                Vec2 first;
                if (!thread(from, berth, depth + 1, first) || !thread(berth, to, depth + 1, aim)) {
                    return false;
                }
                // It slides past so small a bend.
                aim = first != middle || std::abs(aside) > span / 8 ? first : aim;
                return true;
            }
            const Vec2 across = perpendicular(to.at - from.at) / span;
            const float slope = dot(nearest.edge().normal, across);
            if (std::abs(slope) < least_slope) {
                break;
            }
            aside += (radius - nearest.least) / slope;
            middle = (from.at + to.at) / 2.F + across * aside;
        }
        return false;
    }
};

} // namespace

Nearest Ground::nearest(Vec2 point, float range) const {
    const Box box = box_at(point).grown(range);
    Nearest nearest{point, range};
    for_solid_levels(
        [&](const Shapes::Level& level) { level.for_some(box, [&](const Shape& shape) { nearest.consider(shape); }); });
    return nearest;
}

Box Ground::solid_bounds() const {
    Box all = nowhere_box;
    for (const Shapes* layer : solids) {
        all = layer != nullptr ? all.joined(layer->bounds()) : all;
    }
    return all;
}

std::size_t Ground::list_solids(const Box& box, std::span<const Shape*> into) const {
    std::size_t count = 0;
    for_solid_levels([&](const Shapes::Level& level) { count = level.list(box, into, count); });
    return count;
}

Nearby::Nearby(const Ground& ground, const Box& box) : ground_(ground), count_(ground.list_solids(box, shapes_)) {}

bool Nearby::is_barred(Vec2 from, Vec2 direction, float range, float radius) const {
    if (overflows()) {
        return ground_.barred_at(from, direction, range, radius).has_value();
    }
    return std::any_of(shapes_.data(), shapes_.data() + count_,
                       [&](const Shape* shape) { return trace(*shape, from, direction, range, radius).has_value(); });
}

std::optional<Ground::Hit> Ground::barred_at(Vec2 from, Vec2 direction, float range, float radius, float keen) const {
    // A stretch at a time, since the box round a long slanting ray holds much that is far from it.
    constexpr int most_stretches = 16;
    Hit hit{limits::magnitude, 0};
    for_solid_levels([&](const Shapes::Level& level) {
        const float sight = std::min(range, keen + sizes_seen * level.largest);
        const float stretch = std::max({4 / level.per_cell, 8 * radius, sight / most_stretches});
        float start = 0;
        for (int done = 0; done < most_stretches && start < std::min(sight, hit.distance); ++done, start += stretch) {
            const float end = std::min(start + stretch, sight);
            const Box box = box_at(from + direction * start).joined(box_at(from + direction * end)).grown(radius);
            level.for_some(box, [&](const Shape& shape) {
                if (const auto distance = trace(shape, from, direction, end, radius);
                    distance && *distance < hit.distance) {
                    hit = {*distance, longer_side(shape.bounds())};
                }
            });
        }
    });
    return hit.distance < limits::magnitude ? std::optional(hit) : std::nullopt;
}

std::optional<Vec2> Ground::way_out(Vec2 point, float radius, const Ground& walls) const {
    constexpr int directions = 16;
    constexpr Vec2 turn{0.92387953F, 0.38268343F};
    constexpr int most_strides = 64;
    std::optional<Vec2> best;
    std::pair least{true, limits::magnitude};
    Vec2 direction = edge(point, radius).normal;
    for (int tried = 0; tried < directions; ++tried, direction = rotated(direction, turn)) {
        std::optional<Vec2> surfaced;
        float gone = 0;
        for (int stride = 0; stride < most_strides && std::pair(false, gone) < least; ++stride) {
            const Vec2 at = point + direction * gone;
            const float room = nearest(at, radius).least;
            surfaced = surfaced || room <= 0 ? surfaced : at;
            if (room < radius * snug) {
                gone += std::max({surfaced ? radius - room : -room, radius / 8, gone / 8}); // a seam is never deep
                continue;
            }
            if (const std::pair rank{!is_in_sight(surfaced.value_or(at), at), gone};
                rank < least && !walls.barred_at(point, direction, gone, radius)) {
                least = rank;
                best = direction * gone;
            }
            break;
        }
    }
    return best;
}

bool Ground::is_in_sight(Vec2 from, Vec2 to) const {
    const float distance = length(to - from);
    const float width = 0.2F + distance / 1000;
    return !barred_at(from, unit(to - from), distance - width, width);
}

std::optional<Vec2> Nearby::way_between(Vec2 from, Vec2 to, float radius) const {
    const float span = length(to - from);
    bool plain = true;
    // A convex shape lies wholly beyond the tangent at its nearest point.
    const Box box = box_at(from).joined(box_at(to)).grown(radius);
    const auto test = [&](const Shape& shape) {
        const auto clears = [&](Vec2 one, Vec2 other) {
            const Edge edge = shape.edge(one);
            const float nearing = shape.zone != nullptr ? span : std::max(dot(edge.normal, one - other), 0.F);
            return edge.distance - nearing >= radius * snug * snug;
        };
        plain = plain && (!shape.bounds().meets(box) || clears(from, to) || clears(to, from));
    };
    if (overflows()) {
        ground_.for_solid_levels([&](const Shapes::Level& level) { level.for_some(box, test); });
    }
    for (std::size_t i = 0; i < count_ && !overflows(); ++i) {
        test(*shapes_[i]);
    }
    Vec2 aim = to;
    const bool is_open = plain || Threader{*this, radius}.thread({from, radius * snug}, {to, radius * snug}, 0, aim);
    return is_open ? std::optional(aim) : std::nullopt;
}

float Ground::pace_at(Vec2 point, float margin) const {
    float pace = limits::magnitude;
    if (rough != nullptr) {
        rough->for_near(box_at(point).grown(margin), [&](const Shape& shape) {
            const bool within = shape.zone != nullptr && margin <= 0
                                    ? shape.zone->contains(point)
                                    : shape.edge(point).distance <= (shape.weight < 0.5F ? margin : 0);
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

std::int64_t Ground::exact_digest() const {
    Digest all;
    const auto add = [&](const Shapes* layer) { all.add(layer != nullptr ? layer->digest_in_order() : 0); };
    std::for_each(solids.begin(), solids.end(), add);
    add(rough);
    add(tolls);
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
