#pragma once

#include <game/rules/components.hpp>
#include <game/rules/happenings.hpp>
#include <game/rules/level.hpp>

namespace throng {
class Registry;
} // namespace throng

namespace throng::game {

/// Teaches a registry scripts, the creeps' abilities, the `level` section, and the creeps, towers and powers of the
/// data folder. Throws InputError for a fault in those.
void add_rules(Registry& registry);

/// The files that those kinds come from.
std::vector<std::string> stock_kind_files();
/// Reads them again. Throws InputError for any fault in them, and may then have left the registry without some.
void reload_stock_kinds(Registry& registry);

/// Every kind that one level knows: the stock ones in their order, then its own. One of its own takes the place of a
/// stock one of the same name. Powers that take stars come last.
struct Rulebook {
    Named<CreepKind> creeps;
    Named<TowerKind> towers; ///< Copies of those on offer. They are replaced when a battle turns endless.
    Named<PowerKind> powers;
    Named<TowerKind> all_towers; ///< Those that can come to stand in the level: an endless battle may offer more.

    /// Among `all_towers`; with an `end`, that form of it. Null if there is none.
    const TowerKind* find_tower(std::string_view kind, std::string_view end = {}) const;
    Shooter shooter_of(const Shot& shot) const;
    /// Sets `towers`. Stock walls are offered only in a maze, unless the level asks for them.
    void make_offer(const Level& level, bool maze, bool endless);
};

/// With no towers on offer yet. Throws InputError.
Rulebook rulebook_of(const Level& level, const Registry& registry);

/// The weapon's own stats, and the damage of the hardest landing that it gives a creep of mass 1 in this level.
std::vector<Stat> stats_of(const Weapon& weapon, const Level& level);
/// Health, speed, bounty and so on, with the health of a group of this toughness.
std::vector<Stat> stats_of(const CreepKind& creep, float toughness = 1);
/// Of every grade and end of every tower, and of every power.
std::vector<Art> art_of(const Rulebook& rulebook);

/// A name for the player: "fire_ant" gives "Fire ant".
std::string title_of(std::string_view name);

} // namespace throng::game
