#include <game/rules/warnings.hpp>

#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/core/spelling.hpp>
#include <throng/geometry/network.hpp>
#include <throng/scene/treks.hpp>

#include <fmt/format.h>

#include <map>
#include <set>

namespace throng::game {
namespace {

std::string whole(double number) {
    return std::to_string(static_cast<std::int64_t>(std::ceil(number)));
}

std::vector<const Zone*> addresses_of(std::initializer_list<std::span<const Zone>> lists) {
    std::vector<const Zone*> zones;
    for (const std::span<const Zone> list : lists) {
        for (const Zone& zone : list) {
            zones.push_back(&zone);
        }
    }
    return zones;
}

/// The width of road that a group fills as it enters, at the densest that still flows.
double width_filled(const Group& group, const CreepKind& kind) {
    constexpr double time_to_spread = 0.5; // seconds that a group that comes all at once may take to sort itself out
    const double rate = (group.count - 1) / std::max(group.over, time_to_spread);
    return rate * room_of_walker(kind.radius) / kind.usual_speed();
}

/// Returns whether they are wide enough.
bool check_entrances(const Battle& battle, const Routes& routes, std::size_t index, WarningList& warnings) {
    const Wave& wave = battle.level().waves[index];
    std::vector<double> filled;
    filled.reserve(wave.groups.size());
    for (const Group& group : wave.groups) {
        filled.push_back(width_filled(group, *battle.rulebook().creeps.find(group.creep)));
    }
    std::set<std::string_view> told;
    for (const Group& group : wave.groups) {
        double needed = 0;
        for (std::size_t number = 0; number < wave.groups.size(); ++number) {
            const Group& other = wave.groups[number];
            const bool entering =
                other.delay == group.delay || (other.delay < group.delay && group.delay < other.delay + other.over);
            needed += entering && other.path == group.path ? filled[number] : 0;
        }
        const float width = routes[group.path].waylines().front().width;
        if (needed > width && told.insert(group.path).second) {
            warnings.add(group.location, "the entrance of " + in_quotes(group.path) + " is too narrow for wave " +
                                             std::to_string(index + 1) + ", which will pile up: it is " + whole(width) +
                                             " wide, and the creeps need " + whole(needed) +
                                             "; widen it, or give them more time with \"over\"");
        }
    }
    return told.empty();
}

/// The seconds that a neck takes to pass a group, which comes to it evenly over its time.
struct Load {
    const Group* group;
    double seconds;
};

/// The longest that anyone waits at the neck. Groups are taken to be equally long on their way to it.
double longest_wait(std::span<const Load> loads) {
    constexpr double at_once = 0.001;
    std::vector<std::pair<double, double>> changes; // when, and by how much, the load grows
    for (const auto& [group, seconds] : loads) {
        const double over = std::max(group->over, at_once);
        changes.emplace_back(group->delay, seconds / over);
        changes.emplace_back(group->delay + over, -seconds / over);
    }
    std::sort(changes.begin(), changes.end());
    double longest = 0;
    double wait = 0;
    double load = 0;
    double before = 0;
    for (const auto& [time, change] : changes) {
        wait = std::max(wait + (load - 1) * (time - before), 0.);
        longest = std::max(longest, wait);
        load += change;
        before = time;
    }
    return longest;
}

/// Warns, once for each path, of a wave that comes faster than the path's narrowest place passes it.
class NeckCheck {
public:
    NeckCheck(const Battle& battle, Routes& routes)
        : battle_(&battle), routes_(&routes), obstacles_(addresses_of({battle.level().obstacles})) {}

