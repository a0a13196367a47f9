#include <throng/crowd/detail/gathering.hpp>

#include <utility>

namespace throng::crowd {
namespace {

/// Bodies that have gathered cover about this share of their ground.
constexpr float packing = 0.62F;
/// Seconds of being held up, after which one rests at the edge of those who have, or for want of a way.
constexpr float brief_wait = 0.7F;
/// Elsewhere it rests only when all stand, and after so long. The last few push on for longer.
constexpr float long_wait = 1.5F;
constexpr float last_wait = 20;
/// When for so many seconds nobody has got on, the goal's ground is full.
constexpr int standstill = 2;
/// In radii: one that is shoved this far from where it came to rest walks back.
constexpr float leash = 6;
/// In radii: by how much the way left must fall below what it has ever been, to count as getting on.
constexpr float least_gain = 8;
/// Those who make room spread to so many times their disc's radius, and turn outwards by this slope.
constexpr float widest_spread = 1.3F;
constexpr float fanning = 0.8F;

/// How far the middle of a goal lies within its outline: exactly so for a disc.
float depth_of(const Goal& goal) {
    return goal.area() / std::max(longer_side(goal.bounds()), 1e-6F) * 2 / pi;
}

/// How far beyond the goal's outline the disc reaches that those at rest would fill.
float spread_of(const Comer& comer) {
    const float area = comer.answer.gathering != nullptr ? comer.answer.gathering->rested_area : 0;
    return std::max(std::sqrt(area / (packing * pi)) - depth_of(comer.question.goal), 0.F);
}

/// For one at rest: the way in which it makes room for those who are shut out, or zero.
Vec2 way_of_making_room(const Comer& comer, const Edge& edge) {
    const Vec2 press = comer.answer.gathering != nullptr ? comer.answer.gathering->press : Vec2{0, 0};
    const bool is_in_the_way = edge.distance < widest_spread * spread_of(comer);
    return press != Vec2{0, 0} && is_in_the_way ? unit(press + edge.normal * fanning) : Vec2{0, 0};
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

/// Whether it stands in a crowd that has filled the ground at the goal.
bool is_kept_out(const Comer& comer, const Edge& edge, const Jams& jams, const Step& step) {
    const Question& question = comer.question;
    const Gathering* const all = comer.answer.gathering;
    if (all == nullptr) {
        return edge.distance <= 2 * leash * question.radius;
    }
    const Vec2 ahead = question.position + comer.answer.direction * (leash * question.radius);
    return all->rested_area > 0 && step.number - all->last_gain > std::int64_t{standstill} * step.hz &&
           (jams.is_jammed(question.position) || jams.is_jammed(ahead));
}

} // namespace

bool gather(const Comer& comer, const Terrain& terrain, const Step& step, Journey& journey, Bearing& bearing) {
    const Question& question = comer.question;
    const Answer& answer = comer.answer;
    const Edge edge = question.goal.edge(question.position);
    const bool is_straggler = answer.gathering == nullptr || answer.gathering->mostly_rests;
    const float enough = least_gain * question.radius;
    const bool gains =
        answer.cost < journey.best - enough || (is_straggler && edge.distance < journey.nearest - enough);
    const bool stopped_short = journey.waited > 0;
    if (gains) {
        journey.best = std::min(journey.best, answer.cost);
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
    const auto sees_goal = [&] {
        return edge.distance <= 0 || question.flies ||
               terrain.ground().is_in_sight(question.position, question.position - edge.normal * edge.distance);
    };
    // Once it has arrived, anywhere among the others will do. Were it to make for the middle again, it would shove out
    // the next, and a small host would churn for long.
    const auto is_at_home = [&] {
        return journey.has_arrived && !stopped_short && !answer.is_stranded() &&
               edge.distance <= spread_of(comer) + question.radius && sees_goal();
    };
    if (resting) {
        const float slack = answer.is_stranded() && !stopped_short ? 1 : leash; // or it could be shoved into a door
        const bool is_shoved = length(question.position - journey.berth) > slack * question.radius;
        resting = is_shoved ? is_at_home() : !(stopped_short && gains);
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
    const bool is_near = is_held_up && !answer.is_stranded() && edge.distance <= spread_of(comer) + 4 * question.radius;
    journey.is_shut_out = is_near && !sees_goal();
    if (is_at_middle(comer, edge, bearing.direction, speed * (stopping + seconds / 2)) ||
        (is_near && !journey.is_shut_out) || is_at_home()) {
        resting = true;
        journey.gained = journey.gained || !std::exchange(journey.has_arrived, true);
        journey.waited = 0;
    } else if (is_held_up && (answer.is_stranded() || is_kept_out(comer, edge, terrain.atlas->jams(), step))) {
        journey.waited += seconds;
        resting = answer.is_stranded() || journey.waited >= (is_straggler ? last_wait : long_wait);
    }
    if (resting) {
        journey.best = std::min(journey.best, answer.cost);
        journey.berth = question.position + comer.velocity * stopping;
        bearing.direction = {0, 0};
    }
    return !resting && is_held_up && is_straggler;
}

} // namespace throng::crowd
