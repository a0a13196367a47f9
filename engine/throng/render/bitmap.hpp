#pragma once

#include <throng/core/colour.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace throng {

/// 0xAARRGGBB, with the colour already multiplied by alpha. Colour beyond alpha is light, which adds.
using Pixel = std::uint32_t;

inline Pixel premultiplied(Colour colour) {
    const unsigned alpha = colour.alpha;
    const auto scaled = [alpha](unsigned channel) { return (channel * (alpha + 1)) >> 8U; };
    return alpha << 24U | scaled(colour.red) << 16U | scaled(colour.green) << 8U | scaled(colour.blue);
}

/// Whole pixels, without the right and bottom edges.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    bool operator==(const PixelBox&) const = default;
    int width() const { return right - left; }
    int height() const { return bottom - top; }
    bool empty() const { return right <= left || bottom <= top; }
    PixelBox within(const PixelBox& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
};

/// Pixels to draw on, which it does not own. Drawing stays inside `clip`.
struct Canvas {
    Pixel* origin = nullptr; ///< The pixel at (0, 0).
    int stride = 0;          ///< Pixels from one row to the next.
    PixelBox clip;

    Pixel* row(int y) const { return origin + std::ptrdiff_t{y} * stride; }
    Canvas clipped(const PixelBox& box) const { return {origin, stride, clip.within(box)}; }

    /// Threads share a canvas by bands of this many rows, which fit a core's cache.
    static constexpr int band_height = 32;
    std::size_t bands() const { return clip.empty() ? 0 : (clip.height() + band_height - 1) / band_height; }
    Canvas band(std::size_t index) const {
        const int top = clip.top + static_cast<int>(index) * band_height;
        return clipped({clip.left, top, clip.right, top + band_height});
    }
};

class Bitmap {
public:
    static constexpr int largest_side = 16'384;

    Bitmap() = default;
    /// Clear all over. Throws Error for a side below 0 or above `largest_side`.
    Bitmap(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }
    const Pixel* row(int y) const { return pixels_.data() + std::ptrdiff_t{y} * width_; }
    Canvas canvas() { return {pixels_.data(), width_, {0, 0, width_, height_}}; }

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<Pixel> pixels_;
};

/// Leaves alpha out. Throws Error when the file cannot be written.
void save_png(const Bitmap& bitmap, const std::string& file);

} // namespace throng
