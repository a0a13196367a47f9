#include <game/rules/warnings.hpp>

namespace throng::game {
namespace {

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

void check_entrances(const Battle& battle, const Wave& wave, Warnings& warnings) {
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
                 "the entrance of '" + group.path + "' is too narrow for this wave, which will pile up: it is " +
                     whole(width) + " wide, and the creeps need " + whole(needed) +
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
                     "the route from '" + group.path + "' never ends, so its creeps can take no lives");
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
                     "this pit covers the end of '" + path->name() + "', so creeps die in it and do not get through");
            }
        }
    }
}

} // namespace

std::vector<Diagnostic> level_warnings(const Battle& battle) {
    Warnings warnings;
    if (battle.level().sandbox) {
        return warnings;
    }
    for (const Wave& wave : battle.level().waves) {
        check_entrances(battle, wave, warnings);
    }
    check_routes(battle, warnings);
    check_pits(battle, warnings);
    return warnings;
}

} // namespace throng::game
