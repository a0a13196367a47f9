// What a step of a battle brought, for sights and sounds.
#pragma once

#include <game/rules/creep_kind.hpp>
#include <game/rules/orders.hpp>

namespace throng::game {

/// Why a creep died.
enum class Cause {
    shot, ///< By a weapon's own damage.
    fire,
    landing,
    pit,
    water,
    crush,
    feud,    ///< By a creep of another team.
    strayed, ///< The sandbox sent it away. It pays no bounty.
    other,   ///< By an action of the scene's or a modder's.
};

constexpr auto choices_of(Cause /*any*/) {
    return std::array<std::string_view, 9>{"shot",  "fire", "landing", "pit",  "water",
                                           "crush", "feud", "strayed", "other"};
}

/// What made a shot: a kind or form of tower at one grade, or else a power. They are the rulebook's.
struct Shooter {
    const TowerKind* tower = nullptr;
    int grade = 0;
    const PowerKind* power = nullptr;

    /// It must have a tower or a power.
    Weapon weapon() const { return tower != nullptr ? tower->weapon_at(grade) : power->weapon; }
    Art art() const { return tower != nullptr ? tower->art_at(grade) : power != nullptr ? power->art() : Art{}; }
};

/// A tower fired, or a power was set off.
struct Firing {
    Entity tower; ///< None for a power.
    Look look = Look::bullet;
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    float radius = 0;
    float seconds = 0; ///< Until its Impact. If this is above 0, there is a Shot meanwhile.
    Shooter by;
    float height = 0; ///< Of the one creep that it is aimed at, if there is one.
};

/// A shot came down. One that lingers has a second Impact only if an effect is kept for its last strike.
struct Impact {
    Look look = Look::bullet;
    Vec2 at{0, 0};
    float radius = 0;
    int caught = 0;
    Shooter by;
    float height = 0;  ///< As a Firing's.
    bool last = false; ///< It is that second one.
};

struct Death {
    const CreepKind* kind = nullptr;
    Vec2 at{0, 0};
    Cause cause = Cause::shot;
};

struct Leak {
    const CreepKind* kind = nullptr;
    Vec2 at{0, 0};
};

/// Landings are in Simulation::events<Landed>().
struct Happenings {
    std::vector<Order> orders; ///< Those that were carried out.
    std::vector<Firing> firings;
    std::vector<Impact> impacts;
    std::vector<Death> deaths;
    std::vector<Leak> leaks;
    std::vector<Entity> wrecked; ///< Towers that creeps have just put out of action.
    std::int64_t enraged = 0;    ///< How many were sent back and forth once too often, and have turned headlong.
    std::int64_t balked = 0;     ///< How many have done so as they could not get at the weakest wall.
    bool cleared = false;        ///< The waves called so far are over.
};

} // namespace throng::game
