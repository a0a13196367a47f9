#include <throng/crowd/detail/gathering.hpp>

#include <algorithm>

namespace throng::crowd {
namespace {

/// Bodies that have gathered cover about this share of their ground.
constexpr float packing = 0.72F;
/// Seconds of being held up, after which one rests at the edge of those who have, or for want of a way.
constexpr float brief_wait = 0.7F;
/// Elsewhere it rests only when all stand, and after so long. The last few push on for longer.
constexpr float long_wait = 1.5F;
constexpr float last_wait = 20;
/// When for so many seconds nobody has got on, the goal's ground is full.
constexpr int standstill = 4;
/// In radii: one that is shoved this far from where it came to rest walks back.
constexpr float leash = 6;
/// In radii: by how much the way left must fall below what it has ever been, to count as getting on.
constexpr float least_gain = 8;
/// Walls may cut a gathering's disc, so it may spread to so many times that radius: by this share for each second
/// that one is held up, or in making room.
constexpr float widest_spread = 1.6F;
constexpr float spreading = 0.07F;
/// Only those who are pressed make room, or the middle would empty. They go at this share of their speed for a Pressure
/// equal to their strength, and turn outwards by this slope.
constexpr float least_pressure = 0.02F;
constexpr float giving = 0.22F;
constexpr float most_given = 0.7F;
constexpr float fanning = 0.8F;

/// How far the middle of a goal lies within its outline: exactly so for a disc.
float depth_of(const Goal& goal) {
    return goal.area() / std::max(longer_side(goal.bounds()), 1e-6F) * 2 / pi;
}

/// How far beyond the goal's outline the disc reaches that those who have arrived would fill.
float spread_of(const Comer& comer) {
    const float area = comer.answer.gathering != nullptr ? comer.answer.gathering->arrived_area : 0;
    return std::max(std::sqrt(area / (packing * pi)) - depth_of(comer.question.goal), 0.F);
}

Vec2 press_of(const Comer& comer) {
    return comer.answer.gathering != nullptr ? comer.answer.gathering->press : Vec2{0, 0};
}

/// Whether it stands between a plugged door and the goal.
bool is_upstream(const Comer& comer, const Edge& edge) {
    return dot(press_of(comer), edge.normal) < -0.5F;
}

/// For one at rest: how it makes room for those who are shut out, or zero.
Vec2 way_of_making_room(const Comer& comer, const Edge& edge) {
    if (press_of(comer) == Vec2{0, 0} || comer.pressure <= least_pressure * comer.strength ||
        edge.distance >= widest_spread * spread_of(comer)) {
        return {0, 0};
    }
    const Vec2 way = is_upstream(comer, edge) ? -edge.normal : unit(press_of(comer) + edge.normal * fanning);
    return way * std::min(giving * comer.pressure / std::max(comer.strength, 1.F), most_given);
}

/// Whether it would stop at the middle of the goal, or has passed that. `braking` is how far it would go on.
bool is_at_middle(const Comer& comer, const Edge& edge, Vec2 direction, float braking) {
    const float radius = comer.question.radius;
    if (direction == Vec2{0, 0} || comer.answer.is_stranded()) {
        return direction == Vec2{0, 0};
    }
    const bool is_straight = comer.answer.left <= 2 * std::abs(edge.distance) + radius;
    return is_straight && ((edge.distance <= radius && dot(direction, comer.direction_before) < 0) ||
                           (edge.distance <= braking && edge.distance + depth_of(comer.question.goal) <= braking));
}

/// Whether nothing lies between it and the goal, or only a boulder that can be passed on both sides.
bool is_on_open_ground(const Question& question, const Edge& edge, const Ground& ground) {
    const Vec2 out = edge.normal * edge.distance;
    const Vec2 goal = question.position - out;
    const auto can_pass_on = [&](float side) {
        return std::ranges::any_of(std::array{0.14F, 0.36F, 0.88F}, [&](float slope) {
            const Vec2 corner = goal + rotated(out, {1, side * slope});
            return ground.is_in_sight(corner, goal) && ground.is_in_sight(question.position, corner);
        });
    };
    return edge.distance <= 0 || question.flies || ground.is_in_sight(question.position, goal) ||
           (can_pass_on(1) && can_pass_on(-1));
}

/// Whether it stands in a crowd that has filled the ground at the goal.
bool is_kept_out(const Comer& comer, const Edge& edge, const Jams& jams, const Step& step) {
    const Question& question = comer.question;
    const Gathering* const all = comer.answer.gathering;
    if (all == nullptr) {
        return edge.distance <= 2 * leash * question.radius;
    }
    const Vec2 ahead = question.position + comer.answer.direction * (leash * question.radius);
    return all->arrived_area > 0 && step.number - all->last_gain > std::int64_t{standstill} * step.hz &&
           (jams.is_jammed(question.position) || jams.is_jammed(ahead));
}

} // namespace

bool gather(const Comer& comer, const Terrain& terrain, const Step& step, Journey& journey, Bearing& bearing) {
    const Question& question = comer.question;
    const Answer& answer = comer.answer;
    const Edge edge = question.goal.edge(question.position);
    const bool is_straggler = answer.gathering == nullptr || answer.gathering->mostly_rests;
    const float enough = least_gain * question.radius;
    const float cost = answer.gathering != nullptr ? answer.cost : journey.best; // only its own field knows
    const bool gains = cost < journey.best - enough || (is_straggler && edge.distance < journey.nearest - enough);
    const bool stopped_short = journey.has_stopped_short();
    if (gains) {
        journey.best = std::min(journey.best, cost);
        journey.nearest = is_straggler ? std::min(journey.nearest, edge.distance) : journey.nearest;
        journey.waited = 0;
        journey.gained = true;
    }
    bool& resting = journey.plight.resting;
    journey.is_shut_out = false;
    if (const Vec2 way = resting && !stopped_short ? way_of_making_room(comer, edge) : Vec2{0, 0}; way != Vec2{0, 0}) {
        journey.berth = question.position;
        bearing.direction = way;
        return false;
    }
    // Once it has arrived, anywhere among the others will do. Were it to make for the middle again, it would shove out
    // the next, and a small host would churn for long.
    const auto is_at_home = [&] {
        const bool has_made_room = resting && press_of(comer) != Vec2{0, 0};
        return (journey.has_arrived || resting) && !stopped_short && !answer.is_stranded() &&
               (has_made_room || edge.distance <= spread_of(comer) + question.radius) &&
               is_on_open_ground(question, edge, terrain.ground());
    };
    const auto finds_it_full = [&] {
        return !answer.is_stranded() && is_kept_out(comer, edge, terrain.atlas->jams(), step);
    };
    if (resting) {
        const float slack = answer.is_stranded() && !stopped_short ? 1 : leash; // or it could be shoved into a door
        const bool is_shoved = length(question.position - journey.berth) > slack * question.radius;
        resting = is_shoved ? is_at_home() || (stopped_short && finds_it_full()) : !(stopped_short && gains);
        journey.berth = is_shoved ? question.position : journey.berth;
        journey.idle = 0;
        bearing.direction = resting ? Vec2{0, 0} : bearing.direction;
        return false;
    }
    const float seconds = static_cast<float>(Atlas::steps_in_thought(step.hz)) * step.dt;
    journey.idle = std::max(journey.idle + (question.is_stalled() ? seconds : -seconds / 3), 0.F);
    bearing.direction = edge.distance <= 0 ? -edge.normal : bearing.direction;

    const float speed = length(comer.velocity);
    const float stopping = speed / (2 * std::max(comer.strength, 1.F));
    const bool is_held_up = journey.idle >= brief_wait;
    const float spread = spread_of(comer) * std::min(1 + (journey.idle - brief_wait) * spreading, widest_spread);
    const bool is_near = is_held_up && !answer.is_stranded() && edge.distance <= spread + 4 * question.radius;
    journey.is_shut_out = is_near && !is_on_open_ground(question, edge, terrain.ground());
    if (is_at_middle(comer, edge, bearing.direction, speed * (stopping + seconds / 2)) ||
        (is_near && !journey.is_shut_out && !is_upstream(comer, edge)) || is_at_home()) {
        resting = true;
        journey.waited = 0;
    } else if (is_held_up && (answer.is_stranded() || finds_it_full())) {
        journey.waited += seconds;
        resting = answer.is_stranded() || journey.waited >= (is_straggler ? last_wait : long_wait);
    }
    if (resting) {
        journey.best = std::min(journey.best, cost);
        journey.berth = question.position + comer.velocity * stopping;
        bearing.direction = {0, 0};
    }
    return !resting && is_held_up && is_straggler;
}

} // namespace throng::crowd
