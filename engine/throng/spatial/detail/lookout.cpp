#include <throng/spatial/detail/lookout.hpp>

#include <limits>
#include <numeric>

namespace throng::detail {
namespace {

constexpr std::size_t band_strips = Lookout::strips_in_a_band;
/// A slice has about so many members, unless that would cut a band into more than so many.
constexpr std::size_t members_in_a_slice = 512;
constexpr std::size_t most_slices = 64;

/// With room to spare, or a crowd that shifts would allocate in many steps.
template <class T>
void hold_at_least(std::vector<T>& list, std::size_t size) {
    list.reserve(size > list.capacity() ? 2 * size : 0);
    list.resize(std::max(list.size(), size));
}

/// How many of a sorted row lie left of x. It never falls as x rises, though the row is sorted only roughly.
std::size_t count_left_of(std::span<const Entry> row, float x) {
    std::size_t first = 0;
    for (std::size_t count = row.size(); count > 0; count /= 2) {
        first += row[first + count - count / 2 - 1].at.x < x ? count - count / 2 : 0;
    }
    return first;
}

/// Fills a Sighting with what the members of a slice can see.
class Surveyor {
public:
    Surveyor(const Strips& strips, const Lookout::Slice& slice, Sighting& sighting)
        : strips_(strips), slice_(slice), band_(*slice.band), sighting_(sighting) {}

    void survey() {
        sighting_.spots.clear();
        sighting_.parties.clear();
        float widest = strips_.scale().ordinary_radius;
        const Row large = add_row(band_.large, 2 * Sighting::range * std::max(band_.largest, widest));
        for (const Sighting::Spot& spot : std::span(sighting_.spots).subspan(large.members.first, large.members.size)) {
            widest = std::max(widest, spot.radius);
        }
        large_ = large.seen;
        std::array<Row, band_strips + 2> rows{};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i] = add_row(band_.rows[i], height() + widest);
        }
        sighting_.parties.reserve(sighting_.spots.capacity() / 2);
        for (std::size_t i = 1; i <= band_strips; ++i) {
            add_parties(rows[i].members, {rows[i].seen, rows[i - 1].seen, rows[i + 1].seen});
        }
        for (std::uint32_t i = large.members.first; i < large.members.first + large.members.size; ++i) {
            const float y = sighting_.spots[i].at.y;
            if (const std::size_t own = strips_.span(y, y).first - band_.first_strip; own < band_strips) {
                add_party({i, 1}, {rows[own + 1].seen, rows[own].seen, rows[own + 2].seen});
            }
        }
    }

private:
    struct Row {
        Sighting::Stretch seen;
        Sighting::Stretch members;
    };

    float height() const { return 1 / strips_.scale().bands_per_unit; }

    Row add_row(std::span<const Entry> row, float range) {
        const float margin = range + 2 * strips_.scale().quantum;
        const std::size_t first = count_left_of(row, slice_.left - margin);
        const std::size_t end = count_left_of(row, slice_.right + margin);
        const std::size_t start = sighting_.spots.size();
        hold_at_least(sighting_.spots, start + end - first);
        std::transform(row.data() + first, row.data() + end, sighting_.spots.data() + start, [](const Entry& body) {
            return Sighting::Spot{body.at, body.radius, body.mark};
        });
        const auto between = [&](std::size_t from, std::size_t to) {
            return Sighting::Stretch{static_cast<std::uint32_t>(start + from - first),
                                     static_cast<std::uint32_t>(to - from)};
        };
        return {between(first, end), between(count_left_of(row, slice_.left), count_left_of(row, slice_.right))};
    }

    void add_parties(Sighting::Stretch row, const std::array<Sighting::Stretch, 3>& seen) {
        const std::uint32_t end = row.first + row.size;
        for (std::uint32_t first = row.first, count = 0; first < end; first += count) {
            count = std::min<std::uint32_t>(Sighting::party_size, end - first);
            while (count > 1 && sighting_.spots[first + count - 1].at.x - sighting_.spots[first].at.x > 2 * height()) {
                --count;
            }
            add_party({first, count}, seen);
        }
    }

    void add_party(Sighting::Stretch members, const std::array<Sighting::Stretch, 3>& rows) {
        const Sighting::Spot& left = sighting_.spots[members.first];
        const Sighting::Spot& right = sighting_.spots[members.first + members.size - 1];
        const auto within = [&](Sighting::Stretch row, float range) {
            const std::span<const Sighting::Spot> all = std::span(sighting_.spots).subspan(row.first, row.size);
            const auto part = stretch_of(all, left.at.x - range, right.at.x + range, strips_.scale().quantum / 4);
            // In a heap they see only the middle of it.
            const std::size_t size = std::min(part.size(), Sighting::longest_stretch);
            const auto first = static_cast<std::size_t>(part.data() - sighting_.spots.data());
            return Sighting::Stretch{static_cast<std::uint32_t>(first + (part.size() - size) / 2),
                                     static_cast<std::uint32_t>(size)};
        };
        const float range = height() + left.radius - strips_.scale().typical_radius;
        sighting_.parties.push_back({members,
                                     {within(large_, Sighting::range * (left.radius + band_.largest)),
                                      within(rows[0], range), within(rows[1], range), within(rows[2], range)}});
    }

