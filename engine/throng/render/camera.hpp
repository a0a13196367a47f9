#pragma once

#include <throng/core/math.hpp>
#include <throng/render/bitmap.hpp>

namespace throng {

/// Which part of the world lies on which pixels.
struct Camera {
    float scale = 1;   ///< Pixels to a world unit.
    Vec2 origin{0, 0}; ///< The pixel where the world's (0, 0) lies.

    /// Shows all of `world`, as large as it fits, in the middle of `screen`.
    static Camera fitting(const Box& world, const Box& screen);

    bool operator==(const Camera&) const = default;
    Vec2 to_screen(Vec2 world) const { return origin + world * scale; }
    Vec2 to_world(Vec2 pixel) const { return (pixel - origin) / scale; }
    Box to_world(const PixelBox& pixels) const;
    /// The pixels that a part of the world touches.
    PixelBox to_screen(const Box& world) const;

    /// At another scale, with the same place under `pixel`, to the nearest whole pixel.
    Camera zoomed(float new_scale, Vec2 pixel) const;
    /// With the picture moved by the nearest whole number of pixels, so that what was drawn can be used again.
    Camera panned(Vec2 pixels) const;
};

} // namespace throng
