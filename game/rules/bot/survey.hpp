// What the bot expects: which creeps will come, and where they will walk.
#pragma once

#include <game/rules/bot.hpp>
#include <game/rules/bot/terrain.hpp>

namespace throng::game::bot {

/// A short piece of a road, or of the way through a maze.
struct Stretch {
    Vec2 at{0, 0};
    Vec2 direction{1, 0};
    float length = 0;
    float width = 0;
    bool flown = false;
    bool walled = false;   ///< Nobody can be driven off it.
    bool perilous = false; ///< Somebody could be driven from it into a pit or water.
    float clearance = 0;   ///< Towers keep this far from its middle.
};

/// Those of a group who take one route from their lair to a gate.
struct Stream {
    const CreepKind* kind = nullptr;
    float count = 0;
    float health = 0; ///< Of each, with its shield and all that it splits into.
    float speed = 0;
    float seconds = 0; ///< In which they all pass one place.
    float delay = 0;
    int wave = 0;
    float stake = 0;      ///< The lives that they would take, less for a later wave.
    bool rallied = false; ///< They come with drummers.
    std::vector<std::size_t> route;

    bool comes_with(const Stream& other) const;
};

/// A number for each stream.
using PerStream = std::vector<float>;

struct Survey {
    std::vector<Stretch> stretches;
    std::vector<Stream> streams;
    /// These have an entry for each stretch. How much each stream's pace is cut there by a queue, as a factor from 1
    /// up, or 0 if it does not pass.
    std::vector<PerStream> dwell;
    std::vector<PerStream> packing; ///< The share of the ground that it covers, with those who come with it.
};

/// Of the wave at hand, and as many later ones as the skill looks at.
Survey survey_of(const Battle& battle, const Terrain& terrain, Skill skill);

} // namespace throng::game::bot
