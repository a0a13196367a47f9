#pragma once

#include <throng/core/workers.hpp>
#include <throng/render/camera.hpp>
#include <throng/render/sprites.hpp>

namespace throng {

/// Draws great numbers of figures. It skips what is off the canvas, draws a dot for what is that small, and rounds
/// places to whole pixels. In memory it blends pictures that were turned and scaled beforehand; on a GlRenderer's
/// canvas it draws instances. The picture is the same on any number of threads.
class CrowdRenderer {
public:
    /// Both must outlive it. Renderers that share sprites must draw one at a time.
    CrowdRenderer(Sprites& sprites, Workers& workers);
    CrowdRenderer(const CrowdRenderer&) = delete;
    CrowdRenderer& operator=(const CrowdRenderer&) = delete;
    ~CrowdRenderer();

    /// Throws Error for a figure whose sprite was not loaded.
    void draw(const Canvas& canvas, const Camera& camera, const Figures& figures);
    void draw(const Canvas& canvas, const Camera& camera, std::span<const Figure> figures);

private:
    class Painter;
    std::unique_ptr<Painter> painter_;
};

} // namespace throng
