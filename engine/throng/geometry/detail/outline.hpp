#pragma once

#include <throng/geometry/detail/planar.hpp>
#include <throng/geometry/zone.hpp>

namespace throng::detail {

/// How far a computed point may be from where it should be, in floats this large.
inline float rounding_at(Vec2 point) {
    return 4e-7F * (std::abs(point.x) + std::abs(point.y));
}

/// The edge whose nearest point is `nearest`. `outward` is its normal for a point that lies on it.
inline Edge edge_through(Vec2 nearest, Vec2 point, bool inside, Vec2 outward) {
    const float distance = length(point - nearest);
    const float sign = inside ? -1.F : 1.F;
    return {sign * distance, distance > rounding_at(point) ? (point - nearest) * (sign / distance) : outward};
}

} // namespace throng::detail
