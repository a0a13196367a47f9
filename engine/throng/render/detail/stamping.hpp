#pragma once

#include <throng/render/detail/marks.hpp>
#include <throng/render/sprites.hpp>

namespace throng::detail {

/// Blends the marks that touch one band, in order. `band` is the canvas, clipped to the band of that `index`.
void stamp_marks(const Canvas& band, std::size_t index, const Marks& marks, const Sprites& sprites);

} // namespace throng::detail
