#pragma once

#include <game/rules/effect.hpp>

namespace throng::game {

/// How the view shows a shot. The rules do not read it.
enum class Look { bullet, shell, frost, flame, vortex, press, horn, bomb, boulder, beam, flak, tar, gust, quake };

constexpr auto choices_of(Look /*any*/) {
    return std::array<std::string_view, 14>{"bullet", "shell",   "frost", "flame", "vortex", "press", "horn",
                                            "bomb",   "boulder", "beam",  "flak",  "tar",    "gust",  "quake"};
}

/// Which creeps a weapon aims at and strikes: those that walk, those that fly, or all.
enum class Hits { ground, air, both };

constexpr auto choices_of(Hits /*any*/) {
    return std::array<std::string_view, 3>{"ground", "air", "both"};
}

/// What a tower of one grade, or a power, fires.
struct Weapon {
    /// The time between the hits of a shot that lingers, in seconds.
    static constexpr float pulse = 0.1F;

    float range = 150;
    double reload = 1;
    float area = 0;
    bool centred = false; ///< It hits everyone in range, and not a place.
    float shot_speed = 0;
    float delay = 0;
    float linger = 0;
    float roll = 0;
    int volley = 1;
    float scatter = 0;
    Hits hits = Hits::both;
    std::vector<Effect> effects;

    /// The radius of the ground that a shot covers; 0 if it hits one creep.
    float reach() const { return centred ? range : area; }
    bool can_hit(bool flyer) const { return hits != (flyer ? Hits::ground : Hits::air); }
};

/// Only those that matter: a gun has no area.
std::vector<Stat> stats_of(const Weapon& weapon);

} // namespace throng::game
