#include <throng/crowd/detail/outlook.hpp>

#include <throng/crowd/detail/rays.hpp>

#include <utility>

namespace throng::crowd {
namespace {

constexpr float farthest_look = 600;
/// The directions that it tries are this many degrees apart. Turns are counted in those.
constexpr int fan_step = 12;
constexpr int slight_turn = 4;
constexpr int whole_turn = 360 / fan_step;

} // namespace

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

int Outlook::least_turn(float side, float range, int most) const {
    const Nearby nearby(ground, box_at(position).grown(range + 2 * radius));
    int steps = 1;
    while (steps < most && nearby.is_barred(position, turned(side, steps), range, radius)) {
        ++steps;
    }
    return steps;
}

Vec2 Outlook::turned(float side, int steps) const {
    static const auto fan = [] {
        std::array<Vec2, 2 * whole_turn + 1> all{};
        for (int turn = -whole_turn; turn <= whole_turn; ++turn) {
            all[whole_turn + turn] = direction_of(static_cast<float>(fan_step * turn));
        }
        return all;
    }();
    return rotated(ahead, fan[whole_turn + (side < 0 ? -steps : steps)]);
}

bool Outlook::is_walled_off(Vec2 point, float side) const {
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

void look_round(Outlook outlook, float range, Detour& detour) {
    // Its lane draws it back in as it goes out, and a slanting look can miss what it is going round.
    const float depth = dot(detour.barrier - outlook.position, detour.bearing);
    if (depth > 0 && dot(outlook.ahead, detour.bearing) > 0 &&
        outlook.barred_at(detour.bearing, depth + least_look / 2)) {
        outlook.ahead = detour.bearing;
    }
    // It keeps the barrier in sight while it backs out of a pocket.
    if (const Vec2 offset = detour.barrier - outlook.position; detour.side != 0 && dot(offset, outlook.ahead) > 0) {
        range = std::clamp(length(offset) + least_look / 2, range, std::max(range, farthest_look));
    }
    const std::optional<Ground::Hit> barred = outlook.barred_at(outlook.ahead, range);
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
            const int right = outlook.least_turn(1, far, whole_turn);
            const int left = outlook.least_turn(-1, far, whole_turn);
            detour.side = right == left ? leaning : left > right ? 1 : -1;
        }
    }
    if (outlook.is_walled_off(met, detour.side) && !outlook.is_walled_off(met, -detour.side)) {
        detour.side = -detour.side;
    }
    const int turn = outlook.least_turn(detour.side, small ? just_past : range + least_look / 2, whole_turn);
    detour.heading = outlook.turned(detour.side, turn);
}

} // namespace throng::crowd
