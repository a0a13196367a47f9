#pragma once

#include <game/rules/creep_kind.hpp>
#include <game/rules/orders.hpp>
#include <game/rules/tower_kind.hpp>

#include <throng/core/named.hpp>
#include <throng/geometry/paths.hpp>
#include <throng/geometry/zone.hpp>

namespace throng::game {

/// `count` creeps of a kind, `over` so many seconds, after a `delay`.
struct Group {
    std::string creep = "grunt";
    int count = 100;
    double over = 10;
    double delay = 0;
    std::string path; ///< A Battle fills in the default.
    float toughness = 1;
    Location location;
    bool path_by_order = false; ///< It names none, and the default is one of several entrances.

    void describe(Parameters& p);
};

struct Wave {
    std::vector<Group> groups;
    double reward = 25;

    void describe(Parameters& p);
};

/// A line of advice. It shows once the waves before its own are over, until it is followed or its wave is over too.
struct Hint {
    std::string text;
    int wave = 1;
    std::optional<Deed> until;
    std::optional<Vec2> at; ///< A place on the map to point at.

    void describe(Parameters& p);
};

/// A tower that is there when the battle begins.
struct Standing {
    std::string tower;
    Vec2 at{0, 0};
    Location location;

    void describe(Parameters& p);
};

/// How the ground and the crowd itself hurt.
struct Hazards {
    float safe_fall = 35;
    float landing = 0.3F;
    float wading = 0.55F;
    float drowning = 12;
    float safe_pressure = 600;
    float crushing = 0;
    bool wary = false;

    void describe(Parameters& p);
};

/// The `level` section of a scene file.
struct Level {
    static constexpr auto name = "level";
    static constexpr auto help = "Makes the scene a level of the game";
    double gold = 400;
    double lives = 100;
    std::vector<Wave> waves;
    std::vector<Zone> pits;
    std::vector<Zone> water;
    std::vector<Zone> obstacles;
    Hazards hazards;
    float knockback = 1;
    Named<CreepKind> creeps; ///< The level's own. Battle::rulebook has the stock ones too.
    Named<TowerKind> towers;
    Named<PowerKind> powers;
    std::optional<std::vector<std::string>> offer;
    std::vector<Standing> standing;
    std::vector<Hint> hints;
    std::optional<int> sandbox; ///< The size of the crowd at first.
    Location location;

    void describe(Parameters& p);
};

/// The zones that no way leads over.
std::vector<Zone> impassable(const Level& level);

/// The paths that a creep may come to walk, if it enters by this one.
std::vector<PathRef> paths_from(const Paths& paths, const PathRef& entrance);
bool any_is_quickest(std::span<const PathRef> paths);

} // namespace throng::game
