#pragma once

#include <throng/geometry/bridges.hpp>
#include <throng/render/figure.hpp>

namespace throng::detail {

/// Bridges are painted under the crowd. So those beneath one fade out as they reach its rail, and those on it are drawn
/// as if on the ground.
void pass_under(const Bridges& bridges, std::span<Figure> figures);

} // namespace throng::detail
