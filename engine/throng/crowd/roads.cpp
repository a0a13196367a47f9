#include <throng/crowd/roads.hpp>

#include <throng/particles/simulation.hpp>

#include <throng/core/error.hpp>

#include <map>
#include <set>

namespace throng::crowd {

Roads& roads_of(Plan& plan) {
    auto& roads = plan.lasting<Roads>();
    roads.build(plan.simulation().paths());
    return roads;
}

void Roads::build(const Paths& paths) {
    if (!routes_.empty()) {
        return;
    }
    std::map<std::string_view, std::uint32_t> numbers;
    for (const PathRef& path : paths.all()) {
        numbers[path->name()] = static_cast<std::uint32_t>(routes_.size());
        routes_.push_back({.path = path});
    }
    for (std::uint32_t path = 0; path < routes_.size(); ++path) {
        for (const Branch& branch : routes_[path].path->design().next) {
            if (branch.weight > 0) {
                routes_[path].branches.push_back({numbers.at(branch.path), branch.weight});
                routes_[path].leads_to_bridge |=
                    routes_[numbers.at(branch.path)].path->design().look == PathLook::bridge;
            }
        }
        add_gates(path);
    }
    for (Gate& gate : gates_) {
        measure_reach(gate);
    }
    add_walls();
    measure_ways_out();
}

void Roads::add_gates(std::uint32_t path) {
    /// After a turn so sharp that the leg leaves this little ahead of its first line, walking on looks like going back.
    constexpr float least_headway = 0.1F;
    const std::span<const Wayline> lines = routes_[path].path->waylines();
    const bool closed = routes_[path].path->design().closed;
    const auto first = static_cast<std::uint32_t>(gates_.size());
    const auto count = static_cast<std::uint32_t>(lines.size());
    routes_[path].first_gate = first;
    for (std::uint32_t i = 0; i < count; ++i) {
        Gate gate{.at = lines[i].at, .direction = lines[i].direction, .width = lines[i].width, .path = path};
        gate.beyond = routes_[path].path->length() - lines[i].distance;
        gate.next = closed || i + 1 < count ? first + (i + 1) % count : none;
        gate.is_place = routes_[path].path->design().route == Routing::quickest;
        gate.is_bridge = routes_[path].path->design().look == PathLook::bridge;
        gate.is_exit = gate.next == none && routes_[path].branches.empty();
        if (closed || i > 0) {
            const Wayline& before = lines[(i + count - 1) % count];
            gate.previous = first + (i + count - 1) % count;
            gate.previous_at = before.at;
            const bool leads_on = dot(unit(gate.at - before.at), before.direction) > least_headway;
            gate.previous_direction = leads_on && (closed || i > 1) && !gate.is_place ? before.direction : Vec2{0, 0};
        }
        gates_.push_back(gate);
    }
}

/// A line reaches far beyond the road, for a crowd that spills over its edges. But inside a bend it reaches only as far
/// as makes no short cut, so that a throw cannot put a walker on another stretch.
void Roads::measure_reach(Gate& gate) const {
    constexpr float least_verge = 8;
    constexpr float longest_short_cut = 30;
    gate.reach.fill(limits::magnitude);
    if (gate.previous == none || gate.next == none) {
        gate.reach.fill(reach_of_end(gate.width));
        return;
    }
    const Gate& before = gates_[gate.previous];
    const Gate& after = gates_[gate.next];
    const Vec2 in = unit(gate.at - before.at, gate.direction);
    const Vec2 out = unit(after.at - gate.at, gate.direction);
    const float turn = std::max(length(out - in), 1e-6F);
    const float bend_radius = (length(gate.at - before.at) + length(after.at - gate.at)) / 2 / turn;
    const float verge = std::min(longest_short_cut / turn, (bend_radius - gate.width / 2) / 2);
    gate.reach[cross(in, out) > 0 ? 1 : 0] = gate.width / 2 + std::max(verge, least_verge);
}

void Roads::add_walls() {
    for (std::uint32_t number = 0; number < gates_.size(); ++number) {
        const Gate& gate = gates_[number];
        if (!routes_[gate.path].path->design().is_walled() || gate.previous == none) {
            continue;
        }
        walls_.resize(gates_.size());
        const Gate& before = gates_[gate.previous];
        const Vec2 middle = unit(gate.at - before.at, gate.direction);
        for (const int side : {0, 1}) {
            const float lane = side == 0 ? -0.5F : 0.5F;
            OnRoad edge = leg(number, lane);
            // Inside a tight bend an edge all but stands still, and may point anywhere: across the road too.
            if (dot(edge.target - before.point(lane), middle) < length(gate.at - before.at) / 4 &&
                dot(edge.direction, middle) < 0.7F) {
                edge.direction = middle;
            }
            walls_[number][side] = {edge.target, side == 0 ? edge.across() : -edge.across()};
        }
    }
}

/// Dijkstra's search, backwards from the paths that end. A route that never ends counts to the end of its path.
void Roads::measure_ways_out() {
    std::vector<std::vector<std::uint32_t>> feeders(routes_.size());
    std::vector<std::optional<float>> after_end(routes_.size());
    std::set<std::pair<float, std::uint32_t>> open;
    for (std::uint32_t path = 0; path < routes_.size(); ++path) {
        for (const Route::Way& way : routes_[path].branches) {
            feeders[way.path].push_back(path);
        }
        if (routes_[path].branches.empty()) {
            open.emplace(0.F, path);
        }
    }
    while (!open.empty()) {
        const auto [distance, path] = open.extract(open.begin()).value();
        if (!after_end[path]) {
            after_end[path] = distance;
            const Path& curve = *routes_[path].path;
            for (const std::uint32_t feeder : feeders[path]) {
                const float gap = length(routes_[feeder].path->waylines().back().at - curve.waylines().front().at);
                open.emplace(distance + curve.length() + gap, feeder);
            }
        }
    }
    for (Gate& gate : gates_) {
        gate.beyond += after_end[gate.path].value_or(0);
    }
}

std::span<const std::uint32_t> Roads::reachable_from(const Path& path) {
    const auto start = std::find_if(routes_.begin(), routes_.end(),
                                    [&](const Route& route) { return &route.path->design() == &path.design(); });
    if (start == routes_.end()) {
        throw Error("the path '" + path.name() + "' is not one of this simulation's: take it from add_path or paths()");
    }
    std::vector<std::uint32_t>& found = start->reachable;
    if (!found.empty()) {
        return found;
    }
    found.push_back(static_cast<std::uint32_t>(start - routes_.begin()));
    std::vector<bool> seen(routes_.size());
    seen[found.front()] = true;
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const Route::Way& way : routes_[found[i]].branches) {
            if (!seen[way.path]) {
                seen[way.path] = true;
                found.push_back(way.path);
            }
        }
    }
    return found;
}

