#pragma once

#include <throng/core/value.hpp>

namespace throng::web {

/// A `WrittenPoint` of playground/studio.js for each path point that the scene writes as plain numbers.
Value written_points(const Value& written);

} // namespace throng::web
