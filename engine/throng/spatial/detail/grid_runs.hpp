// Which entries of a SideGrid a search must look at.
#pragma once

#include <throng/spatial/side_grids.hpp>

namespace throng::detail {

/// A reach times this holds all whose squared distance, as floats work it out, is within the reach's square.
inline constexpr float beyond_rounding = 1.0001F;

/// The cells that a square meets.
struct CellRange {
    CellRange(const SideGrid& grid, Vec2 at, float reach)
        : left(grid.column_of(at.x - reach)), right(grid.column_of(at.x + reach)), top(grid.row_of(at.y - reach)),
          bottom(grid.row_of(at.y + reach)) {}

    /// Whether looking at everyone costs less.
    bool is_vast(const SideGrid& grid) const {
        return grid.wraps() && std::int64_t{right - left + 1} * (bottom - top + 1) >= grid.cells;
    }

    std::int32_t left, right, top, bottom;
};

/// Whether any point of the grid may be within the reach.
inline bool may_reach(const SideGrid& grid, Vec2 at, float reach) {
    return at.x + reach >= grid.bounds.min.x && at.x - reach <= grid.bounds.max.x &&
           at.y + reach >= grid.bounds.min.y && at.y - reach <= grid.bounds.max.y;
}

/// The entries of some cells of one row, which must be fewer than the grid has. They may wrap round its end.
struct RowRuns {
    RowRuns(const SideGrid& grid, std::int32_t row, std::int32_t left, std::int32_t right) {
        const std::uint32_t key = grid.key_of(left, row);
        const std::uint32_t beyond = key + static_cast<std::uint32_t>(right - left) + 1;
        first = grid.starts[key];
        end = grid.starts[std::min(beyond, grid.cells)];
        wrapped_end = beyond > grid.cells ? grid.starts[beyond - grid.cells] : 0;
    }

    std::uint32_t first, end;
    std::uint32_t wrapped_end; ///< Of a second run, from the grid's first entry; or 0.
};

} // namespace throng::detail
