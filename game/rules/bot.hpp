#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

namespace bot {
class Terrain;
} // namespace bot

/// A beginner meets the next wave with towers that do harm by themselves. An adept also lays traps at pits and water,
/// aims, buys ends and builds a short maze. An expert also makes towers work together, looks further ahead, builds a
/// longer maze, buys during a wave, and keeps its powers for a crowd.
enum class Skill { beginner, adept, expert };

constexpr auto choices_of(Skill /*any*/) {
    return std::array<std::string_view, 3>{"beginner", "adept", "expert"};
}

struct Tactics {
    Skill skill = Skill::beginner;
    std::vector<std::string> without; ///< Towers, ends and powers that it leaves alone.
    /// If there are any, it buys or upgrades these towers in turn, whatever comes. An end is a new tower, taken to it.
    std::vector<std::string> mix;

    bool allows(std::string_view name) const { return std::ranges::find(without, name) == without.end(); }
};

/// Plays by the numbers of whatever kinds the level offers, and only by giving orders. A level that it wins is
/// winnable, and one that it loses may still be. It never seals a maze, sells a tower or calls a wave early.
class Bot {
public:
    /// Throws Error for a name in the tactics that the level does not know.
    explicit Bot(const Battle& battle, Tactics tactics = {});
    Bot(const Battle& battle, Skill skill) : Bot(battle, Tactics{skill}) {}

    /// Call it before each step.
    void play(Battle& battle) const;

private:
    Tactics tactics_;
    std::shared_ptr<const bot::Terrain> terrain_;
};

} // namespace throng::game
