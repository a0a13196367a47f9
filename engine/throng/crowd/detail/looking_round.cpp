#include <throng/crowd/detail/looking_round.hpp>

#include <throng/crowd/detail/errands.hpp>
#include <throng/crowd/detail/sifting.hpp>
#include <throng/crowd/roads.hpp>

#include <bit>
#include <cstring>
#include <utility>

namespace throng::crowd {
namespace {

constexpr float farthest_look = 600;
/// The directions that it tries are this many degrees apart.
constexpr float fan_step = 12;
constexpr float slight_turn = 4 * fan_step;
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

/// How far inside the walls a point is that lies on the leg to `gate`, or on one after it; vast where there are none.
float room_between_walls(const Roads& roads, std::uint32_t gate, Vec2 point) {
    for (std::size_t most = roads.gate_count(); most > 0; --most) {
        const Roads::Gate& line = roads.gate(gate);
        if (line.next == Roads::none || dot(point - line.at, line.direction) < 0) {
            break;
        }
        gate = line.next;
    }
    const auto& [left, right] = roads.walls(gate);
    return left.inward == Vec2{0, 0} ? limits::magnitude
                                     : std::min(dot(point - left.at, left.inward), dot(point - right.at, right.inward));
}

/// A walker looking for its way.
struct Outlook {
    const Ground& ground;
    const Roads& roads;
    std::uint32_t gate; ///< The one that it heads for, if it is on a road.
    Vec2 position;
    Vec2 ahead;
    float radius;
    float keen; ///< As for Ground::barred_at.

    /// The least turn to one side, in degrees, that gives a clear way; or else the `most`.
    float least_turn(float side, float range, float most = 360) const {
        int steps = 1;
        while (turn_of(steps) < most && ground.barred_at(position, turned(side * turn_of(steps)), range, radius)) {
            ++steps;
        }
        return turn_of(steps);
    }
    /// Whether the outline, followed from `point` to one side, runs into the road's wall before it turns away.
    bool is_walled_off(Vec2 point, float side) const {
        constexpr int most_strides = 48;
        constexpr float least_stride = 4;
        if (!roads.has_walls() || gate >= roads.gate_count() || room_between_walls(roads, gate, position) < 0) {
            return false;
        }
        float room = -limits::magnitude;
        for (int stride = 0; stride < most_strides; ++stride) {
            const Edge edge = ground.edge(point, radius + least_look);
            point += edge.normal * (radius - edge.distance);
            const float before = std::exchange(room, room_between_walls(roads, gate, point));
            if (room < std::min(before, radius)) {
                return true;
            }
            if (dot(edge.normal, ahead) >= 0) {
                break;
            }
            point -= perpendicular(edge.normal) * (side * std::max(radius, least_stride));
        }
        return false;
    }
    Vec2 turned(float degrees) const { return rotated(ahead, direction_of(degrees)); }
    static float turn_of(int steps) { return fan_step * static_cast<float>(steps); }
};

/// Where the way ahead is barred, finds the clear direction nearest to it, on the same side until it is past.
void look_round(Outlook outlook, float range, Detour& detour) {
    // Its lane draws it back in as it goes out, and a slanting look can miss what it is going round.
    const float depth = dot(detour.barrier - outlook.position, detour.bearing);
    if (depth > 0 && dot(outlook.ahead, detour.bearing) > 0 &&
        outlook.ground.barred_at(outlook.position, detour.bearing, depth + least_look / 2, outlook.radius,
                                 outlook.keen)) {
        outlook.ahead = detour.bearing;
    }
    // It keeps the barrier in sight while it backs out of a pocket.
    if (const Vec2 offset = detour.barrier - outlook.position; detour.side != 0 && dot(offset, outlook.ahead) > 0) {
        range = std::clamp(length(offset) + least_look / 2, range, std::max(range, farthest_look));
    }
    const std::optional<Ground::Hit> barred =
        outlook.ground.barred_at(outlook.position, outlook.ahead, range, outlook.radius, outlook.keen);
    if (!barred) {
        detour = {.start = detour.start, .stalled = detour.stalled};
        return;
    }
    const Vec2 met = outlook.position + outlook.ahead * barred->distance;
    // Past something small it need not see far, and among many such things it could not.
    const bool small = barred->size < Rays::stone_size;
    const float just_past = barred->distance + barred->size + 2 * outlook.radius;
    if (detour.side == 0) {
        detour.barrier = met;
        detour.bearing = outlook.ahead;
        const float leaning = cross(outlook.ahead, outlook.ground.edge(met, 2 * outlook.radius).normal) < 0 ? -1 : 1;
        detour.side = leaning;
        if (!small || outlook.least_turn(leaning, just_past, slight_turn) == slight_turn) {
            const float far = small ? just_past + 2 * least_look : farthest_look;
            const float right = outlook.least_turn(1, far);
            const float left = outlook.least_turn(-1, far);
            detour.side = right == left ? leaning : std::copysign(1.F, left - right);
        }
    }
    if (outlook.is_walled_off(met, detour.side) && !outlook.is_walled_off(met, -detour.side)) {
        detour.side = -detour.side;
    }
    const float turn = outlook.least_turn(detour.side, small ? just_past : range + least_look / 2);
    detour.heading = outlook.turned(detour.side * turn);
}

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
        }
    }

    void run() {
        if (desires_.empty()) {
            return;
        }
        for_thinkers(batch_, [this](const Batch& rows, int thought) {
            const std::size_t first = rows.first() - batch_.first();
            const std::size_t end = first + rows.size();
            // Looking is costly, so they do it at every other thought.
            if (thought % 2 == 0) {
                rays_.aim(rows);
                overlook_what_is_bridged(first);
                glance(first);
            }
            for (std::size_t row = first; row < end; ++row) {
                if (heeds_[row].wary) {
                    think(row, row - first, thought);
                    heeds_[row] = {is_busy(row), detours_[row].side != 0};
                }
            }
        });
        turn_wishes();
    }

