#include <throng/scene/detail/routes.hpp>

#include <throng/core/detail/spelling.hpp>

#include <set>

namespace throng::detail {
namespace {

constexpr std::size_t lanes = 32;
constexpr float most_rows = 20'000;

/// A grid over a road: rows across it, each of `lanes` cells.
class Grid {
public:
    Grid(const Path& path, std::span<const Zone* const> obstacles)
        : path_(path),
          rows_(static_cast<std::size_t>(std::clamp(path.length() * lanes / path.design().width, 1.F, most_rows)) + 1),
          free_(rows_ * lanes, true) {
        const float step = path.length() / static_cast<float>(rows_ - 1);
        for (std::size_t row = 0; row < rows_; ++row) {
            const Wayline line = line_of(row);
            // Half a cell, so that the thinnest of obstacles leaves no gap between two cells.
            const float margin = std::max(step, line.width / lanes) / 2;
            for (const Zone* const zone : obstacles) {
                if (!zone->bounds().grown(line.width / 2 + margin).contains(line.at)) {
                    continue;
                }
                for (std::size_t lane = 0; lane < lanes; ++lane) {
                    if (zone->edge(line.point((static_cast<float>(lane) + 0.5F) / lanes - 0.5F)).distance <= margin) {
                        free_[row * lanes + lane] = false;
                    }
                }
            }
        }
    }

    /// Floods it from the start, and returns the middle of the first row that stays dry.
    std::optional<Vec2> blockage() && {
        std::vector<std::size_t> wet;
        std::size_t rows_reached = 0;
        const auto flow_to = [&](std::size_t cell) {
            if (cell < free_.size() && free_[cell]) {
                free_[cell] = false;
                wet.push_back(cell);
                rows_reached = std::max(rows_reached, cell / lanes + 1);
            }
        };
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            flow_to(lane);
        }
        while (!wet.empty()) {
            const std::size_t cell = wet.back();
            wet.pop_back();
            flow_to(cell + lanes);
            flow_to(cell >= lanes ? cell - lanes : cell);
            flow_to(cell % lanes > 0 ? cell - 1 : cell);
            flow_to(cell % lanes + 1 < lanes ? cell + 1 : cell);
        }
        return rows_reached < rows_ ? std::optional(line_of(rows_reached).at) : std::nullopt;
    }

private:
    Wayline line_of(std::size_t row) const {
        return path_.at(path_.length() * static_cast<float>(row) / static_cast<float>(rows_ - 1));
    }

    const Path& path_;
    std::size_t rows_;
    std::vector<bool> free_;
};

} // namespace

std::vector<const Path*> reached_from(const Paths& paths, const Path& start) {
    std::vector<const Path*> reached{&start};
    std::set<std::string_view> seen{start.name()};
    for (std::size_t index = 0; index < reached.size(); ++index) {
        for (const Branch& branch : reached[index]->design().next) {
            if (branch.weight > 0 && seen.insert(branch.path).second) {
                reached.push_back(&*paths[branch.path]);
            }
        }
    }
    return reached;
}

std::vector<Diagnostic> sealed_roads(std::span<const Path* const> paths, std::span<const Zone* const> obstacles) {
    std::vector<Diagnostic> warnings;
    for (const Path* const path : paths) {
        const bool at_risk = path->design().walls && !obstacles.empty();
        if (const std::optional<Vec2> at = at_risk ? Grid(*path, obstacles).blockage() : std::nullopt) {
            const auto nearer = [&](const Zone* a, const Zone* b) {
                return a->edge(*at).distance < b->edge(*at).distance;
            };
            warnings.push_back({Diagnostic::Severity::warning,
                                (*std::min_element(obstacles.begin(), obstacles.end(), nearer))->model().location,
                                "this obstacle seals path " + in_quotes(path->name()) + " from wall to wall near [" +
                                    std::to_string(std::lround(at->x)) + ", " + std::to_string(std::lround(at->y)) +
                                    "], so nobody gets past; leave a gap, or take the walls away"});
        }
    }
    return warnings;
}

} // namespace throng::detail
