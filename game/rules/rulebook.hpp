#pragma once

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
/// stock one of the same name.
struct Rulebook {
    Named<CreepKind> creeps;
    Named<TowerKind> towers; ///< Only those on offer.
    Named<PowerKind> powers;
};

Rulebook rulebook_of(const Level& level, const Registry& registry);

/// The weapon's own figures, and the damage of the hardest landing that it gives a creep of mass 1 in this level.
std::vector<Figure> figures_of(const Weapon& weapon, const Level& level);
/// Health, speed, bounty and so on, with the health of a group of this toughness.
std::vector<Figure> figures_of(const CreepKind& creep, float toughness = 1);
/// Of every grade of every tower, and of every power.
std::vector<Art> art_of(const Rulebook& rulebook);

/// A name for the player: "fire_ant" gives "Fire ant".
std::string title_of(std::string_view name);

} // namespace throng::game
