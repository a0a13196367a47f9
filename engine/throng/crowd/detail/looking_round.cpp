#include <throng/crowd/detail/looking_round.hpp>

#include <throng/crowd/detail/errands.hpp>
#include <throng/crowd/detail/fetching.hpp>
#include <throng/crowd/detail/outlook.hpp>
#include <throng/crowd/detail/rays.hpp>

#include <bit>
#include <cstring>
#include <utility>

namespace throng::crowd {
namespace {

/// After this many seconds without headway, one that has no path to guide it tries the other way round.
constexpr float patience = 5;
/// A stone is dodged by one that gets on at this share of its wish, with so many of its radii between them.
constexpr float least_dodging_pace = 0.25F;
constexpr float dodging_berth = 1.1F;
/// It dodges at most so many that lie together, by a turn whose cosine is above this.
constexpr int most_dodged = 3;
constexpr float sharpest_dodge = -0.3F;
/// It changes sides only for a turn whose cosine is greater by this.
constexpr float steadiness = 0.6F;

/// What there is to do for a walker, in so little room that those with nothing near cost next to nothing.
struct Heed {
    static constexpr auto name = "heed";
    bool wary = true;   ///< It has more than lone stones to get past, so it looks round with care.
    bool turned = true; ///< Its Detour may have a side.
    void describe(Parameters& p) {
        p("wary", wary);
        p("turned", turned);
    }
};

/// The flags of up to 32 walkers, a bit for each.
struct Heeds {
    static constexpr std::size_t most = 32;
    std::uint32_t wary = 0;
    std::uint32_t turned = 0;

    [[gnu::always_inline]] explicit Heeds(std::span<const Heed> some) {
        static_assert(sizeof(Heed) == 2 && std::endian::native == std::endian::little);
        std::array<std::uint64_t, most / 4> words{};
        if (some.size() >= most) { // a known size needs no call
            std::memcpy(words.data(), some.data(), sizeof words);
        } else {
            std::memcpy(words.data(), some.data(), some.size_bytes());
        }
        // The product brings every sixteenth bit together.
        const auto packed = [](std::uint64_t four) {
            return static_cast<std::uint32_t>((four & 0x0001000100010001U) * 0x0001000200040008U >> 48U);
        };
        for (std::size_t word = 0; word < words.size(); ++word) {
            wary |= packed(words[word]) << 4 * word;
            turned |= packed(words[word] >> 8U) << 4 * word;
        }
    }
};
static_assert(thinkers_in_block <= Heeds::most);

/// A walker's two ways past some stones: to the right, and to the left.
struct Dodge {
    std::size_t row;
    Vec2 stone; ///< The first.
    Vec2 ahead;
    float side;                     ///< That it has taken already, or 0.
    std::array<Vec2, 2> headings{}; ///< Zero until one is known to be clear.
};

/// The rays of some dodges.
struct Tangents {
    Rays rays;
    std::array<std::size_t, Rays::most> numbers; ///< Twice that of the dodge, and one more to the left.

    /// Past the stone that a ray has met.
    void add(const Rays& met, std::size_t ray, std::size_t number) {
        const Vec2 from{met.x[ray], met.y[ray]};
        const Vec2 offset = Vec2{met.stone_x[ray], met.stone_y[ray]} - from;
        const float berth = met.stone_radius[ray] + dodging_berth * met.radius[ray];
        const float square = length_squared(offset);
        const float along = std::sqrt(std::max(square - berth * berth, 0.F));
        const Vec2 heading = rotated(offset, {along, number % 2 == 0 ? berth : -berth}) /
                             (along > 0 ? square : std::sqrt(square) * berth);
        numbers[rays.count] = number;
        rays.add(from, heading, met.radius[ray], along + berth, limits::magnitude);
    }
};

/// Looks ahead for the walkers of one batch.
class Looker {
public:
    Looker(const Ground& ground, const Roads& roads, const Terrain* terrain, const Batch& batch)
        : ground_(ground), roads_(roads), batch_(batch),
          seconds_(static_cast<float>(Atlas::steps_in_thought(batch.step().hz)) * batch.step().dt) {
        if (terrain != nullptr) {
            errands_.emplace(*terrain, batch.step());
            errand_column_ = batch.column<const Errand>();
        }
    }

