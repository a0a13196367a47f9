#pragma once

#include <throng/components/particle.hpp>

#include <span>

namespace throng::detail {

/// Of those that are numbers.
Box bounds_of(std::span<const Position> positions);
float largest_radius_of(std::span<const Body> bodies);

} // namespace throng::detail
