#include <throng/scene/routes.hpp>

#include <throng/core/spelling.hpp>
#include <throng/geometry/zones/union.hpp>

namespace throng {
namespace {

constexpr std::size_t lanes = 32;
constexpr float most_rows = 20'000;
/// For one scene. A look is at a row, at a cell for one obstacle, or at `boxes_in_a_look` bounding boxes.
constexpr std::size_t most_looks = 4'000'000;
constexpr std::size_t boxes_in_a_look = 16;

struct Boxed {
    const Zone* zone;
    Box bounds;
};

std::vector<Boxed> boxed_up(std::span<const Zone* const> zones) {
    std::vector<Boxed> boxed;
    boxed.reserve(zones.size());
    for (const Zone* zone : zones) {
        for (const Zone* piece : pieces_of(*zone)) {
            boxed.push_back({piece, piece->bounds()});
        }
    }
    return boxed;
}

bool at_risk(const Path& path, std::span<const Boxed> zones, std::size_t& looks) {
    looks += 1 + zones.size() / boxes_in_a_look;
    const Box ground = path.bounds().grown(path.design().width);
    return looks < most_looks && path.design().route == Routing::drawn && path.design().look != PathLook::bridge &&
           std::any_of(zones.begin(), zones.end(), [&](const Boxed& each) { return each.bounds.meets(ground); });
}

/// A grid over a road: rows across it, each of `lanes` cells.
class Grid {
public:
    /// Once the `looks` are used up, the remaining rows count as free.
    Grid(const Path& path, std::span<const Boxed> obstacles, std::size_t& looks)
        : path_(path),
          rows_(static_cast<std::size_t>(std::clamp(path.length() * lanes / path.design().width, 1.F, most_rows)) + 1),
          free_(rows_ * lanes, true) {
        const float step = path.length() / static_cast<float>(rows_ - 1);
        for (std::size_t row = 0; row < rows_ && looks < most_looks; ++row) {
            looks += 1 + obstacles.size() / boxes_in_a_look;
            const Wayline line = line_of(row);
            // Half a cell, so that the thinnest of obstacles leaves no gap between two cells.
            const float margin = std::max(step, line.width / lanes) / 2;
            for (const auto& [zone, bounds] : obstacles) {
                if (!bounds.grown(line.width / 2 + margin).contains(line.at)) {
                    continue;
                }
                looks += lanes;
                for (std::size_t lane = 0; lane < lanes; ++lane) {
                    if (zone->edge(line.point((static_cast<float>(lane) + 0.5F) / lanes - 0.5F)).distance <= margin) {
                        free_[row * lanes + lane] = false;
                    }
                }
            }
        }
    }

