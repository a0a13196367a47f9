#include <throng/spatial/detail/strip_sorter.hpp>

#include <bit>
#include <numeric>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/spatial/detail/strip_sorter.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// Gives each entry a key that counts quanta from the leftmost, and returns the greatest. Both arrays are padded to
/// whole vectors, the entries with copies of one of them.
std::uint32_t find_keys(const detail::Entry* entries, std::size_t size, float quantum, std::uint32_t* keys) {
    const hn::ScalableTag<float> d;
    const hn::RebindToSigned<decltype(d)> whole;
    auto* out = reinterpret_cast<std::int32_t*>(keys);
    const auto per_quantum = hn::Set(d, 1 / quantum);
    auto least = hn::Set(whole, INT32_MAX);
    auto greatest = hn::Set(whole, INT32_MIN);
    for (std::size_t row = 0; row < size; row += hn::Lanes(d)) {
        const auto key =
            hn::ConvertTo(whole, whole_lanes(d, load_vector_pairs(d, entries + row).first.x * per_quantum));
        least = hn::Min(least, key);
        greatest = hn::Max(greatest, key);
        hn::StoreU(key, whole, out + row);
    }
    least = hn::MinOfLanes(whole, least);
    for (std::size_t row = 0; row < size; row += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(whole, out + row) - least, whole, out + row);
    }
    return static_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(whole, greatest) - least));
}

/// Each count becomes the sum of those before it. There are whole vectors of them.
void sum_up_short(std::uint16_t* counts, std::size_t size) {
#if HWY_TARGET == HWY_SCALAR
    std::exclusive_scan(counts, counts + size, counts, std::uint16_t{0});
#else
    const hn::FixedTag<std::uint16_t, 8> d;
    auto before = hn::Zero(d);
    for (std::size_t at = 0; at < size; at += hn::Lanes(d)) {
        const auto own = hn::LoadU(d, counts + at);
        auto sums = own + hn::ShiftLeftLanes<1>(d, own);
        sums = sums + hn::ShiftLeftLanes<2>(d, sums);
        sums = sums + hn::ShiftLeftLanes<4>(d, sums);
        hn::StoreU(before + sums - own, d, counts + at);
        before = before + hn::Broadcast<7>(sums);
    }
#endif
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(find_keys);
HWY_EXPORT(sum_up_short);

namespace detail {
namespace {

constexpr std::size_t widest_vector = 16;

/// Each count becomes the sum of those before it.
void sum_up(std::vector<std::uint16_t>& counts) {
    HWY_DYNAMIC_DISPATCH(sum_up_short)(counts.data(), counts.size());
}

void sum_up(std::vector<std::uint32_t>& counts) {
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
}

/// One round of a radix sort, by `digit(key)`, which is below `digits`.
template <class Count, class Digit>
void sort_round(std::span<const Entry> from, Entry* to, const std::uint32_t* keys, std::uint32_t* ranks,
                std::vector<Count>& counts, std::uint32_t digits, const Digit& digit) {
    counts.reserve(std::bit_ceil(2 * digits + widest_vector)); // or a spreading crowd would allocate in every step
    counts.assign((digits + widest_vector - 1) / widest_vector * widest_vector, 0);
    Count* starts = counts.data();
    for (std::size_t i = 0; i < from.size(); ++i) {
        ranks[i] = starts[digit(keys[i])]++;
    }
    sum_up(counts);
    // In two loops: a store whose address is slow to come holds up the loads after it.
    for (std::size_t i = 0; i < from.size(); ++i) {
        ranks[i] += starts[digit(keys[i])];
    }
    for (std::size_t i = 0; i < from.size(); ++i) {
        to[ranks[i]] = from[i];
    }
}

} // namespace

/// Stable. One round does it, unless the strip is very sparse.
std::span<const Entry> StripSorter::sort(std::size_t size, float quantum) {
    const auto find_all_keys = [&] {
        std::fill_n(&entries_[size], widest_vector, entries_.front());
        return HWY_DYNAMIC_DISPATCH(find_keys)(entries_.data(), size, quantum, keys_.data());
    };
    const auto round = [&](std::uint32_t digits, const auto& digit) {
        const std::span<const Entry> from(entries_.data(), size);
        if (size <= UINT16_MAX) {
            sort_round(from, spare_entries_.data(), keys_.data(), ranks_.data(), short_counts_, digits, digit);
        } else {
            sort_round(from, spare_entries_.data(), keys_.data(), ranks_.data(), long_counts_, digits, digit);
        }
        entries_.swap(spare_entries_);
    };
    // An empty bucket costs about a sixteenth of what a round costs an entry.
    const std::size_t affordable = 16 * size + 256;
    const std::uint32_t greatest = find_all_keys();
    if (greatest < affordable) {
        round(greatest + 1, [](std::uint32_t key) { return key; });
        return {entries_.data(), size};
    }
    const auto bits = static_cast<std::uint32_t>(std::bit_width(greatest));
    const auto widest = static_cast<std::uint32_t>(std::bit_width(affordable) - 1);
    const std::uint32_t rounds = (bits + widest - 1) / widest;
    const std::uint32_t width = (bits + rounds - 1) / rounds;
    for (std::uint32_t shift = 0; shift < bits; shift += width) {
        if (shift > 0) {
            find_all_keys();
        }
        round(1U << width, [shift, mask = (1U << width) - 1](std::uint32_t key) { return key >> shift & mask; });
    }
    return {entries_.data(), size};
}

template <class Test>
std::span<const Entry> StripSorter::fetch_and_sort(const Strips& strips, std::size_t strip, const Test& wanted) {
    const std::span<const std::uint32_t> marks = strips.marks(strip);
    if (entries_.size() < marks.size() + widest_vector) {
        const std::size_t room = marks.size() + marks.size() / 4 + widest_vector;
        entries_.resize(room);
        spare_entries_.resize(room);
        keys_.resize(room);
        ranks_.resize(room);
    }
    Entry* next = entries_.data();
    const auto fetch = [&](const auto positions, const auto bodies) {
        for (const std::uint32_t mark : marks) {
            const std::uint32_t place = mark & ~Entry::ghost_bit;
            const Entry entry{positions[place].value, bodies.value_or(place, {}).radius, mark};
            *next = entry;
            next += wanted(entry) ? 1 : 0;
        }
    };
    const auto positions = strips.directory().column<const Position>();
    const auto bodies = strips.directory().column<const Body>();
    if (const std::optional<std::uint32_t> start =
            marks.empty() ? std::nullopt : strips.directory().shared_start(marks)) {
        fetch(positions.flat(*start), bodies.flat(*start));
    } else {
        fetch(positions, bodies);
    }
    const auto size = static_cast<std::size_t>(next - entries_.data());
    return size > 1 ? sort(size, strips.scale().quantum) : std::span(entries_.data(), size);
}

std::span<const Entry> StripSorter::everyone(const Strips& strips, std::size_t strip) {
    return fetch_and_sort(strips, strip, [](const Entry& entry) { return !entry.is_ghost(); });
}

std::span<const Entry> StripSorter::bodies(const Strips& strips, std::size_t strip, Members members) {
    if (members.empty()) {
        return fetch_and_sort(strips, strip, [](const Entry& entry) { return is_solid(entry.radius); });
    }
    return fetch_and_sort(
        strips, strip, [members](const Entry& entry) { return is_solid(entry.radius) && members[entry.place()] != 0; });
}

} // namespace detail
} // namespace throng
#endif
