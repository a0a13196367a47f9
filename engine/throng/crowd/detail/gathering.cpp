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
/// One that gets on at this share of its wish soon forgets having been held up.
constexpr float free_pace = 0.7F;
/// When for so many seconds nobody has got on, the goal's ground is full.
constexpr int standstill = 4;
/// In radii: one that is shoved this far from where it came to rest walks back.
constexpr float leash = 6;
/// In radii: by how much the way left must fall below what it has ever been, to count as getting on.
constexpr float least_gain = 8;
/// Walls may cut a gathering's disc, so it may spread to so many times that radius, by this share for each second that
/// one is held up.
constexpr float widest_spread = 2.2F;
constexpr float spreading = 0.07F;
/// Those who make room go no farther than so many times that radius.
constexpr float widest_room = 1.6F;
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
        edge.distance >= widest_room * spread_of(comer)) {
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
        constexpr std::array slopes{0.14F, 0.36F, 0.88F};
        return std::any_of(slopes.begin(), slopes.end(), [&](float slope) {
            const Vec2 corner = goal + rotated(out, {1, side * slope});
            return ground.is_in_sight(corner, goal) && ground.is_in_sight(question.position, corner);
        });
    };
    return edge.distance <= 0 || question.flies || ground.is_in_sight(question.position, goal) ||
           (can_pass_on(1) && can_pass_on(-1));
}

bool is_jammed_towards(const Question& question, Vec2 direction, const Jams& jams) {
    return jams.is_jammed(question.position + direction * (leash * question.radius));
}

/// For one that rests far from the goal: whether there is a gathering to join, and nobody stands in its way.
bool can_close_up(const Comer& comer, const Terrain& terrain) {
    const Answer& answer = comer.answer;
    const Vec2 at = comer.question.position;
    const Vec2 ahead = at + answer.direction * (2 * leash * comer.question.radius);
    return !answer.is_stranded() && answer.gathering != nullptr && answer.gathering->arrived_area > 0 &&
           terrain.atlas->jams().cost_at(ahead) <= 1 && terrain.ground().is_in_sight(at, ahead) &&
           !is_jammed_towards(comer.question, answer.direction, terrain.atlas->jams());
}

/// Whether it stands in a crowd that has filled the ground at the goal.
bool is_kept_out(const Comer& comer, const Edge& edge, const Jams& jams, const Step& step) {
    const Question& question = comer.question;
    const Gathering* const all = comer.answer.gathering;
    if (comer.answer.is_stranded()) {
        return false;
    }
    if (all == nullptr) {
        return edge.distance <= 2 * leash * question.radius;
    }
    return all->arrived_area > 0 && step.number - all->last_gain > std::int64_t{standstill} * step.hz &&
           (jams.is_jammed(question.position) || is_jammed_towards(question, comer.answer.direction, jams));
}

/// Whether it is clear of a gathering that has spread to so many times its disc's radius.
bool is_far(const Comer& comer, const Edge& edge, float spread = widest_spread) {
    return edge.distance > spread * spread_of(comer) + 4 * comer.question.radius;
}

/// Once it has arrived, anywhere among the others will do. Were it to make for the middle again, it would shove out the
/// next, and a small host would churn for long.
bool is_at_home(const Comer& comer, const Edge& edge, const Terrain& terrain, bool resting) {
    const Question& question = comer.question;
    const bool has_its_place =
        resting && (press_of(comer) != Vec2{0, 0} ||
                    (!is_far(comer, edge) && is_jammed_towards(question, -edge.normal, terrain.atlas->jams())));
    return !comer.answer.is_stranded() && (has_its_place || edge.distance <= spread_of(comer) + question.radius) &&
           is_on_open_ground(question, edge, terrain.ground());
}

/// For one at rest.
void hold_ground(const Comer& comer, const Edge& edge, const Terrain& terrain, const Step& step, bool stopped_short,
                 bool gains, Journey& journey, Bearing& bearing) {
    const Question& question = comer.question;
    if (const Vec2 way = stopped_short ? Vec2{0, 0} : way_of_making_room(comer, edge); way != Vec2{0, 0}) {
        journey.berth = question.position;
        bearing.direction = way;
        return;
    }
    bool& resting = journey.plight.resting;
    const float slack = comer.answer.is_stranded() && !stopped_short ? 1 : leash; // or it could be shoved into a door
    if (length(question.position - journey.berth) > slack * question.radius) {
        resting = stopped_short ? is_kept_out(comer, edge, terrain.atlas->jams(), step)
                                : is_at_home(comer, edge, terrain, true);
        journey.berth = question.position;
    } else {
        resting = !(stopped_short && gains);
    }
    if (is_far(comer, edge) && can_close_up(comer, terrain)) {
        resting = false;
        journey.waited = 0;
    }
    journey.idle = 0;
    bearing.direction = resting ? Vec2{0, 0} : bearing.direction;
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
    if (resting) {
        hold_ground(comer, edge, terrain, step, stopped_short, gains, journey, bearing);
        return false;
    }
    const float seconds = static_cast<float>(Atlas::steps_in_thought(step.hz)) * step.dt;
    journey.idle = std::max(journey.idle + (question.is_stalled() ? seconds : -seconds / 3), 0.F);
    journey.idle *= question.pace > free_pace ? 0.5F : 1; // or its wait at a door would still count at the goal
    const float share = std::clamp(1 + (journey.idle - long_wait) * spreading, 1.F, widest_spread);
    const bool is_within = !answer.is_stranded() && !is_far(comer, edge, share);
    // Streams that go round a gathering hold each other up well clear of it, and must not rest there.
    const bool closes_in =
        journey.idle > 0 && is_within &&
        terrain.ground().is_in_sight(question.position, question.position - edge.normal * edge.distance);
    bearing.direction = edge.distance <= 0 || closes_in ? -edge.normal : bearing.direction;

    const float speed = length(comer.velocity);
    const float stopping = speed / (2 * std::max(comer.strength, 1.F));
    const bool is_held_up = journey.idle >= brief_wait;
    const bool is_near = is_held_up && is_within;
    journey.is_shut_out = is_near && !closes_in && !is_on_open_ground(question, edge, terrain.ground());
    if (is_at_middle(comer, edge, bearing.direction, speed * (stopping + seconds / 2)) ||
        (is_near && !journey.is_shut_out && !is_upstream(comer, edge)) ||
        (journey.has_arrived && !stopped_short && is_at_home(comer, edge, terrain, false))) {
        resting = true;
        journey.waited = 0;
    } else if (is_held_up && (answer.is_stranded() || is_kept_out(comer, edge, terrain.atlas->jams(), step))) {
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
