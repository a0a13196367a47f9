#include <throng/render/camera.hpp>

namespace throng {
namespace {

Vec2 rounded(Vec2 v) {
    return {std::round(v.x), std::round(v.y)};
}

int pixel_below(float x) {
    constexpr float far = 1e8F; // off any canvas, and well inside an int
    return static_cast<int>(std::floor(x > -far ? std::min(x, far) : -far));
}

} // namespace

Camera Camera::fitting(const Box& world, const Box& screen) {
    constexpr float least = 1e-3F;
    const Vec2 extent = world.max - world.min;
    const Vec2 room = screen.max - screen.min;
    const float scale =
        std::min(std::max(room.x, 1.F) / std::max(extent.x, least), std::max(room.y, 1.F) / std::max(extent.y, least));
    return {scale, rounded((screen.min + screen.max - (world.min + world.max) * scale) / 2.F)};
}

Box Camera::to_world(const PixelBox& pixels) const {
    return {to_world(Vec2(pixels.left, pixels.top)), to_world(Vec2(pixels.right, pixels.bottom))};
}

PixelBox Camera::to_screen(const Box& world) const {
    const Vec2 low = to_screen(world.min);
    const Vec2 high = to_screen(world.max);
    return {pixel_below(low.x), pixel_below(low.y), pixel_below(high.x) + 1, pixel_below(high.y) + 1};
}

Camera Camera::zoomed(float new_scale, Vec2 pixel) const {
    return {new_scale, rounded(pixel - to_world(pixel) * new_scale)};
}

Camera Camera::panned(Vec2 pixels) const {
    return {scale, origin + rounded(pixels)};
}

} // namespace throng
