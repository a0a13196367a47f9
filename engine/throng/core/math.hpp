// Vectors and the functions that may feed a simulation's state. They use only operations that IEEE 754 rounds
// exactly, so they give the same bits on every processor, which std::sin and its kin do not.
#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace throng {

/// Spelt out, so that no GLM macro in a user's build changes the layout. y points down.
using Vec2 = glm::vec<2, float, glm::packed_highp>;

inline constexpr float pi = 3.14159265358979F;

inline float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
/// Positive when `b` points to the right of `a` on screen.
inline float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
inline float length_squared(Vec2 v) {
    return dot(v, v);
}
inline float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}
/// `v` turned by +90 degrees, which is to its right on screen.
inline Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

/// `v` at length 1, or `fallback` where it is too short to have a direction.
inline Vec2 unit(Vec2 v, Vec2 fallback = {0, 0}) {
    const float size = length(v);
    return size > 1e-12F ? v / size : fallback;
}

/// `v`, shortened to `most` if it is longer.
inline Vec2 limited(Vec2 v, float most) {
    const float size = length(v);
    return size > most ? v * (most / size) : v;
}

/// `v` turned by the angle of the unit vector `turn`.
inline Vec2 rotated(Vec2 v, Vec2 turn) {
    return turn * v.x + perpendicular(turn) * v.y;
}

template <class T>
T mix(T from, T to, float share) {
    return from + (to - from) * share;
}

namespace detail {
/// 1.5 * 2^23: a float this large has no bits left below 1.
inline constexpr float no_fraction = 12582912;
} // namespace detail

/// The nearest whole number, for |x| < 2^22. Unlike std::round it vectorises everywhere.
inline float nearest_whole(float x) {
    return (x + detail::no_fraction) - detail::no_fraction;
}

/// The sine of `turns` whole turns, within 1e-6.
inline float sin_turns(float turns) {
    const float centred = turns - nearest_whole(turns);
    const float folded = std::abs(centred) > 0.25F ? std::copysign(0.5F, centred) - centred : centred;
    const float x = folded * (2 * pi);
    const float s = x * x;
    return x * (1 + s * (-1.F / 6 + s * (1.F / 120 + s * (-1.F / 5040 + s * (1.F / 362880 - s * (1.F / 39916800))))));
}

inline float cos_turns(float turns) {
    return sin_turns(0.25F - std::abs(turns - nearest_whole(turns)));
}

/// The unit vector at an angle in degrees: 0 is +x, 90 is +y.
inline Vec2 direction_of(float degrees) {
    return {cos_turns(degrees / 360), sin_turns(degrees / 360)};
}

/// The same angle within -180..180 degrees.
inline float wrapped_degrees(float degrees) {
    return degrees - 360 * nearest_whole(degrees * (1.F / 360));
}

namespace detail {
/// atan(t) / t in degrees for t in 0..1, as a polynomial in t^2, highest power first.
inline constexpr std::array atan_series{1.193763F, -4.877762F, 10.321319F, -18.924767F, 57.288102F};
} // namespace detail

/// The angle of `v` in degrees, -180..180, within 0.001; 0 for the zero vector.
inline float degrees_of(Vec2 v) {
    const float x = std::abs(v.x);
    const float y = std::abs(v.y);
    const float slope = std::min(x, y) / std::max(std::max(x, y), 1e-30F);
    float series = 0;
    for (const float term : detail::atan_series) {
        series = series * (slope * slope) + term;
    }
    const float low = series * slope;
    const float quadrant = y > x ? 90 - low : low;
    return std::copysign(v.x < 0 ? 180 - quadrant : quadrant, v.y);
}

/// 2 to the power `x`, within 2 parts in 10 million; 0 below -126.
float power_of_two(float x);

/// The share of something that is left after `seconds`, if it halves every `half_life`; 0 if that is 0.
inline float decay(float seconds, float half_life) {
    return half_life > 0 ? power_of_two(-seconds / half_life) : 0;
}

/// An upright rectangle, edges included.
struct Box {
    Vec2 min{0, 0};
    Vec2 max{0, 0};

    bool contains(Vec2 p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
    /// Touching counts. It has no branch, as the answer is often hard to foresee.
    bool meets(const Box& other) const {
        return (int{min.x <= other.max.x} & int{other.min.x <= max.x} & int{min.y <= other.max.y} &
                int{other.min.y <= max.y}) != 0;
    }
    Vec2 middle() const { return (min + max) / 2.F; }
    Box grown(float margin) const { return {min - margin, max + margin}; }
    Box joined(const Box& other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
};

} // namespace throng
