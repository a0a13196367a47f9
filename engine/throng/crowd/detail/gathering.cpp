#include <throng/crowd/detail/gathering.hpp>

namespace throng::crowd {
namespace {

/// Bodies that have gathered cover about this share of their ground.
constexpr float packing = 0.62F;
/// Seconds of being held up, after which one rests at the edge of those who have, or for want of a way.
constexpr float brief_wait = 0.7F;
/// Elsewhere, when all stand, it pushes for so long at one spot first.
constexpr float long_wait = 4;
/// When for so many seconds nobody has got on, the goal's ground is full.
constexpr int standstill = 2;
/// In radii: one that is shoved this far from where it came to rest walks back.
constexpr float leash = 6;
/// In radii of way left: what the going of a jam must save.
constexpr float relief = 30;

/// How far the middle of a goal lies within its outline: exactly so for a disc.
float depth_of(const Goal& goal) {
    return goal.area() / std::max(longer_side(goal.bounds()), 1e-6F) * 2 / pi;
}

/// Whether it is within the disc that those at rest would fill, or just outside.
bool is_among_them(const Comer& comer, const Edge& edge, const Ground& ground) {
    const Question& question = comer.question;
    const float area = comer.answer.gathering != nullptr ? comer.answer.gathering->rested_area : 0;
    const float spread = std::max(std::sqrt(area / (packing * pi)) - depth_of(question.goal), 0.F);
    return edge.distance <= spread + 4 * question.radius &&
           (edge.distance <= 0 ||
            ground.is_in_sight(question.position, question.position - edge.normal * edge.distance));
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

/// One that stopped short of the others sets out again when a jam before it has gone, or it finds itself in none.
bool has_room(const Comer& comer, const Edge& edge, const Jams& jams, const Journey& journey) {
    const Question& question = comer.question;
    const auto is_free = [&](Vec2 direction) {
        return jams.cost_at(question.position + direction * (2 * leash * question.radius)) < 1.5F;
    };
    const bool relieved = comer.answer.cost < journey.dearest - relief * question.radius;
    const bool is_far = !comer.answer.is_stranded() && edge.distance > 2 * leash * question.radius;
    return is_free(comer.answer.direction) && (relieved || (is_far && is_free({0, 0}) && is_free(-edge.normal)));
}

} // namespace

bool gather(const Comer& comer, const Terrain& terrain, const Step& step, Journey& journey, Bearing& bearing) {
    const Question& question = comer.question;
    const Answer& answer = comer.answer;
    const Edge edge = question.goal.edge(question.position);
    const float strayed = length(question.position - journey.berth) / question.radius;
    bool& resting = journey.plight.resting;
    if (resting) {
        journey.dearest = std::max(journey.dearest, answer.cost);
        resting = strayed <= leash && !(journey.wedged > 0 && has_room(comer, edge, terrain.atlas->jams(), journey));
        journey.idle = 0;
        journey.wedged = resting ? journey.wedged : 0;
        bearing.direction = resting ? Vec2{0, 0} : bearing.direction;
        return false;
    }
    const float seconds = static_cast<float>(Atlas::steps_in_thought(step.hz)) * step.dt;
    const bool all_stand = answer.gathering == nullptr ||
                           (step.number - answer.gathering->last_gain > std::int64_t{standstill} * step.hz &&
                            answer.gathering->rested_area > 0);
    journey.idle = std::max(journey.idle + (question.is_stalled() ? seconds : -seconds / 3), 0.F);
    journey.wedged = strayed < 2 && all_stand ? journey.wedged + seconds : 0;
    journey.berth = strayed < 2 ? journey.berth : question.position;
    bearing.direction = edge.distance <= 0 ? -edge.normal : bearing.direction;

    const float speed = length(comer.velocity);
    const float stopping = speed / (2 * std::max(comer.strength, 1.F));
    const bool is_held_up = journey.idle >= brief_wait;
    const bool may_stop = answer.gathering != nullptr || edge.distance <= 2 * leash * question.radius;
    if (is_at_middle(comer, edge, bearing.direction, speed * (stopping + seconds / 2)) ||
        (is_held_up && !answer.is_stranded() && is_among_them(comer, edge, terrain.ground()))) {
        resting = true;
        journey.wedged = 0;
    } else if (answer.is_stranded() ? is_held_up : journey.wedged >= long_wait && may_stop) {
        resting = true;
        journey.wedged = long_wait;
    }
    if (resting) {
        journey.dearest = answer.cost;
        journey.berth = question.position + comer.velocity * stopping;
        bearing.direction = {0, 0};
    }
    return !resting && is_held_up && all_stand;
}

} // namespace throng::crowd
