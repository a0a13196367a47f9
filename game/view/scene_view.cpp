#include <game/view/scene_view.hpp>

#include <throng/scene/scene.hpp>

namespace throng::view {

LandscapeDesign landscape_of(const Scene& scene) {
    return {scene.size, scene.background, scene.scenery, scene.paths};
}

SceneView::SceneView(const Scene& scene, const Simulation& simulation, Sprites& sprites)
    : simulation_(simulation), landscape_(landscape_of(scene), sprites, simulation.workers()),
      renderer_(sprites, simulation.workers()), particles_(sprites),
      effects_(sprites, landscape_, simulation.settings().hz) {
    landscape_.set_gradual(true);
    particles_.of(simulation);
}

void SceneView::draw(const Canvas& canvas, const Camera& camera, float share) {
    landscape_.draw_under(canvas, camera);
    renderer_.draw(canvas, camera, particles_.of(simulation_, share));
    landscape_.draw_over(canvas);
    renderer_.draw(canvas, camera, effects_.figures(share));
}

} // namespace throng::view