std::uint32_t Roads::branch(std::uint32_t path, float chance) const {
    const std::vector<Route::Way>& ways = routes_[path].branches;
    float total = 0;
    for (const Route::Way& way : ways) {
        total += way.weight;
    }
    float rest = chance * total;
    for (const Route::Way& way : ways) {
        rest -= way.weight;
        if (rest < 0 || &way == &ways.back()) {
            return routes_[way.path].first_gate;
        }
    }
    return none;
}

Progress Roads::locate(std::span<const std::uint32_t> paths, Vec2 point) const {
    Progress best;
    float least_gap = 0;
    for (const std::uint32_t path : paths) {
        const RoadPlace place = routes_[path].path->locate(point);
        if (best.wayline == none || place.gap < least_gap - rounding) {
            const std::size_t line = (place.leg + 1) % routes_[path].path->waylines().size();
            best = {routes_[path].first_gate + static_cast<std::uint32_t>(line),
                    std::max(-0.5F, std::min(0.5F, place.lane))};
            least_gap = place.gap;
        }
        if (least_gap <= rounding) {
            break;
        }
    }
    return best;
}

Progress Roads::start(std::span<const std::uint32_t> paths, Vec2 point) const {
    const Progress nearest = locate(paths, point);
    const Route& route = routes_[paths.front()];
    const Gate& entrance = gates_[route.first_gate];
    const Gate& found = gates_[nearest.wayline];
    const bool near_start = found.path == entrance.path && found.previous != none &&
                            entrance.beyond - gates_[found.previous].beyond <= entrance.width;
    if (near_start || !is_at_entrance(*route.path, point, entrance.width / 2)) {
        return nearest;
    }
    // Beside the entrance, one that stands on another stretch belongs there.
    if (!is_at_entrance(*route.path, point, rounding) && routes_[found.path].path->locate(point).gap <= rounding) {
        return nearest;
    }
    return {entrance.next, std::clamp(cross(entrance.direction, point - entrance.at) / entrance.width, -0.5F, 0.5F)};
}

OnRoad Roads::leg(std::uint32_t gate, float lane) const {
    const Gate& end = gates_[gate];
    const Vec2 target = end.point(lane);
    if (end.previous == none) {
        return {target, end.direction};
    }
    const Gate& start = gates_[end.previous];
    const Vec2 middle = unit(end.at - start.at, end.direction);
    // Where the road doubles back, its lanes are mirrored against the line at the turn.
    const Vec2 stretch = target - start.point(dot(middle, start.direction) < 0 ? -lane : lane);
    // Inside a bend that is tighter than the road is wide, a lane runs backwards. Such a walker goes as the middle
    // does.
    return {target, dot(stretch, middle) > 0 ? unit(stretch, middle) : middle};
}

void Roads::head_for(std::uint32_t gate, OnRoad& road, Progress& progress) const {
    road = leg(gate, progress.lane);
    progress.wayline = gate;
    progress.beyond = gates_[gate].beyond;
}

float Roads::way_to_bridge(std::uint32_t gate, Vec2 position) const {
    if (gate >= gates_.size() || !routes_[gates_[gate].path].leads_to_bridge) {
        return limits::magnitude;
    }
    const Route& route = routes_[gates_[gate].path];
    const Wayline& line = route.path->waylines()[gate - route.first_gate];
    return route.path->length() - line.distance + std::max(dot(line.at - position, line.direction), 0.F);
}

bool Roads::has_places(std::span<const std::uint32_t> paths) const {
    return std::any_of(paths.begin(), paths.end(),
                       [this](std::uint32_t path) { return gates_[routes_[path].first_gate].is_place; });
}

bool is_at_entrance(const Path& path, Vec2 point, float beside) {
    const Wayline& line = path.waylines().front();
    const float ahead = dot(point - line.at, line.direction);
    // What lies behind the first line of a loop is its own last leg.
    const float farthest_back = path.design().closed ? Roads::rounding : line.width;
    return ahead >= -farthest_back && ahead <= line.width &&
           std::abs(cross(line.direction, point - line.at)) <= line.width / 2 + beside;
}

} // namespace throng::crowd
