#include <throng/drawing/solids.hpp>

#include <throng/geometry/zones/disc.hpp>
#include <throng/geometry/zones/ellipse.hpp>
#include <throng/geometry/zones/line.hpp>
#include <throng/geometry/zones/polygon.hpp>
#include <throng/geometry/zones/rectangle.hpp>
#include <throng/geometry/zones/union.hpp>

#include <algorithm>
#include <utility>

namespace throng {
namespace {

/// Of a polygon's corners, and of a union's members.
constexpr std::size_t most_parts_of_zone = 1000;

/// `a` and `b` are where the axes of a unit circle have gone.
Zone ellipse_of(Vec2 centre, Vec2 a, Vec2 b) {
    if (a.y == 0 && b.x == 0) {
        const Vec2 radii{std::abs(a.x), std::abs(b.y)};
        return radii.x == radii.y ? Zone(Disc{centre, radii.x}) : Zone(Ellipse{centre, radii});
    }
    // Any such map is the sum of one that turns and one that mirrors.
    const Vec2 turning = (a - perpendicular(b)) / 2.F;
    const Vec2 mirroring = (a + perpendicular(b)) / 2.F;
    return Ellipse{centre,
                   {length(turning) + length(mirroring), std::abs(length(turning) - length(mirroring))},
                   (degrees_of(turning) + degrees_of(mirroring)) / 2};
}

bool is_upright(const std::vector<Vec2>& corners) {
    const auto has_sides = [&](int first, int second) {
        return corners[0][first] == corners[1][first] && corners[1][second] == corners[2][second] &&
               corners[2][first] == corners[3][first] && corners[3][second] == corners[0][second];
    };
    return corners.size() == 4 && (has_sides(0, 1) || has_sides(1, 0));
}

bool is_sound(const Polygon& polygon) {
    if (polygon.points.size() < 3 || polygon.points.size() > most_parts_of_zone) {
        return false;
    }
    try {
        polygon.validate();
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Zone DrawnSolid::zone() const {
    if (form == ellipse) {
        return ellipse_of((corners[0] + corners[2]) / 2.F, (corners[1] - corners[0]) / 2.F,
                          (corners[3] - corners[0]) / 2.F);
    }
    if (form == polygon && is_upright(corners)) {
        const Box box = Box{corners[0], corners[0]}.joined({corners[2], corners[2]});
        return Rectangle{box.min, box.max};
    }
    Polygon filled{corners};
    filled.points.erase(std::unique(filled.points.begin(), filled.points.end()), filled.points.end());
    if (form == polygon && is_sound(filled)) {
        return filled;
    }
    Union sides;
    Union whole;
    for (std::size_t index = 1; index < corners.size() + (form == polygon ? 1 : 0); ++index) {
        if (sides.zones.size() == most_parts_of_zone) {
            whole.zones.emplace_back(std::exchange(sides, {}));
        }
        sides.zones.emplace_back(Line{corners[index - 1], corners[index % corners.size()]});
    }
    whole.zones.push_back(sides.zones.size() == 1 ? sides.zones.front() : Zone(std::move(sides)));
    return whole.zones.size() == 1 ? whole.zones.front() : Zone(std::move(whole));
}

} // namespace throng
