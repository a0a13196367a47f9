#pragma once

#include <throng/render/crowd_renderer.hpp>
#include <throng/render/landscape.hpp>
#include <throng/render/particle_figures.hpp>
#include <throng/scene/scene.hpp>

namespace throng::web {

/// Draws a scene through all its edits, and paints only the ground that an edit changes. It reads each picture once.
class ScenePicture {
public:
    explicit ScenePicture(std::string stock_sprites) : sprites_(std::move(stock_sprites)) {}

    /// Throws InputError, and shows what it did before, for a picture that cannot be read.
    void show(const Scene& scene, const Simulation& simulation);
    /// The simulation that was shown last, `share` of the way through its step. The pixels are the bytes of red, green,
    /// blue and alpha, and are good until the next call.
    const Pixel* draw(const Simulation& simulation, int width, int height, float share);

private:
    std::shared_ptr<Workers> workers_ = make_thread_pool(1);
    Sprites sprites_;
    std::vector<SpriteDesign> designs_;
    Vec2 size_{1, 1};
    Landscape landscape_{{}, sprites_, *workers_};
    CrowdRenderer renderer_{sprites_, *workers_};
    std::unique_ptr<ParticleFigures> particles_;
    Bitmap frame_;
};

} // namespace throng::web
