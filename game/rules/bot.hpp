#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// Sets off the first power that is ready, just ahead of the foremost creep, if that nears a gate.
void use_a_power(Battle& battle);

/// Plays as a sensible beginner would, by the numbers of whatever towers the level offers. It spends its gold between
/// waves, calls the next, and sets off its powers on creeps that near a gate. It lays no traps at pits or water, so a
/// level that it wins is winnable, and one that it loses may still be.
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
    };

    void add_traffic(const Paths& paths, const Path& path, float traffic, int depth);
    bool buy(Battle& battle) const;
    std::optional<Order> best_build(const Battle& battle, const TowerKind& kind) const;

    std::vector<Stretch> stretches_;
    Box bounds_;
};

} // namespace throng::game
