// The state of a battle that is not in its simulation.
#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// A group of a wave that has been called, while some of it is still to come.
struct March {
    std::string creep;
    std::string path;
    std::int64_t count = 0;
    std::int64_t born = 0;
    std::int64_t first_step = 0;
    std::int64_t steps = 1;
    float toughness = 1;
    bool paid = false; ///< As EarlyCall::paid, for those to come.
    int wave = 0;      ///< Its number. 0 in a save of a release that did not keep it.

    void describe(Parameters& p);
};

/// A source of fear, and the step at which it falls silent.
struct Scare {
    Entity source;
    std::int64_t ends = 0;

    void describe(Parameters& p);
};

struct Cooldown {
    std::string power;
    std::int64_t ready = 0; ///< In steps of fighting.

    void describe(Parameters& p);
};

struct Ledger {
    Outcome outcome = Outcome::running;
    bool carries_on = false; ///< Whether it is to turn endless at its victory, or has done so.
    int stars = 0;           ///< Those of the victory, once it has.
    double gold = 0;
    double lives = 0;
    int wave = 0;
    std::int64_t wave_began = 0; ///< A step.
    double reward = 0;           ///< What the last wave called has still to pay.
    std::int64_t fought = 0;     ///< Steps.
    std::int64_t spawned = 0;
    std::vector<March> marches;
    std::vector<Entity> towers;        ///< By Tower::number - 1. A sold one leaves a dead handle.
    double reloading = 0;              ///< The longest Tower::reloading of those that were sold.
    bool rebuilt = false;              ///< Whether a maze has gained a tower since it was last remodelled.
    std::int64_t remodelling_ends = 0; ///< A step.
    std::vector<Shot> shots;
    std::vector<Scare> scares;
    std::vector<Cooldown> cooldowns;
    std::int64_t fire_out = 0; ///< A step by which every fire has surely died.
    int hint = 0;              ///< The first that is not done with.
    int crowd = 0;             ///< What a sandbox is asked to hold.
    int fitted_crowd = -1;     ///< What its creeps are sized for.
    Statistics statistics;
    std::vector<Order> record;

    void describe(Parameters& p);
};

} // namespace throng::game
