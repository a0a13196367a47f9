#pragma once

#include <throng/particles/registry.hpp>

namespace throng {

/// A registry with every stock counter, initializer, action and zone.
Registry stock_registry();

} // namespace throng
