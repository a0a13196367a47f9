#include <throng/particles/detail/spatial_index.hpp>

#include <throng/particles/neighbours.hpp>

#include <bit>
#include <numeric>

namespace throng::detail {
namespace {

/// Higher strips have fewer ghosts, but more entries that are near in x and far in y.
constexpr float diameters_in_a_strip = 7;
/// For crowds with no bodies to measure.
constexpr float default_strip_height = 32;
/// A body is large when its radius is more than this times that of nine tenths of the bodies.
constexpr float large_factor = 1.5F;
/// Strips are sorted only to within the pairing distance over this, which keeps the keys short.
constexpr float keys_in_a_reach = 4;
constexpr std::size_t most_strips = 4096;
constexpr std::size_t most_chunks = 16;
constexpr std::size_t pages_in_a_chunk = 4;
constexpr std::size_t entries_in_a_run = 1024;

/// A page's bodies, or as many of no size.
const Body* bodies_of(const Rows& page) {
    static constexpr std::array<Body, Batch::capacity> none{};
    const std::span<const Body> bodies = page.column<const Body>();
    return bodies.empty() ? none.data() : bodies.data();
}

/// A binary search with no branch to mispredict.
std::size_t count_left_of(std::span<const SpatialIndex::Entry> entries, float x) {
    std::size_t first = 0;
    std::size_t count = entries.size();
    for (; count > 1; count -= count / 2) {
        first += static_cast<std::size_t>(entries[first + count / 2 - 1].at.x < x) * (count / 2);
    }
    return first + (count == 1 && entries[first].at.x < x ? 1 : 0);
}

template <class Entry, class Key>
void insertion_sort(std::span<Entry> entries, const Key& key) {
    for (std::size_t i = 1; i < entries.size(); ++i) {
        const Entry moving = entries[i];
        std::size_t at = i;
        for (; at > 0 && key(entries[at - 1]) > key(moving); --at) {
            entries[at] = entries[at - 1];
        }
        entries[at] = moving;
    }
}

} // namespace

void SpatialIndex::choose_sizes(std::size_t particles) {
    constexpr std::size_t most_samples = 256;
    std::array<float, most_samples> radii{};
    std::size_t samples = 0;
    std::size_t with_bodies = 0;
    for (const Rows& page : pages_) {
        with_bodies += page.column<const Body>().size();
    }
    has_bodiless_ = with_bodies < particles;
    const std::size_t stride = with_bodies / most_samples + 1;
    std::size_t next = 0;
    for (const Rows& page : pages_) {
        const std::span<const Body> bodies = page.column<const Body>();
        for (; next < bodies.size(); next += stride) {
            if (bodies[next].radius > 0) {
                radii[samples++] = bodies[next].radius;
            }
        }
        next -= bodies.size();
    }
    const std::span<float> sample(radii.data(), samples);
    std::sort(sample.begin(), sample.end());
    typical_radius_ = radii[samples / 2];
    ordinary_radius_ = typical_radius_;
    for (const float radius : sample) {
        ordinary_radius_ = radius <= large_factor * radii[samples * 9 / 10] ? radius : ordinary_radius_;
    }

    constexpr float rounding = 1.02F;
    const float reach = 2 * ordinary_radius_ * Pairs::reach * rounding;
    const float height =
        samples > 0 ? std::max({2 * typical_radius_ * diameters_in_a_strip, 2 * reach, 1e-6F}) : default_strip_height;
    bands_per_unit_ = 1 / height;
    ghost_share_ = reach / height;
    quantum_ = height / (diameters_in_a_strip * keys_in_a_reach);
    keys_per_unit_ = 1 / quantum_;
    starts_.assign(std::clamp<std::size_t>(std::bit_ceil(particles / 16), 4, most_strips) + 1, 0);
    chunks_ = std::clamp<std::size_t>(pages_.size() / pages_in_a_chunk, 1, most_chunks);
}

/// Works out each particle's code, and counts how many of one chunk go into each strip.
void SpatialIndex::count(std::size_t chunk) {
    const std::size_t strips = strip_count();
    const auto mask = static_cast<std::uint32_t>(strips - 1);
    std::array<std::uint32_t, 2 * most_strips> tally;
    std::fill_n(tally.begin(), 2 * strips, 0);
    for (std::size_t page = first_page(chunk); page < first_page(chunk + 1); ++page) {
        const std::span<const Position> positions = pages_[page].column<const Position>();
        const Body* bodies = bodies_of(pages_[page]);
        std::uint16_t* codes = &codes_[page * Batch::capacity];
        for (std::size_t row = 0; row < positions.size(); ++row) {
            const float bands = positions[row].value.y * bands_per_unit_;
            const std::int32_t own = whole(bands);
            const std::uint32_t near_the_top = bands - static_cast<float>(own) < ghost_share_ ? 1 : 0;
            const std::uint32_t solid = bodies[row].radius > 0 ? 1 : 0;
            codes[row] =
                static_cast<std::uint16_t>((static_cast<std::uint32_t>(own) & mask) << 1U | (near_the_top & solid));
        }
        for (std::size_t row = 0; row < positions.size(); ++row) {
            ++tally[codes[row]];
        }
    }
    for (std::size_t strip = 0; strip < strips; ++strip) {
        cursors_[chunk * strips + strip] =
            tally[2 * strip] + tally[2 * strip + 1] + tally[2 * ((strip + 1) & mask) + 1];
    }
}

void SpatialIndex::scatter(std::size_t chunk) {
    const auto mask = static_cast<std::uint32_t>(strip_count() - 1);
    std::uint32_t* cursors = &cursors_[chunk * strip_count()];
    Entry* entries = entries_.data();
    const float ordinary_radius = ordinary_radius_;
    std::vector<Entry>& large = large_by_chunk_[chunk];
    large.clear();
    for (std::size_t page = first_page(chunk); page < first_page(chunk + 1); ++page) {
        const std::span<const Position> positions = pages_[page].column<const Position>();
        const Body* bodies = bodies_of(pages_[page]);
        const std::uint16_t* codes = &codes_[page * Batch::capacity];
        const auto entry_of = [&, first = static_cast<std::uint32_t>(page * Batch::capacity)](std::uint32_t row,
                                                                                              std::uint32_t flag) {
            return Entry{positions[row].value, bodies[row].radius, (first + row) | flag};
        };
        // Who has a ghost cannot be predicted, so they are listed without a branch.
        std::array<std::uint32_t, Batch::capacity> haunted;
        std::size_t ghosts = 0;
        for (std::uint32_t row = 0; row < positions.size(); ++row) {
            entries[cursors[codes[row] >> 1U]++] = entry_of(row, 0);
            haunted[ghosts] = row;
            ghosts += codes[row] & 1U;
            if (bodies[row].radius > ordinary_radius) [[unlikely]] {
                large.push_back(entry_of(row, 0));
            }
        }
        for (const std::uint32_t row : std::span(haunted.data(), ghosts)) {
            entries[cursors[((codes[row] >> 1U) - 1) & mask]++] = entry_of(row, Entry::ghost_bit);
        }
    }
}

/// A counting sort into strips. Its result is the same however the chunks are shared out.
void SpatialIndex::deal(Workers& workers) {
    const std::size_t strips = strip_count();
    cursors_.resize(chunks_ * strips);
    codes_.resize(pages_.size() * Batch::capacity);
    workers.each(chunks_, [&](std::size_t chunk, std::size_t /*worker*/) { count(chunk); });

    std::uint32_t total = 0;
    for (std::size_t strip = 0; strip < strips; ++strip) {
        for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
            total += std::exchange(cursors_[chunk * strips + strip], total);
        }
        starts_[strip + 1] = total;
    }
    if (total > entries_.size()) {
        entries_ = std::vector<Entry>();
        entries_.resize(total + total / 32);
    }
    large_by_chunk_.resize(most_chunks);
    workers.each(chunks_, [&](std::size_t chunk, std::size_t /*worker*/) { scatter(chunk); });
}

