#pragma once

#include <throng/core/colour.hpp>
#include <throng/core/math.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace throng {

namespace detail {
class GlDevice;
class GlTexture;
} // namespace detail

/// 0xAARRGGBB, with the colour already multiplied by alpha. Colour beyond alpha is light, which adds.
using Pixel = std::uint32_t;

inline Pixel premultiplied(Colour colour) {
    const unsigned alpha = colour.alpha;
    const auto scaled = [alpha](unsigned channel) { return (channel * (alpha + 1)) >> 8U; };
    return alpha << 24U | scaled(colour.red) << 16U | scaled(colour.green) << 8U | scaled(colour.blue);
}

/// Turns a Pixel into the bytes red, green, blue and alpha that OpenGL and browsers have, or those into a Pixel.
inline Pixel red_for_blue(Pixel pixel) {
    return (pixel & 0xff00ff00U) | (pixel >> 16U & 0xffU) | (pixel & 0xffU) << 16U;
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
    /// The least box that holds both, of which either may be empty.
    PixelBox joined(const PixelBox& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    PixelBox moved(int across, int down) const { return {left + across, top + down, right + across, bottom + down}; }
};

/// What to draw on: pixels in memory, which it does not own, or a GlRenderer's frame. Drawing stays inside `clip`.
struct Canvas {
    Pixel* origin = nullptr; ///< The pixel at (0, 0). Null on a GlRenderer's canvas, which has no rows.
    int stride = 0;          ///< Pixels from one row to the next.
    PixelBox clip;
    detail::GlDevice* device = nullptr; ///< Stands for the GlRenderer whose frame this is. Null in memory.

    Pixel* row(int y) const { return origin + std::ptrdiff_t{y} * stride; }
    Canvas clipped(const PixelBox& box) const { return {origin, stride, clip.within(box), device}; }
};

class Bitmap {
public:
    static constexpr int largest_side = 16'384;

    Bitmap() = default;
    /// Clear all over. Throws Error for a side below 0 or above `largest_side`.
    Bitmap(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }
    Vec2 size() const { return {width_, height_}; }
    PixelBox box() const { return {0, 0, width_, height_}; }
    const Pixel* row(int y) const { return pixels_.data() + std::ptrdiff_t{y} * width_; }
    /// Once a GlRenderer has shown the bitmap, ask for its canvas anew to change it.
    Canvas canvas() {
        if (texture_) {
            texture_.reset();
        }
        return {pixels_.data(), width_, box()};
    }

private:
    friend class detail::GlDevice;

    int width_ = 0;
    int height_ = 0;
    std::vector<Pixel> pixels_;
    mutable std::shared_ptr<detail::GlTexture> texture_; ///< Its copy on a graphics card, if it has one.
};

/// Leaves alpha out. Throws Error when the file cannot be written.
void save_png(const Bitmap& bitmap, const std::string& file);
/// Whether `save_png` wrote the file, and nobody has changed a pixel since.
bool is_saved_png(const std::string& file);

} // namespace throng
