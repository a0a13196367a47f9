#pragma once

#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/roads.hpp>

namespace throng::crowd {

/// Has a walker rejoin its road at a line across that, beyond what held it up. The roads must outlive it.
std::shared_ptr<const Guide> road_guide(const Roads& roads);

} // namespace throng::crowd