    void check(std::size_t index, WarningList& warnings) {
        // A queue is part of many a level, and where the crowd crushes itself a long one is the point.
        const double bearable = battle_->level().hazards.crushing > 0 ? 120 : 10;
        std::map<std::string_view, std::vector<Load>> loads;
        for (const Group& group : battle_->level().waves[index].groups) {
            const CreepKind& kind = *battle_->rulebook().creeps.find(group.creep);
            if (!kind.is_ever(false)) {
                continue;
            }
            if ((looks_ += shares_from(group.path).size()) > most_looks) {
                return;
            }
            for (const auto& [path, share] : shares_from(group.path)) {
                // One that is sealed has a warning of its own, and a quickest one has no neck.
                if (const Neck& neck = neck_of(*path); neck.width > 0 && !told_.contains(path->name())) {
                    const double behind_the_first = std::max(group.count * share - 1, 0.);
                    loads[path->name()].push_back(
                        {&group, behind_the_first / neck.capacity(kind.radius, kind.usual_speed())});
                }
            }
        }
        for (const auto& [name, on_path] : loads) {
            if (const double wait = longest_wait(on_path); wait > bearable) {
                const Neck& neck = neck_of((*routes_)[name]);
                const auto lighter = [](const Load& a, const Load& b) { return a.seconds < b.seconds; };
                told_.insert(name);
                warnings.add(
                    std::max_element(on_path.begin(), on_path.end(), lighter)->group->location,
                    fmt::format(R"(path {} is too narrow for wave {}, which will pile up: near {} it is {} wide, )"
                                R"(and the last will queue there for about {} s; widen it, or give them more )"
                                R"(time with "over")",
                                in_quotes(name), index + 1, place_text(neck.at), std::lround(neck.width), whole(wait)));
            }
        }
    }

private:
    /// At a group on a path. Later waves go unchecked, so that no file keeps the editor waiting.
    static constexpr std::size_t most_looks = 500'000;

    const std::vector<std::pair<const Path*, double>>& shares_from(const std::string& entrance) {
        const auto [known, is_new] = shares_.try_emplace(entrance);
        return is_new ? known->second = routes_->shares_from((*routes_)[entrance]) : known->second;
    }

    const Neck& neck_of(const Path& path) {
        const auto [known, is_new] = necks_.try_emplace(&path);
        return is_new ? known->second = routes_->neck_of(path, obstacles_) : known->second;
    }

    const Battle* battle_;
    Routes* routes_;
    std::vector<const Zone*> obstacles_;
    std::map<std::string, std::vector<std::pair<const Path*, double>>> shares_;
    std::map<const Path*, Neck> necks_;
    std::set<std::string_view> told_;
    std::size_t looks_ = 0;
};

void check_routes(const Battle& battle, const Routes& routes, WarningList& warnings) {
    std::set<std::string_view> seen;
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            if (!seen.insert(group.path).second) {
                continue;
            }
            const std::vector<const Path*> reached = routes.reached_from(routes[group.path]);
            if (std::none_of(reached.begin(), reached.end(), std::mem_fn(&Path::is_exit))) {
                warnings.add(group.location, "the route from " + in_quotes(group.path) +
                                                 " never ends, so its creeps can take no lives");
            }
        }
    }
}

/// Of the first group that a tool which sorts the file's keys would send another way.
void check_defaults(const Level& level, WarningList& warnings) {
    for (const Wave& wave : level.waves) {
        for (const Group& group : wave.groups) {
            if (group.path_by_order) {
                return warnings.add(group.location, "this group enters by " + in_quotes(group.path) +
                                                        R"( only because that is written first; give it a "path")");
            }
        }
    }
}

void check_gates(const Battle& battle, WarningList& warnings) {
    const std::span<const PathRef> paths = battle.simulation().paths().all();
    for (std::size_t number = 0; number < paths.size(); ++number) {
        const Wayline& gate = paths[number]->waylines().back();
        // A road may run on a little way over the edge.
        if (paths[number]->is_exit() && !Box{{0, 0}, battle.size()}.grown(gate.width / 2).contains(gate.at)) {
            warnings.add(battle.path_location(number),
                         fmt::format(R"(the gate of {} is off the map: it is at {}, and the map is from [0, 0] to {}; )"
                                     R"(move the last point, or change the "size")",
                                     in_quotes(paths[number]->name()), place_text(gate.at), place_text(battle.size())));
        }
    }
}

