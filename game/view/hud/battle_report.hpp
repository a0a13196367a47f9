#pragma once

#include <game/rules/battle.hpp>
#include <game/view/hud/entries.hpp>

namespace throng::view {

/// What the stars of a campaign's victory have brought.
struct Spoils {
    std::vector<Entry> unlocked;
    std::vector<Entry> next;
    int stars = 0; ///< All that the player has now.
};

Spoils spoils_of(const game::Battle& battle, int stars_before, int stars_now);

/// The dialog at a battle's end: its stars, its chart, who killed what and what got through. Returns the place for its
/// buttons. `skipped` is as for BattleHud.
Box battle_report(Ui& ui, const game::Battle& battle, int skipped = 0, const Spoils& spoils = {},
                  float foot_height = 44);

} // namespace throng::view
