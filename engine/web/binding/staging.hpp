#pragma once

#include <throng/core/value.hpp>
#include <throng/scene/scene.hpp>

namespace throng::web {

/// What the playground shows beside the crowd: the ground, the scenery in its places, and where in the text each path
/// point is written. The shape is `Staging` of package/detail/staging.js, and is not promised.
Value staging_of(const Scene& scene, const Value& written);

} // namespace throng::web
