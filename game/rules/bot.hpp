#pragma once

#include <game/rules/trails.hpp>

#include <map>

namespace throng::game {

/// Sets off the first power that is ready, just ahead of the foremost creep, if that nears a gate.
void use_a_power(Battle& battle);

/// Plays as a sensible beginner would, by the numbers of whatever towers the level offers. It spends its gold between
/// waves, calls the next, and sets off its powers on creeps that near a gate. It lays no traps at pits or water, so a
/// level that it wins is winnable, and one that it loses may still be. In a maze it builds by the way that creeps take,
/// and never seals that.
class Bot {
public:
    explicit Bot(const Battle& battle);

    /// Call it before each step.
    void play(Battle& battle) const;

private:
    /// A piece of road, and the share of the level's creeps that pass it.
    struct Stretch {
        Vec2 at;
        float traffic;
        bool flown = false;
    };

    void add_traffic(const Paths& paths, const Path& path, float traffic, bool flown, int depth);
    std::vector<Stretch> stretches_of(const std::vector<Trail>& trails) const;
    bool buy(Battle& battle, Trails& trails) const;
    std::optional<Order> best_build(const Battle& battle, const TowerKind& kind, Trails& trails) const;

    std::vector<Stretch> stretches_;            ///< Of drawn roads.
    std::map<std::string, float> maze_traffic_; ///< By quickest path.
    Box bounds_;
};

} // namespace throng::game
