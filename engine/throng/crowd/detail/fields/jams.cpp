#include <throng/crowd/detail/fields/jams.hpp>

#include <utility>

namespace throng::crowd {
namespace {

constexpr int cells_in_patch = 4;
/// A patch is wholly jammed when standing bodies cover this share of it.
constexpr float full_cover = 0.6F;
constexpr float full_tally = 4096;
/// Walking through a whole jam counts as so many times longer.
constexpr float dearest = 9;
/// The share of the way to what was reported that a level goes each time. With more, a crowd swings from door to door.
constexpr float response = 0.2F;
constexpr float least_level = 0.02F;
/// A patch in which the squeezed make up from the first to the second share of that cover rises to this level, though
/// they keep their pace. Otherwise a crowd would pour round the post of a wide gate, and leave the rest of that empty.
constexpr float loose = 0.6F;
constexpr float tight = 0.9F;
constexpr float level_of_packed = 0.6F;

} // namespace

void Jams::fit(float smallest_cell) {
    if (side_ != cells_in_patch * smallest_cell) {
        side_ = cells_in_patch * smallest_cell;
        patches_.clear();
        reindex();
    }
}

void Jams::add(std::span<const Report> reports) {
    if (side_ <= 0) {
        return;
    }
    newcomers_.clear();
    for (const Report& report : reports) {
        if (const Cell cell = Cell::at(report.at / side_); !index_.contains(cell.key())) {
            newcomers_.push_back(cell);
        }
    }
    std::sort(newcomers_.begin(), newcomers_.end());
    for (const Cell cell : newcomers_) {
        if (index_.try_emplace(cell.key(), patches_.size()).second) {
            patches_.push_back({cell});
        }
    }
    for (const Report& report : reports) {
        const auto tally_of = [this](float area) {
            return static_cast<std::uint32_t>(std::min(area / (full_cover * side_ * side_), 1.F) * full_tally);
        };
        Patch& patch = patches_[index_[Cell::at(report.at / side_).key()]];
        patch.tally += tally_of(report.area);
        patch.squeezed += tally_of(report.squeezed);
    }
}

Box Jams::box_of(const Patch& patch) const {
    return {patch.cell.corner() * side_, (patch.cell.corner() + 1.F) * side_};
}

Box Jams::settle() {
    const auto cost_of = [](const Patch& patch) {
        return patch.level < least_level ? 1 : 1 + (dearest - 1) * patch.level * patch.level;
    };
    Box changed = nowhere_box;
    for (Patch& patch : patches_) {
        const float delayed = static_cast<float>(std::exchange(patch.tally, 0)) / full_tally;
        const float squeezed = static_cast<float>(std::exchange(patch.squeezed, 0)) / full_tally;
        const float packed = std::clamp((delayed + squeezed - loose) / (tight - loose), 0.F, 1.F);
        patch.level = mix(patch.level, std::min(std::max(delayed, packed * level_of_packed), 1.F), response);
        if (std::abs(cost_of(patch) - patch.cost) > 0.3F + 0.15F * patch.cost) {
            changed = changed.joined(box_of(patch));
        }
    }
    costly_ = nowhere_box;
    for (std::size_t number = 0; number < patches_.size();) {
        Patch& patch = patches_[number];
        patch.cost = is_nowhere(changed) ? patch.cost : cost_of(patch);
        if (patch.level < least_level) {
            index_[patches_.back().cell.key()] = static_cast<std::uint32_t>(number);
            index_.erase(patch.cell.key());
            patch = patches_.back();
            patches_.pop_back();
        } else {
            costly_ = patch.cost > 1 ? costly_.joined(box_of(patch)) : costly_;
            ++number;
        }
    }
    return changed;
}

float Jams::cost_at(Vec2 point) const {
    const auto found = costly_.contains(point) ? index_.find(Cell::at(point / side_).key()) : index_.end();
    return found != index_.end() ? patches_[found->second].cost : 1;
}

bool Jams::weigh(const Tile& tile, Gauge gauge, std::array<float, Tile::size>& costs) const {
    // Samples lie in the middles of squares of so many cells, and one beyond the tile on each side.
    constexpr int samples = Tile::side / cells_in_patch + 2;
    if (!overlap(costly_, gauge.round(tile))) {
        return false;
    }
    std::array<std::array<float, samples>, samples> found{};
    float most = 1;
    for (int y = 0; y < samples; ++y) {
        for (int x = 0; x < samples; ++x) {
            found[y][x] = cost_at((tile.box().min + (Cell{x, y}.corner() - 0.5F) * float{cells_in_patch}) * gauge.cell);
            most = std::max(most, found[y][x]);
        }
    }
    for (int y = 0; most > 1 && y < Tile::side; ++y) {
        const auto split = [](int node) {
            const int moved = node + cells_in_patch / 2;
            return std::pair(moved / cells_in_patch,
                             (static_cast<float>(moved % cells_in_patch) + 0.5F) / cells_in_patch);
        };
        const auto [row, down] = split(y);
        for (int x = 0; x < Tile::side; ++x) {
            const auto [column, across] = split(x);
            const float above = mix(found[row][column], found[row][column + 1], across);
            const float below = mix(found[row + 1][column], found[row + 1][column + 1], across);
            const int at = Tile::index(x, y);
            costs[at] = (tile.costs.empty() ? 1 : tile.costs[at]) + mix(above, below, down) - 1;
        }
    }
    return most > 1;
}

void Jams::describe(Parameters& p) {
    p("side", side_).between(0, limits::state);
    p("patches", patches_);
}

void Jams::validate() const {
    const auto is_sound = [](const Patch& patch) {
        return patch.level >= 0 && patch.level <= 1 && patch.cost >= 1 && patch.cost <= dearest;
    };
    if (!std::all_of(patches_.begin(), patches_.end(), is_sound)) {
        throw Error("the saved state is damaged: it has a jam that cannot be");
    }
}

void Jams::reindex() {
    index_.clear();
    costly_ = nowhere_box;
    // Only a damaged save has one twice, or any without a size.
    std::erase_if(patches_, [this](const Patch& patch) {
        return side_ <= 0 || !index_.try_emplace(patch.cell.key(), index_.size()).second;
    });
    for (const Patch& patch : patches_) {
        costly_ = patch.cost > 1 ? costly_.joined(box_of(patch)) : costly_;
    }
}

} // namespace throng::crowd
