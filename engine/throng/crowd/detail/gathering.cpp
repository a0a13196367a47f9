#include <throng/crowd/detail/gathering.hpp>

namespace throng::crowd {
namespace {

/// Bodies that have gathered cover about this share of their ground.
constexpr float packing = 0.62F;
/// Seconds of being held up, after which one rests: at the edge of those who have, and elsewhere.
constexpr float brief_wait = 0.7F;
constexpr float long_wait = 1;
/// When for so many seconds nobody has got on, the goal's ground is full.
constexpr int standstill = 2;
/// In radii: one that is shoved this far from where it came to rest walks back.
constexpr float leash = 6;
/// In radii of way left: what the going of a jam must save.
constexpr float relief = 30;

/// Whether it is within the disc that those at rest would fill, or just outside.
bool is_among_them(const Comer& comer, const Edge& edge, float depth, const Ground& ground) {
    const Question& question = comer.question;
    const float area = comer.answer.gathering != nullptr ? comer.answer.gathering->rested_area : 0;
    return !comer.answer.is_stranded() &&
           edge.distance <= std::max(std::sqrt(area / (packing * pi)) - depth, 0.F) + 4 * question.radius &&
           (edge.distance <= 0 ||
            ground.is_in_sight(question.position, question.position - edge.normal * edge.distance));
}

} // namespace

void gather(const Comer& comer, const Terrain& terrain, const Step& step, Journey& journey, Plight& plight,
            Bearing& bearing) {
    const Question& question = comer.question;
    const Answer& answer = comer.answer;
    const Edge edge = question.goal.edge(question.position);
    // How far the middle of the goal lies within its outline: exactly so for a disc.
    const auto depth = [&] {
        return question.goal.area() / std::max(longer_side(question.goal.bounds()), 1e-6F) * 2 / pi;
    };
    if (plight.resting) {
        // One that only stopped because all did sets out when a jam before it has gone.
        journey.dearest = std::max(journey.dearest, answer.cost);
        const auto has_room = [&] {
            const Vec2 ahead = question.position + answer.direction * (2 * leash * question.radius);
            return journey.idle >= long_wait && answer.cost < journey.dearest - relief * question.radius &&
                   terrain.atlas->jams().cost_at(ahead) <= 1;
        };
        plight.resting = length(question.position - journey.berth) <= leash * question.radius && !has_room();
        journey.idle = plight.resting ? journey.idle : 0;
    } else {
        const float seconds = static_cast<float>(Atlas::steps_in_thought(step.hz)) * step.dt;
        journey.idle = std::max(journey.idle + (question.is_stalled() ? seconds : -seconds / 3), 0.F);
        const float speed = length(comer.velocity);
        const float stopping = speed / (2 * std::max(comer.strength, 1.F));
        const bool within =
            edge.distance <= question.radius && !answer.is_stranded() && answer.left <= 2 * question.radius;
        bearing.direction = edge.distance <= 0 ? -edge.normal : bearing.direction;
        const bool at_middle =
            bearing.direction == Vec2{0, 0} || (within && dot(bearing.direction, comer.direction_before) < 0) ||
            (answer.left <= 2 * edge.distance + question.radius + std::max(-2 * edge.distance, 0.F) &&
             edge.distance <= speed * (stopping + seconds / 2) &&
             edge.distance + depth() <= speed * (stopping + seconds / 2));
        const bool all_stand = answer.is_stranded() || answer.gathering == nullptr ||
                               (step.number - answer.gathering->last_gain > std::int64_t{standstill} * step.hz &&
                                answer.gathering->rested_area > 0);
        if (at_middle || (journey.idle >= brief_wait && is_among_them(comer, edge, depth(), terrain.ground()))) {
            plight.resting = true;
            journey.idle = 0;
        } else {
            plight.resting = journey.idle >= long_wait && all_stand &&
                             (answer.gathering != nullptr || edge.distance <= 2 * leash * question.radius);
        }
        journey.dearest = answer.cost;
        journey.berth = question.position + comer.velocity * stopping;
    }
    bearing.direction = plight.resting ? Vec2{0, 0} : bearing.direction;
}

} // namespace throng::crowd
