#pragma once

#include <game/rules/happenings.hpp>

namespace throng::game {

/// A point of the battle's chart.
struct Sample {
    float seconds = 0; ///< Of fighting: the time between waves is left out.
    int wave = 0;
    std::int64_t alive = 0;
    std::int64_t killed = 0; ///< So far.
    float lives = 0;
    float gold = 0;

    void describe(Parameters& p);
};

struct Tally {
    std::string name;
    std::int64_t kills = 0;

    void describe(Parameters& p);
};

struct Statistics {
    std::vector<Sample> chart;   ///< Evenly spaced, a second or more apart, and one at the end.
    std::vector<Tally> by_cause; ///< By the names of Cause, in the order of their first kills.
    std::vector<Tally> by_tower; ///< By kind, sold towers included. A throw into a pit counts for the thrower.
    std::int64_t killed = 0;
    std::int64_t leaked = 0;
    std::int64_t peak_alive = 0;
    double earned = 0;
    double seconds = 0; ///< Of fighting.

    void describe(Parameters& p);
};

} // namespace throng::game
