// The nearest point of some sides, where it is a few cells away at most.
#include <throng/spatial/detail/grid_runs.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/spatial/detail/grid_nearest.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using throng::detail::SideGrid;
using throng::detail::SideGrids;

using Closest = SideGrids::Closest;
using Floats = hn::CappedTag<float, SideGrid::padding>;
using Wholes = hn::RebindToSigned<Floats>;
using throng::detail::beyond_rounding;

constexpr std::size_t most_askers = SideGrids::most_at_once;
constexpr auto lanes = static_cast<std::uint32_t>(hn::MaxLanes(Floats()));

/// Several searches of one grid. How many entries a row of cells has cannot be predicted, so the vectors to look at are
/// first listed, without a branch, and then looked at in one loop.
class Searches {
public:
    HWY_INLINE Searches(const SideGrid& grid, const float* xs, const float* ys, std::uint32_t first_asker,
                        Closest* best)
        : grid_(grid), xs_(xs), ys_(ys), first_asker_(first_asker), best_(best) {}

    /// For each of these askers, looks at all who are within its reach. Whoever else lies in the same vectors is as
    /// real as any, and can only bring the answer sooner.
    HWY_INLINE void look(std::span<const std::uint32_t> askers, const float* reaches) {
        const SideGrid grid = grid_;
        std::array<std::uint32_t, most_askers> keys;
        std::array<std::uint32_t, most_askers> widths;
        std::array<std::int32_t, most_askers> heights;
        // For all, since the compiler vectorises that.
        for (std::size_t asker = 0, end = askers.empty() ? 0 : askers.back() + 1; asker < end; ++asker) {
            const throng::detail::CellRange range(grid, {xs_[asker], ys_[asker]}, reaches[asker] * beyond_rounding);
            keys[asker] = grid.key_of(range.left, range.top);
            widths[asker] = std::min(static_cast<std::uint32_t>(range.right - range.left) + 1, grid.cells);
            heights[asker] = range.bottom - range.top + 1;
        }
        std::size_t count = 0;
        for (const std::uint32_t asker : askers) {
            hn::Store(hn::BitCast(Wholes(), hn::Set(Floats(), best_[asker].square)), Wholes(),
                      &squares_[asker * lanes]);
            hn::Store(hn::Set(Wholes(), static_cast<std::int32_t>(best_[asker].number)), Wholes(),
                      &numbers_[asker * lanes]);
            const std::uint32_t width = widths[asker];
            const auto list = [&](std::uint32_t entry, std::uint32_t end) {
                looks_[count] = {asker, entry};
                count += entry < end ? 1 : 0;
                looks_[count] = {asker, entry + lanes};
                count += entry + lanes < end ? 1 : 0;
                for (entry += 2 * lanes; entry < end || count >= most_looks; entry += lanes) [[unlikely]] {
                    count = count >= most_looks ? compare(count) : count;
                    looks_[count] = {asker, entry};
                    count += entry < end ? 1 : 0;
                }
            };
            std::uint32_t key = keys[asker];
            for (std::int32_t rows = heights[asker]; rows > 0; --rows, key = (key + grid.pitch) & grid.mask) {
                if (key + width <= grid.cells) [[likely]] {
                    list(grid.starts[key], grid.starts[key + width]);
                } else {
                    list(grid.starts[key], grid.starts[grid.cells]);
                    list(grid.starts[0], grid.starts[key + width - grid.cells]);
                }
            }
        }
        compare(count);
        const Wholes d;
        for (const std::uint32_t asker : askers) {
            const auto squares = hn::Load(d, &squares_[asker * lanes]);
            const auto least = hn::MinOfLanes(d, squares);
            const auto number = hn::MinOfLanes(
                d, hn::IfThenElse(squares == least, hn::Load(d, &numbers_[asker * lanes]), hn::Set(d, INT32_MAX)));
            best_[asker] = {hn::GetLane(hn::BitCast(Floats(), least)), static_cast<std::uint32_t>(hn::GetLane(number))};
        }
    }

private:
    static constexpr std::size_t most_looks = 1024;
    struct Look {
        std::uint32_t asker;
        std::uint32_t entry;
    };

