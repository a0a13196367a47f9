#pragma once

#include <throng/core/workers.hpp>
#include <throng/render/camera.hpp>
#include <throng/render/sprites.hpp>

namespace throng {

/// Draws great numbers of figures with no graphics card: it blends pictures that were turned and scaled beforehand,
/// skips what is off the canvas, and draws a dot for what is that small. Places are rounded to whole pixels, and angles
/// to 1/64 of a turn. The picture is the same on any number of threads.
class CrowdRenderer {
public:
    /// Both must outlive it.
    CrowdRenderer(Sprites& sprites, Workers& workers);
    CrowdRenderer(const CrowdRenderer&) = delete;
    CrowdRenderer& operator=(const CrowdRenderer&) = delete;
    ~CrowdRenderer();

    void draw(const Canvas& canvas, const Camera& camera, const Figures& figures);
    void draw(const Canvas& canvas, const Camera& camera, std::span<const Figure> figures);

private:
    struct Buffers;

    Sprites& sprites_;
    Workers& workers_;
    std::unique_ptr<Buffers> buffers_;
};

} // namespace throng
