#pragma once

#include <game/rules/tower_kind.hpp>

namespace throng::game {

enum class Difficulty { easy, normal, hard };

constexpr auto choices_of(Difficulty /*any*/) {
    return std::array<std::string_view, 3>{"easy", "normal", "hard"};
}

/// What an order does.
enum class Deed { build, upgrade, sell, aim, power, call, crowd, endless };

constexpr auto choices_of(Deed /*any*/) {
    return std::array<std::string_view, 8>{"build", "upgrade", "sell", "aim", "power", "call", "crowd", "endless"};
}

inline constexpr int largest_crowd = 1'000'000;

/// One thing that a player does. A tower is named by any point that it covers. Write one as a file would:
///
///     {.build = "mortar", .at = place}      {.upgrade = tower.at}      {.sell = tower.at}      {.call = true}
///     {.aim = tower.at, .targeting = Targeting::spot, .at = spot}      {.power = "bomb", .at = place}
///     {.upgrade = tower.at, .into = "lance"}      {.endless = true}
struct Order {
    std::string build;
    std::optional<Vec2> upgrade;
    std::optional<Vec2> sell;
    std::optional<Vec2> aim;
    std::string power;
    bool call = false;
    std::optional<int> crowd;
    bool endless = false; ///< Carries on from the victory. If it is given before that, it waits for it.

    std::string into;                   ///< For the `upgrade` after the last: the end.
    std::optional<Targeting> targeting; ///< For `aim`, and optional for `build`.
    std::optional<Vec2> at;
    std::optional<Vec2> toward; ///< Where a boulder heads. Without it, it rolls up the nearest road.

    // When it is given, in a file. Battle::give takes no notice of these, and fills them in for the record.
    int wave = 1;
    std::optional<double> after;
    Location location;

    Deed deed() const;

    void describe(Parameters& p);
    /// Throws Error unless it does exactly one thing, and has what that needs.
    void validate() const;
};

/// A file of orders: a plan written by hand, or the record of a battle, which also says how that was set up.
struct Orders {
    int version = 1;
    std::optional<std::uint64_t> seed;
    std::optional<int> hz;
    std::optional<Difficulty> difficulty;
    std::optional<bool> endless;
    std::vector<Order> orders;

    void describe(Parameters& p);
};

/// Throws InputError.
Orders load_orders(const std::string& file);
/// One order a line, with only the keys that it uses. Throws Error if the file cannot be written.
void save_orders(const std::string& file, const Orders& orders);
/// Whether the file is as `save_orders` left it, and so no plan that somebody has written or tuned.
bool is_record(const std::string& file);

} // namespace throng::game
