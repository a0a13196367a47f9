// The geometry of imported files. A scene's paths may come from it, so it uses no function that rounds differently
// from one processor to another.
#pragma once

#include <throng/core/limits.hpp>
#include <throng/geometry/bezier.hpp>

#include <numbers>
#include <optional>
#include <vector>

namespace throng::detail {

inline Vec2d quarter_turned(Vec2d vector, bool clockwise) {
    return clockwise ? Vec2d{-vector.y, vector.x} : Vec2d{vector.y, -vector.x};
}

/// The unit vector at an angle, to a double's precision, and exact at right angles.
inline Vec2d exact_direction(double degrees) {
    const double within_turn = std::fmod(degrees, 360) + 360;
    const double quarters = std::round(within_turn / 90);
    const double radians = (within_turn - 90 * quarters) * std::numbers::pi / 180;
    Vec2d sum;
    Vec2d term{1, 0};
    for (int power = 1; power < 20; ++power) { // the series of e to the i times the angle
        sum = sum + term;
        term = quarter_turned(term, true) * (radians / power);
    }
    for (int quarter = 0; quarter < quarters; ++quarter) {
        sum = quarter_turned(sum, true);
    }
    return sum;
}

/// An affine map, by where it takes the axes and the origin.
struct Transform {
    Vec2d x{1, 0};
    Vec2d y{0, 1};
    Vec2d origin;

    static Transform translation(Vec2d offset) { return {.origin = offset}; }
    static Transform scaling(Vec2d factors) { return {{factors.x, 0}, {0, factors.y}, {}}; }
    static Transform rotation(double degrees) {
        const Vec2d axis = exact_direction(degrees);
        return {axis, quarter_turned(axis, true), {}};
    }

    Vec2d of_vector(Vec2d vector) const { return x * vector.x + y * vector.y; }
    Vec2d of_point(Vec2d point) const { return origin + of_vector(point); }
    /// `inner` is applied first.
    Transform operator*(const Transform& inner) const {
        return {of_vector(inner.x), of_vector(inner.y), of_point(inner.origin)};
    }
    Transform about(Vec2d pivot) const { return translation(pivot) * *this * translation(pivot * -1); }
};

struct Rect2d {
    Vec2d origin;
    Vec2d size;

    /// Clockwise.
    std::vector<Vec2d> corners() const {
        return {origin, origin + Vec2d{size.x, 0}, origin + size, origin + Vec2d{0, size.y}};
    }
    /// As a drawing's frame; nothing if it is empty or too far out.
    std::optional<Box> frame() const {
        const bool sound = size.x > 0 && size.y > 0 && length(origin) + length(origin + size) < limits::magnitude;
        return sound ? std::optional(Box{origin.rounded(), (origin + size).rounded()}) : std::nullopt;
    }
};

/// Grows `box` over the point.
inline void enclose(std::optional<Rect2d>& box, Vec2d point) {
    const auto [low, size] = box.value_or(Rect2d{point, {}});
    const Vec2d origin{std::min(low.x, point.x), std::min(low.y, point.y)};
    box = Rect2d{origin, Vec2d{std::max(low.x + size.x, point.x), std::max(low.y + size.y, point.y)} - origin};
}

} // namespace throng::detail
