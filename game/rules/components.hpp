// The game's own components. Creeps and corpses are particles; towers are entities with no emitter.
#pragma once

#include <game/rules/tower_kind.hpp>

#include <throng/game/creep.hpp>

namespace throng::game {

/// What is left of a creep. It has the creep's Image, and a Tint that fades.
struct Corpse {
    static constexpr auto name = "corpse";
    float seconds = 0; ///< Until it is gone.
    void describe(Parameters& p);
};

struct Tower {
    static constexpr auto name = "tower";
    /// Its `wrecked` while it only waits for creeps to get off it.
    static constexpr float trodden = 1e-3F;
    std::string kind;
    std::uint32_t number = 0; ///< From 1, in the order of building.
    Vec2 at{0, 0};
    std::string end; ///< What it has become, if anything.
    int grade = 0;   ///< How many upgrades it has; with an end, 0 again.
    Targeting targeting = Targeting::first;
    Vec2 spot{0, 0};      ///< For Targeting::spot.
    float facing = -90;   ///< Towards its last shot, in degrees.
    double reloading = 0; ///< Seconds until it may fire.
    float health = 0;
    float wrecked = 0; ///< Seconds until it has mended itself; 0 while it works.
    double spent = 0;
    double untried = 0; ///< The part of `spent` that has seen no fighting, and is refunded in full.
    std::int64_t shots = 0;
    std::int64_t kills = 0;
    void describe(Parameters& p);
};

/// On its way, lingering where it came down, or rolling.
struct Shot {
    std::string kind;        ///< Of the tower or the power.
    std::uint32_t tower = 0; ///< Its Tower::number; 0 for a power.
    std::string end;
    int grade = 0;
    Look look = Look::bullet;
    float radius = 0;
    Vec2 from{0, 0};
    Vec2 to{0, 0};          ///< Where it will come down; later, where it is.
    Entity target;          ///< The one creep that it homes in on, if it has no radius.
    std::int64_t fired = 0; ///< These three are numbers of steps.
    std::int64_t lands = 0;
    std::int64_t ends = 0;
    std::int64_t hits = 0; ///< How often it has struck.
    Vec2 velocity{0, 0};   ///< Of one that rolls.
    std::string road;      ///< The path that it rolls up, if any.
    float along = 0;       ///< Its distance from the start of that.

    /// The share of its flight that is behind it at a time in steps, which may have a fraction; 1 once it is down.
    float progress(double step) const {
        const auto flight = static_cast<double>(lands - fired);
        return flight > 0 ? static_cast<float>(std::clamp((step - static_cast<double>(fired)) / flight, 0., 1.)) : 1;
    }
    void describe(Parameters& p);
};

} // namespace throng::game
