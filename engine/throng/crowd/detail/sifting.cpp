#include <throng/crowd/detail/sifting.hpp>

#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/fetching.hpp>

#include <utility>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/detail/sifting.cpp"
#include <hwy/foreach_target.h>

#include <throng/crowd/detail/spread-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using crowd::Shape, crowd::Shapes, crowd::Sifted;

/// The discs within which the bodies of a batch have moved, in blocks.
struct Moves {
    static constexpr std::size_t block = 32;
    alignas(64) std::array<float, Batch::capacity> x;
    alignas(64) std::array<float, Batch::capacity> y;
    alignas(64) std::array<float, Batch::capacity> reach;
    alignas(64) std::array<std::uint32_t, block> touched{};
    std::array<Box, Batch::capacity / block> boxes; ///< With the berth.
    std::size_t count;

    /// A bit for each of a block.
    struct Touch {
        std::uint32_t within_reach = 0;
        std::uint32_t within_berth = 0;
    };

    std::size_t blocks() const { return (count + block - 1) / block; }

    /// The last one fills the places that are left.
    HWY_INLINE void take(const Batch& batch) {
        const auto* const from = batch.column<const crowd::Departure>().data();
        const auto* const to = batch.column<const Position>().data();
        const auto* const bodies = batch.column<const Body>().data();
        count = batch.size();
        for_lanes(count, [&](auto d, std::size_t row) HWY_ATTR {
            const auto start = load_vectors(d, from + row);
            const auto end = load_vectors(d, to + row);
            hn::StoreU(start.x, d, &x[row]);
            hn::StoreU(start.y, d, &y[row]);
            hn::StoreU(lengths(end.x - start.x, end.y - start.y) + girths(d, bodies, row), d, &reach[row]);
        });
        for (std::size_t row = count; row % block != 0; ++row) {
            x[row] = x[row - 1];
            y[row] = y[row - 1];
            reach[row] = reach[row - 1];
        }
        const Eight d;
        for (std::size_t number = 0; number < blocks(); ++number) {
            Spread spread = Spread::of_none();
            for (std::size_t lane = 0; lane < block; lane += hn::Lanes(d)) {
                const std::size_t row = number * block + lane;
                spread.add(hn::Load(d, &x[row]), hn::Load(d, &y[row]),
                           hn::Load(d, &reach[row]) * hn::Set(d, Sifted::berth));
            }
            boxes[number] = spread.box();
        }
    }

    /// For a zone, it goes by the bounds. Those within reach get its `number` in `touched`.
    HWY_INLINE Touch touch(std::size_t first, const Shape& shape, std::uint32_t number) {
        const Eight d;
        const hn::RebindToUnsigned<Eight> whole;
        const auto beyond = [&](hn::Vec<Eight> at, int axis) HWY_ATTR {
            return at - hn::Min(hn::Max(at, hn::Set(d, shape.core.min[axis])), hn::Set(d, shape.core.max[axis]));
        };
        Touch bits;
        for (std::size_t lane = 0; lane < block; lane += hn::Lanes(d)) {
            const std::size_t row = first + lane;
            const Vectors<Eight> away{beyond(hn::Load(d, &x[row]), 0), beyond(hn::Load(d, &y[row]), 1)};
            const auto room = hn::Load(d, &reach[row]) + hn::Set(d, shape.radius);
            const auto berth = hn::Load(d, &reach[row]) * hn::Set(d, Sifted::berth) + hn::Set(d, shape.radius);
            const auto reaches = dots(away, away) < room * room;
            hn::Store(
                hn::IfThenElse(hn::RebindMask(whole, reaches), hn::Set(whole, number), hn::Load(whole, &touched[lane])),
                whole, &touched[lane]);
            bits.within_reach |= bits_of(d, reaches) << lane;
            bits.within_berth |= bits_of(d, dots(away, away) < berth * berth) << lane;
        }
        return bits;
    }

