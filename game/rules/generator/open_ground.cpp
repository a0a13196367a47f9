// A field in a ring of rock, with spurs, boulders, pits and ponds for the player's maze to lean on.
#include <game/rules/generator/plan.hpp>

namespace throng::game::generator {
namespace {

/// Between any two features, so that the largest creep gets through.
constexpr float least_passage = 76;

/// In two halves that overlap, as a polygon has no hole.
void fence(Map& map, Random& random) {
    constexpr int corners = 48;
    Outline inner;
    Outline outer;
    for (int corner = 0; corner < corners; ++corner) {
        const Vec2 way = direction_of(360.F * static_cast<float>(corner) / corners);
        const Vec2 squares = way * way;
        const Vec2 squarish = way / std::sqrt(std::sqrt(dot(squares, squares)));
        const Vec2 reach = map.size / 2.F + Vec2(6, -46);
        inner.push_back(map.size / 2.F + squarish * (reach + random.uniform({-9, 9})));
        outer.push_back(map.size / 2.F + squarish * (reach + random.uniform({36, 60})));
    }
    for (const int first : {0, corners / 2}) {
        Outline& half = map.rocks.emplace_back();
        for (int corner = first; corner <= first + corners / 2 + 1; ++corner) {
            half.push_back(inner[corner % corners]);
            half.insert(half.begin(), outer[corner % corners]);
        }
    }
}

/// A tongue of rock from the top or the bottom.
void add_spur(Map& map, float x, bool from_top, float depth, Random& random) {
    constexpr int joints = 5;
    const Vec2 root{x, from_top ? 36 : map.size.y - 36};
    const Vec2 reach{depth * random.uniform({-0.2F, 0.2F}), from_top ? depth : -depth};
    Outline& spur = map.rocks.emplace_back(Outline{root + reach + unit(reach) * 22.F});
    for (int joint = joints; joint >= 0; --joint) {
        const Vec2 at = root + reach * (static_cast<float>(joint) / joints) + Vec2(random.uniform({-10, 10}), 0);
        const float half_width = joint == 0 ? 56 : random.uniform({18, 32});
        spur.push_back(at + Vec2(half_width, 0));
        spur.insert(spur.begin(), at - Vec2(half_width, 0));
        map.taken.push_back({at, Vec2(36)});
    }
}

std::optional<Oval> claim_room(Map& map, Range radius, Random& random) {
    constexpr int tries = 40;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const float longer = random.uniform(radius);
        const Vec2 margin = Vec2(130, 56 + least_passage) + longer;
        const Oval oval{
            {random.uniform({margin.x, map.size.x - margin.x}), random.uniform({margin.y, map.size.y - margin.y})},
            {longer, longer * random.uniform({0.6F, 0.9F})},
            random.uniform({0, 180})};
        if (map.room_at(oval.centre) > longer + least_passage) {
            map.taken.push_back(oval);
            return oval;
        }
    }
    return std::nullopt;
}

} // namespace

bool lay_open_ground(Map& map, Random& random) {
    constexpr float mouth = 80;
    map.size = {1400, 666};
    map.march = map.size.x - 100;
    fence(map, random);
    const bool mirrored = chance(random, 0.3F);
    const auto end_at = [&](bool is_gate, Range height) {
        const Vec2 at = rounded({is_gate == mirrored ? 64 : map.size.x - 64, map.size.y * random.uniform(height)});
        map.taken.push_back({at, Vec2(mouth)});
        return PathPoint{at};
    };
    const PathPoint gate = end_at(true, {0.36F, 0.64F});
    const auto add_lair = [&](const std::string& name, Range height) {
        map.lairs.push_back(name);
        map.paths.push_back(
            {.name = name, .points = {end_at(false, height), gate}, .width = mouth, .route = Routing::quickest});
    };
    if (chance(random, 0.35F)) {
        add_lair("north", {0.3F, 0.34F});
        add_lair("south", {0.66F, 0.7F});
    } else {
        add_lair("field", {0.34F, 0.66F});
    }
    const int spurs = between(random, 1, 3);
    const bool first_from_top = chance(random, 0.5F);
    for (int spur = 1; spur <= spurs; ++spur) {
        const float x =
            map.size.x * static_cast<float>(spur) / static_cast<float>(spurs + 1) + random.uniform({-40, 40});
        const bool from_top = (spur % 2 == 0) == first_from_top;
        const float depth = random.uniform({270, 370});
        add_spur(map, x, from_top, depth, random);
        if (chance(random, 0.3F)) { // another across from it leaves a pass
            add_spur(map, x, !from_top, map.size.y - 210 - depth, random);
        }
        map.march += depth / 4;
    }
    for (int left = between(random, 1, 3); left > 0; --left) {
        if (const std::optional<Oval> oval = claim_room(map, {48, 84}, random); oval && chance(random, 0.5F)) {
            map.pits.push_back(*oval);
        } else if (oval) {
            map.waters.push_back(blob_in(*oval, 20, random));
        }
    }
    for (int left = between(random, 2, 5); left > 0; --left) {
        if (const std::optional<Oval> oval = claim_room(map, {30, 52}, random)) {
            map.rocks.push_back(blob_in(*oval, 7, random));
        }
    }
    return !map.pits.empty() || !map.waters.empty();
}

} // namespace throng::game::generator
