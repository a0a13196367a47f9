#include <game/rules/bot/maze.hpp>

#include <queue>

namespace throng::game::bot {
namespace {

constexpr float finest_maze_cell = 11;
constexpr float most_maze_cells_a_side = 200;
/// Creeps may walk round the edge of the map: the grid has so many cells beyond it, of which the last is shut.
constexpr float maze_margin = 4;
constexpr float breach_cost = 1000;
constexpr float no_way = 1e9F;

} // namespace

Maze::Maze(const Battle& battle, const Box& map)
    : cell_(std::max({finest_maze_cell, (map.max.x - map.min.x) / most_maze_cells_a_side,
                      (map.max.y - map.min.y) / most_maze_cells_a_side})),
      corner_(map.min - maze_margin * cell_),
      columns_(static_cast<int>((map.max.x - map.min.x) / cell_ + 2 * maze_margin)),
      rows_(static_cast<int>((map.max.y - map.min.y) / cell_ + 2 * maze_margin)) {
    const Paths& paths = battle.simulation().paths();
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            const CreepKind& kind = *battle.rulebook().creeps.find(group.creep);
            for (const PathRef& path : paths_from(paths, paths[group.path])) {
                if (path->design().route == Routing::quickest && kind.is_ever(false)) {
                    widest_ = std::max(widest_, kind.radius);
                    paths_.push_back(path);
                }
            }
        }
    }
    std::ranges::sort(paths_, {}, [](const PathRef& path) { return path->name(); });
    paths_.erase(std::unique(paths_.begin(), paths_.end()), paths_.end());

    const float enough = widest_ + 2 * cell_;
    room_.assign(battle.has_maze() ? columns_ * rows_ : 0, enough);
    pace_.assign(room_.size(), 1);
    for (const Zone& zone : battle.land().obstacles) {
        const Box near = zone.bounds().grown(enough);
        for (int cell = 0; cell < std::ssize(room_); ++cell) {
            if (const Vec2 at = centre_of(cell); near.contains(at)) {
                room_[cell] = std::min(room_[cell], zone.edge(at).distance);
            }
        }
    }
    for (const Land::Rough& rough : battle.land().rough) {
        for (int cell = 0; cell < std::ssize(pace_); ++cell) {
            pace_[cell] = rough.zone.contains(centre_of(cell)) ? std::clamp(rough.pace, 0.02F, 1.F) : pace_[cell];
        }
    }
}

int Maze::cell_at(Vec2 point) const {
    const Vec2 place = (point - corner_) / cell_;
    return static_cast<int>(std::clamp(place.y, 1.F, static_cast<float>(rows_ - 2))) * columns_ +
           static_cast<int>(std::clamp(place.x, 1.F, static_cast<float>(columns_ - 2)));
}

Vec2 Maze::centre_of(int cell) const {
    return corner_ + (Vec2{cell % columns_, cell / columns_} + 0.5F) * cell_;
}

std::vector<float> Maze::costs(std::span<const Block> blocks, float radius) const {
    std::vector<float> costs(room_.size(), no_way);
    for (int row = 1; row + 1 < rows_; ++row) {
        for (int cell = row * columns_ + 1; cell + 1 < (row + 1) * columns_; ++cell) {
            costs[cell] = room_[cell] < 0 ? no_way : room_[cell] < radius ? breach_cost : 1 / pace_[cell];
        }
    }
    for (const Block& block : blocks) {
        const float reach = block.radius + radius;
        const int first = cell_at(block.at - reach);
        const int last = cell_at(block.at + reach);
        for (int row = first / columns_; row <= last / columns_; ++row) {
            for (int cell = row * columns_ + first % columns_; cell <= row * columns_ + last % columns_; ++cell) {
                if (length_squared(centre_of(cell) - block.at) < reach * reach) {
                    costs[cell] = std::max(costs[cell], breach_cost);
                }
            }
        }
    }
    return costs;
}

/// By A*. The cells from the goal back to the start; none if there is no way.
std::vector<int> Maze::search(std::span<const float> costs, Vec2 from, const Wayline& goal) const {
    constexpr float diagonal = 1.4142135F;
    const auto left = [&](int cell) { return (length(centre_of(cell) - goal.at) - goal.width / 4) / cell_; };
    std::vector<float> walked(costs.size(), no_way);
    std::vector<int> before(costs.size(), -1);
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open;
    walked[cell_at(from)] = 0;
    open.emplace(left(cell_at(from)), cell_at(from));
    while (!open.empty()) {
        const auto [estimate, cell] = open.top();
        open.pop();
        if (left(cell) < 1) {
            std::vector<int> cells;
            for (int back = cell; back >= 0; back = before[back]) {
                cells.push_back(back);
            }
            return cells;
        }
        if (estimate > walked[cell] + left(cell)) {
            continue;
        }
        for (int way = 0; way < 9; ++way) {
            const int along = way % 3 - 1;
            const int down = (way / 3 - 1) * columns_;
            const int next = cell + along + down;
            const float cost = along != 0 && down != 0
                                   ? std::max({costs[next], costs[cell + along], costs[cell + down]}) * diagonal
                                   : costs[next];
            if (walked[cell] + cost < walked[next]) {
                walked[next] = walked[cell] + cost;
                before[next] = cell;
                open.emplace(walked[next] + left(next), next);
            }
        }
    }
    return {};
}

bool Maze::is_straight(std::span<const float> costs, int from, int to) const {
    const auto steps = static_cast<int>(1.5F * length(centre_of(to) - centre_of(from)) / cell_);
    for (int step = 1; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        if (costs[cell_at(mix(centre_of(from), centre_of(to), share))] != costs[from]) {
            return false;
        }
    }
    return true;
}

Track Maze::track(const Path& path, std::span<const float> costs) const {
    const std::span<const Wayline> lines = path.waylines();
    Track track{.path = path.name(), .points = {lines.front().at}};
    for (std::size_t leg = 1; leg < lines.size() + (path.design().closed ? 1 : 0); ++leg) {
        std::vector<int> cells = search(costs, track.points.back(), lines[leg % lines.size()]);
        std::ranges::reverse(cells);
        track.breaks = track.breaks || cells.empty() ||
                       std::ranges::any_of(cells, [&](int cell) { return costs[cell] >= breach_cost; });
        // The steps from cell to cell are pulled taut.
        for (std::size_t from = 0, to = 1; to < cells.size(); from = to++) {
            while (to + 1 < cells.size() && is_straight(costs, cells[from], cells[to + 1])) {
                ++to;
            }
            for (std::size_t step = 1; step <= to - from; ++step) {
                const float share = static_cast<float>(step) / static_cast<float>(to - from);
                track.points.push_back(mix(centre_of(cells[from]), centre_of(cells[to]), share));
            }
        }
    }
    return track;
}

Track Maze::track(const Path& path, std::span<const Block> blocks, float radius) const {
    return track(path, costs(blocks, radius));
}

std::vector<Track> Maze::tracks(std::span<const Block> blocks, float radius) const {
    std::vector<Track> tracks;
    if (!paths_.empty()) {
        const std::vector<float> all = costs(blocks, radius);
        for (const PathRef& path : paths_) {
            tracks.push_back(track(*path, all));
        }
    }
    return tracks;
}

std::ptrdiff_t Maze::sealed(std::span<const Block> blocks) const {
    // Between two centres a way may be narrower than at either.
    return std::ranges::count(tracks(blocks, widest_ + 2), true, &Track::breaks);
}

} // namespace throng::game::bot
