#pragma once

#include <throng/particles/initializer.hpp>

namespace throng::game {

/// What a creep leaves behind when it dies, or summons.
struct Brood {
    std::string creep;
    int count = 2;

    void describe(Parameters& p);
};

/// What becomes of a creep, for good, once its health has fallen so far.
struct CreepPhase {
    float below = 0.5F;
    std::string sprite;
    std::optional<float> speed;
    std::optional<float> armour;
    std::optional<bool> flies;
    float shield = 0;
    std::vector<Brood> summons;
    std::vector<Action> actions;

    void describe(Parameters& p);
};

/// A kind of creep, as data/creeps.json or a level gives it.
struct CreepKind {
    static constexpr auto family = "creep";
    std::string name;
    std::string about;
    std::string sprite = "grunt";
    Colour colour{200, 64, 47};
    float health = 10;
    float armour = 0;
    float radius = 4;
    float mass = 1;
    Range speed{46, 54};
    float agility = 300;
    float bounty = 0.1F;
    float leak = 1;
    float deafness = 0;
    float attack = 0;
    float rally = 0;
    bool flies = false;
    float shield = 0;
    int most_summoned = 100;
    std::vector<Brood> splits;
    std::vector<CreepPhase> phases;
    std::vector<Initializer> initializers;
    std::vector<Action> actions;
    Location location;

    float usual_speed() const { return (speed.low + speed.high) / 2; }
    /// Whether it flies, or else walks, from birth or in any phase.
    bool is_ever(bool flying) const;

    void describe(Parameters& p);
    void validate() const;
};

} // namespace throng::game
