#pragma once

#include <throng/render/bitmap.hpp>

#include <span>

namespace throng::detail {

struct Patch {
    PixelBox box;
    Colour colour;
};

/// Fills plain boxes, in order, on either kind of canvas.
void fill(const Canvas& canvas, std::span<const Patch> patches);

} // namespace throng::detail