    /// Makes the neck that of the row with the least free width, if that is narrower.
    void narrow(Neck& neck) const {
        for (std::size_t row = 0; row < rows_; ++row) {
            const auto first = free_.begin() + static_cast<std::ptrdiff_t>(row * lanes);
            const Wayline line = line_of(row);
            const float width = line.width * static_cast<float>(std::count(first, first + lanes, true)) / lanes;
            if (width < neck.width) {
                neck = {line.at, width, neck.walls};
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

std::string place_text(Vec2 at) {
    return "[" + std::to_string(std::lround(at.x)) + ", " + std::to_string(std::lround(at.y)) + "]";
}

std::vector<const Zone*> pieces_of(const Zone& zone) {
    std::vector<const Zone*> all{&zone};
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (const auto* const whole = all[index]->get<Union>()) {
            std::transform(whole->zones.begin(), whole->zones.end(), std::back_inserter(all),
                           [](const Zone& member) { return &member; });
        }
    }
    std::erase_if(all, [](const Zone* each) { return each->get<Union>() != nullptr; });
    return all;
}

Routes::Routes(const Paths& paths) : paths_(paths.all()), branches_(paths_.size()) {
    for (const PathRef& path : paths_) {
        numbers_.emplace(path->name(), numbers_.size());
    }
    for (std::size_t number = 0; number < paths_.size(); ++number) {
        for (const Branch& branch : paths_[number]->design().next) {
            if (branch.weight > 0) {
                branches_[number].push_back(number_of(branch.path));
            }
        }
    }
}

std::size_t Routes::number_of(std::string_view name) const {
    const auto found = numbers_.find(name);
    if (found == numbers_.end()) {
        throw Error("there is no path named '" + std::string(name) + "'");
    }
    return found->second;
}

const Path& Routes::operator[](std::string_view name) const {
    return *paths_[number_of(name)];
}

std::vector<const Path*> Routes::reached_from(std::span<const Path* const> starts) const {
    std::vector<std::size_t> numbers;
    std::vector<bool> seen(paths_.size());
    const auto reach = [&](std::size_t number) {
        if (!seen[number]) {
            seen[number] = true;
            numbers.push_back(number);
        }
    };
    for (const Path* start : starts) {
        reach(number_of(start->name()));
    }
    std::vector<const Path*> reached;
    while (reached.size() < numbers.size()) {
        const std::size_t number = numbers[reached.size()];
        reached.push_back(&*paths_[number]);
        std::for_each(branches_[number].begin(), branches_[number].end(), reach);
    }
    return reached;
}

std::vector<std::pair<const Path*, double>> Routes::shares_from(const Path& start) const {
    // The crowd is followed from fork to fork, since a route may lead back into itself.
    constexpr int most_forks_taken = 1000;
    std::map<std::size_t, double> walked;
    std::map<std::size_t, double> walking{{number_of(start.name()), 1.}};
    for (int taken = 0; !walking.empty() && taken < most_forks_taken; ++taken) {
        const auto [number, share] = *walking.begin();
        walking.erase(walking.begin());
        walked[number] += share;
        const std::vector<Branch>& next = paths_[number]->design().next;
        double total = 0;
        for (const Branch& branch : next) {
            total += branch.weight;
            ++taken;
        }
        for (const Branch& branch : next) {
            if (branch.weight > 0) {
                walking[number_of(branch.path)] += share * branch.weight / total;
            }
        }
    }
    std::vector<std::pair<const Path*, double>> shares;
    shares.reserve(walked.size());
    for (const auto& [number, share] : walked) {
        shares.emplace_back(&*paths_[number], std::min(share, 1.));
    }
    return shares;
}

std::vector<Routes::Crossing> Routes::crossings(std::span<const Path* const> paths,
                                                std::span<const Zone* const> zones) {
    const std::vector<Boxed> boxed = paths.empty() || looks_ >= most_looks ? std::vector<Boxed>() : boxed_up(zones);
    std::vector<Crossing> found;
    for (std::size_t index = 0; index < paths.size() && !boxed.empty() && looks_ < most_looks; ++index) {
        const Path& path = *paths[index];
        if (const auto at = at_risk(path, boxed, looks_) ? Grid(path, boxed, looks_).blockage() : std::nullopt) {
            const auto nearer = [&](const Boxed& a, const Boxed& b) {
                return a.zone->edge(*at).distance < b.zone->edge(*at).distance;
            };
            found.push_back({&path, std::min_element(boxed.begin(), boxed.end(), nearer)->zone, *at});
        }
    }
    return found;
}

Neck Routes::neck_of(const Path& path, std::span<const Zone* const> obstacles) {
    const auto narrower = [](const Wayline& a, const Wayline& b) { return a.width < b.width; };
    const Wayline& line = *std::min_element(path.waylines().begin(), path.waylines().end(), narrower);
    Neck neck{line.at, path.design().route == Routing::drawn ? line.width : 0, path.design().is_walled()};
    if (neck.walls && !obstacles.empty() && looks_ < most_looks) {
        if (const std::vector<Boxed> boxed = boxed_up(obstacles); at_risk(path, boxed, looks_)) {
            Grid(path, boxed, looks_).narrow(neck);
        }
    }
    return neck;
}

std::vector<const Path*> Routes::warn_of_seals(std::span<const Path* const> paths,
                                               std::span<const Zone* const> obstacles, WarningList& warnings) {
    std::vector<const Path*> walled(paths.begin(), paths.end());
    std::erase_if(walled, [](const Path* path) { return !path->design().walls; });
    std::vector<const Path*> sealed;
    for (const auto& [path, zone, at] : crossings(walled, obstacles)) {
        sealed.push_back(path);
        std::string message = "this obstacle seals path " + in_quotes(path->name()) + " from wall to wall near " +
                              place_text(at) + ", so nobody gets past; leave a gap, or take the walls away";
        if (!warnings.has(message)) {
            warnings.add(zone->model().location, std::move(message));
        }
    }
    return sealed;
}

} // namespace throng
