// Builds the grids, by a counting sort of which each worker takes a band of cells.
#include <throng/spatial/side_grids.hpp>

#include <throng/core/random.hpp>
#include <throng/core/workers.hpp>

#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace throng::detail {
namespace {

constexpr std::size_t points_in_a_chunk = 2048;
constexpr std::uint32_t no_key = UINT32_MAX;
constexpr float endless = std::numeric_limits<float>::infinity();
constexpr Box no_bounds{{endless, endless}, {-endless, -endless}};
/// With this many, the nearest of an even crowd is nearly always within `SideGrid::cell`.
constexpr float points_in_a_cell = 1.4F;
/// A search pays for each row of cells, and not for each cell, so they are this much higher and narrower than a square.
constexpr float cell_slimness = 2;

/// Grows with room to spare, so that a crowd that swells and shrinks soon stops allocating.
template <class T>
void make_room(std::vector<T>& values, std::size_t count) {
    if (count > values.size()) {
        values = std::vector<T>();
        values.resize(count + count / 8);
    }
}

void fit_cells(SideGrid& grid, float cell) {
    grid.cell = cell;
    grid.scale = {cell_slimness / cell, 1 / (cell_slimness * cell)};
    const auto in_cells = [&](Vec2 at) {
        constexpr float most = SideGrid::farthest_cell;
        return Vec2{std::clamp(at.x * grid.scale.x, -most, most), std::clamp(at.y * grid.scale.y, -most, most)};
    };
    grid.in_cells = {in_cells(grid.bounds.min), in_cells(grid.bounds.max)};
    const std::int32_t left = grid.column_of(-endless);
    const std::int32_t top = grid.row_of(-endless);
    const auto width = static_cast<std::uint64_t>(grid.column_of(endless) - left) + 1;
    const std::uint64_t area = width * (static_cast<std::uint64_t>(grid.row_of(endless) - top) + 1);
    std::uint32_t most = 16;
    while (most < 2 * grid.count) {
        most *= 2;
    }
    const bool fits = area <= most;
    grid.cells = fits ? static_cast<std::uint32_t>(area) : most;
    grid.mask = fits ? UINT32_MAX : most - 1;
    // The golden ratio keeps rows that are near in the world from sharing their room, whatever the crowd's shape.
    grid.pitch = fits ? static_cast<std::uint32_t>(width) : static_cast<std::uint32_t>(most * 0.6180339887) | 1U;
    grid.corner = static_cast<std::uint32_t>(top) * grid.pitch + static_cast<std::uint32_t>(left);
}

} // namespace

void SideGrids::measure(std::size_t chunk) {
    Chunk& own = chunks_[chunk];
    own.sides = 0;
    const std::size_t end = std::min(points_.size(), (chunk + 1) * points_in_a_chunk);
    for (std::size_t number = chunk * points_in_a_chunk; number < end;) {
        const std::size_t side = side_of_[number];
        const std::size_t first = number;
        Box bounds = no_bounds;
        for (; number < end && side_of_[number] == side; ++number) {
            bounds = bounds.joined({points_[number], points_[number]});
        }
        if (side < most_sides) {
            const bool is_new = (own.sides >> side & 1U) == 0;
            own.bounds[side] = is_new ? bounds : own.bounds[side].joined(bounds);
            own.counts[side] = (is_new ? 0 : own.counts[side]) + static_cast<std::uint32_t>(number - first);
            own.sides |= std::uint64_t{1} << side;
        }
    }
}

