#pragma once

#include <throng/core/workers.hpp>
#include <throng/geometry/paths.hpp>
#include <throng/render/camera.hpp>
#include <throng/render/sprites.hpp>
#include <throng/scene/scenery.hpp>

namespace throng {

/// All that stands still in a scene.
struct LandscapeDesign {
    Vec2 size{800, 600}; ///< Of the part of the world, from the origin, that the picture covers and stains stay on.
    Background background;
    std::vector<Scenery> scenery;
    Paths paths;
};

/// Draws the ground, the roads and the scenery. It keeps its picture, and paints only what a new camera uncovers.
class Landscape {
public:
    /// The sprites and the workers must outlive it. Throws Error for a picture that cannot be read.
    Landscape(const LandscapeDesign& design, Sprites& sprites, Workers& workers);
    Landscape(const Landscape&) = delete;
    Landscape& operator=(const Landscape&) = delete;
    ~Landscape();

    /// Whether a zoom may at first show the old picture stretched, and sharpen it over the next few frames. That keeps
    /// a window's frames short. It is off at first.
    void set_gradual(bool gradual);

    /// Takes a changed design, and paints again only where that differs. Stains stay, and a picture of the same name is
    /// not read again. Throws as the constructor does, and then changes nothing.
    void set_design(const LandscapeDesign& design);

    /// The clock of animated scenery, which is drawn afresh in each frame, over the still scenery on its side of the
    /// particles.
    void set_time(double seconds);

    /// Fills the canvas with what lies under the particles.
    void draw_under(const Canvas& canvas, const Camera& camera);
    /// Adds the scenery above layer 0, as the last `draw_under` saw it.
    void draw_over(const Canvas& canvas) const;

    /// Leaves a mark on the ground for good. However many lie on one place, the ground still shows through.
    void stain(const Figure& figure);

private:
    class Pictures;
    std::unique_ptr<Pictures> pictures_;
};

} // namespace throng
