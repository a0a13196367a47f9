#pragma once

#include <throng/geometry/detail/curve.hpp>

namespace throng::detail {

/// The lines that cut the curve into `count` equal lengths.
std::vector<Wayline> waylines_by_count(const Curve& curve, bool closed, int count);

/// As few lines as keep the straight legs between them close to the road, at its edges too. Throws Error beyond
/// limits::waylines.
std::vector<Wayline> waylines_by_curvature(const Curve& curve, bool closed);

} // namespace throng::detail
