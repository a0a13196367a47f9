#pragma once

#include <throng/render/detail/terrain.hpp>
#include <throng/render/landscape.hpp>

#include <map>

namespace throng::detail {

/// Paints any part of a landscape afresh. Threads may share one.
class LandscapePainter {
public:
    /// It shares the picture of the one `before`, if that is the same file.
    LandscapePainter(const LandscapeDesign& design, Sprites& sprites, const LandscapePainter* before = nullptr);

    /// Whether the two are alike under their roads and scenery.
    bool has_ground_of(const LandscapePainter& other) const;
    /// The part of the world in which their roads or scenery differ; nothing if they do not.
    std::optional<Box> difference_from(const LandscapePainter& other) const;

    void paint_under(const Canvas& canvas, const Camera& camera) const;
    bool has_overhang() const { return !layers_.empty() && layers_.back().layer > 0; }
    void paint_over(const Canvas& canvas, const Camera& camera) const;
    /// The animated scenery up to layer 0, or above it, at this time. The two above leave it out.
    std::vector<Figure> moving(bool overhead, double seconds) const;

private:
    /// One Scenery, with its sprites placed.
    struct Layer {
        int layer = 0;
        Zone filled;
        Surface surface;
        std::vector<Figure> figures;
    };

    /// Each thing that is painted: all that decides its look, and where it reaches.
    std::map<std::string, Box> parts() const;
    void paint_layers(const Canvas& canvas, const Camera& camera, int lowest, int highest) const;
    void paint_litter(const Canvas& canvas, const Camera& camera) const;
    void paint_picture(const Canvas& canvas, const Camera& camera) const;
    void paint(const Canvas& canvas, const Camera& camera, Figure figure) const;

    const Sprites* sprites_;
    Vec2 size_;
    Surface surface_;
    std::string picture_name_;
    std::shared_ptr<const Bitmap> picture_; ///< Null if there is none.
    std::vector<Figure> litter_;            ///< The small things that the ground is strewn with, to pick from.
    std::vector<RoadPiece> roads_;
    std::vector<BridgePiece> bridges_;
    std::vector<Layer> layers_;   ///< Lowest first.
    std::vector<Layer> animated_; ///< Likewise.
};

} // namespace throng::detail
