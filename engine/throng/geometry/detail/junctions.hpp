#pragma once

#include <throng/geometry/detail/smoothing.hpp>

namespace throng::detail {

/// For each of these valid designs, how its ends must turn to meet the others without a kink. Throws Error for a name
/// used twice, or a `next` that names none of them.
std::vector<Joins> joins_of(std::span<const PathDesign* const> designs);

} // namespace throng::detail
