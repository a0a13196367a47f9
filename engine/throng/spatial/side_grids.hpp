#pragma once

#include <throng/core/function_ref.hpp>
#include <throng/core/math.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace throng {
class Workers;
}

namespace throng::detail {

/// The points of one side, row by row in cells that each hold one or two. Where their bounds have many more
/// cells than that needs, distant cells share their room.
struct SideGrid {
    /// Points at infinity follow the last, so that whole vectors can be read from anywhere.
    static constexpr std::uint32_t padding = 8;
    static constexpr float farthest_cell = 1 << 29;

    /// In cells from the origin. It never falls as the coordinate rises, which is all that searches rely on.
    std::int32_t column_of(float x) const { return cell_of(x * scale.x, in_cells.min.x, in_cells.max.x); }
    std::int32_t row_of(float y) const { return cell_of(y * scale.y, in_cells.min.y, in_cells.max.y); }
    std::uint32_t key_of(std::int32_t column, std::int32_t row) const {
        return (static_cast<std::uint32_t>(row) * pitch + static_cast<std::uint32_t>(column) - corner) & mask;
    }
    bool wraps() const { return mask != UINT32_MAX; }

    Box bounds;
    Box in_cells;
    float cell = 1;   ///< The side of a square as large as a cell.
    Vec2 scale{1, 1}; ///< Cells to a unit.
    std::uint32_t pitch = 0;
    std::uint32_t corner = 0;
    std::uint32_t mask = UINT32_MAX;
    std::uint32_t cells = 0;
    std::uint32_t count = 0;
    std::uint32_t first_key = 0;           ///< Among the cells of all sides.
    const std::uint32_t* starts = nullptr; ///< Where each cell begins in these three, and the last ends.
    const float* xs = nullptr;
    const float* ys = nullptr;
    const std::uint32_t* numbers = nullptr;

private:
    static std::int32_t cell_of(float at, float low, float high) {
        return static_cast<std::int32_t>(std::min(std::max(at, low), high));
    }
};

/// Numbered points, each of one side, for searches that cost nothing for the sides that they leave out. It is a pure
/// function of what it was built from.
class SideGrids {
public:
    static constexpr std::size_t most_sides = 33;
    static constexpr std::uint32_t nobody = INT32_MAX;

    struct Search {
        /// One from no place, or with a radius below zero, finds nobody.
        Search(Vec2 from, float within, std::uint32_t asker, std::uint64_t among)
            : at(from), radius(within), self(asker), sides(within + from.x * 0 + from.y * 0 >= 0 ? among : 0) {}

        Vec2 at;
        float radius;
        std::uint32_t self;  ///< Left out.
        std::uint64_t sides; ///< A bit for each.
    };
    /// The best so far. Of two that are as near, it is the lower number.
    struct Closest {
        float square;
        std::uint32_t number;
    };
    using Test = FunctionRef<bool(std::uint32_t)>;
    using Visitor = FunctionRef<void(std::span<const std::uint32_t>)>;

    /// Points whose side is `most_sides` or more are left out. The others must be finite.
    void build(std::span<const Vec2> points, std::span<const std::uint8_t> sides, Workers& workers);

    std::uint32_t nearest(const Search& search) const {
        Closest best;
        nearest({&search.at, 1}, search, &best);
        return best.number;
    }
    /// The same from each of at most `most_at_once` places, for the askers whose numbers follow the search's own.
    void nearest(std::span<const Vec2> places, const Search& search, Closest* found) const;
    static constexpr std::size_t most_at_once = 64;
    /// The nearest that passes the test, but for one that has failed it. It is put only to those that would be the
    /// nearest so far.
    std::uint32_t next_nearest(const Search& search, std::uint32_t failed, Test test) const;
    /// Shows everyone within the radius once, some at a time.
    void each(const Search& search, Visitor visitor) const;
    /// Shows at most `most_sampled` of them, evenly picked, for a bounded cost.
    void sample(const Search& search, Visitor visitor) const;
    static constexpr std::size_t most_sampled = 128;

    // For the kernel of `nearest`.
    std::uint64_t sides() const { return sides_; }
    const SideGrid& grid(std::size_t side) const { return grids_[side]; }
    /// Looks outwards, at any distance, for one that is nearer than `best` and passes the test, if there is one.
    static Closest look_outwards(const SideGrid& grid, const Search& search, Closest best, const Test* test);

private:
    /// What is known of a stretch of the points.
    struct Chunk {
        std::array<Box, most_sides> bounds;
        std::array<std::uint32_t, most_sides> counts;
        std::array<std::uint32_t, most_sides> lowest_key;
        std::array<std::uint32_t, most_sides> highest_key;
        std::uint64_t sides;
    };

    void measure(std::size_t chunk);
    void lay_out();
    float spacing_of(std::size_t side);
    void find_keys(std::size_t chunk);
    template <class F>
    void for_keys(std::uint32_t first, std::uint32_t end, const F& function) const;
    void sort(Workers& workers);

    std::array<SideGrid, most_sides> grids_;
    std::uint64_t sides_ = 0; ///< Those that have points.
    std::vector<std::uint32_t> starts_;
    std::vector<float> xs_;
    std::vector<float> ys_;
    std::vector<std::uint32_t> numbers_;

    // While it is built.
    std::span<const Vec2> points_;
    std::span<const std::uint8_t> side_of_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> keys_;
    std::vector<std::uint32_t> band_starts_;
    std::uint32_t key_count_ = 0;
};

} // namespace throng::detail
