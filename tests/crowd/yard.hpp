// A small fenced ground for walkers who find their own way, and what tests ask of them.
#pragma once

#include <support/mazes.hpp>

#include <throng/behaviours/all.hpp>

namespace throng::test {

inline constexpr Box yard_box{{0, 0}, {600, 400}};

inline Simulation yard_with(std::vector<Zone> walls, const Settings& settings = {.threads = 1}) {
    Simulation simulation(settings);
    simulation.add(Obstacle{Union{fence_round(yard_box)}});
    for (Zone& wall : walls) {
        simulation.add(Obstacle{std::move(wall)});
    }
    return simulation;
}

inline std::int64_t count_plights(const Simulation& simulation, bool Plight::*flag) {
    std::int64_t count = 0;
    simulation.world().each([&](const Plight& plight) { count += plight.*flag ? 1 : 0; });
    return count;
}

inline float farthest_from(const Simulation& simulation, Vec2 point) {
    float farthest = 0;
    simulation.world().each([&](const Position& at) { farthest = std::max(farthest, length(at.value - point)); });
    return farthest;
}

inline std::vector<Entity> everyone_in(const Simulation& simulation) {
    std::vector<Entity> all;
    simulation.world().each([&](Entity entity, const Destination& /*any*/) { all.push_back(entity); });
    return all;
}

} // namespace throng::test