    /// How many blocks from `first` on lie so close together that the ground is better asked once for them all.
    std::size_t run_from(std::size_t first, std::size_t most, Box& all) const {
        const auto area_of = [](const Box& box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); };
        all = boxes[first];
        std::size_t run = 1;
        for (; run < most && first + run < blocks(); ++run) {
            const Box joined = all.joined(boxes[first + run]);
            const float least = std::min(area_of(boxes[first]), area_of(boxes[first + run]));
            if (!(area_of(joined) <= static_cast<float>(4 * run) * least)) {
                break;
            }
            all = joined;
        }
        return run;
    }
};

/// The solids near a run of blocks, from which each block picks its own.
struct SolidPool {
    static constexpr std::size_t most = 256;
    /// It has room for a whole vector after the last.
    template <class T>
    using Column = std::array<T, most + 8>;
    Column<const Shape*> shapes;
    alignas(32) Column<float> low_x;
    alignas(32) Column<float> low_y;
    alignas(32) Column<float> high_x;
    alignas(32) Column<float> high_y;
    std::size_t count;

    /// Lists all in the cells that the box touches, and returns how many; at least `most` if that would take long.
    std::size_t list_cells(const crowd::Ground& ground, const Box& box, std::size_t most_searched) {
        std::size_t found = 0;
        ground.for_solid_levels([&](const Shapes::Level& level) {
            std::size_t listed = level.is_slow_to_search(box, most_searched) ? most : found;
            if (listed < most) {
                level.for_some(box, [&](const Shape& shape) {
                    fetch_line(&shape);
                    shapes[std::min(listed++, most)] = &shape;
                });
            }
            found = listed;
        });
        return found;
    }

    /// Returns false if they are too many, or would take long to find. A rare one can be picked twice.
    bool fill(const crowd::Ground& ground, const Box& box, std::size_t blocks) {
        constexpr std::size_t cells_for_block = 128;
        std::size_t found = blocks > 1 ? list_cells(ground, box, cells_for_block * blocks)
                                       : ground.list_solids(box, {shapes.data(), handful});
        if (found > (blocks > 1 ? most - 1 : handful)) {
            return false;
        }
        count = found;
        const auto put = [&](std::size_t place, const Box& bounds) {
            low_x[place] = bounds.min.x;
            low_y[place] = bounds.min.y;
            high_x[place] = bounds.max.x;
            high_y[place] = bounds.max.y;
        };
        // A shape is in each cell that it touches. All but the first are put out of reach, with no branch.
        constexpr std::array<float, 2> shifts{0, 1e30F};
        std::array<std::int64_t, 128> seen{};
        for (std::size_t place = 0; place < found; ++place) {
            const Shape& shape = *shapes[place];
            const bool is_known = std::exchange(seen[shape.digest >> 1U & 127], shape.digest) == shape.digest;
            put(place, shape.bounds());
            low_x[place] += shifts[is_known ? 1 : 0];
        }
        for (; found % 8 != 0; ++found) {
            put(found, crowd::nowhere_box);
        }
        return true;
    }

    /// Gives the numbers of those that touch the box.
    HWY_INLINE std::span<const std::uint32_t> pick(const Box& box, Column<std::uint32_t>& into) const {
        const Eight d;
        std::uint32_t* end = into.data();
        for (std::size_t first = 0; first < count; first += 8) {
            std::uint32_t bits = 0;
            for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
                const std::size_t at = first + lane;
                const auto across = hn::And(hn::Load(d, &low_x[at]) <= hn::Set(d, box.max.x),
                                            hn::Load(d, &high_x[at]) >= hn::Set(d, box.min.x));
                const auto down = hn::And(hn::Load(d, &low_y[at]) <= hn::Set(d, box.max.y),
                                          hn::Load(d, &high_y[at]) >= hn::Set(d, box.min.y));
                bits |= bits_of(d, hn::And(across, down)) << lane;
            }
            // An endless box would take in the places after the last.
            bits &= (1U << std::min<std::size_t>(count - first, 8)) - 1;
            end = list_bits(bits, hn::Set(hn::CappedTag<std::uint32_t, 8>(), static_cast<std::uint32_t>(first)), end);
        }
        return {into.data(), static_cast<std::size_t>(end - into.data())};
    }
};

