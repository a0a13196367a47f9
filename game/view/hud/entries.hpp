// What the player is told of a kind of creep, tower or power: in a tip, on a card and in the bestiary.
#pragma once

#include <game/rules/rulebook.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::view {

/// Behind the picture of a creep that flies, and the colour of its route.
inline constexpr Colour sky{150, 208, 245};

struct Entry {
    enum class Sort { creep, tower, end, power };

    Sort sort = Sort::creep;
    std::string key;     ///< No two share one: "creep/bat".
    std::string caption; ///< What it is: "Tower", "An end of the gun".
    std::string sprite;
    bool flies = false;
    int stars = 0; ///< Those that unlock it.
    Tip tip;
};

/// It is only in the way: it does not fire, or its shots do nothing and cannot be improved.
bool is_wall(const game::TowerKind& kind);

Entry entry_of(const game::CreepKind& kind, float toughness = 1);
/// With its stats at every grade.
Entry entry_of(const game::TowerKind& kind, const game::Level& level);
Entry entry_of(const game::PowerKind& kind, const game::Level& level);
/// Of every kind, whether it is on offer or not. A tower's ends follow it.
std::vector<Entry> entries_of(const game::Rulebook& rulebook, const game::Level& level);

/// Those that are locked for a player with so many stars, and that take the fewest.
std::vector<Entry> next_unlocks(std::vector<Entry> entries, int stars);

/// Its picture, on a disc that is `size` across.
void portrait(Ui& ui, Vec2 centre, float size, const Entry& entry, float opacity = 1);
/// A star and a number, side by side.
void star_price(Ui& ui, Vec2 centre, int stars, Colour colour);

/// With `next`, each stat that differs there shows that too.
std::vector<TipRow> rows_of(const std::vector<game::Stat>& stats, const std::vector<game::Stat>& next = {});

/// So many creeps of a kind.
struct Herd {
    const game::CreepKind* kind = nullptr;
    double count = 0;
    float toughness = 1; ///< Of the toughest.
};

/// Adds to the herd of that kind, or begins one. A kind that the rulebook lacks is left out.
void add_to(std::vector<Herd>& herds, const game::CreepKind* kind, double count, float toughness = 1);
/// Their pictures and counts from `left` on, as many as fit in `room`, and then how many more kinds there are.
void herd_row(Ui& ui, Vec2 left, std::span<const Herd> herds, float room);
float herd_row_width(const Ui& ui, std::span<const Herd> herds, float room);

} // namespace throng::view