    void run() {
        if (desires_.empty()) {
            return;
        }
        for_thinkers(batch_, [this](const Batch& rows, int thought) {
            fetch(rows.first() - batch_.first(), rows.size(), thought % 2 == 0);
        });
        for_thinkers(batch_, [this](const Batch& rows, int thought) {
            const std::size_t first = rows.first() - batch_.first();
            // Looking is costly, so they do it at every other thought.
            if (thought % 2 == 0) {
                rays_.aim(rows);
                overlook_what_is_bridged(first);
                glance(first);
            }
            for_marked(Heeds(heeds_.subspan(first, rows.size())).wary, first, [&](std::size_t row) {
                think(row, row - first, thought);
                heeds_[row] = {is_busy(row), detours_[row].side != 0};
            });
        });
        turn_wishes();
    }

private:
    std::uint32_t gate_of(std::size_t row) const { return progress_.empty() ? Roads::none : progress_[row].wayline; }
    bool is_busy(std::size_t row) const {
        return detours_[row].side != 0 || detours_[row].stalled > 0 || (errands_ && Errands::has(row, batch_));
    }

    void fetch(std::size_t first, std::size_t count, bool looks) const {
        const Heeds heeds(heeds_.subspan(first, count));
        for_marked(heeds.wary, first, [&](std::size_t row) {
            fetch_early(&detours_[row]);
            fetch_early(errand_column_, row);
            fetch_early(bodies_, row);
        });
        if (looks) {
            fetch_early(bodies_, first, count);
        }
        if (looks && heeds.turned != 0) {
            fetch_early(velocities_, first, count);
            fetch_early(detours_, first, count);
            const Box box = box_at(positions_[first].value).joined(box_at(positions_[first + count - 1].value));
            ground_.for_solid_levels([&](const Shapes::Level& level) { level.expect_search(box.grown(least_look)); });
        }
    }

    void overlook_what_is_bridged(std::size_t first) {
        for (std::size_t ray = 0; roads_.has_walls() && ray < rays_.count; ++ray) { // a bridge has walls
            const float way = roads_.way_to_bridge(gate_of(first + ray), positions_[first + ray].value);
            rays_.range[ray] = std::min(rays_.range[ray], std::max(way, bare_footprint));
        }
    }

    void grow_wary(std::size_t row) {
        heeds_[row].wary = true;
        detours_[row] = {.start = positions_[row].value - velocities_[row].value * (2 * seconds_)};
    }

    /// Of those who are not wary, most have a clear way, and most of the rest only a stone to dodge.
    void glance(std::size_t first) {
        rays_.cast(ground_);
        std::array<Dodge, Rays::most / 2> dodges;
        std::size_t count = 0;
        Tangents tangents;
        for (std::uint64_t bits = rays_.barred; bits != 0; bits &= bits - 1) {
            const auto ray = static_cast<std::size_t>(std::countr_zero(bits));
            const std::size_t row = first + ray;
            if (heeds_[row].wary) {
                continue;
            }
            const Vec2 ahead{rays_.way_x[ray], rays_.way_y[ray]};
            const Vec2 stone{rays_.stone_x[ray], rays_.stone_y[ray]};
            const Detour* const last = heeds_[row].turned ? &detours_[row] : nullptr;
            if (rays_.stone_radius[ray] < 0 || !footprint(value_at(bodies_, row), value_at(heights_, row)) ||
                dot(velocities_[row].value, last != nullptr ? last->heading : ahead) <
                    least_dodging_pace * dot(desires_[row].value, ahead)) {
                grow_wary(row);
                continue;
            }
            const bool goes_on =
                last != nullptr && length_squared(last->barrier - stone) < Rays::stone_size * Rays::stone_size;
            dodges[count] = {row, stone, ahead, goes_on ? last->side : 0};
            tangents.add(rays_, ray, 2 * count);
            tangents.add(rays_, ray, 2 * count++ + 1);
        }
        const Heeds heeds(heeds_.subspan(first, rays_.count));
        for_marked(heeds.turned & ~heeds.wary, first, [&](std::size_t row) {
            heeds_[row].turned = false;
            detours_[row].side = 0;
        });
        for (int round = 0; round < most_dodged && tangents.rays.count > 0; ++round) {
            follow(tangents, dodges);
        }
        for (const Dodge& dodge : std::span(dodges).first(count)) {
            take(dodge);
        }
    }

    /// Notes the tangents that are clear. One that another stone bars becomes the tangent to that.
    void follow(Tangents& tangents, std::span<Dodge> dodges) const {
        Rays& rays = tangents.rays;
        rays.cast(ground_);
        const std::size_t count = std::exchange(rays.count, 0);
        for (std::size_t ray = 0; ray < count; ++ray) {
            const std::size_t number = tangents.numbers[ray];
            Dodge& dodge = dodges[number / 2];
            const Vec2 heading{rays.way_x[ray], rays.way_y[ray]};
            if (rays.is_barred(ray)) {
                if (rays.stone_radius[ray] >= 0) {
                    tangents.add(rays, ray, number);
                }
            } else if (dot(heading, dodge.ahead) > sharpest_dodge &&
                       (!roads_.has_walls() || gate_of(dodge.row) >= roads_.gate_count() ||
                        room_between_walls(roads_, gate_of(dodge.row),
                                           positions_[dodge.row].value + heading * rays.range[ray]) >=
                            rays.radius[ray])) {
                dodge.headings[number % 2] = heading;
            }
        }
    }