/// A stable radix sort, with as few passes as the strip's extent allows.
void SpatialIndex::sort(std::span<Entry> strip, Scratch& scratch) const {
    constexpr std::size_t few = 16;
    if (strip.size() <= few) {
        insertion_sort(strip, [this](const Entry& entry) { return key(entry.at.x); });
        return;
    }
    const std::size_t size = strip.size();
    scratch.entries.resize(std::max(scratch.entries.size(), size));
    scratch.keys.resize(std::max(scratch.keys.size(), 2 * size));
    std::int32_t* keys = scratch.keys.data();
    std::int32_t least = INT32_MAX;
    std::int32_t greatest = INT32_MIN;
    for (std::size_t i = 0; i < size; ++i) {
        keys[i] = key(strip[i].at.x);
        least = std::min(least, keys[i]);
        greatest = std::max(greatest, keys[i]);
    }

    constexpr int widest_digit = 12;
    const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(greatest - least) | 1U));
    const int affordable = std::min(static_cast<int>(std::bit_width(size)) + 1, widest_digit);
    const int passes = (bits + affordable - 1) / affordable;
    const int digit_bits = (bits + passes - 1) / passes;
    const std::uint32_t mask = (1U << digit_bits) - 1;

    Entry* from = strip.data();
    Entry* to = scratch.entries.data();
    std::int32_t* next_keys = keys + size;
    for (int shift = 0; shift < bits; shift += digit_bits) {
        const auto digit = [=](std::int32_t of) { return (static_cast<std::uint32_t>(of - least) >> shift) & mask; };
        scratch.counts.assign(mask + 1, 0);
        std::uint32_t* counts = scratch.counts.data();
        for (std::size_t i = 0; i < size; ++i) {
            ++counts[digit(keys[i])];
        }
        std::exclusive_scan(counts, counts + mask + 1, counts, 0U);
        for (std::size_t i = 0; i < size; ++i) {
            const std::int32_t moving = keys[i];
            const std::uint32_t at = counts[digit(moving)]++;
            to[at] = from[i];
            next_keys[at] = moving;
        }
        std::swap(from, to);
        std::swap(keys, next_keys);
    }
    if (from != strip.data()) {
        std::copy_n(from, size, strip.data());
    }
}

