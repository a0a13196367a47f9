// Chooses a kind of map, tries until one is sound, and puts pits, ponds and groves beside its roads.
#include <game/rules/generator/plan.hpp>

namespace throng::game::generator {
namespace {

/// In half a road's width. `throng check` warns from 61.
constexpr float sharpest_degrees = 50;
/// Left between a road and a pit or a pond.
constexpr float verge = 8;

bool bends_gently(const Path& path) {
    constexpr float stride = 8;
    for (int step = 0; stride * static_cast<float>(step) < path.length(); ++step) {
        const float distance = stride * static_cast<float>(step);
        const Wayline here = path.at(distance);
        if (dot(here.direction, path.at(distance + here.width / 2).direction) < direction_of(sharpest_degrees).x) {
            return false;
        }
    }
    return true;
}

/// Whether an edge runs backwards, however briefly, as the inner one of a tight bend may. A wall there looks broken.
bool has_fold(const Path& path) {
    constexpr float beyond_the_wall = 0.54F;
    return std::ranges::adjacent_find(path.waylines(), [&](const Wayline& from, const Wayline& to) {
               return dot(to.point(-beyond_the_wall) - from.point(-beyond_the_wall), from.direction) <= 0 ||
                      dot(to.point(beyond_the_wall) - from.point(beyond_the_wall), from.direction) <= 0;
           }) != path.waylines().end();
}

float gap_to(const Paths& paths, Vec2 point) {
    float gap = 1e9F;
    for (const PathRef& path : paths.all()) {
        gap = std::min(gap, path->locate(point).gap);
    }
    return gap;
}

Vec2 on_rim(const Oval& oval, float turns, float share = 1) {
    return oval.centre + rotated(oval.radii * direction_of(360 * turns) * share, direction_of(oval.degrees));
}

/// Close beside a road, where a throw can reach it.
std::optional<Oval> claim_roadside(Map& map, const Paths& paths, Random& random) {
    constexpr int tries = 60;
    constexpr int probes = 20;
    const Box inland{{130, 10}, map.size - Vec2(130, 10)};
    for (int attempt = 0; attempt < tries; ++attempt) {
        const PathRef path = one_of(random, paths.all());
        const Wayline line = path->at(path->length() * random.uniform());
        const Vec2 radii{random.uniform({80, 150}), random.uniform({42, 78})};
        const float aside = (line.width / 2 + radii.y + verge + 4) * (chance(random, 0.5F) ? 1.F : -1.F);
        const Oval oval{line.at + perpendicular(line.direction) * aside, radii, degrees_of(line.direction)};
        bool fits = map.room_at(oval.centre) > radii.x + 30;
        for (int probe = 0; fits && probe < probes; ++probe) {
            const Vec2 rim = on_rim(oval, static_cast<float>(probe) / probes);
            fits = inland.contains(rim) && gap_to(paths, rim) > verge;
        }
        if (fits) {
            map.taken.push_back(oval);
            return oval;
        }
    }
    return std::nullopt;
}

/// In the emptiest places, which no tower wants.
void add_groves(Map& map, const Paths& paths, Random& random) {
    constexpr int most_groves = 6;
    constexpr int tries = 50;
    constexpr float kept_for_towers = 56;
    for (int grove = 0; grove < most_groves; ++grove) {
        Oval best;
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Vec2 at = map.size * Vec2{random.uniform(), random.uniform()};
            const float room = std::min({gap_to(paths, at) - kept_for_towers, map.room_at(at), 170.F});
            best = room > best.radii.x ? Oval{at, Vec2(room)} : best;
        }
        if (best.radii.x > 45) {
            map.groves.push_back(best);
            map.taken.push_back(best);
        }
    }
}

bool lay_road_map(Map& map, Random& random) {
    if (!lay_roads(map, random)) {
        return false;
    }
    if (map.layout != Layout::gorge && chance(random, 0.6F)) {
        add_river(map, random);
    }
    const Paths paths(map.paths);
    if (!std::ranges::all_of(paths.all(), [](const PathRef& path) {
            return bends_gently(*path) && !(path->design().walls && has_fold(*path));
        })) {
        return false;
    }
    const float wet = random.uniform({0.1F, 0.9F});
    for (int left = between(random, 2, 4) - (map.has_river ? 1 : 0); left > 0; --left) {
        if (const std::optional<Oval> oval = claim_roadside(map, paths, random); oval && chance(random, wet)) {
            map.waters.push_back(blob_in(*oval, 24, random));
        } else if (oval) {
            map.pits.push_back(*oval);
        }
    }
    add_groves(map, paths, random);
    return !map.pits.empty() || !map.waters.empty();
}

} // namespace

float Map::room_at(Vec2 point) const {
    float room = 1e9F;
    for (const Oval& oval : taken) {
        room = std::min(room, length(point - oval.centre) - oval.radii.x);
    }
    return room;
}

Outline blob_in(const Oval& oval, int corners, Random& random) {
    const Vec2 phase{random.uniform(), random.uniform()};
    Outline outline;
    for (int corner = 0; corner < corners; ++corner) {
        const float turns = static_cast<float>(corner) / static_cast<float>(corners);
        outline.push_back(on_rim(
            oval, turns, 0.89F + 0.04F * sin_turns(2 * turns + phase.x) + 0.07F * sin_turns(3 * turns + phase.y)));
    }
    return outline;
}

Map lay_out(Random random) {
    using enum Layout;
    const Layout layout = one_of(random, std::array{winding, winding, winding, gorge, fork, fork, two_lairs, two_lairs,
                                                    crossing, open, open, open});
    for (;;) {
        Map map{.layout = layout};
        if ((layout == open ? lay_open_ground : lay_road_map)(map, random)) {
            return map;
        }
    }
}

} // namespace throng::game::generator
