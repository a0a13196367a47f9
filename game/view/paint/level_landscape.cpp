#include <game/view/paint/level_landscape.hpp>

#include <throng/geometry/network.hpp>

#include <set>

namespace throng::view {
namespace {

Scenery landmark(const char* sprite, const Wayline& line, float size, float behind, int layer) {
    return {.sprite = sprite,
            .at = line.at - line.direction * behind,
            .size = Range(size),
            .angle = degrees_of(line.direction),
            .layer = layer};
}

} // namespace

LandscapeDesign landscape_of(const Scene& scene, const game::Level& level) {
    LandscapeDesign design = landscape_of(scene);
    std::vector<Scenery> terrain;
    for (const auto& [zones, ground] : {std::pair{&level.water, GroundKind::water},
                                        {&level.pits, GroundKind::pit},
                                        {&level.obstacles, GroundKind::rock}}) {
        for (const Zone& zone : *zones) {
            terrain.push_back({.zone = zone, .ground = ground});
        }
    }
    design.scenery.insert(design.scenery.begin(), terrain.begin(), terrain.end());
    if (!design.background.roads) {
        return design;
    }
    // Paths that begin or end together share a lair or a gate, which fits one that is seen.
    std::set<std::tuple<bool, float, float>> marked;
    for (const bool seen : {true, false}) {
        const auto is_unmarked = [&](const Path& path, bool is_gate, const Wayline& line) {
            return (path.design().look != PathLook::none) == seen &&
                   marked.emplace(is_gate, std::round(line.at.x), std::round(line.at.y)).second;
        };
        for (const PathRef& path : entrances_of(design.paths)) {
            if (const Wayline first = path->waylines().front();
                !path->design().closed && is_unmarked(*path, false, first)) {
                design.scenery.push_back(landmark("lair", first, 1.75F * first.width, -0.06F * first.width, 1));
            }
        }
        for (const PathRef& path : design.paths.all()) {
            if (const Wayline last = path->waylines().back(); path->is_exit() && is_unmarked(*path, true, last)) {
                design.scenery.push_back(landmark("gate", last, 2 * last.width, 0.06F * last.width, 1));
            }
        }
    }
    return design;
}

} // namespace throng::view
