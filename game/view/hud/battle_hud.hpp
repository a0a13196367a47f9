#pragma once

#include <game/view/hud/controls.hpp>
#include <game/view/hud/entries.hpp>
#include <game/view/hud/scout.hpp>

namespace throng::view {

/// The room that the panels along the bottom of the screen take.
inline constexpr float bottom_bar = 96;
inline constexpr float bar_padding = 6;
inline constexpr float wave_panel_width = 372;

/// The panels of a battle, and what the player holds. Whatever the player does becomes an order.
class BattleHud {
public:
    /// All three must outlive it. In a replay the player may look, but not give orders. `skipped` waves were cut from
    /// the start of the level, and count in the numbers that are shown.
    BattleHud(Session& session, game::Battle& battle, Viewport& viewport, bool replay, int skipped = 0)
        : session_(session), ui_(session.ui()), battle_(battle), viewport_(viewport), replay_(replay),
          skipped_(skipped) {}

    /// An overlay's panel takes `overlay_width` of the right of the screen, and the place of the hints.
    void frame(Effects& effects, bool paused, float overlay_width);
    /// Undoes a drag, or else puts down what the player holds, or else closes a tower's panel. Returns whether there
    /// was any of these.
    bool cancel();
    /// Whether the player holds something, or has a tower's panel open.
    bool is_busy() const { return hand_ != Hand{} || selected_; }
    void give(const game::Order& order);
    /// For when the level has changed, so that what the player holds may be no more.
    void empty_hand() {
        hand_ = {};
        scout_.emplace();
    }
    /// Call it before the overlay's frame. A click opens a creep's card or a tower's panel, and closes the other.
    void pass_click(Overlay& overlay) const;

private:
    /// What a click on the map will do.
    struct Hand {
        enum class Holds { nothing, tower, power, spot, clearing } holds = Holds::nothing;
        std::size_t index = 0; ///< Of the tower or the power in the rulebook.
        bool operator==(const Hand&) const = default;
    };

    /// A tower's panel keeps to one edge of the screen, until it would hide less of a tower's range at the other.
    struct PanelPlace {
        Entity tower;
        bool left = false;
    };

    struct Remark {
        std::string text;
        Colour colour;
    };

    // The map: battle_hand.cpp
    void use_hand();
    game::Order order_for(Vec2 at) const;
    void preview(const game::Order& order, Vec2 at);
    void show_ghost(const game::TowerKind& kind, Vec2 at, bool allowed);
    /// Beside what lies at a place of the map, `radius` large on the screen.
    void show_remark(Vec2 at, float radius, std::optional<Remark> remark, bool awaits_tap);
    void show_range(Vec2 at, const game::Weapon& weapon, Colour colour);
    void show_course(std::span<const Vec2> course, float radius);
    const game::TowerKind* tower_in_hand() const;
    bool can_afford(double cost) const;
    Vec2 on_screen(Vec2 world) const { return viewport_.camera().to_screen(world) / ui_.unit(); }
    float on_screen(float length) const { return length * viewport_.camera().scale / ui_.unit(); }

    // Walls: battle_walls.cpp
    /// Returns whether that has taken the pointer.
    bool drag_walls();
    /// These two return the orders that would do it.
    std::vector<game::Order> preview_row(const game::TowerKind& kind, const Viewport::Drag& stroke);
    std::vector<game::Order> preview_clearing(const Box& box);
    /// Those round these blocks. Returns what the player should know of them, if anything.
    std::optional<Remark> show_trails(std::vector<Block> imagined);
    void show_trail(const game::Trail& trail, Colour colour);

    // Signs on the map: battle_signs.cpp
    void show_next_wave(bool asked);
    void show_route(const Path& path, bool flown);
    void show_lair(const Wayline& mouth, std::span<const Herd> herds);
    void show_beacon(Vec2 at, float radius, Colour colour);
    void show_hint();

    // The shop: battle_shop.cpp
    struct Ware;
    std::vector<Ware> wares() const;
    void shop(const Box& box);
    void pick(const Ware& ware);
    void card(const Box& box, const Ware& ware);

    // The other bars: battle_bars.cpp
    void status_panel();
    void wave_panel(const Box& box);
    void wave_preview(const Box& box, const game::Wave& wave);
    void crowd_panel(const Box& box, int crowd);

    // A tower's own panel: tower_panel.cpp
    void tower_panel(float overlay_width);
    Vec2 panel_corner(const game::Tower& tower, float overlay_width);
    void mark_tower(const game::Tower& tower);
    void panel_head(const Box& box, const game::Tower& tower);
    void end_card(const Box& box, const game::Tower& tower, std::size_t index);
    /// Its tip and its range, while the pointer is on something of the panel that stands for it.
    void show_end(const Box& box, const game::Tower& tower, const game::TowerKind& form);
    void targeting_buttons(const Box& box, const game::Tower& tower);
    void trade_buttons(const Box& box, const game::Tower& tower);

    Session& session_;
    Ui& ui_;
    game::Battle& battle_;
    Viewport& viewport_;
    bool replay_;
    int skipped_;
    Effects* effects_ = nullptr; ///< Null in a pause.
    Hand hand_;
    Entity selected_;
    std::optional<Scout> scout_{std::in_place};
    std::optional<Viewport::Drag> stroke_; ///< Over walls. A finger's stays until a tap confirms it.
    std::size_t first_ware_ = 0;           ///< Of the shop's page.
    PanelPlace panel_place_;
    std::optional<Vec2> tapped_;      ///< Where a finger has asked for a preview, which a second tap confirms.
    std::optional<int> crowd_wanted_; ///< While the slider is dragged.
    double lives_seen_ = 0;
    float hurt_until_ = 0;
    float pulse_ = 0; ///< The seconds by which marks on the map move. They stand still in a pause.
    float last_frame_ = 0;
};

} // namespace throng::view
