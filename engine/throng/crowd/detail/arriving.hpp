#pragma once

#include <throng/crowd/detail/fields/goal.hpp>

namespace throng::crowd {

/// The share of a move at which a walker reaches a goal: when its middle enters that, or its body touches one that is
/// thinner than itself.
std::optional<float> moment_of_arrival(const Goal& goal, Vec2 from, Vec2 to, float radius);

/// Whether that can be so, for a goal with these bounds.
inline bool may_arrive(const Box& bounds, Vec2 at, Vec2 moved, float radius) {
    const Vec2 low = bounds.min - at;
    const Vec2 high = at - bounds.max;
    return std::max(std::max(low.x, high.x), std::max(low.y, high.y)) <= radius + std::abs(moved.x) + std::abs(moved.y);
}

} // namespace throng::crowd
