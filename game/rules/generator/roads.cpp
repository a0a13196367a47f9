// Roads are random walks on a coarse lattice, which keeps them apart. The lattice is bent, and their corners are eased.
#include <game/rules/generator/plan.hpp>

#include <glm/vec2.hpp>

namespace throng::game::generator {
namespace {

using Cell = glm::vec<2, int, glm::packed_highp>;
using Route = std::vector<Cell>;

/// Columns 0 and `last` are the map's edges, where only lairs and gates lie.
struct Lattice {
    int last;
    int rows;
    std::vector<Vec2> places;

    Lattice(Vec2 size, Random& random) : last(between(random, 7, 8)), rows(chance(random, 0.6F) ? 4 : 3) {
        const float margin = rows == 4 ? 96 : 128;
        const Vec2 phase{random.uniform(), random.uniform()};
        const Vec2 sway{random.uniform({20, 55}), random.uniform({12, 30})};
        const bool mirrored = chance(random, 0.3F);
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column <= last; ++column) {
                const Vec2 share = Vec2(column, row) / Vec2(last, rows - 1);
                const Vec2 jitter{random.uniform({-16, 16}), random.uniform({-12, 12})};
                Vec2 at = Vec2(share.x * size.x, mix(margin, size.y - margin, share.y)) + jitter +
                          sway * Vec2(sin_turns(phase.x + share.y * 0.6F), sin_turns(phase.y + share.x * 1.4F));
                at.x = column == 0 || column == last ? share.x * size.x : at.x;
                places.emplace_back(mirrored ? size.x - at.x : at.x, std::clamp(at.y, 84.F, size.y - 84));
            }
        }
    }

    bool is_inner(Cell cell) const { return cell.x > 0 && cell.x < last && cell.y >= 0 && cell.y < rows; }
    Vec2 place(Cell cell) const { return places[cell.y * (last + 1) + cell.x]; }
    Cell on_edge(int column, Random& random) const { return {column, between(random, 0, rows - 1)}; }
};

int steps_of(const Route& route) {
    return static_cast<int>(route.size()) - 1;
}

int steps_between(Cell a, Cell b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

bool holds(const Route& route, Cell cell) {
    return std::ranges::find(route, cell) != route.end();
}

/// Whether the route runs straight through the cell, at right angles to `step`.
bool runs_across(const Route& route, Cell cell, Cell step) {
    const auto found = std::ranges::find(route, cell);
    if (found == route.begin() || route.end() - found < 2) {
        return false;
    }
    const Cell span = found[1] - found[-1];
    return span.x * step.x + span.y * step.y == 0;
}

struct Walk {
    Cell from;
    Cell to;
    int least; ///< Steps.
    int most;
    Route avoided;
    int crossings = 0; ///< Of itself or of the route that it avoids.
};

/// Empty if none was found.
Route wander(const Lattice& lattice, const Walk& walk, Random& random) {
    constexpr int tries = 60; // few, as it may be impossible
    constexpr std::array steps{Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}};
    Route route;
    Route choices;
    const auto is_free = [&](Cell cell) {
        return lattice.is_inner(cell) && !holds(route, cell) && !holds(walk.avoided, cell);
    };
    for (int attempt = 0; attempt < tries; ++attempt) {
        route = {walk.from};
        int crossings = 0;
        while (route.back() != walk.to) {
            choices.clear();
            for (const Cell step : steps) {
                const Cell next = route.back() + step;
                if (steps_of(route) + 1 + steps_between(next, walk.to) > walk.most) {
                    continue;
                }
                if (is_free(next) || (next == walk.to && std::ssize(route) >= walk.least)) {
                    choices.push_back(step);
                } else if (crossings < walk.crossings && is_free(next + step) &&
                           (runs_across(route, next, step) || runs_across(walk.avoided, next, step))) {
                    choices.push_back(step * 2);
                }
            }
            if (choices.empty()) {
                break;
            }
            const Cell step = one_of(random, choices);
            if (std::abs(step.x + step.y) == 2) {
                route.push_back(route.back() + step / 2);
                route.push_back(route.back() + step / 2);
                ++crossings;
            } else {
                route.push_back(route.back() + step);
            }
        }
        if (route.back() == walk.to && crossings == walk.crossings) {
            return route;
        }
    }
    return {};
}

/// Of the cells from `first` to `last`. Each point leans towards its neighbours, so routes agree where those do.
PathDesign stretch_of(const Lattice& lattice, const Route& route, int first, int last, PathDesign path) {
    constexpr float lean = 0.15F;
    for (int index = first; index <= last; ++index) {
        Vec2 at = lattice.place(route[index]);
        if (index > 0 && index + 1 < std::ssize(route)) {
            at = mix(at, (lattice.place(route[index - 1]) + lattice.place(route[index + 1])) / 2.F, 2 * lean);
        }
        path.points.push_back({rounded(at)});
    }
    return path;
}

