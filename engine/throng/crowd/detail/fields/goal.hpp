#pragma once

#include <throng/crowd/detail/shapes.hpp>

namespace throng::crowd {

/// A line grown by a radius: a point, a disc, or a line across a road.
struct Place {
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    float radius = 0;

    bool operator==(const Place&) const = default;
    void describe(Parameters& p) {
        p("from", from).between(-limits::state, limits::state);
        p("to", to).between(-limits::state, limits::state);
        p("radius", radius).at_least(0);
    }

    Edge edge(Vec2 point) const {
        const Vec2 along = to - from;
        const float share = std::clamp(dot(point - from, along) / std::max(length_squared(along), 1e-12F), 0.F, 1.F);
        const Vec2 away = point - from - along * share;
        return {length(away) - radius, unit(away, {1, 0})};
    }
    Box bounds() const { return box_at(from).joined(box_at(to)).grown(radius); }
    float area() const { return (pi * radius + 2 * length(to - from)) * radius; }
    std::int64_t digest() const { return Digest().add(from).add(to).add(Vec2{radius, 0}).value(); }
};

/// Where a field leads: a zone, shifted, or else a place.
struct Goal {
    Place place;
    const Zone* zone = nullptr;
    Vec2 shift{0, 0};
    std::int64_t digest = 0; ///< It changes when the goal does.

    Edge edge(Vec2 point) const { return zone != nullptr ? zone->edge(point - shift) : place.edge(point); }
    Box bounds() const {
        return zone != nullptr ? Box{zone->bounds().min + shift, zone->bounds().max + shift} : place.bounds();
    }
    float area() const { return zone != nullptr ? zone->area() : place.area(); }
    /// How near a body's middle must come to arrive: it must enter, but need only touch a goal that is thinner than it.
    float reach_of(float radius) const {
        return std::max(radius - area() / std::max(longer_side(bounds()), 1e-6F), 0.F);
    }
    /// `point` itself, if it is within.
    Vec2 nearest_to(Vec2 point) const {
        const Edge outline = edge(point);
        return point - outline.normal * std::max(outline.distance, 0.F);
    }
};

} // namespace throng::crowd