/// The side of the square that each point has to itself where most of them are, from the gaps within a sample.
float SideGrids::spacing_of(std::size_t side) {
    constexpr std::size_t most_drawn = 2048;
    constexpr std::size_t most_probes = 31;
    const SideGrid& grid = grids_[side];
    std::array<Vec2, most_drawn> drawn;
    std::size_t count = 0;
    const std::size_t stride = std::max(points_.size() / most_drawn + 1, std::min<std::size_t>(grid.count / 64, 16));
    for (std::size_t first = 0; first + stride <= points_.size(); first += stride) {
        const std::size_t number = first + Random(first).below(static_cast<std::uint32_t>(stride));
        drawn[count] = points_[number];
        count += side_of_[number] == side ? 1 : 0;
    }
    std::array<float, most_probes> squares{};
    const std::size_t probes = std::min(count, most_probes);
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const Vec2 at = drawn[probe * count / probes];
        // Floats above zero order as their bits do, and zero wraps round to the greatest.
        std::uint32_t least = __builtin_bit_cast(std::uint32_t, endless) - 1;
        for (std::size_t other = 0; other < count; ++other) {
            least = std::min(least, __builtin_bit_cast(std::uint32_t, length_squared(drawn[other] - at)) - 1);
        }
        squares[probe] = __builtin_bit_cast(float, least + 1);
    }
    std::nth_element(squares.begin(), squares.begin() + probes / 2, squares.begin() + probes);
    // Among scattered points, half have another within this share of the square that each has.
    constexpr float median_square = 0.22F;
    const auto all = static_cast<float>(grid.count);
    const Vec2 extent = grid.bounds.max - grid.bounds.min;
    const float if_even = std::max(extent.x, extent.y) / std::sqrt(all);
    const float sampled = std::sqrt(squares[probes / 2] / median_square * static_cast<float>(count) / all);
    return count > 1 ? std::min(sampled, if_even) : if_even;
}

void SideGrids::lay_out() {
    sides_ = 0;
    for (const Chunk& chunk : chunks_) {
        sides_ |= chunk.sides;
    }
    key_count_ = 0;
    std::size_t entries = 0;
    for (std::uint64_t rest = sides_; rest != 0; rest &= rest - 1) {
        const auto side = static_cast<std::size_t>(std::countr_zero(rest));
        SideGrid& grid = grids_[side];
        grid.bounds = no_bounds;
        grid.count = 0;
        for (const Chunk& chunk : chunks_) {
            if ((chunk.sides >> side & 1U) != 0) {
                grid.bounds = grid.bounds.joined(chunk.bounds[side]);
                grid.count += chunk.counts[side];
            }
        }
        fit_cells(grid, std::clamp(spacing_of(side) * std::sqrt(points_in_a_cell), 1e-6F, 1e12F));
        grid.first_key = key_count_;
        key_count_ += grid.cells + 1; // the last is for the padding
        entries += grid.count + SideGrid::padding;
    }
    // A side's cells come and go as its bounds change, but stay within four for each point.
    make_room(starts_, key_count_ < starts_.size() ? 0 : 4 * entries + 1);
    make_room(xs_, entries);
    make_room(ys_, entries);
    make_room(numbers_, entries);
    for (SideGrid& grid : grids_) {
        grid.starts = starts_.data() + std::min(grid.first_key, key_count_);
        grid.xs = xs_.data();
        grid.ys = ys_.data();
        grid.numbers = numbers_.data();
    }
}

void SideGrids::find_keys(std::size_t chunk) {
    Chunk& own = chunks_[chunk];
    own.lowest_key.fill(no_key);
    own.highest_key.fill(0);
    const std::size_t end = std::min(points_.size(), (chunk + 1) * points_in_a_chunk);
    const Vec2* const points = points_.data();
    std::uint32_t* const keys = keys_.data();
    for (std::size_t first = chunk * points_in_a_chunk, last = first; first < end; first = last) {
        const std::size_t side = side_of_[first];
        while (last < end && side_of_[last] == side) {
            ++last;
        }
        if (side >= most_sides) {
            std::fill(keys + first, keys + last, no_key);
            continue;
        }
        const SideGrid grid = grids_[side];
        std::uint32_t lowest = own.lowest_key[side];
        std::uint32_t highest = own.highest_key[side];
        for (std::size_t number = first; number < last; ++number) {
            const std::uint32_t key =
                grid.first_key + grid.key_of(grid.column_of(points[number].x), grid.row_of(points[number].y));
            keys[number] = key;
            lowest = std::min(lowest, key);
            highest = std::max(highest, key);
        }
        own.lowest_key[side] = lowest;
        own.highest_key[side] = highest;
    }
}

