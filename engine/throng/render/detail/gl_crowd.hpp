#pragma once

#include <throng/core/workers.hpp>
#include <throng/render/detail/gl_device.hpp>
#include <throng/render/sprites.hpp>

namespace throng::detail {

/// Sends marks to the graphics card, with the sheets that they need.
class GlCrowd {
public:
    void draw(const Canvas& canvas, std::span<const Marks> ground, std::span<const Marks> air, const Sprites& sprites,
              Workers& workers);

private:
    struct Part {
        std::span<const Mark> marks;
        std::size_t first; ///< Its place among all.
    };

    void find_sheets(GlDevice& device, const Sprites& sprites, Workers& workers);

    std::vector<Part> parts_;
    std::vector<std::vector<float>> largest_; ///< For each worker and sprite, in pixels; below 0 for one not seen.
    std::vector<GlSheet> sheets_;
};

} // namespace throng::detail
