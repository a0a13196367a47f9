#include <throng/render/bitmap.hpp>

#include <throng/core/error.hpp>

namespace throng {

Bitmap::Bitmap(int width, int height) : width_(width), height_(height) {
    if (width < 0 || height < 0 || width > largest_side || height > largest_side) {
        throw Error("a picture of " + std::to_string(width) + " by " + std::to_string(height) +
                    " pixels is not possible: a side may be at most " + std::to_string(largest_side));
    }
    pixels_.resize(static_cast<std::size_t>(width) * height);
}

} // namespace throng
