// The searches of SideGrids that go one point at a time.
#include <throng/spatial/detail/grid_runs.hpp>

#include <bit>

namespace throng::detail {
namespace {

float square_to(const SideGrid& grid, std::size_t entry, Vec2 at) {
    const float dx = grid.xs[entry] - at.x;
    const float dy = grid.ys[entry] - at.y;
    return dx * dx + dy * dy;
}

template <class F>
void for_runs_of_row(const SideGrid& grid, std::int32_t row, std::int32_t left, std::int32_t right, const F& function) {
    const RowRuns runs(grid, row, left, right);
    function(runs.first, runs.end);
    if (runs.wrapped_end != 0) {
        function(grid.starts[0], runs.wrapped_end);
    }
}

/// Calls `function(first, end)` for runs that hold everyone within the reach, and within the root of `square`, which
/// the function may lessen. The nearest rows come first.
template <class F>
void for_runs_in_circle(const SideGrid& grid, Vec2 at, float reach, const float& square, const F& function) {
    const CellRange range(grid, at, reach * beyond_rounding);
    if (range.is_vast(grid)) {
        return function(grid.starts[0], grid.starts[grid.cells]);
    }
    const double aside = std::max({0., double{grid.bounds.min.x} - at.x, double{at.x} - grid.bounds.max.x});
    const double level = std::clamp<double>(double{at.y} * grid.scale.y, -grid.farthest_cell, grid.farthest_cell);
    const auto look_along = [&](std::int32_t row) {
        const double slack = std::abs(row) * 1e-6;
        const double gap =
            std::max({0., (row > 0 ? row : row - 1) - slack - level, level - (row < 0 ? row : row + 1) - slack}) /
            grid.scale.y;
        const double left_over = std::min<double>(square, double{reach} * reach) * beyond_rounding - gap * gap;
        if (left_over < aside * aside) {
            return false;
        }
        const auto half = static_cast<float>(std::min<double>(std::sqrt(left_over), reach * beyond_rounding));
        for_runs_of_row(grid, row, grid.column_of(at.x - half), grid.column_of(at.x + half), function);
        return true;
    };
    const std::int32_t own = grid.row_of(at.y);
    for (std::int32_t row = own; row <= range.bottom && look_along(row); ++row) {
    }
    for (std::int32_t row = own - 1; row >= range.top && look_along(row); --row) {
    }
}

/// Calls `function(grid, first, end, is_own)` for runs that hold everyone within the radius. An entry may come in
/// several, of which `is_own(entry)` is true in one.
template <class F>
void for_runs_in_reach(const SideGrids& grids, const SideGrids::Search& search, const F& function) {
    const float reach = search.radius * beyond_rounding;
    const auto always = [](std::size_t /*entry*/) { return true; };
    for (std::uint64_t rest = search.sides & grids.sides(); rest != 0; rest &= rest - 1) {
        const SideGrid& grid = grids.grid(static_cast<std::size_t>(std::countr_zero(rest)));
        if (!may_reach(grid, search.at, reach)) {
            continue;
        }
        const CellRange range(grid, search.at, reach);
        if (range.is_vast(grid)) {
            function(grid, grid.starts[0], grid.starts[grid.cells], always);
            continue;
        }
        for (std::int32_t row = range.top; row <= range.bottom; ++row) {
            const auto in_row = [&](std::size_t entry) { return grid.row_of(grid.ys[entry]) == row; };
            for_runs_of_row(grid, row, range.left, range.right, [&](std::size_t first, std::size_t end) {
                grid.wraps() ? function(grid, first, end, in_row) : function(grid, first, end, always);
            });
        }
    }
}

/// Shows every `stride`th of the entries in those runs, from the `next`, that is within the radius. Who is near cannot
/// be predicted, so they are listed without a branch.
template <std::size_t Room>
void list_near(const SideGrids& grids, const SideGrids::Search& search, std::size_t next, std::size_t stride,
               SideGrids::Visitor visitor) {
    std::array<std::uint32_t, Room> found;
    std::size_t count = 0;
    const float square = search.radius * search.radius;
    for_runs_in_reach(grids, search, [&](const SideGrid& grid, std::size_t first, std::size_t end, const auto& is_own) {
        std::size_t entry = first + next;
        for (; entry < end; entry += stride) {
            const std::uint32_t number = grid.numbers[entry];
            found[count] = number;
            count += static_cast<std::size_t>(square_to(grid, entry, search.at) <= square) &
                     static_cast<std::size_t>(number != search.self) & static_cast<std::size_t>(is_own(entry));
            if (count == Room) [[unlikely]] {
                visitor(found);
                count = 0;
            }
        }
        next = entry - end;
    });
    visitor({found.data(), count});
}

} // namespace

SideGrids::Closest SideGrids::look_outwards(const SideGrid& grid, const Search& search, Closest best,
                                            const Test* test) {
    const Vec2 to_min = search.at - grid.bounds.min;
    const Vec2 to_max = grid.bounds.max - search.at;
    const float to_all = 2 * std::max({to_min.x, to_min.y, to_max.x, to_max.y});
    float done = -1; // the square within which all have been looked at
    for (float reach = 2 * grid.cell; done < best.square; reach *= 3) {
        reach = reach < std::min(to_all, search.radius) ? reach : search.radius;
        const float square = reach * reach;
        if (may_reach(grid, search.at, reach * beyond_rounding)) {
            for_runs_in_circle(grid, search.at, reach, best.square, [&](std::size_t first, std::size_t end) {
                for (std::size_t entry = first; entry < end; ++entry) {
                    const Closest one{square_to(grid, entry, search.at), grid.numbers[entry]};
                    if (one.square <= best.square && (one.square < best.square || one.number < best.number) &&
                        one.square > done && one.square <= square && one.number != search.self &&
                        (test == nullptr || (*test)(one.number))) {
                        best = one;
                    }
                }
            });
        }
        done = square;
    }
    return best;
}

std::uint32_t SideGrids::next_nearest(const Search& search, std::uint32_t failed, Test test) const {
    const auto is_another = [&](std::uint32_t number) { return number != failed && test(number); };
    const Test others = is_another;
    Closest best{search.radius * search.radius, nobody};
    for (std::uint64_t rest = search.sides & sides_; rest != 0; rest &= rest - 1) {
        best = look_outwards(grids_[static_cast<std::size_t>(std::countr_zero(rest))], search, best, &others);
    }
    return best.number;
}

void SideGrids::each(const Search& search, Visitor visitor) const {
    list_near<256>(*this, search, 0, 1, visitor);
}

void SideGrids::sample(const Search& search, Visitor visitor) const {
    // The cells hold more than the circle does, so it looks at several times as many as it may keep.
    constexpr std::size_t most_looked_at = 4 * most_sampled;
    std::size_t candidates = 0;
    for_runs_in_reach(*this, search,
                      [&](const SideGrid& /*grid*/, std::size_t first, std::size_t end, const auto& /*is_own*/) {
                          candidates += end - first;
                      });
    const std::size_t stride = std::max<std::size_t>((candidates + most_looked_at - 1) / most_looked_at, 1);
    const auto thin = [&](std::span<const std::uint32_t> found) {
        if (found.size() <= most_sampled) {
            return visitor(found);
        }
        std::array<std::uint32_t, most_sampled> kept;
        for (std::size_t index = 0; index < most_sampled; ++index) {
            kept[index] = found[index * found.size() / most_sampled];
        }
        visitor(kept);
    };
    list_near<most_looked_at + 1>(*this, search, search.self % stride, stride, thin);
}

} // namespace throng::detail
