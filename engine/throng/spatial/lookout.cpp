// Shows bodies what is round them, a few strips at a time.
#include <throng/spatial/space.hpp>

#include <numeric>

namespace throng::detail {
namespace {

/// So many strips take their turn together. They see one more on either side.
constexpr std::size_t strips_in_a_turn = 4;

/// Fills a Sighting with rows of spots, each sorted by x: one of large bodies, and one for each strip.
class Lookout {
public:
    Lookout(const Strips& strips, Members members, Sighting& sighting)
        : strips_(strips), members_(members), sighting_(sighting) {}

    void survey(std::size_t first_strip, std::span<const Entry* const> large, StripSorter& sorter) {
        sighting_.spots.clear();
        sighting_.parties.clear();
        if (strips_.start(first_strip) == strips_.start(first_strip + strips_in_a_turn)) {
            return;
        }
        add_large(large);
        std::array<Sighting::Stretch, strips_in_a_turn + 2> rows{};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i] = add_row(sorter.bodies(strips_, (first_strip + i - 1) & (strips_.count() - 1), members_));
        }
        for (std::size_t i = 1; i <= strips_in_a_turn; ++i) {
            add_parties(rows[i], rows[i - 1], rows[i + 1]);
        }
        for (std::uint32_t i = 0; i < large_.size; ++i) {
            const float y = sighting_.spots[i].at.y;
            if (const std::size_t own = strips_.span(y, y).first - first_strip; own < strips_in_a_turn) {
                add_party({i, 1}, {rows[own + 1], rows[own], rows[own + 2]});
            }
        }
    }

private:
    std::uint32_t size() const { return static_cast<std::uint32_t>(sighting_.spots.size()); }
    float height() const { return 1 / strips_.scale().bands_per_unit; }

    void add_large(std::span<const Entry* const> large) {
        for (const Entry* body : large) {
            sighting_.spots.push_back({body->at, body->radius, body->mark});
            largest_ = std::max(largest_, body->radius);
        }
        std::sort(sighting_.spots.begin(), sighting_.spots.end(), [](const Sighting::Spot& a, const Sighting::Spot& b) {
            return std::pair(a.at.x, a.number) < std::pair(b.at.x, b.number);
        });
        large_ = {0, size()};
    }

    Sighting::Stretch add_row(std::span<const Entry> sorted) {
        const std::uint32_t first = size();
        sighting_.spots.resize(first + sorted.size());
        Sighting::Spot* next = sighting_.spots.data() + first;
        const float ordinary = strips_.scale().ordinary_radius;
        for (const Entry& body : sorted) {
            *next = {body.at, body.radius, body.mark};
            next += static_cast<int>(!body.is_ghost()) & static_cast<int>(body.radius <= ordinary);
        }
        sighting_.spots.resize(static_cast<std::size_t>(next - sighting_.spots.data()));
        return {first, size() - first};
    }

    void add_parties(Sighting::Stretch row, Sighting::Stretch above, Sighting::Stretch below) {
        const std::uint32_t end = row.first + row.size;
        for (std::uint32_t first = row.first, count = 0; first < end; first += count) {
            count = std::min<std::uint32_t>(Sighting::party_size, end - first);
            while (count > 1 && sighting_.spots[first + count - 1].at.x - sighting_.spots[first].at.x > 2 * height()) {
                --count;
            }
            add_party({first, count}, {row, above, below});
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
                                     {within(large_, Sighting::range * (left.radius + largest_)),
                                      within(rows[0], range), within(rows[1], range), within(rows[2], range)}});
    }

    const Strips& strips_;
    Members members_;
    Sighting& sighting_;
    Sighting::Stretch large_{0, 0};
    float largest_ = 0;
};

} // namespace

void Space::list_large_in_sight(Members members, std::size_t first, std::size_t period) {
    const std::size_t turns = strips_.count() / strips_in_a_turn;
    const auto for_sights = [&](const auto& see) {
        strips_.for_large([&](const Entry& body) {
            if ((!members.empty() && members[body.mark] == 0) || !std::isfinite(body.at.x)) {
                return;
            }
            const float range = 2 * Sighting::range * body.radius;
            const Strips::Span met = strips_.span(body.at.y - range, body.at.y + range);
            const std::size_t start = met.first / strips_in_a_turn;
            const std::size_t end = (met.first + met.count + strips_in_a_turn - 1) / strips_in_a_turn;
            for (std::size_t turn = start; turn < std::min(end, start + turns); ++turn) {
                if (turn % turns % period == first) {
                    see(body, turn % turns / period);
                }
            }
        });
    };
    in_sight_starts_.assign(turns / period + 3, 0);
    for_sights([&](const Entry& /*body*/, std::size_t task) { ++in_sight_starts_[task + 2]; });
    std::partial_sum(in_sight_starts_.begin(), in_sight_starts_.end(), in_sight_starts_.begin());
    if (in_sight_starts_.back() > in_sight_.size()) {
        in_sight_.resize(2 * in_sight_starts_.back());
    }
    for_sights([&](const Entry& body, std::size_t task) { in_sight_[in_sight_starts_[task + 1]++] = &body; });
}

void Space::for_sightings(Members members, std::int64_t step, std::size_t period, const Viewer& view) {
    const std::size_t turns = strips_.count() / strips_in_a_turn;
    const std::size_t first = static_cast<std::size_t>(step) % period;
    list_large_in_sight(members, first, period);
    workers_.each((turns + period - 1 - first) / period, [&](std::size_t task, std::size_t worker) {
        const std::span large(in_sight_.data() + in_sight_starts_[task], in_sight_.data() + in_sight_starts_[task + 1]);
        Sighting& sighting = sightings_[worker];
        Lookout(strips_, members, sighting).survey((first + task * period) * strips_in_a_turn, large, sorters_[worker]);
        if (!sighting.parties.empty()) {
            view(sighting);
        }
    });
}

} // namespace throng::detail