/// Each path is told only of its worst fault. Returns those that have none.
std::vector<const Path*> check_terrain(const Level& level, std::vector<const Path*> paths, Routes& routes,
                                       WarningList& warnings) {
    std::erase_if(paths, [&](const Path* path) {
        const auto covers_gate = [&](const Zone& pit) { return pit.contains(path->waylines().back().at); };
        const auto pit =
            path->is_exit() ? std::find_if(level.pits.begin(), level.pits.end(), covers_gate) : level.pits.end();
        if (pit != level.pits.end()) {
            warnings.add(pit->model().location, "this pit covers the end of " + in_quotes(path->name()) +
                                                    ", so creeps die in it and do not get through");
        }
        return pit != level.pits.end();
    });
    std::set<const Path*> told;
    // `words` take the path's name and the place.
    const auto check = [&](std::vector<const Path*> among, std::initializer_list<std::span<const Zone>> zones,
                           std::string_view words) {
        std::erase_if(among, [&](const Path* path) { return told.contains(path); });
        for (const auto& [path, zone, at] : routes.crossings(among, addresses_of(zones))) {
            warnings.add(zone->model().location,
                         fmt::format(fmt::runtime(words), in_quotes(path->name()), place_text(at)));
            told.insert(path);
        }
    };
    const bool drowns = !level.water.empty() && level.hazards.drowning > 0;
    constexpr std::string_view no_dry_way = R"(water leaves no dry way along {} near {}, so creeps drown with no )"
                                            R"(tower's help; leave a gap, or make it a ford with "hazards": )"
                                            R"({{"drowning": 0}})";
    check(paths, {level.pits}, "this pit lies across the whole of {} near {}, so every creep falls in; leave a gap");
    if (drowns) {
        check(paths, {level.water, level.pits}, no_dry_way);
    }
    // Where obstacles alone cross a road, creeps go round them or there is a warning of its own.
    std::vector<const Path*> open = paths;
    for (const Routes::Crossing& crossing : routes.crossings(paths, addresses_of({level.obstacles}))) {
        std::erase(open, crossing.path);
    }
    if (!level.obstacles.empty() && !level.pits.empty()) {
        check(open, {level.pits, level.obstacles},
              "a pit and an obstacle together leave no way along {} near {}; leave a gap");
    }
    if (!level.obstacles.empty() && drowns) {
        check(open, {level.water, level.pits, level.obstacles}, no_dry_way);
    }
    std::erase_if(paths, [&](const Path* path) { return told.contains(path); });
    return paths;
}

/// Of every kind that can get to one of the paths, broods included.
void check_ways(const Battle& battle, const std::vector<const Path*>& paths, const Routes& routes,
                WarningList& warnings) {
    const Simulation& simulation = battle.simulation();
    std::vector<Action> common;
    for (const ActionList::Entry& entry : simulation.actions().all()) {
        common.push_back(entry.action);
    }
    for (const Zone& zone : impassable(battle.level())) {
        common.emplace_back(Obstacle{zone});
    }
    Treks treks(routes, common, battle.level().pits);
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        const CreepKind* const kind = battle.creep_kind(index);
        for (const ActionList::Entry& entry : simulation.emitter(index).actions().all()) {
            if (const auto* follow = entry.action.get<FollowWaylines>();
                follow != nullptr && kind != nullptr && kind->is_ever(false)) {
                treks.add({kind->name, kind->radius}, *follow->path, kind->actions);
            }
        }
    }
    const std::set<const Path*> wanted(paths.begin(), paths.end());
    std::erase_if(treks.all(), [&](const Trek& trek) { return !wanted.contains(trek.path); });
    std::map<const Path*, std::size_t> numbers;
    for (const PathRef& path : simulation.paths().all()) {
        numbers.emplace(&*path, numbers.size());
    }
    treks.warn_of_cuts(
        "the creep", [&](const Path& path) { return battle.path_location(numbers.at(&path)); }, warnings);
}

