// The stock behaviours are registered from several files, which compile side by side.
#pragma once

#include <throng/particles/registry.hpp>

namespace throng::detail {

void add_crowd_behaviours(Registry& registry);

} // namespace throng::detail