    void take(const Dodge& dodge) {
        const auto worth = [&](float side) {
            const Vec2 heading = dodge.headings[side > 0 ? 0 : 1];
            // Its lane draws it back in as it goes out.
            return heading == Vec2{0, 0} ? -2 : dot(heading, dodge.ahead) + (side == dodge.side ? steadiness : 0);
        };
        const float side = worth(1) >= worth(-1) ? 1 : -1;
        if (worth(side) < -1) {
            return grow_wary(dodge.row);
        }
        heeds_[dodge.row].turned = true;
        detours_[dodge.row] = {
            .barrier = dodge.stone, .bearing = dodge.ahead, .heading = dodge.headings[side > 0 ? 0 : 1], .side = side};
    }

    void think(std::size_t row, std::size_t ray, int thought) {
        Detour& detour = detours_[row];
        const std::optional<float> radius = footprint(value_at(bodies_, row), value_at(heights_, row));
        const Vec2 wish = desires_[row].value;
        const Vec2 position = positions_[row].value;
        if (!radius || ground_.empty()) {
            detour = {};
            return errands_ ? Errands::abandon(row, batch_) : void();
        }
        if ((errands_ && errands_->lead(row, batch_, *radius, thought == 0, detour)) || thought % 2 != 0) {
            return;
        }
        if (wish == Vec2{0, 0}) {
            detour = {};
            return;
        }
        const float range = rays_.range[ray];
        const float keen = rays_.keen[ray] + (detour.stalled > 4 * seconds_ ? range : 0);
        const Vec2 moved = position - std::exchange(detour.start, position);
        const bool slow = dot(moved, detour.side != 0 ? detour.heading : unit(wish)) < length(wish) * seconds_ / 5;
        const float farthest = errands_ ? errands_->way_to_turn(row, batch_) + *radius : limits::magnitude;
        look_round({ground_, roads_, gate_of(row), position, unit(wish), *radius, keen, farthest}, range, detour);
        if (errands_) {
            const bool held = detour.side != 0 || (slow && !ground_.is_clear(position, 1.1F * *radius));
            errands_->watch(row, batch_, held, rays_.stone_radius[ray] >= 0, 2 * seconds_, *radius, detour);
        } else if (detour.stalled = std::max(detour.stalled + (slow && detour.side != 0 ? 2 : -2) * seconds_, 0.F);
                   detour.stalled > patience) {
            detour.side = -detour.side;
            detour.stalled = 0;
        }
    }

    void turn_wishes() {
        std::array<std::uint16_t, Batch::capacity> turned;
        std::size_t count = 0;
        for (std::size_t first = 0; first < heeds_.size(); first += Heeds::most) {
            for_marked(Heeds(heeds_.subspan(first)).turned, first, [&](std::size_t row) {
                fetch_line(&detours_[row].side);
                turned[count++] = static_cast<std::uint16_t>(row);
            });
        }
        for (const std::size_t row : std::span(turned).first(count)) {
            Vec2& wish = desires_[row].value;
            wish = detours_[row].side != 0 ? detours_[row].heading * length(wish) : wish;
        }
    }

    const Ground& ground_;
    const Roads& roads_;
    const Batch& batch_;
    float seconds_; ///< Between two thoughts.
    std::optional<Errands> errands_;
    std::span<Heed> heeds_ = batch_.column<Heed>();
    std::span<Detour> detours_ = batch_.column<Detour>();
    std::span<Desire> desires_ = batch_.column<Desire>();
    std::span<const Position> positions_ = batch_.column<const Position>();
    std::span<const Velocity> velocities_ = batch_.column<const Velocity>();
    std::span<const Body> bodies_ = batch_.column<const Body>();
    std::span<const Height> heights_ = batch_.column<const Height>();
    std::span<const Progress> progress_ = batch_.column<const Progress>();
    std::span<const Errand> errand_column_;
    Rays rays_; ///< Of those who think.
};

} // namespace

void plan_looking_round(Plan& plan, const Ground& ground, const Terrain* terrain) {
    const Roads& roads = roads_of(plan);
    const auto look = [&ground, &roads, terrain](const Batch& batch) { Looker(ground, roads, terrain, batch).run(); };
    PassOptions pass = plan.batches(Phase::want, look)
                           .writes<Detour, Heed>()
                           .reads<Position, Velocity>()
                           .optional<Desire, Body, Height, OnRoad, Progress>()
                           .last();
    if (terrain != nullptr) {
        terrain->guide->declare(pass.writes<Errand, Plight>());
    }
}

} // namespace throng::crowd
