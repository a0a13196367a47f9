#pragma once

#include <game/view/ui/ui.hpp>

namespace throng::view {

/// Where the bars of a battle lie. With room, the shop and the wave share the bottom of the screen. An upright screen
/// has one above the other; one on its side has the shop down its right edge, and the wave at the top.
struct BattleLayout {
    BattleLayout() = default;
    /// For a shop of so many cards.
    BattleLayout(const Ui& ui, std::size_t wares);

    Box room;   ///< What they leave for the map.
    Box status; ///< The most that lives and gold may take.
    Box wave;
    Box minimap; ///< Empty but on an upright phone.
    Box shop;
    float padding = 6;       ///< Within the wave's panel and the shop.
    float divider = 0;       ///< Before the shop's powers.
    std::size_t columns = 1; ///< Of the shop's cards. They scroll if they do not fit.
    Vec2 pitch{0, 0};        ///< From one card to the next.
};

inline constexpr float ware_gap = 3;

} // namespace throng::view
