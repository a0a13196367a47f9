// What the game's creeps have beside the components of <throng/components/particle.hpp>.
#pragma once

#include <throng/core/parameters.hpp>

namespace throng::game {

/// Every creep has this, and nothing else has. A creep whose `value` is 0 or less dies, and pays its bounty.
struct Health {
    static constexpr auto name = "health";
    float value = 1;
    float full = 1;
    float armour = 0;
    std::uint32_t blame = 0; ///< The last tower to hurt, throw or scare it, counted from 1; 0 for none.
    float shield = 0;        ///< Shots and fire take this before its `value`.
    void describe(Parameters& p);
};

/// Every creep has this. It is slowed while `seconds` is above 0. Of several slows this is the strongest, and a weaker
/// one takes its place when it runs out. Setting `seconds` to 0 ends them all.
struct Chill {
    static constexpr auto name = "chill";
    float seconds = 0;
    float slow = 0; ///< The share of its speed that it lacks.
    void describe(Parameters& p);
};

/// Every creep has this. It is on fire while `seconds` is above 0. Several fires are treated as slows are.
struct Burning {
    static constexpr auto name = "burning";
    float seconds = 0;
    float damage = 0;        ///< A second.
    float lasts = 0;         ///< The `seconds` that it began with, and passes on.
    std::int32_t spread = 0; ///< From how many more creeps to the next it may leap.
    void describe(Parameters& p);
};

} // namespace throng::game