void SpatialIndex::build(const Storage& storage, Workers& workers) {
    list_pages(storage, pages_);
    choose_sizes(std::accumulate(pages_.begin(), pages_.end(), std::size_t{0},
                                 [](std::size_t sum, const Rows& page) { return sum + page.size(); }));
    deal(workers);

    large_.clear();
    for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
        large_.insert(large_.end(), large_by_chunk_[chunk].begin(), large_by_chunk_[chunk].end());
    }
    largest_radius_ = ordinary_radius_;
    for (const Entry& entry : large_) {
        largest_radius_ = std::max(largest_radius_, entry.radius);
    }

    runs_.assign(1, 0);
    for (std::uint32_t end = 1; end <= strip_count(); ++end) {
        if (starts_[end] - starts_[runs_.back()] >= entries_in_a_run || end == strip_count()) {
            runs_.push_back(end);
        }
    }
    scratch_.resize(workers.count());
    workers.each(runs_.size() - 1, [&](std::size_t run, std::size_t worker) {
        for (std::size_t strip = runs_[run]; strip < runs_[run + 1]; ++strip) {
            sort({entries_.data() + starts_[strip], entries_.data() + starts_[strip + 1]}, scratch_[worker]);
        }
    });
}

std::span<const SpatialIndex::Entry> SpatialIndex::stretch(std::int32_t band, const Box& box) const {
    const std::span<const Entry> entries = strip(strip_of(band));
    // The entries are in order only to within a quantum. Far from the origin, that is lost in rounding.
    const std::span<const Entry> onwards = entries.subspan(count_left_of(entries, box.min.x - 2 * quantum_));
    return onwards.first(count_left_of(onwards, box.max.x + 2 * quantum_ + std::abs(box.max.x) * 1e-6F));
}

std::size_t Neighbourhood::gather(const Rows& rows, std::size_t row, Vec2 at, float radius, Near* found) const {
    // A strip is higher than most searches, so it looks at several times as many as it may keep.
    constexpr std::size_t most_looked_at = 8 * most_found;
    std::size_t count = 0;
    std::size_t seen = 0;
    std::size_t skip = 0; // a mask: it keeps every one, then every second, then every fourth
    const auto keep = [&](const Near& near) {
        if (count == most_found && (seen & skip) == 0) {
            for (count = 0; count < most_found / 2; ++count) {
                found[count] = found[2 * count];
            }
            skip = 2 * skip + 1;
        }
        if ((seen++ & skip) == 0) {
            new (found + count++) Near(near);
        }
    };
    const auto consider = [&](const SpatialIndex::Entry& entry) {
        const Vec2 offset = entry.at - at;
        if (!(length_squared(offset) <= radius * radius)) {
            return;
        }
        const Rows& page = index_->pages()[page_of(entry.place())];
        if (&page.table() != &rows.table() || page.first() + row_of(entry.place()) != rows.first() + row) {
            const bool kin = page.table().group() == rows.table().group();
            keep({{offset, entry.radius, kin}, entry.place()});
        }
    };
    index_->visit({at - radius, at + radius}, consider, most_looked_at, rows.first() + row);
    return count;
}

} // namespace throng::detail