/// Calls `function(number, key)` for the points whose keys are from `first` up to `end`, in order.
template <class F>
void SideGrids::for_keys(std::uint32_t first, std::uint32_t end, const F& function) const {
    const std::uint32_t* const keys = keys_.data();
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        const Chunk& own = chunks_[chunk];
        bool meets = false;
        for (std::uint64_t rest = own.sides; rest != 0; rest &= rest - 1) {
            const auto side = static_cast<std::size_t>(std::countr_zero(rest));
            meets |= own.lowest_key[side] < end && own.highest_key[side] >= first;
        }
        const std::size_t last = meets ? std::min(points_.size(), (chunk + 1) * points_in_a_chunk) : 0;
        for (std::size_t number = chunk * points_in_a_chunk; number < last; ++number) {
            if (keys[number] - first < end - first) {
                function(static_cast<std::uint32_t>(number), keys[number]);
            }
        }
    }
}

void SideGrids::sort(Workers& workers) {
    const std::size_t bands = std::min(workers.count(), chunks_.size() / 2 + 1);
    const auto first_of = [&](std::size_t band) {
        return static_cast<std::uint32_t>(std::uint64_t{key_count_} * band / bands);
    };
    // Each cell's count, then its start, and at last its end, which is the next one's start.
    std::uint32_t* const cursors = starts_.data() + 1;
    band_starts_.assign(bands + 1, 0);
    workers.each(bands, [&](std::size_t band, std::size_t /*worker*/) {
        const std::uint32_t first = first_of(band);
        const std::uint32_t end = first_of(band + 1);
        std::fill(cursors + first, cursors + end, 0);
        for_keys(first, end, [cursors](std::uint32_t /*number*/, std::uint32_t key) { ++cursors[key]; });
        for (std::uint64_t rest = sides_; rest != 0; rest &= rest - 1) {
            const SideGrid& grid = grids_[static_cast<std::size_t>(std::countr_zero(rest))];
            if (const std::uint32_t key = grid.first_key + grid.cells; key >= first && key < end) {
                cursors[key] = SideGrid::padding;
            }
        }
        band_starts_[band + 1] = std::accumulate(cursors + first, cursors + end, std::uint32_t{0});
    });
    std::partial_sum(band_starts_.begin(), band_starts_.end(), band_starts_.begin());
    workers.each(bands, [&](std::size_t band, std::size_t /*worker*/) {
        const std::uint32_t first = first_of(band);
        const std::uint32_t end = first_of(band + 1);
        for (std::uint32_t key = first, start = band_starts_[band]; key < end; ++key) {
            start += std::exchange(cursors[key], start);
        }
        for_keys(first, end,
                 [cursors, points = points_.data(), xs = xs_.data(), ys = ys_.data(),
                  numbers = numbers_.data()](std::uint32_t number, std::uint32_t key) {
                     const std::uint32_t entry = cursors[key]++;
                     xs[entry] = points[number].x;
                     ys[entry] = points[number].y;
                     numbers[entry] = number;
                 });
    });
    for (std::uint64_t rest = sides_; rest != 0; rest &= rest - 1) {
        const SideGrid& grid = grids_[static_cast<std::size_t>(std::countr_zero(rest))];
        std::uint32_t& cursor = cursors[grid.first_key + grid.cells];
        std::fill_n(&xs_[cursor], SideGrid::padding, endless);
        std::fill_n(&ys_[cursor], SideGrid::padding, endless);
        std::fill_n(&numbers_[cursor], SideGrid::padding, nobody);
        cursor += SideGrid::padding;
    }
}

void SideGrids::build(std::span<const Vec2> points, std::span<const std::uint8_t> sides, Workers& workers) {
    points_ = points;
    side_of_ = sides;
    chunks_.resize((points.size() + points_in_a_chunk - 1) / points_in_a_chunk);
    make_room(keys_, points.size());
    workers.each(chunks_.size(), [&](std::size_t chunk, std::size_t /*worker*/) { measure(chunk); });
    lay_out();
    workers.each(chunks_.size(), [&](std::size_t chunk, std::size_t /*worker*/) { find_keys(chunk); });
    sort(workers);
}

} // namespace throng::detail