    /// Returns how many looks are then listed: none.
    HWY_NOINLINE std::size_t compare(std::size_t count) {
        const Floats d;
        const Wholes di;
        const float* const xs = grid_.xs;
        const float* const ys = grid_.ys;
        const auto* const all_numbers = reinterpret_cast<const std::int32_t*>(grid_.numbers);
        const float* const own_xs = xs_;
        const float* const own_ys = ys_;
        const std::uint32_t first_asker = first_asker_;
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t asker = looks_[index].asker;
            const std::size_t entry = looks_[index].entry;
            const auto dx = hn::LoadU(d, xs + entry) - hn::Set(d, own_xs[asker]);
            const auto dy = hn::LoadU(d, ys + entry) - hn::Set(d, own_ys[asker]);
            const auto square = hn::BitCast(di, dx * dx + dy * dy);
            const auto number = hn::LoadU(di, all_numbers + entry);
            const auto squares = hn::Load(di, &squares_[asker * lanes]);
            const auto numbers = hn::Load(di, &numbers_[asker * lanes]);
            const auto better = hn::AndNot(number == hn::Set(di, static_cast<std::int32_t>(first_asker + asker)),
                                           hn::Or(square < squares, hn::And(square == squares, number < numbers)));
            hn::Store(hn::IfThenElse(better, square, squares), di, &squares_[asker * lanes]);
            hn::Store(hn::IfThenElse(better, number, numbers), di, &numbers_[asker * lanes]);
        }
        return 0;
    }

    const SideGrid& grid_;
    const float* xs_;
    const float* ys_;
    std::uint32_t first_asker_;
    Closest* best_;
    /// For each asker, the best so far in each lane. Squares are compared by their bits, in whose order they are.
    HWY_ALIGN std::array<std::int32_t, most_askers * lanes> squares_;
    HWY_ALIGN std::array<std::int32_t, most_askers * lanes> numbers_;
    std::array<Look, most_looks + 2> looks_;
};

void nearest_in_grid(const SideGrid& grid, std::span<const Vec2> places, const SideGrids::Search& search,
                     Closest* best) {
    std::array<std::uint32_t, most_askers> askers;
    std::size_t count = 0;
    const Box within_reach = grid.bounds.grown(search.radius * beyond_rounding);
    for (std::uint32_t asker = 0; asker < places.size(); ++asker) {
        const Vec2 at = places[asker];
        askers[count] = asker;
        count += static_cast<std::size_t>(at.x >= within_reach.min.x) &
                 static_cast<std::size_t>(at.x <= within_reach.max.x) &
                 static_cast<std::size_t>(at.y >= within_reach.min.y) &
                 static_cast<std::size_t>(at.y <= within_reach.max.y);
    }
    if (count == 0) {
        return;
    }
    std::array<float, most_askers> xs;
    std::array<float, most_askers> ys;
    std::array<float, most_askers> reaches;
    reaches.fill(std::min(search.radius, grid.cell * 0.999F)); // two rows at most
    for (std::size_t asker = 0; asker < places.size(); ++asker) {
        // The answer for a place that is not finite is never used, but its cells are worked out.
        xs[asker] = std::isfinite(places[asker].x) ? places[asker].x : 0;
        ys[asker] = std::isfinite(places[asker].y) ? places[asker].y : 0;
    }
    Searches searches(grid, xs.data(), ys.data(), search.self, best);
    searches.look({askers.data(), count}, reaches.data());

    // Up to this many cells away, a square of them costs less than working out a circle.
    const float distant = 8 * grid.cell;
    std::size_t left = 0;
    for (const std::uint32_t asker : std::span(askers).first(count)) {
        if (best[asker].square > distant * distant) [[unlikely]] {
            const SideGrids::Search own(places[asker], search.radius, search.self + asker, search.sides);
            best[asker] = own.sides != 0 ? SideGrids::look_outwards(grid, own, best[asker], nullptr) : best[asker];
            continue;
        }
        askers[left] = asker;
        left += best[asker].square > reaches[asker] * reaches[asker] ? 1 : 0;
        reaches[asker] = std::sqrt(best[asker].square);
    }
    searches.look({askers.data(), left}, reaches.data());
}

void nearest_of_sides(const SideGrids& grids, std::span<const Vec2> places, const SideGrids::Search& search,
                      Closest* best) {
    std::fill_n(best, places.size(), Closest{search.radius * search.radius, SideGrids::nobody});
    for (std::uint64_t rest = search.sides & grids.sides(); rest != 0; rest &= rest - 1) {
        nearest_in_grid(grids.grid(hwy::Num0BitsBelowLS1Bit_Nonzero64(rest)), places, search, best);
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(nearest_of_sides);

void detail::SideGrids::nearest(std::span<const Vec2> places, const Search& search, Closest* found) const {
    HWY_DYNAMIC_DISPATCH(nearest_of_sides)(*this, places, search, found);
}

} // namespace throng
#endif
