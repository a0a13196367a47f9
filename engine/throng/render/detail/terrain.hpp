// Paints grounds and roads from formulas of the place in the world, so they are sharp at any zoom.
#pragma once

#include <throng/geometry/paths.hpp>
#include <throng/render/camera.hpp>
#include <throng/scene/scenery.hpp>

namespace throng::detail {

struct Surface {
    GroundKind ground = GroundKind::plain;
    std::optional<Colour> colour;
};

/// The piece of a road between two lines across it, or the round end behind one; or a place of a quickest path.
struct RoadPiece {
    Wayline from;
    Wayline to;
    Box bounds;
    bool end = false;
    bool walls = false;
    bool place = false;
};

/// The same of a bridge.
struct BridgePiece {
    Wayline from;
    Wayline to;
    Box bounds;
    Range ends; ///< How far along it meets the ground; far off, where it does not.
};

/// Enough of them for the path to look smooth. On a closed path the last is the first again.
std::vector<Wayline> lines_across(const Path& path);
Box bounds_of(const Wayline& from, const Wayline& to);
/// The direction of a lane between two lines; the first line's own where a bend folds that lane back.
inline Vec2 lane_direction(const Wayline& from, const Wayline& to, float lane) {
    const Vec2 side = to.point(lane) - from.point(lane);
    return dot(side, to.at - from.at) > 0 ? unit(side, from.direction) : from.direction;
}

std::vector<RoadPiece> road_pieces(const Paths& paths);
std::vector<BridgePiece> bridge_pieces(const Paths& paths);

void paint_ground(const Canvas& canvas, const Camera& camera, const Surface& surface);
void paint_zone(const Canvas& canvas, const Camera& camera, const Surface& surface, const Zone& zone);
/// In a style that suits the surface that they cross.
void paint_roads(const Canvas& canvas, const Camera& camera, const Surface& surface, std::span<const RoadPiece> pieces);
void paint_bridges(const Canvas& canvas, const Camera& camera, std::span<const BridgePiece> pieces);

} // namespace throng::detail
