#include <game/rules/warnings.hpp>

#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/core/detail/spelling.hpp>
#include <throng/geometry/detail/network.hpp>
#include <throng/scene/detail/routes.hpp>

#include <set>

namespace throng::game {
namespace {

using throng::detail::in_quotes;
using throng::detail::Routes;
using Warnings = throng::detail::WarningList;

std::string whole(double number) {
    return std::to_string(static_cast<std::int64_t>(std::ceil(number)));
}

/// The width of road that a group fills as it enters, at the densest that still flows.
double width_filled(const Group& group, const CreepKind& kind) {
    constexpr double room = 4.5;           // the area that a walker needs, over its radius squared
    constexpr double time_to_spread = 0.5; // seconds that a group that comes all at once may take to sort itself out
    const double pace = (kind.speed.low + kind.speed.high) / 2;
    const double rate = (group.count - 1) / std::max(group.over, time_to_spread);
    return rate * room * kind.radius * kind.radius / pace;
}

void check_entrances(const Battle& battle, const Routes& routes, std::size_t index, Warnings& warnings) {
    const Wave& wave = battle.level().waves[index];
    std::vector<double> filled;
    filled.reserve(wave.groups.size());
    for (const Group& group : wave.groups) {
        filled.push_back(width_filled(group, *battle.rulebook().creeps.find(group.creep)));
    }
    std::vector<std::string> told;
    for (const Group& group : wave.groups) {
        double needed = 0;
        for (std::size_t number = 0; number < wave.groups.size(); ++number) {
            const Group& other = wave.groups[number];
            const bool entering =
                other.delay == group.delay || (other.delay < group.delay && group.delay < other.delay + other.over);
            needed += entering && other.path == group.path ? filled[number] : 0;
        }
        const float width = routes[group.path].waylines().front().width;
        if (needed > width && std::find(told.begin(), told.end(), group.path) == told.end()) {
            told.push_back(group.path);
            warnings.add(group.location, "the entrance of " + in_quotes(group.path) + " is too narrow for wave " +
                                             std::to_string(index + 1) + ", which will pile up: it is " + whole(width) +
                                             " wide, and the creeps need " + whole(needed) +
                                             "; widen it, or give them more time with \"over\"");
        }
    }
}

void check_routes(const Battle& battle, const Routes& routes, Warnings& warnings) {
    std::set<std::string_view> seen;
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            if (!seen.insert(group.path).second) {
                continue;
            }
            const std::vector<const Path*> reached = routes.reached_from(routes[group.path]);
            if (std::none_of(reached.begin(), reached.end(), throng::detail::ends)) {
                warnings.add(group.location, "the route from " + in_quotes(group.path) +
                                                 " never ends, so its creeps can take no lives");
            }
        }
    }
}

void check_pits(const Battle& battle, Warnings& warnings) {
    for (const PathRef& path : battle.simulation().paths().all()) {
        for (const Zone& pit : battle.level().pits) {
            if (throng::detail::ends(&*path) && !warnings.full() && pit.contains(path->waylines().back().at)) {
                warnings.add(pit.model().location, "this pit covers the end of " + in_quotes(path->name()) +
                                                       ", so creeps die in it and do not get through");
            }
        }
    }
}

/// The paths that creeps, or the walkers of the scene's own emitters, can get to.
std::vector<const Path*> walked_paths(const Simulation& simulation, const Routes& routes) {
    std::vector<const Path*> starts;
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        for (const ActionList::Entry& entry : simulation.emitter(index).actions().all()) {
            if (const auto* follow = entry.action.get<FollowWaylines>()) {
                starts.push_back(&*follow->path);
            }
        }
    }
    return routes.reached_from(starts);
}

void check_roads(const Battle& battle, Routes& routes, Warnings& warnings) {
    const Simulation& simulation = battle.simulation();
    const std::vector<const Path*> walked = walked_paths(simulation, routes);
    std::set<const Path*> used(walked.begin(), walked.end());
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        if (const PathRef& along = simulation.emitter(index).placement().along) {
            used.insert(&*along);
        }
    }
    for (const PathRef& path : simulation.paths().all()) {
        for (const Branch& branch : path->design().next) {
            used.insert(&routes[branch.path]);
        }
    }
    for (const PathRef& path : simulation.paths().all()) {
        if (!used.contains(&*path)) {
            warnings.add(battle.level().waves.front().groups.front().location,
                         "no creep ever walks " + in_quotes(path->name()) +
                             R"(; give a group its name as "path", or put it in another path's "next")");
        }
    }
    std::vector<const Zone*> obstacles;
    for (const Zone& zone : battle.level().obstacles) {
        obstacles.push_back(&zone);
    }
    routes.warn_of_seals(walked, obstacles, warnings);
}

} // namespace

std::vector<Diagnostic> level_warnings(const Battle& battle) {
    if (battle.level().sandbox) {
        return {};
    }
    Warnings warnings;
    Routes routes(battle.simulation().paths());
    for (std::size_t index = 0; index < battle.level().waves.size(); ++index) {
        check_entrances(battle, routes, index, warnings);
    }
    check_routes(battle, routes, warnings);
    check_roads(battle, routes, warnings);
    check_pits(battle, warnings);
    return std::move(warnings).all();
}

} // namespace throng::game
