#include <game/view/paint/scene_view.hpp>

#include <game/rules/click_blast.hpp>

#include <throng/scene/shown_scenery.hpp>

namespace throng::view {
namespace {

/// The glow under a marked particle is so many of its radii across, and never less than so many pixels.
constexpr float glow_radii = 5;
constexpr float least_glow_pixels = 4;

bool takes_scorching(const Scene& scene) {
    const GroundKind ground = scene.background.ground_under(scene.paths);
    return ground != GroundKind::plain && ground != GroundKind::stars;
}

} // namespace

LandscapeDesign landscape_of(const Scene& scene) {
    return {scene.size, scene.background, shown_scenery(scene), scene.paths};
}

Sprites& with_sprites_of(const Scene& scene, Sprites& sprites) {
    sprites.define(scene.sprites);
    sprites.load_defined();
    return sprites;
}

SceneView::SceneView(const Scene& scene, const Simulation& simulation, Sprites& sprites)
    : simulation_(simulation), sprites_(with_sprites_of(scene, sprites)), designs_(scene.sprites), size_(scene.size),
      scorches_(takes_scorching(scene)), landscape_(landscape_of(scene), sprites, simulation.workers()),
      renderer_(sprites, simulation.workers()), particles_(sprites), glow_(sprites.load("dot")),
      effects_(sprites, landscape_, simulation.settings().hz) {
    landscape_.set_gradual(true);
    particles_.of(simulation);
}

void SceneView::set_off_blast(Simulation& simulation, Vec2 at) {
    effects_.blast(at, game::set_off_click_blast(simulation, size_, at), scorches_);
}

std::vector<Figure> SceneView::glows_under(std::span<const Entity> particles, const Camera& camera, float share) const {
    const World& world = simulation_.world();
    std::vector<Figure> glows;
    for (const Entity particle : particles) {
        const Vec2 now = world.get<Position>(particle).value;
        const auto* const before = world.try_get<PreviousPosition>(particle);
        const auto* const body = world.try_get<Body>(particle);
        glows.push_back(
            {.sprite = glow_,
             .at = before != nullptr ? mix(before->value, now, share) : now,
             .size = std::max(body != nullptr ? glow_radii * body->radius : 0, least_glow_pixels / camera.scale)});
    }
    return glows;
}

void SceneView::draw(const Canvas& canvas, const Camera& camera, float share, std::span<const Entity> marked) {
    sprites_.define(designs_);
    landscape_.set_time(simulation_.now().time);
    landscape_.draw_under(canvas, camera);
    if (!marked.empty()) {
        renderer_.draw(canvas, camera, glows_under(marked, camera, share));
    }
    renderer_.draw(canvas, camera, particles_.of(simulation_, share));
    landscape_.draw_over(canvas);
    renderer_.draw(canvas, camera, effects_.figures(share));
}

} // namespace throng::view