/// The paths that creeps, or the walkers of the scene's own emitters, can get to.
std::vector<const Path*> walked_paths(const Battle& battle, const Routes& routes, bool flyers_too) {
    const Simulation& simulation = battle.simulation();
    std::vector<const Path*> starts;
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        if (const CreepKind* kind = battle.creep_kind(index); !flyers_too && kind != nullptr && !kind->is_ever(false)) {
            continue;
        }
        for (const ActionList::Entry& entry : simulation.emitter(index).actions().all()) {
            if (const auto* follow = entry.action.get<FollowWaylines>()) {
                starts.push_back(&*follow->path);
            }
        }
    }
    return routes.reached_from(starts);
}

void check_roads(const Battle& battle, Routes& routes, WarningList& warnings) {
    const Simulation& simulation = battle.simulation();
    const std::vector<const Path*> travelled = walked_paths(battle, routes, true);
    std::set<const Path*> used(travelled.begin(), travelled.end());
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        if (const PathRef& along = simulation.emitter(index).placement().along) {
            used.insert(&*along);
        }
    }
    for (const PathRef& path : entrances_of(simulation.paths())) {
        if (!used.contains(&*path)) {
            warnings.add(battle.level().waves.front().groups.front().location,
                         "no creep ever walks " + in_quotes(path->name()) +
                             R"(; give a group its name as "path", or put it in another path's "next")");
        }
    }
    std::vector<const Path*> walked = walked_paths(battle, routes, false);
    std::erase_if(walked, [](const Path* path) { return path->design().look == PathLook::bridge; });
    const std::vector<const Path*> sealed =
        routes.warn_of_seals(walked, addresses_of({battle.level().obstacles}), warnings);
    std::vector<const Path*> sound = check_terrain(battle.level(), walked, routes, warnings);
    std::erase_if(sound, [&](const Path* path) { return std::count(sealed.begin(), sealed.end(), path) > 0; });
    check_ways(battle, sound, routes, warnings);
}

bool hurts_flyers(const TowerKind& tower) {
    for (int grade = 0; grade <= std::ssize(tower.upgrades); ++grade) {
        const Weapon weapon = tower.weapon_at(grade);
        if (const Effect all = in_all(weapon.effects);
            weapon.can_hit(true) && (all.damage > 0 || all.burn > 0 || all.apply)) {
            return true;
        }
    }
    return false;
}

/// A kind is told of at its first group, or if it only comes out of others, at the level.
void check_flyers(const Battle& battle, WarningList& warnings) {
    if (std::any_of(battle.rulebook().towers.begin(), battle.rulebook().towers.end(), hurts_flyers)) {
        return;
    }
    std::set<const CreepKind*> told;
    const auto check = [&](const CreepKind* kind, const Location& place) {
        if (kind != nullptr && kind->is_ever(true) && told.insert(kind).second) {
            warnings.add(place,
                         "the creep " + in_quotes(kind->name) +
                             R"( flies, and no tower on offer can hurt it; offer one whose "hits" is "air" or "both")");
        }
    };
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            check(battle.rulebook().creeps.find(group.creep), group.location);
        }
    }
    for (std::size_t index = 0; index < battle.simulation().emitter_count(); ++index) {
        check(battle.creep_kind(index), battle.level().location);
    }
}

} // namespace

std::vector<Diagnostic> level_warnings(const Battle& battle) {
    WarningList warnings;
    if (battle.level().sandbox) {
        check_defaults(battle.level(), warnings);
        return std::move(warnings).all();
    }
    Routes routes(battle.simulation().paths());
    NeckCheck necks(battle, routes);
    for (std::size_t index = 0; index < battle.level().waves.size() && !warnings.full(); ++index) {
        if (check_entrances(battle, routes, index, warnings)) {
            necks.check(index, warnings);
        }
    }
    check_routes(battle, routes, warnings);
    check_roads(battle, routes, warnings);
    check_gates(battle, warnings);
    check_flyers(battle, warnings);
    check_defaults(battle.level(), warnings);
    return std::move(warnings).all();
}

} // namespace throng::game
