#include <throng/crowd/detail/fields/jams.hpp>

#include <bit>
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

std::size_t Jams::slot_of(Cell cell) const {
    const std::size_t last = index_.size() - 1;
    auto slot = static_cast<std::size_t>(cell.key() * 0x9e3779b97f4a7c15U >> 36U) & last;
    while (index_[slot] != 0 && patches_[index_[slot] - 1].cell != cell) {
        slot = (slot + 1) & last;
    }
    return slot;
}

void Jams::index_patches(std::size_t more) {
    index_.assign(std::bit_ceil(2 * (patches_.size() + more) + 1), 0);
    std::uint32_t kept = 0;
    for (const Patch& patch : patches_) {
        if (std::uint32_t& number = index_[slot_of(patch.cell)]; number == 0) {
            patches_[kept] = patch;
            number = ++kept;
        }
    }
    patches_.resize(kept);
}

void Jams::add(std::span<const Report> reports) {
    if (side_ <= 0) {
        return;
    }
    newcomers_.clear();
    for (const Report& report : reports) {
        if (const Cell cell = Cell::at(report.at / side_); index_[slot_of(cell)] == 0) {
            newcomers_.push_back(cell);
        }
    }
    std::sort(newcomers_.begin(), newcomers_.end());
    newcomers_.erase(std::unique(newcomers_.begin(), newcomers_.end()), newcomers_.end());
    if (2 * (patches_.size() + newcomers_.size()) > index_.size()) {
        index_patches(newcomers_.size());
    }
    for (const Cell cell : newcomers_) {
        patches_.push_back({cell});
        index_[slot_of(cell)] = static_cast<std::uint32_t>(patches_.size());
    }
    for (const Report& report : reports) {
        const auto tally_of = [this](float area) {
            return static_cast<std::uint32_t>(std::min(area / (full_cover * side_ * side_), 1.F) * full_tally);
        };
        Patch& patch = patches_[index_[slot_of(Cell::at(report.at / side_))] - 1];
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
            patch = patches_.back();
            patches_.pop_back();
        } else {
            costly_ = patch.cost > 1 ? costly_.joined(box_of(patch)) : costly_;
            ++number;
        }
    }
    index_patches(0);
    return changed;
}

float Jams::cost_at(Vec2 point) const {
    const std::uint32_t found = costly_.contains(point) ? index_[slot_of(Cell::at(point / side_))] : 0;
    return found != 0 ? patches_[found - 1].cost : 1;
}

bool Jams::weigh(const Tile& tile, Gauge gauge, std::array<float, Tile::size>& costs) const {
    // Samples lie in the middles of squares of so many cells, and one beyond the tile on each side.
    constexpr int samples = Tile::side / cells_in_patch + 2;
    if (!costly_.meets(gauge.round(tile))) {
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
    costly_ = nowhere_box;
    // Only a damaged save has one twice, or any without a size.
    patches_.resize(side_ > 0 ? patches_.size() : 0);
    index_patches(0);
    for (const Patch& patch : patches_) {
        costly_ = patch.cost > 1 ? costly_.joined(box_of(patch)) : costly_;
    }
}

} // namespace throng::crowd
