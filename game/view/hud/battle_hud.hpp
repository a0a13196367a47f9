#pragma once

#include <game/view/hud/battle_layout.hpp>
#include <game/view/hud/controls.hpp>
#include <game/view/hud/entries.hpp>
#include <game/view/hud/minimap.hpp>
#include <game/view/hud/scout.hpp>

namespace throng::view {

/// The places where creeps leave the map, each as far as it reaches.
std::vector<Box> gates_of(const game::Battle& battle);

/// The panels of a battle, and what the player holds. Whatever the player does becomes an order.
class BattleHud {
public:
    /// All three must outlive it. In a replay the player may look, but not give orders. `skipped` waves were cut from
    /// the start of the level, and count in the numbers that are shown.
    BattleHud(Session& session, game::Battle& battle, Viewport& viewport, bool replay, int skipped = 0)
        : session_(session), ui_(session.ui()), battle_(battle), viewport_(viewport), replay_(replay),
          skipped_(skipped) {}

    /// Call it first in a frame. Returns the room that the panels leave for the map.
    Box lay_out(BattleView& view);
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
        minimap_.forget();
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

    struct Remark {
        std::string text;
        Colour colour;
    };

    /// What would be done on the map.
    struct Offer {
        Vec2 at;      ///< In the world: where the pointer is at work.
        float radius; ///< On the screen, of what lies there.
        std::optional<Remark> remark;
        std::vector<game::Order> orders; ///< None if it cannot be done.
    };

    // The map: battle_hand.cpp
    void use_hand();
    void pick_tower();
    Offer preview(Vec2 at);
    game::Order order_for(Vec2 at) const;
    void carry_out(const Offer& offer);
    void show_ghost(const game::TowerKind& kind, Vec2 at, bool allowed);
    void show_remark(const Offer& offer);
    void show_range(Vec2 at, const game::Weapon& weapon, Colour colour);
    void show_course(std::span<const Vec2> course, float radius);
    const game::TowerKind* tower_in_hand() const;
    bool can_afford(double cost) const;
    Vec2 on_screen(Vec2 world) const { return viewport_.camera().to_screen(world) / ui_.unit(); }
    float on_screen(float length) const { return length * viewport_.camera().scale / ui_.unit(); }

    // The same by a finger: battle_finger.cpp
    void use_finger();
    void carry_from_shop();
    /// The place of the world that a finger at that one means, so as not to hide it.
    Vec2 above_finger(Vec2 at) const;
    /// Shows buttons beside `extent`, which is on the screen. Returns whether the player agreed.
    bool ask_to_confirm(const Offer& offer, const Box& extent);
    void instruct();

    // Walls: battle_walls.cpp
    /// Returns whether that has taken the pointer.
    bool drag_walls();
    bool drag_walls_by_finger();
    Offer preview_stroke(const Viewport::Drag& stroke);
    Offer preview_row(const game::TowerKind& kind, const Viewport::Drag& stroke);
    Offer preview_clearing(const Viewport::Drag& stroke);
    /// Those round these blocks. Returns what the player should know of them, if anything.
    std::optional<Remark> show_tracks(std::vector<Block> imagined);
    void show_track(const game::Track& track, Colour colour);

    // Signs on the map: battle_signs.cpp
    void show_next_wave(bool asked);
    void show_route(const Path& path, bool flown);
    void show_lair(const Wayline& mouth, std::span<const Herd> herds);
    void show_beacon(Vec2 at, float radius, Colour colour);
    std::optional<Vec2> hinted_place() const;
    void show_hint();

    // The shop: battle_shop.cpp
    struct Ware;
    std::vector<Ware> wares() const;
    std::size_t count_wares() const;
    void shop(bool shown);
    bool is_on_show(const Ware& ware) const;
    void pick(const Ware& ware);
    void card(const Box& box, const Ware& ware);

    // The other bars: battle_bars.cpp
    void status_panel();
    void wave_panel(const Box& box);
    void wave_buttons(const Box& call, const Box& toggle);
    void wave_preview(const Box& box, const game::Wave& wave);
    void crowd_panel(const Box& box, int crowd);

    // A tower's own panel: tower_panel.cpp
    /// Whether it takes the place of the shop.
    bool is_panel_docked() const { return ui_.narrow() || ui_.low(); }
    void tower_panel(float overlay_width);
    Box place_panel(const game::Tower& tower, Vec2 size, float overlay_width);
    Box dock_panel(const game::Tower& tower, Vec2 size);
    void mark_tower(const game::Tower& tower);
    void panel_head(const Box& box, const game::Tower& tower);
    void targeting_buttons(const Box& box, const game::Tower& tower);
    void trade_buttons(const Box& box, const game::Tower& tower);

    // Its ends: tower_ends.cpp
    void end_card(const Box& box, const game::Tower& tower, std::size_t index);
    /// Shows its range too.
    Tip about_end(const game::Tower& tower, const game::TowerKind& form);
    /// For the mouse, while it is on something of the panel that stands for the end.
    void show_end(const game::Tower& tower, const game::TowerKind& form);
    /// For a finger: all about the end, and the button that chooses it, in place of the panel's body.
    void end_page(const Box& box, const game::Tower& tower, std::size_t index);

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
    BattleLayout layout_;
    Minimap minimap_;
    Box panel_;                            ///< Where the panel of a tower last was,
    Entity panel_of_;                      ///< and of which.
    std::optional<std::size_t> open_end_;  ///< Whose page it shows.
    std::optional<Viewport::Drag> stroke_; ///< Over walls: a finger's, which waits to be confirmed.
    std::optional<Vec2> ghost_;            ///< The same for a tower.
    bool carrying_ = false;                ///< A finger is dragging what it holds from its card.
    bool wave_asked_ = false;              ///< The player points at the creeps of the next wave.
    const game::Hint* hint_seen_ = nullptr;
    float hint_until_ = 0;            ///< On a small screen, its words make way for a fight after this.
    std::optional<int> crowd_wanted_; ///< While the slider is dragged.
    double lives_seen_ = 0;
    float hurt_until_ = 0;
    float sells_from_ = 0; ///< Sell has just appeared under the finger, where a double tap would find it.
    float pulse_ = 0;      ///< The seconds by which marks on the map move. They stand still in a pause.
    float last_frame_ = 0;
};

} // namespace throng::view