/// The main route, with `way` in place of its cells from `first` to `last`.
Route diverted(const Route& main, int first, int last, const Route& way) {
    Route route(main.begin(), main.begin() + first);
    route.insert(route.end(), way.begin(), way.end());
    route.insert(route.end(), main.begin() + last + 1, main.end());
    return route;
}

/// A second way to the middle of the main one: from an earlier place on it, or from a lair of its own.
bool add_branch(Map& map, const Lattice& lattice, const Route& main, float width, Random& random) {
    const bool forks = map.layout == Layout::fork;
    const int part = forks ? between(random, 2, 4) : 0;
    const int meet = forks ? steps_of(main) - between(random, 2, 4) : between(random, 4, 6);
    const Cell start = forks ? main[part] : lattice.on_edge(0, random);
    if (meet - part < 4 || (!forks && std::abs(start.y - main[0].y) < 2)) {
        return false;
    }
    const Route way = wander(lattice, {start, main[meet], meet - part - 1, meet - part + 2, main}, random);
    if (way.empty()) {
        return false;
    }
    const Route other = diverted(main, part, meet, way);
    const int first = forks ? part - 1 : 0;
    const int tail = steps_of(main) - meet - 1;
    const auto height = [&](const Route& route) { return lattice.place(route[forks ? part + 1 : 0]).y; };
    const bool main_is_north = height(main) < height(other);
    if (forks) {
        map.paths.push_back(
            stretch_of(lattice, main, 0, first, {.name = "road", .width = width, .next = {{"north"}, {"south"}}}));
    }
    for (const bool north : {true, false}) {
        const Route& route = north == main_is_north ? main : other;
        map.paths.push_back(stretch_of(lattice, route, first, steps_of(route) - tail,
                                       {.name = north ? "north" : "south", .width = width, .next = {{"gate"}}}));
    }
    map.paths.push_back(stretch_of(lattice, main, meet + 1, steps_of(main), {.name = "gate", .width = width}));
    map.lairs = forks ? std::vector<std::string>{"road"} : std::vector<std::string>{"north", "south"};
    return true;
}

bool add_crossing(Map& map, const Lattice& lattice, const Route& main, float width, Random& random) {
    const Cell start = lattice.on_edge(0, random);
    const Cell end = lattice.on_edge(lattice.last, random);
    const int crossings = end.y < main.back().y ? 1 : 2;
    if (start.y <= main.front().y || end == main.back()) {
        return false;
    }
    const Route other = wander(lattice, {start, end, steps_of(main) - 1, steps_of(main) + 2, main, crossings}, random);
    if (other.empty()) {
        return false;
    }
    map.paths = {stretch_of(lattice, main, 0, steps_of(main), {.name = "north", .width = width}),
                 stretch_of(lattice, other, 0, steps_of(other), {.name = "south", .width = width})};
    map.lairs = {"north", "south"};
    return true;
}

/// Walls it, and narrows it in two places.
void squeeze(PathDesign& road, Random& random) {
    road.walls = true;
    const auto count = static_cast<int>(road.points.size());
    for (const int neck : {between(random, 3, count / 2 - 1), between(random, count / 2 + 2, count - 3)}) {
        road.points[neck].width = static_cast<float>(between(random, 40, 48));
    }
}

} // namespace

bool lay_roads(Map& map, Random& random) {
    const Lattice lattice(map.size, random);
    const bool single = map.layout == Layout::winding || map.layout == Layout::gorge;
    const auto width = static_cast<float>(between(random, 72, 84) + (map.layout == Layout::gorge ? 12 : 0));
    const int least = lattice.last + (single ? 2 * lattice.rows - 1 : (map.layout == Layout::two_lairs ? 5 : 3));
    const Cell start = lattice.on_edge(0, random);
    const bool comes_back = map.layout == Layout::winding && chance(random, 0.2F);
    const Cell end = lattice.on_edge(comes_back ? 0 : lattice.last, random);
    const int loops = map.layout == Layout::winding && chance(random, 0.35F) ? 1 : 0;
    if (comes_back && std::abs(start.y - end.y) < 2) {
        return false;
    }
    const Route main = wander(lattice, {start, end, least, least + 3, {}, loops}, random);
    if (std::ranges::none_of(main, [&](Cell cell) { return cell.x == lattice.last - 1; })) {
        return false;
    }
    const PathDesign whole = stretch_of(lattice, main, 0, steps_of(main), {.name = "road", .width = width});
    for (std::size_t point = 1; point < whole.points.size(); ++point) {
        map.march += length(whole.points[point].at - whole.points[point - 1].at);
    }
    if (!single) {
        return (map.layout == Layout::crossing ? add_crossing : add_branch)(map, lattice, main, width, random);
    }
    map.paths = {whole};
    map.lairs = {"road"};
    if (map.layout == Layout::gorge) {
        squeeze(map.paths.front(), random);
    }
    return true;
}

} // namespace throng::game::generator
