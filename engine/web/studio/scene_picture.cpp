#include "scene_picture.hpp"

#include <throng/scene/shown_scenery.hpp>

#include <game/rules/used_files.hpp>

namespace throng::web {
namespace {

/// Where the scene names the file that a message is about, or else its start.
Location place_of_complaint(std::string_view message, const Scene& scene) {
    for (const std::string& file : scene.files) {
        if (message.find(file) != std::string::npos) {
            return game::mention_of(file, scene);
        }
    }
    return scene.location;
}

} // namespace

void ScenePicture::show(const Scene& scene, const Simulation& simulation) try {
    sprites_.define(scene.sprites);
    sprites_.load_defined();
    auto particles = std::make_unique<ParticleFigures>(sprites_);
    particles->of(simulation);
    landscape_.set_design({scene.size, scene.background, shown_scenery(scene), scene.paths});
    particles_ = std::move(particles);
    designs_ = scene.sprites;
    size_ = scene.size;
} catch (const InputError&) {
    throw;
} catch (const Error& error) {
    throw InputError(place_of_complaint(error.what(), scene), error.what());
}

const Pixel* ScenePicture::draw(const Simulation& simulation, int width, int height, float share) {
    if (frame_.box() != PixelBox{0, 0, width, height}) {
        frame_ = Bitmap(width, height);
    }
    const Canvas canvas = frame_.canvas();
    const Camera camera = Camera::fitting({{0, 0}, size_}, {{0, 0}, frame_.size()});
    sprites_.define(designs_); // an edit that was refused has left its own
    landscape_.set_time(simulation.now().time);
    landscape_.draw_under(canvas, camera);
    renderer_.draw(canvas, camera, particles_->of(simulation, share));
    landscape_.draw_over(canvas);
    for (Pixel& pixel : std::span(canvas.origin, canvas.row(height))) {
        pixel = 0xff000000U | (pixel & 0xffU) << 16U | (pixel & 0xff00U) | (pixel >> 16U & 0xffU);
    }
    return canvas.origin;
}

} // namespace throng::web
