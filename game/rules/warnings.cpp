#include <game/rules/warnings.hpp>

#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/core/detail/spelling.hpp>
#include <throng/scene/detail/routes.hpp>

namespace throng::game {
namespace {

using throng::detail::in_quotes;
using Warnings = std::vector<Diagnostic>;

void warn(Warnings& warnings, const Location& location, std::string message) {
    warnings.push_back({Diagnostic::Severity::warning, location, std::move(message)});
}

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

void check_entrances(const Battle& battle, std::size_t index, Warnings& warnings) {
    const Wave& wave = battle.level().waves[index];
    std::vector<std::string> told;
    for (const Group& group : wave.groups) {
        double needed = 0;
        for (const Group& other : wave.groups) {
            const bool entering =
                other.delay == group.delay || (other.delay < group.delay && group.delay < other.delay + other.over);
            if (entering && other.path == group.path) {
                needed += width_filled(other, *battle.rulebook().creeps.find(other.creep));
            }
        }
        const float width = battle.simulation().paths()[group.path]->waylines().front().width;
        if (needed > width && std::find(told.begin(), told.end(), group.path) == told.end()) {
            told.push_back(group.path);
            warn(warnings, group.location,
                 "the entrance of " + in_quotes(group.path) + " is too narrow for wave " + std::to_string(index + 1) +
                     ", which will pile up: it is " + whole(width) + " wide, and the creeps need " + whole(needed) +
                     "; widen it, or give them more time with \"over\"");
        }
    }
}

bool has_an_end(const Paths& paths, const std::string& start) {
    std::vector<std::string> reached{start};
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const PathDesign& design = paths[reached[index]]->design();
        if (!design.closed && design.next.empty()) {
            return true;
        }
        for (const Branch& branch : design.next) {
            if (std::find(reached.begin(), reached.end(), branch.path) == reached.end()) {
                reached.push_back(branch.path);
            }
        }
    }
    return false;
}

void check_routes(const Battle& battle, Warnings& warnings) {
    std::vector<std::string> seen;
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            if (std::find(seen.begin(), seen.end(), group.path) != seen.end()) {
                continue;
            }
            seen.push_back(group.path);
            if (!has_an_end(battle.simulation().paths(), group.path)) {
                warn(warnings, group.location,
                     "the route from " + in_quotes(group.path) + " never ends, so its creeps can take no lives");
            }
        }
    }
}

void check_pits(const Battle& battle, Warnings& warnings) {
    for (const PathRef& path : battle.simulation().paths().all()) {
        for (const Zone& pit : battle.level().pits) {
            const PathDesign& design = path->design();
            if (!design.closed && design.next.empty() && pit.contains(path->waylines().back().at)) {
                warn(warnings, pit.model().location,
                     "this pit covers the end of " + in_quotes(path->name()) +
                         ", so creeps die in it and do not get through");
            }
        }
    }
}

/// The paths that creeps, or the walkers of the scene's own emitters, can get to.
std::vector<const Path*> walked_paths(const Simulation& simulation) {
    std::vector<const Path*> walked;
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        for (const ActionList::Entry& entry : simulation.emitter(index).actions().all()) {
            const auto* follow = entry.action.get<FollowWaylines>();
            for (const Path* path : follow != nullptr ? detail::reached_from(simulation.paths(), *follow->path)
                                                      : std::vector<const Path*>()) {
                if (std::find(walked.begin(), walked.end(), path) == walked.end()) {
                    walked.push_back(path);
                }
            }
        }
    }
    return walked;
}

void check_roads(const Battle& battle, Warnings& warnings) {
    const Simulation& simulation = battle.simulation();
    const std::vector<const Path*> walked = walked_paths(simulation);
    const std::span<const PathRef> all = simulation.paths().all();
    for (const PathRef& path : all) {
        const auto leads_to_it = [&](const PathRef& other) {
            const std::vector<Branch>& next = other->design().next;
            return std::any_of(next.begin(), next.end(),
                               [&](const Branch& branch) { return branch.path == path->name(); });
        };
        bool used = std::find(walked.begin(), walked.end(), &*path) != walked.end();
        for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
            used = used || simulation.emitter(index).placement().along == path;
        }
        if (!used && std::none_of(all.begin(), all.end(), leads_to_it)) {
            warn(warnings, battle.level().waves.front().groups.front().location,
                 "no creep ever walks " + in_quotes(path->name()) +
                     R"(; give a group its name as "path", or put it in another path's "next")");
        }
    }
    std::vector<const Zone*> obstacles;
    for (const Zone& zone : battle.level().obstacles) {
        obstacles.push_back(&zone);
    }
    const Warnings sealed = detail::sealed_roads(walked, obstacles);
    warnings.insert(warnings.end(), sealed.begin(), sealed.end());
}

} // namespace

std::vector<Diagnostic> level_warnings(const Battle& battle) {
    Warnings warnings;
    if (battle.level().sandbox) {
        return warnings;
    }
    for (std::size_t index = 0; index < battle.level().waves.size(); ++index) {
        check_entrances(battle, index, warnings);
    }
    check_routes(battle, warnings);
    check_roads(battle, warnings);
    check_pits(battle, warnings);
    return warnings;
}

} // namespace throng::game
