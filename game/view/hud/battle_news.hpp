// How a fight is going: its bosses, and what has got through. Clicks pass through both.
#pragma once

#include <game/rules/battle.hpp>
#include <game/view/hud/entries.hpp>

namespace throng::view {

/// One that takes ten lives or more, or has phases.
bool is_boss(const game::CreepKind& kind);

/// A bar for each of the first few bosses that are alive, one under the other, centred under `top`.
void boss_bars(Ui& ui, const game::Battle& battle, Vec2 top);

/// What has got through, by kind: in one wave, or with 0 in all. Those that took most lives come first.
struct Losses {
    std::vector<Herd> herds;
    double lives = 0;
};
Losses losses_of(const game::Battle& battle, int wave = 0);

/// The latest wave's leaks, as they happen and until the next is called. `skipped` is as for BattleHud.
/// Returns whether it shows anything.
bool leak_strip(Ui& ui, const game::Battle& battle, Vec2 corner, int skipped);

} // namespace throng::view
