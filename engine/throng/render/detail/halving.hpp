#pragma once

#include <throng/render/bitmap.hpp>

namespace throng::detail {

/// An odd side is rounded up.
Bitmap halved(const Bitmap& large);

} // namespace throng::detail
