#include <throng/crowd/detail/looking_round.hpp>

#include <throng/crowd/detail/errands.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/crowd/roads.hpp>

#include <utility>

namespace throng::crowd {
namespace {

/// A walker looks at least this far ahead, and as far as it walks in a second, so that a whole crowd turns in time and
/// not just its front row.
constexpr float least_look = 60;
constexpr float farthest_look = 600;
/// The directions that it tries are this many degrees apart.
constexpr float fan_step = 12;
constexpr float slight_turn = 4 * fan_step;
/// After this many seconds without headway, one that has no path to guide it tries the other way round.
constexpr float patience = 5;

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
    const bool small = barred->size < least_look / 2;
    const float just_past = barred->distance + barred->size + 2 * outlook.radius;
    if (detour.side == 0) {
        detour.barrier = met;
        detour.bearing = outlook.ahead;
        const float leaning = cross(outlook.ahead, outlook.ground.edge(met, 2 * outlook.radius).normal) < 0 ? -1 : 1;
        detour.side = leaning;
        if (!small || outlook.least_turn(leaning, just_past, slight_turn) == slight_turn) {
            const float right = outlook.least_turn(1, farthest_look);
            const float left = outlook.least_turn(-1, farthest_look);
            detour.side = right == left ? leaning : std::copysign(1.F, left - right);
        }
    }
    if (outlook.is_walled_off(met, detour.side) && !outlook.is_walled_off(met, -detour.side)) {
        detour.side = -detour.side;
    }
    const float turn = outlook.least_turn(detour.side, small ? just_past : range + least_look / 2);
    detour.heading = outlook.turned(detour.side * turn);
}

struct Looker {
    const Ground& ground;
    const Roads& roads;
    const Terrain* terrain;

    void think(const Batch& rows, int thought, std::optional<Errands>& errands) const {
        const float seconds = static_cast<float>(Atlas::steps_in_thought(rows.step().hz)) * rows.step().dt;
        const Detour* const first = rows.column<const Detour>().data();
        const bool looks = thought % 2 == 0; // looking is costly
        rows.each([&](Detour& detour, const Desire* desire, const Position& position, const Body* body,
                      const Height* height, const Course& course, const Progress* progress) {
            const auto row = static_cast<std::size_t>(&detour - first);
            const std::optional<float> radius = footprint(body, height);
            const Vec2 wish = desire != nullptr ? desire->value : Vec2{0, 0};
            if (!radius || ground.empty()) {
                detour = {};
                return errands ? errands->abandon(row, rows) : void();
            }
            if (errands && errands->lead(row, rows, *radius, thought == 0, detour)) {
                return;
            }
            if (!looks) {
                return;
            }
            if (wish == Vec2{0, 0}) {
                detour = {};
                return;
            }
            // What lies beyond its next wayline may be beside the road, round a bend.
            const float straight = course ? course.straight : least_look;
            const float range = *radius + std::max({least_look, length(wish), std::min(straight, 3 * least_look)});
            const float keen = *radius + length(wish) / 4 + (detour.stalled > 4 * seconds ? range : 0);
            const std::uint32_t gate = progress != nullptr ? progress->wayline : Roads::none;
            const Vec2 moved = position.value - std::exchange(detour.start, position.value);
            const bool slow = dot(moved, detour.side != 0 ? detour.heading : unit(wish)) < length(wish) * seconds / 5;
            look_round({ground, roads, gate, position.value, unit(wish), *radius, keen}, range, detour);
            if (errands) {
                const bool held = detour.side != 0 || (slow && !ground.is_clear(position.value, 1.1F * *radius));
                errands->watch(row, rows, held, 2 * seconds, *radius, detour);
            } else if (detour.stalled = std::max(detour.stalled + (slow && detour.side != 0 ? 2 : -2) * seconds, 0.F);
                       detour.stalled > patience) {
                detour.side = -detour.side;
                detour.stalled = 0;
            }
        });
    }

    void operator()(const Batch& batch) const {
        std::optional<Errands> errands;
        if (terrain != nullptr) {
            errands.emplace(*terrain, batch.step());
        }
        for_thinkers(batch, [&](const Batch& rows, int thought) { think(rows, thought, errands); });
        const std::span<const Detour> detours = batch.column<const Detour>();
        const std::span<Desire> desires = batch.column<Desire>();
        for (std::size_t row = 0; row < desires.size(); ++row) {
            const float turned = std::abs(detours[row].side);
            Vec2& wish = desires[row].value;
            wish = wish * (1 - turned) + detours[row].heading * (length(wish) * turned);
        }
    }
};

} // namespace

void plan_looking_round(Plan& plan, const Ground& ground, const Terrain* terrain) {
    const Roads& roads = plan.lasting<Roads>(); // empty unless somebody follows waylines
    PassOptions pass = plan.batches(Phase::want, Looker{ground, roads, terrain})
                           .writes<Detour>()
                           .optional<Desire, Body, Height, OnRoad, Progress, Bearing>()
                           .last();
    if (terrain != nullptr) {
        terrain->guide->declare(pass.writes<Errand, Plight>());
    }
}

} // namespace throng::crowd
