#include <throng/render/detail/patches.hpp>

#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/gl_device.hpp>

namespace throng::detail {
namespace {

/// A mesh's indices have 16 bits.
constexpr std::size_t patches_a_mesh = 16'384;

void draw_mesh(const Canvas& canvas, std::span<const Patch> patches) {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
    for (const auto& [wanted, colour] : patches) {
        const PixelBox box = wanted.within(canvas.clip);
        if (box.empty()) {
            continue;
        }
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(static_cast<std::uint16_t>(vertices.size() + corner));
        }
        for (const Vec2 corner : {Vec2(box.left, box.top), Vec2(box.right, box.top), Vec2(box.right, box.bottom),
                                  Vec2(box.left, box.bottom)}) {
            vertices.push_back({corner, {0, 0}, colour});
        }
    }
    canvas.device->load_mesh(vertices, indices);
    canvas.device->draw_mesh(canvas.clip, nullptr, 0, indices.size());
}

} // namespace

void fill(const Canvas& canvas, std::span<const Patch> patches) {
    if (canvas.device != nullptr) {
        for (std::size_t first = 0; first < patches.size(); first += patches_a_mesh) {
            draw_mesh(canvas, patches.subspan(first, std::min(patches_a_mesh, patches.size() - first)));
        }
        return;
    }
    for (const auto& [wanted, colour] : patches) {
        const PixelBox box = wanted.within(canvas.clip);
        for (int y = box.top; y < box.bottom && !box.empty(); ++y) {
            fill_row(canvas.row(y) + box.left, box.width(), premultiplied(colour));
        }
    }
}

} // namespace throng::detail
