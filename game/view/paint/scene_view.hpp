#pragma once

#include <game/view/paint/effects.hpp>

#include <throng/scene/scene.hpp>

namespace throng::view {

LandscapeDesign landscape_of(const Scene& scene);
/// Defines and loads the scene's own sprites, and returns `sprites`. Throws as Sprites::load_defined does.
Sprites& with_sprites_of(const Scene& scene, Sprites& sprites);

/// The picture of a plain scene.
class SceneView {
public:
    /// The sprites and the simulation must outlive it. Throws Error for a picture that cannot be read.
    SceneView(const Scene& scene, const Simulation& simulation, Sprites& sprites);

    Effects& effects() { return effects_; }
    /// `share` is how far through the last step to draw. The `marked` particles, which must be alive, stand out.
    void draw(const Canvas& canvas, const Camera& camera, float share = 1, std::span<const Entity> marked = {});
    /// What a click does to the simulation that this shows.
    void set_off_blast(Simulation& simulation, Vec2 at);

private:
    std::vector<Figure> glows_under(std::span<const Entity> particles, const Camera& camera, float share) const;

    const Simulation& simulation_;
    Sprites& sprites_;
    std::vector<SpriteDesign> designs_; ///< Views share the sprites, so each defines its own before it draws.
    Vec2 size_;
    bool scorches_;
    Landscape landscape_;
    CrowdRenderer renderer_;
    ParticleFigures particles_;
    SpriteId glow_;
    Effects effects_;
};

} // namespace throng::view