private:
    template <class T>
    static const T* at(std::span<const T> column, std::size_t row) {
        return column.empty() ? nullptr : &column[row];
    }
    std::uint32_t gate_of(std::size_t row) const { return progress_.empty() ? Roads::none : progress_[row].wayline; }
    bool is_busy(std::size_t row) const {
        return detours_[row].side != 0 || detours_[row].stalled > 0 || (errands_ && Errands::has(row, batch_));
    }

    void overlook_what_is_bridged(std::size_t first) {
        for (std::size_t ray = 0; roads_.has_walls() && ray < rays_.count; ++ray) { // a bridge has walls
            const float way = roads_.way_to_bridge(gate_of(first + ray), positions_[first + ray].value);
            rays_.range[ray] = std::min(rays_.range[ray], std::max(way, least_footprint));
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
            if (rays_.stone_radius[ray] < 0 || !footprint(at(bodies_, row), at(heights_, row)) ||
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
        for (Heed& heed : heeds_.subspan(first, rays_.count)) {
            if (std::exchange(heed.turned, heed.turned && heed.wary) && !heed.wary) {
                detours_[&heed - heeds_.data()].side = 0;
            }
        }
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
        const std::optional<float> radius = footprint(at(bodies_, row), at(heights_, row));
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
        look_round({ground_, roads_, gate_of(row), position, unit(wish), *radius, keen}, range, detour);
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
        constexpr std::size_t run = 16;
        RowList turned;
        for (std::size_t first = 0; first < heeds_.size(); first += run) {
            const std::size_t count = std::min(run, heeds_.size() - first);
            static constexpr std::array<std::byte, run * sizeof(Heed)> none{};
            if (count == run && std::memcmp(&heeds_[first], none.data(), none.size()) == 0) {
                continue;
            }
            std::size_t listed = turned.count;
            for (std::size_t row = first; row < first + count; ++row) {
                turned.rows[listed] = static_cast<std::uint32_t>(row);
                listed += static_cast<std::size_t>(heeds_[row].turned);
            }
            turned.count = listed;
        }
        for (const std::uint32_t row : turned.all()) {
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