HWY_INLINE void list_rows(std::uint32_t bits, std::size_t first, crowd::RowList& list) {
    std::uint32_t* end = list.rows.data() + list.count;
    for (std::size_t row = 0; row < Moves::block; row += 8) {
        const auto number = static_cast<std::uint32_t>(first + row);
        end = list_bits(bits >> row & 255U, hn::Set(hn::CappedTag<std::uint32_t, 8>(), number), end);
    }
    list.count = static_cast<std::size_t>(end - list.rows.data());
}

/// `pool` is null if it could not be filled.
HWY_INLINE void sift_block(Moves& moves, std::size_t number, const SolidPool* pool, Sifted& sifted) {
    const std::size_t first = number * Moves::block;
    const std::uint32_t present = UINT32_MAX >> (Moves::block - std::min(Moves::block, moves.count - first));
    SolidPool::Column<std::uint32_t> numbers;
    const auto picked = pool != nullptr ? pool->pick(moves.boxes[number], numbers) : std::span<const std::uint32_t>();
    if (pool == nullptr || picked.size() > handful) {
        return list_rows(present, first, sifted.unsure);
    }
    std::uint32_t touching = 0;
    std::uint32_t doubtful = 0;
    std::uint32_t once = 0;
    std::uint32_t twice = 0;
    for (const std::uint32_t place : picked) {
        const Shape& shape = *pool->shapes[place];
        const Moves::Touch touch = moves.touch(first, shape, place);
        (shape.zone != nullptr ? doubtful : touching) |= touch.within_reach & present;
        twice |= once & touch.within_berth;
        once |= touch.within_berth;
    }
    const Shape** solid = sifted.solids.data() + sifted.lone.count;
    crowd::for_marked(touching & ~twice, 0, [&](std::size_t lane) { *solid++ = pool->shapes[moves.touched[lane]]; });
    list_rows(touching & ~twice, first, sifted.lone);
    if ((touching & twice) != 0) {
        list_rows(touching & twice, first, sifted.near);
    }
    if (doubtful != 0) {
        list_rows(doubtful & ~touching, first, sifted.unsure);
    }
}

/// A quick test that none of a batch can have reached into a box.
HWY_INLINE bool is_far_from(const Box& box, const Batch& batch) {
    const std::span<const Position> to = batch.column<const Position>();
    if (box.contains(to.front().value) || box.contains(to.back().value)) {
        return false;
    }
    const auto* const starts = reinterpret_cast<const float*>(batch.column<const crowd::Departure>().data());
    const auto* const ends = reinterpret_cast<const float*>(to.data());
    const Box moves = bounds_of_pairs(
        to.size(), [&](auto d, std::size_t i) HWY_ATTR { return hn::LoadU(d, ends + i) - hn::LoadU(d, starts + i); });
    return !bounds_of_column(to).grown(2 * longest_in(moves) + widest_girth(batch)).meets(box);
}

void sift_move_rows(const crowd::Ground& ground, const Batch& batch, Sifted& sifted) {
    const Box solid = ground.solid_bounds();
    if (batch.size() == 0 || is_far_from(solid, batch)) {
        return;
    }
    Moves moves;
    moves.take(batch);
    SolidPool pool;
    std::size_t longest_run = 12;
    for (std::size_t first = 0; first < moves.blocks();) {
        if (!moves.boxes[first].meets(solid)) {
            ++first;
            continue;
        }
        Box all;
        const std::size_t run = moves.run_from(first, longest_run, all);
        const bool filled = pool.fill(ground, all, run);
        if (!filled && run > 1) {
            longest_run = run / 2;
            continue;
        }
        for (const std::size_t end = first + run; first < end; ++first) {
            sift_block(moves, first, filled ? &pool : nullptr, sifted);
        }
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(sift_move_rows);

void crowd::sift_moves(const Ground& ground, const Batch& batch, Sifted& sifted) {
    HWY_DYNAMIC_DISPATCH(sift_move_rows)(ground, batch, sifted);
}

} // namespace throng
#endif
