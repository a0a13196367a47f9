// What became of each wave's creeps, for whoever balances a level. It is no part of a battle's state.
#pragma once

#include <game/rules/happenings.hpp>

#include <map>

namespace throng::game {

/// Who did a harm: a tower, a power, or with no `kind` nobody.
struct Dealer {
    std::string kind;
    std::uint32_t tower = 0; ///< Its Tower::number; 0 for a power.
    Vec2 at{0, 0};           ///< Of a tower.
    std::string end;         ///< What the tower came to be, if it hit a creep as that.
};

struct Harm {
    std::int64_t kills = 0;
    double damage = 0; ///< The health and shield that were lost. A death loses all that was left, and no more.

    Harm& operator+=(const Harm& more) { return kills += more.kills, damage += more.damage, *this; }
};

struct Leakage {
    std::int64_t creeps = 0;
    double lives = 0; ///< No more than the player had.

    Leakage& operator+=(const Leakage& more) { return creeps += more.creeps, lives += more.lives, *this; }
};

/// Of the creeps of one wave, whenever they meet their end, with all that they summon and split into.
struct WaveAccount {
    std::int64_t spawned = 0;
    double healed = 0; ///< The health and shield that they gained after birth.
    std::map<std::pair<std::string, std::string>, Leakage> leaks; ///< By kind, and the path by which it entered.
    std::map<std::pair<std::size_t, Cause>, Harm> harms;          ///< By index in Accounts::dealers, and cause.

    Leakage all_leaks() const;
    Harm all_harms() const;
};

/// Fire counts for whoever lit it. A landing, a pit, water and crushing count for whoever last threw, pulled or scared
/// the creep, and what an action does for whoever last applied one.
struct Accounts {
    std::vector<Dealer> dealers{1}; ///< The first is nobody.
    std::map<int, WaveAccount> waves;
};

} // namespace throng::game
