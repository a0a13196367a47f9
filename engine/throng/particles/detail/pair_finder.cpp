#include <throng/particles/detail/pair_finder.hpp>

#include <bit>
#include <limits>

#include <throng/core/detail/simd.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/particles/detail/pair_finder.cpp"
#include <hwy/foreach_target.h>

#include <throng/core/detail/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using detail::StripColumns;

/// Spreads the entries over the columns. One that takes no part gets a y that fails every comparison.
struct Unpack {
    StripColumns strip;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        hn::Vec<D> x;
        hn::Vec<D> y;
        hn::Vec<D> radius;
        hn::Vec<D> mark;
        hn::LoadInterleaved4(d, reinterpret_cast<const float*>(strip.entries + row), x, y, radius, mark);
        const auto ordinary = hn::And(radius > hn::Zero(d), radius <= hn::Set(d, strip.ordinary_radius));
        hn::StoreU(x, d, strip.x + row);
        hn::StoreU(hn::IfThenElse(ordinary, y, hn::Set(d, std::numeric_limits<float>::quiet_NaN())), d, strip.y + row);
        hn::StoreU(radius * hn::Set(d, Pairs::reach), d, strip.reach + row);
    }
};

/// Bit 8k + i says whether row `first` + i touches row `others` + k + i, for i and k below 8.
HWY_INLINE std::uint64_t touching(const StripColumns& strip, std::size_t first, std::size_t others) {
    const hn::CappedTag<float, StripColumns::block> d;
    std::uint64_t hits = 0;
    for (std::size_t lane = 0; lane < StripColumns::block; lane += hn::Lanes(d)) {
        const auto x = hn::LoadU(d, strip.x + first + lane);
        const auto y = hn::LoadU(d, strip.y + first + lane);
        const auto reach = hn::LoadU(d, strip.reach + first + lane);
        for (std::size_t k = 0; k < StripColumns::block; ++k) {
            const auto dx = hn::LoadU(d, strip.x + others + lane + k) - x;
            const auto dy = hn::LoadU(d, strip.y + others + lane + k) - y;
            const auto sum = hn::LoadU(d, strip.reach + others + lane + k) + reach;
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(d, dx * dx + dy * dy < sum * sum, bits.data());
            hits |= std::uint64_t{bits[0]} << (k * StripColumns::block + lane);
        }
    }
    return hits;
}

/// Whether every row of the block is too far from the one `ahead` rows on for that or any later one to touch it.
HWY_INLINE bool out_of_reach(const StripColumns& strip, std::size_t first, std::size_t ahead) {
    const hn::CappedTag<float, StripColumns::block> d;
    bool beyond = true;
    for (std::size_t row = first; row < first + StripColumns::block; row += hn::Lanes(d)) {
        const auto gap = hn::LoadU(d, strip.x + row + ahead) - hn::LoadU(d, strip.x + row);
        beyond = beyond && hn::AllFalse(d, gap < hn::Set(d, strip.window));
    }
    return beyond;
}

std::size_t find_pairs(const StripColumns& columns, std::vector<Pair>& pairs) {
    constexpr std::size_t block = StripColumns::block;
    const StripColumns strip = columns;
    for_lanes(strip.size, Unpack{strip});
    std::fill_n(strip.x + strip.size, StripColumns::padding, std::numeric_limits<float>::quiet_NaN());

    std::size_t count = 0;
    for (std::size_t first = 0; first < strip.size; first += block) {
        const std::size_t enough = count + StripColumns::pairs_in_a_block;
        if (pairs.size() < enough + block * block) {
            pairs.resize(2 * (enough + block * block));
        }
        Pair* found = pairs.data();
        for (std::size_t ahead = 1; ahead < StripColumns::lookahead && count < enough; ahead += block) {
            for (std::uint64_t hits = touching(strip, first, first + ahead); hits != 0; hits &= hits - 1) {
                const auto bit = static_cast<std::size_t>(std::countr_zero(hits));
                const auto& a = strip.entries[first + bit % block];
                const auto& b = strip.entries[first + bit % block + ahead + bit / block];
                found[count] = {a.place(), b.place()};
                count += ((a.mark & b.mark) >> 31U) ^ 1U; // two ghosts meet in their own strip
            }
            if (out_of_reach(strip, first, ahead + block)) {
                break;
            }
        }
    }
    return count;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(find_pairs);

std::span<const Pair> detail::PairFinder::in_strip(const SpatialIndex& index, std::size_t strip, Members members) {
    std::span<const SpatialIndex::Entry> entries = index.strip(strip);
    if (!members.empty() || index.has_bodiless()) {
        // Bystanders are left out, or a cloud of sparks between two bodies would use up their lookahead.
        participants_.clear();
        std::copy_if(entries.begin(), entries.end(), std::back_inserter(participants_),
                     [&](const SpatialIndex::Entry& entry) {
                         return entry.radius > 0 && (members.empty() || members[entry.place()] != 0);
                     });
        entries = participants_;
    }
    if (entries.size() < 2) {
        return {};
    }
    const std::size_t padded = entries.size() + StripColumns::padding;
    columns_.resize(std::max(columns_.size(), 3 * padded));
    const StripColumns columns{.entries = entries.data(),
                               .size = entries.size(),
                               .x = columns_.data(),
                               .y = columns_.data() + padded,
                               .reach = columns_.data() + 2 * padded,
                               .ordinary_radius = index.ordinary_radius(),
                               .window = 2 * index.ordinary_radius() * Pairs::reach + index.disorder()};
    const std::size_t count = HWY_DYNAMIC_DISPATCH(find_pairs)(columns, pairs_);
    return {pairs_.data(), count};
}

std::span<const Pair> detail::PairFinder::of_large(const SpatialIndex& index,
                                                   std::span<const SpatialIndex::Entry> large, Members members) {
    const auto takes_part = [&](const SpatialIndex::Entry& entry) {
        return members.empty() || members[entry.place()] != 0;
    };
    pairs_.clear();
    for (const SpatialIndex::Entry& body : large) {
        if (!takes_part(body)) {
            continue;
        }
        const auto consider = [&](const SpatialIndex::Entry& other) {
            const float reach = (body.radius + other.radius) * Pairs::reach;
            const bool smaller = other.radius < body.radius || (other.radius == body.radius && other.mark < body.mark);
            if (length_squared(other.at - body.at) < reach * reach && smaller && other.radius > 0 &&
                takes_part(other)) {
                pairs_.push_back({body.place(), other.place()});
            }
        };
        // Several times as many as fit the strips that the box meets, so that only a heap is sampled.
        const float across = index.typical_radius() > 0 ? std::min(body.radius / index.typical_radius(), 1e4F) : 1;
        const auto budget = static_cast<std::size_t>(16 * across * (across + 8)) * (index.has_bodiless() ? 16 : 1);
        const float range = 2 * body.radius * Pairs::reach;
        index.visit({body.at - range, body.at + range}, consider, budget, body.mark);
    }
    return pairs_;
}

} // namespace throng
#endif
