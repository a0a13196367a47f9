// The actions that the game adds for its creeps.
#pragma once

#include <throng/particles/action.hpp>

namespace throng::game {

/// The event of a creep healing or shielding at least one other.
struct Aided {
    Vec2 at{0, 0};
    float radius = 0;
    bool shields = false;
};

struct Heal {
    static constexpr auto name = "heal";
    static constexpr auto help = "Has a level's creep give health back to the others round it";
    float amount = 5;
    float radius = 60;
    double every = 1;

    void describe(Parameters& p);
    void plan(Plan& plan) const;
};

struct Shield {
    static constexpr auto name = "shield";
    static constexpr auto help =
        "Has a level's creep give the others round it a shield, which shots and fire take first";
    float amount = 10;
    float radius = 60;
    double every = 3;

    void describe(Parameters& p);
    void plan(Plan& plan) const;
};

struct Feud {
    static constexpr auto name = "feud";
    static constexpr auto help = "Puts a level's creep in a team, and has it charge and strike those of any other";
    int team = 0;
    float might = 1;
    float sight = 60;

    void describe(Parameters& p);
    void plan(Plan& plan) const;
};

struct Summon {
    static constexpr auto name = "summon";
    static constexpr auto help =
        "Has a level's creep call up others where it stands, until its `most_summoned` are used up";
    std::string creep;
    int count = 3;
    double every = 4;

    void describe(Parameters& p);
    void plan(Plan& plan) const;
};

} // namespace throng::game