    const Strips& strips_;
    const Lookout::Slice& slice_;
    const Lookout::Band& band_;
    Sighting& sighting_;
    Sighting::Stretch large_{0, 0};
};

} // namespace

void Lookout::list_large(Members members, std::size_t first, std::size_t period) {
    const std::size_t turns = strips_.count() / band_strips;
    const auto for_sights = [&](const auto& see) {
        strips_.for_large([&](const Entry& body) {
            if ((!members.empty() && members[body.mark] == 0) || !std::isfinite(body.at.x)) {
                return;
            }
            const float range = 2 * Sighting::range * body.radius;
            const Strips::Span met = strips_.span(body.at.y - range, body.at.y + range);
            const std::size_t start = met.first / band_strips;
            const std::size_t end = (met.first + met.count + band_strips - 1) / band_strips;
            for (std::size_t turn = start; turn < std::min(end, start + turns); ++turn) {
                if (turn % turns % period == first) {
                    see(body, turn % turns / period);
                }
            }
        });
    };
    large_starts_.assign(turns / period + 3, 0);
    for_sights([&](const Entry& /*body*/, std::size_t band) { ++large_starts_[band + 2]; });
    std::partial_sum(large_starts_.begin(), large_starts_.end(), large_starts_.begin());
    hold_at_least(large_, large_starts_.back());
    for_sights([&](const Entry& body, std::size_t band) { large_[large_starts_[band + 1]++] = body; });
}

/// Each row gets room for all the marks of its strip.
void Lookout::list_bands(std::size_t first, std::size_t period) {
    const auto marks_of = [this](const Band& band, std::size_t row) {
        return strips_.marks((band.first_strip + row - 1) & (strips_.count() - 1)).size();
    };
    bands_.clear();
    bands_.reserve(strips_.count() / band_strips / period + 1);
    std::size_t total = 0;
    for (std::size_t turn = first; turn < strips_.count() / band_strips; turn += period) {
        if (strips_.start(turn * band_strips) != strips_.start((turn + 1) * band_strips)) {
            const std::size_t* const start = &large_starts_[turn / period];
            bands_.push_back({turn * band_strips, std::span(large_).subspan(start[0], start[1] - start[0])});
            for (std::size_t row = 0; row < bands_.back().rows.size(); ++row) {
                total += marks_of(bands_.back(), row);
            }
        }
    }
    hold_at_least(ordinary_, total);
    Entry* next = ordinary_.data();
    for (Band& band : bands_) {
        for (std::size_t row = 0; row < band.rows.size(); ++row) {
            band.rows[row] = {next, marks_of(band, row)};
            next += band.rows[row].size();
        }
    }
}

void Lookout::sort_bands(Members members, std::span<StripSorter> sorters) {
    constexpr std::size_t rows = band_strips + 3;
    workers_.each(bands_.size() * rows, [&](std::size_t task, std::size_t worker) {
        Band& band = bands_[task / rows];
        const std::size_t row = task % rows;
        if (row == band.rows.size()) {
            std::sort(band.large.begin(), band.large.end(), [](const Entry& a, const Entry& b) {
                return std::pair(a.at.x, a.mark) < std::pair(b.at.x, b.mark);
            });
            for (const Entry& body : band.large) {
                band.largest = std::max(band.largest, body.radius);
            }
            return;
        }
        const float ordinary = strips_.scale().ordinary_radius;
        Entry* const first = band.rows[row].data();
        Entry* next = first;
        for (const Entry& body :
             sorters[worker].bodies(strips_, (band.first_strip + row - 1) & (strips_.count() - 1), members)) {
            *next = body;
            next += static_cast<int>(!body.is_ghost()) & static_cast<int>(body.radius <= ordinary);
        }
        band.rows[row] = {first, static_cast<std::size_t>(next - first)};
    });
}

void Lookout::cut_slices() {
    constexpr float endless = std::numeric_limits<float>::infinity();
    slices_.clear();
    slices_.reserve(2 * bands_.capacity() + 2 * ordinary_.capacity() / members_in_a_slice);
    for (const Band& band : bands_) {
        std::span<const Entry> longest;
        std::size_t members = 0;
        for (const std::span<const Entry> row : std::span(band.rows).subspan(1, band_strips)) {
            longest = row.size() > longest.size() ? row : longest;
            members += row.size();
        }
        const std::size_t count = std::min(members / members_in_a_slice + 1, most_slices);
        float left = -endless;
        for (std::size_t slice = 1; slice <= count; ++slice) {
            const float right = slice < count ? longest[longest.size() * slice / count].at.x : endless;
            if (right > left) {
                slices_.push_back({&band, std::exchange(left, right), right});
            }
        }
    }
}

void Lookout::show(Members members, std::size_t first, std::size_t period, std::span<StripSorter> sorters,
                   const Viewer& view) {
    list_large(members, first, period);
    list_bands(first, period);
    sort_bands(members, sorters);
    cut_slices();
    workers_.each(slices_.size(), [&](std::size_t slice, std::size_t worker) {
        Sighting& sighting = sightings_[worker];
        Surveyor(strips_, slices_[slice], sighting).survey();
        if (!sighting.parties.empty()) {
            view(sighting);
        }
    });
}

} // namespace throng::detail
