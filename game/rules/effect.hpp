#pragma once

#include <throng/particles/action.hpp>

namespace throng::game {

/// What a shot does to the creeps that it hits. One effect may do several of these things.
///
/// A new sort of effect is a float here, and in effect.cpp a line of `describe` and a row of `sorts`. One that works on
/// a creep over time needs none of that: write an action, and `apply` it.
struct Effect {
    float damage = 0;
    float push = 0;
    float pull = 0;
    float ram = 0;
    float crack = 0;
    float slow = 0;
    float burn = 0;
    int spread = 0;
    float scare = 0;
    float lure = 0;
    Action apply;
    bool last = false;
    float seconds = 0;    ///< Written "for".
    std::size_t slot = 0; ///< Which of a creep's timers runs `apply`. A Battle fills it in.
    Location location;

    /// The members that say how much it does of each sort.
    static std::vector<float Effect::*> amounts();
    /// Whether it does anything that takes time.
    bool lasts() const;
    /// Whether it shoves a creep, or makes it run.
    bool moves() const { return push > 0 || pull > 0 || ram > 0 || scare > 0 || lure > 0; }

    void describe(Parameters& p);
    void validate() const;
};

/// All that some effects do, as one: of what lasts the strongest, and of the rest the sum.
Effect in_all(const std::vector<Effect>& effects);

/// One exact number about a weapon or a creep, for the player.
struct Stat {
    std::string label; ///< "Range". No two stats of a list share one, so that two grades can be compared.
    double value = 0;
    std::string unit;     ///< "s", "%", "/s" or nothing.
    std::string words;    ///< If there are any, they stand in place of the number.
    double if_absent = 0; ///< The value in a list that leaves it out.
    bool less_is_better = false;
};

std::vector<Stat> stats_of(const Effect& effect);

} // namespace throng::game
