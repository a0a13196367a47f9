#include <game/cli/bench_scenes.hpp>

#include <fmt/format.h>

namespace throng::cli {
namespace {

/// Lengths are written for 100,000 creeps.
float scale_for(std::int64_t creeps) {
    return std::sqrt(static_cast<float>(creeps) / 100'000);
}

std::string walkers(std::string_view name, std::int64_t count, std::string_view zone) {
    return fmt::format(R"({{
      "name": "{}", "counter": {{"type": "blast", "count": {}}},
      "initializers": [
        {{"type": "position", "zone": {}}},
        {{"type": "body", "radius": 3.5}}, {{"type": "speed", "value": [45, 75]}}, {{"type": "image", "sprite": "arrow"}}
      ],
      "actions": [
        {{"type": "follow_waylines", "path": "road", "strength": 400}}, {{"type": "resistance", "half_life": 0.4}},
        {{"type": "move"}}, {{"type": "minimum_distance"}}, {{"type": "rotate_to_direction"}}
      ]
    }},)",
                       name, count, zone);
}

std::string rectangle(Vec2 min, Vec2 max) {
    return fmt::format(R"({{"type": "rectangle", "min": [{}, {}], "max": [{}, {}]}})", min.x, min.y, max.x, max.y);
}

std::string ring_with(std::int64_t creeps, std::int64_t emitters, std::string_view others) {
    constexpr int corners = 32;
    const float scale = scale_for(creeps);
    std::string points;
    for (int corner = 0; corner < corners; ++corner) {
        const Vec2 at = (Vec2(3100) + direction_of(360.F * static_cast<float>(corner) / corners) * 2700.F) * scale;
        points += fmt::format("[{}, {}],", at.x, at.y);
    }
    std::string all;
    for (std::int64_t emitter = 0; emitter < emitters; ++emitter) {
        all += walkers(fmt::format("creeps_{}", emitter), creeps / emitters, R"({"type": "path", "path": "road"})");
    }
    return fmt::format(
        R"({{"paths": {{"road": {{"points": [{}], "closed": true, "width": {}}}}}, "emitters": [{}{}]}})", points,
        600 * scale, all, others);
}

/// They cover 72% of a walled road, which narrows to a sixteenth.
std::string jam_scene(std::int64_t creeps) {
    const float scale = scale_for(creeps);
    return fmt::format(R"({{
      "paths": {{"road": {{"walls": true, "smoothing": "none", "points": [
        {{"at": [0, {0}], "width": {1}}}, {{"at": [{3}, {0}], "width": {1}}},
        {{"at": [{4}, {0}], "width": {2}}}, {{"at": [{5}, {0}], "width": {2}}}
      ]}}}},
      "emitters": [{6}]
    }})",
                       1000 * scale, 1600 * scale, std::max(100 * scale, 20.F), 4000 * scale, 4300 * scale,
                       6000 * scale,
                       walkers("creeps", creeps, rectangle(Vec2{600, 210} * scale, Vec2{4000, 1790} * scale)));
}

/// Beside the ring stand nine times as many, as densely.
std::string resting_scene(std::int64_t creeps) {
    const float scale = scale_for(creeps / 10);
    return ring_with(creeps / 10, 1,
                     fmt::format(R"({{
      "name": "camp", "counter": {{"type": "blast", "count": {}}},
      "initializers": [
        {{"type": "position", "zone": {}}}, {{"type": "body", "radius": 3.5}}, {{"type": "image", "sprite": "arrow"}}
      ],
      "actions": [
        {{"type": "resistance", "half_life": 0.05}}, {{"type": "move"}}, {{"type": "minimum_distance"}},
        {{"type": "rotate_to_direction"}}
      ]
    }})",
                                 creeps - creeps / 10, rectangle(Vec2{6400, 0} * scale, Vec2{21400, 6200} * scale)));
}

/// The game's own rules: five kinds of creep, from 2.2 to 10 in radius, that are replaced as they die or arrive, and up
/// to 50 towers of all kinds at their highest grade.
HardCase battle_case(std::int64_t creeps) {
    const float scale = std::max(scale_for(creeps), 0.1F);
    HardCase battle{"battle", "a battle, with towers",
                    fmt::format(R"({{
      "size": [{0}, {1}],
      "paths": {{"road": {{"points": [[0, {3}], [{2}, {3}], [{2}, {4}], [0, {4}]], "width": {5}, "smoothing": "rounded"}}}},
      "level": {{"sandbox": {6}, "waves": [{{"groups": [
        {{"creep": "grunt", "count": 40}}, {{"creep": "runner", "count": 25}}, {{"creep": "swarmling", "count": 30}},
        {{"creep": "deaf", "count": 4}}, {{"creep": "brute", "count": 1}}
      ]}}]}}
    }})",
                                9000 * scale, 4000 * scale, 8000 * scale, 700 * scale, 3300 * scale, 600 * scale,
                                creeps)};
    const std::array kinds{"mortar", "gun", "mortar", "frost", "mortar", "flame", "vortex", "mortar", "press", "horn"};
    for (std::size_t tower = 0; static_cast<float>(tower) < 50 * scale; ++tower) {
        const Vec2 at{400 * scale + 130 * static_cast<float>(tower),
                      tower % 2 == 0 ? 1000 * scale + 30 : 3000 * scale - 30};
        battle.orders.orders.insert(
            battle.orders.orders.end(),
            {{.build = kinds[tower % kinds.size()], .at = at}, {.upgrade = at}, {.upgrade = at}});
    }
    return battle;
}

} // namespace

std::string ring_scene(std::int64_t creeps, std::int64_t emitters) {
    return ring_with(creeps, emitters, "");
}

std::vector<HardCase> hard_cases(std::int64_t creeps, std::int64_t most) {
    const std::int64_t emitters = creeps / 25;
    return {battle_case(creeps),
            {"jam", "a jam before a neck", jam_scene(creeps)},
            {"resting", "nine in ten at rest", resting_scene(std::min(10 * creeps, most))},
            {"emitters", "ten to an emitter", ring_scene(10 * emitters, emitters)}};
}

} // namespace throng::cli
