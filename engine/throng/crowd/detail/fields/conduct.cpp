// When a walker departs from the way that its field shows.
#include <throng/crowd/detail/fields/inquiry.hpp>

namespace throng::crowd {
namespace {

/// One that makes less of its pace than this beside a wall steps back at so many of its thoughts.
constexpr float least_pace = 0.05F;
constexpr float chance_of_yielding = 0.07F;
/// Two crowds that meet between walls give way by turns of so many seconds.
constexpr std::int64_t turn_seconds = 20;
/// Those behind give way too, when a standoff has lasted so many seconds.
constexpr std::int64_t standoff_seconds = 4;
/// A way that makes a smaller cosine with a standoff's belongs to neither of its crowds.
constexpr float least_alignment = 0.5F;
/// In radii. One that needs more room to stop could swing to and fro past a door for ever.
constexpr float longest_skid = 8;

/// Whether it is for that one of two sides to give way.
bool is_turn_of(bool side, const Step& step) {
    return (step.number / (turn_seconds * step.hz) % 2 == 0) == side;
}

bool steps_back(const Question& question, const Step& step) {
    return question.pace < least_pace &&
           Random(Digest().add(question.position).add(step.number).value()).uniform() < chance_of_yielding;
}

/// Where a host has filled the ground at its goal, giving way would only stir it up.
bool is_at_full_goal(const Question& question, const Answer& answer) {
    return std::max(question.goal.edge(question.position).distance, 0.F) < 6 * std::sqrt(answer.gathering->rested_area);
}

} // namespace

Answer Inquiry::ask(const Question& question) {
    // No field covers what is avoided, so one that was shoved in takes the way from where it will come out.
    if (const std::optional<Vec2> out = way_from_avoided(question)) {
        Question outside = question;
        outside.position += *out;
        outside.foreseen_in = nullptr;
        Answer answer = read(outside);
        answer.direction = unit(*out);
        answer.left += length(*out);
        answer.room = 0;
        return answer;
    }
    Answer answer = read(question);
    if (answer.gathering == nullptr || answer.is_stranded()) {
        return answer;
    }
    const float harmless = longest_skid * question.radius;
    const bool may_overshoot = length_squared(question.skid) > harmless * harmless || answer.left < 3 * harmless;
    if (const std::optional<Vec2> way = may_overshoot ? way_at_speed(question, answer) : std::nullopt) {
        answer.direction = *way;
        answer.room = 0;
    } else if (gives_way(question, answer) && !is_at_full_goal(question, answer)) {
        answer.direction = -answer.direction;
        answer.room = 0;
    }
    return answer;
}

std::optional<Answer> Inquiry::read_at(Vec2 point, Question question, Tier tier) {
    question.position = point;
    question.pace = 1;
    question.reports = question.is_new = false;
    question.foreseen_in = nullptr;
    const Answer answer = read(question);
    return answer.known && answer.tier == tier ? std::optional(answer) : std::nullopt;
}

std::optional<Vec2> Inquiry::way_from_avoided(const Question& question) const {
    const Shapes* const avoided = ground_.solids[Ground::avoided];
    if (avoided == nullptr || question.flies || Ground{{avoided}}.is_clear(question.position, question.radius / 2)) {
        return std::nullopt;
    }
    Ground solid = ground_;
    solid.solids[Ground::avoided] = nullptr;
    return ground_.way_out(question.position, question.radius, solid);
}

std::optional<Vec2> Inquiry::way_at_speed(const Question& question, const Answer& answer) {
    const float skid = length(question.skid);
    // A field may lead half a cell past a small goal, and back again.
    if (answer.left <= 2 * skid + 6 * question.radius && longer_side(question.goal.bounds()) < 3 * question.radius) {
        const Edge edge = question.goal.edge(question.position);
        const bool is_open =
            edge.distance > 0 && !ground_.barred_at(question.position, -edge.normal, edge.distance, question.radius);
        return is_open ? std::optional(-edge.normal) : std::nullopt;
    }
    const Vec2 stop = question.position + question.skid;
    if (skid <= std::max(longest_skid * question.radius, answer.room) || answer.left <= 2 * skid ||
        dot(answer.direction, question.skid) <= 0 || !ground_.is_in_sight(question.position, stop)) {
        return std::nullopt;
    }
    const std::optional<Answer> there = read_at(stop, question, answer.tier);
    return there && dot(there->direction, question.skid) < 0 ? std::optional(there->direction) : std::nullopt;
}

bool Inquiry::gives_way(const Question& question, const Answer& answer) {
    const bool is_opposed = answer.cramped && question.is_stalled() && question.is_opposed;
    const auto report = [&](Vec2 at, Vec2 way) {
        if (question.reports) {
            atlas_.post({at, way, question.radius, question.purpose.digest()});
        }
    };
    if (is_opposed) {
        report(question.position, answer.direction);
    }
    const bool is_in_core = is_opposed || (question.reports && question.is_stalled());
    std::optional<bool> yields;
    for (const Standoff& standoff : atlas_.standoffs()) {
        const bool lasts = step_.number - standoff.since > standoff_seconds * step_.hz;
        if (!lasts && !is_in_core) {
            break; // nor do those after it
        }
        const float range = lasts ? standoff.reach() : standoff.core();
        if (length_squared(question.position - standoff.at) >= range * range) {
            continue;
        }
        const std::optional<Answer> there = read_at(standoff.at, question, answer.tier);
        if (!there || std::abs(dot(there->direction, standoff.way)) < least_alignment) {
            continue;
        }
        const float short_of_it = answer.cost - there->cost;
        if (short_of_it > 0) {
            report(standoff.at, there->direction);
        }
        const bool is_in_the_way =
            is_opposed || (lasts && short_of_it > 0 && (short_of_it < standoff.reach() || question.is_stalled()));
        if (is_in_the_way && standoff.has_both_sides()) {
            yields = yields.value_or(false) || is_turn_of(standoff.is_lesser(there->direction), step_);
        }
    }
    return yields ? *yields : answer.cramped && steps_back(question, step_);
}

} // namespace throng::crowd
