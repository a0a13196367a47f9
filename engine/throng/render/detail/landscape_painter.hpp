#pragma once

#include <throng/render/detail/terrain.hpp>
#include <throng/render/landscape.hpp>

namespace throng::detail {

/// Paints any part of a landscape afresh. Threads may share one.
class LandscapePainter {
public:
    LandscapePainter(const LandscapeDesign& design, Sprites& sprites);

    void paint_under(const Canvas& canvas, const Camera& camera) const;
    bool has_overhang() const { return !layers_.empty() && layers_.back().layer > 0; }
    void paint_over(const Canvas& canvas, const Camera& camera) const;

private:
    /// One Scenery, with its sprites placed.
    struct Layer {
        int layer = 0;
        Zone filled;
        Surface surface;
        std::vector<Figure> figures;
    };

    void paint_layers(const Canvas& canvas, const Camera& camera, int lowest, int highest) const;
    void paint_litter(const Canvas& canvas, const Camera& camera) const;
    void paint_picture(const Canvas& canvas, const Camera& camera) const;
    void paint(const Canvas& canvas, const Camera& camera, Figure figure) const;

    const Sprites& sprites_;
    Vec2 size_;
    Surface surface_;
    Bitmap picture_;
    std::vector<Figure> litter_; ///< The small things that the ground is strewn with, to pick from.
    std::vector<RoadPiece> roads_;
    std::vector<Layer> layers_; ///< Lowest first.
};

} // namespace throng::detail
