#include <throng/crowd/detail/fields/inquiry.hpp>

namespace throng::crowd {
namespace {

/// A walker that loses less of its pace than this is in no jam.
constexpr float least_delay = 0.3F;
/// One that makes less of it than this beside a wall steps back at so many of its thoughts.
constexpr float least_pace = 0.05F;
constexpr float chance_of_yielding = 0.1F;

} // namespace

const Inquiry::Memory& Inquiry::look_up(const Question& question, Tier tier, Gauge gauge) {
    Memory& memory = memories_[static_cast<std::size_t>(tier)];
    if (memory.cell != gauge.cell || memory.purpose != question.purpose) {
        memory.purpose = question.purpose;
        memory.cell = gauge.cell;
        memory.key = Atlas::key_of(question.purpose, tier, gauge);
        memory.chart = nullptr;
    }
    if (memory.chart == nullptr || memory.chart->key != memory.key || !memory.chart->field.serves(question.position)) {
        memory.chart = atlas_.find(memory.key, question.position);
        if (memory.chart == nullptr) {
            memory.chart = atlas_.stand_in(question.purpose, tier, gauge, question.position, ground_);
        }
        if (memory.chart != nullptr) {
            memory.site = atlas_.site_of(*memory.chart, ground_, question.goal, step_);
        }
    }
    return memory;
}

void Inquiry::note(const Question& question, const Memory& found, Tier tier, Gauge gauge, const Reading& reading) {
    const std::int64_t key = found.chart != nullptr ? found.chart->key : found.key;
    const Cell tile = Tile::holding(Cell::at(question.position / gauge.cell));
    const auto is_same = [&](const Note& note) { return note.key == key && note.tile == tile; };
    Note* note = std::find_if(notes_.data(), notes_.data() + note_count_, is_same);
    if (note == notes_.data() + note_count_) {
        if (note_count_ == notes_.size()) {
            post();
        }
        note = &notes_[note_count_++];
        *note = {key, tile, reading.time, question.position, question.purpose, tier, gauge};
        if (found.chart == nullptr && question.fence != nullptr) {
            note->fence = (*question.fence)();
        }
    } else if (reading.time > note->time) {
        note->time = reading.time;
        note->at = question.position;
    }
    note->gauge.radius = std::max(note->gauge.radius, gauge.radius);
    if (key == found.key && reading.status == Reading::way) {
        note->rested += question.rests && question.reports && !question.is_new ? 1 : 0;
        note->gained = note->gained || question.gains;
    }
}

Answer Inquiry::ask(const Question& question) {
    const Gauge gauge = Gauge::of(question.radius);
    const auto straight = [&](Answer answer) {
        const Edge edge = question.goal.edge(question.position);
        answer.direction = -edge.normal;
        answer.left = std::max(edge.distance, 0.F);
        return answer;
    };
    const bool can_break = Ground::has_any(ground_.solids[Ground::breakable_blocks]);
    for (Tier tier = question.headlong && can_break ? Tier::headlong : Tier::open;;
         tier = tier == Tier::open && can_break ? Tier::breach : Tier::nearest) {
        const Memory& found = look_up(question, tier, gauge);
        const Chart* const chart = found.chart;
        const Reading reading =
            chart != nullptr ? chart->field.read(question.position, question.radius, found.site, question.is_stalled())
                             : Reading{};
        if (reading.status == Reading::beyond) {
            return straight({.roomy = true});
        }
        // On open ground far from all else there is never a chart, so those who have none do not ask each time.
        const bool awaited = chart != nullptr || tier == Tier::breach || tier == Tier::nearest;
        if (question.reports || question.is_new || (awaited && reading.status == Reading::pending)) {
            note(question, found, tier, gauge, reading);
        }
        if (reading.status == Reading::pending) {
            return straight({.pending = awaited, .roomy = !awaited && !question.is_new});
        }
        if (reading.status == Reading::no_way && tier != Tier::nearest && question.purpose.reach <= 0) {
            continue;
        }
        const float cost = reading.status == Reading::way ? chart->field.way_of(reading.time) : 0;
        Answer answer{true, false, tier, reading.direction, cost, &chart->gathering, cost, reading.roomy};
        if (tier == Tier::nearest || reading.status == Reading::no_way) {
            answer.tier = Tier::nearest;
            answer.left = straight({}).left;
            return answer;
        }
        // Bodies that wedge each other between walls come free only if one gives way.
        if (reading.cramped && question.pace < least_pace &&
            Random(Digest().add(question.position).add(step_.number).value()).uniform() < chance_of_yielding) {
            answer.direction = -answer.direction;
        }
        if (chart->key != found.key) {
            // It leaves a stand-in's field once that is no nearer than its own goal, and that is in sight.
            const Answer own = straight({.known = true, .tier = tier});
            const float apart = length(chart->purpose.place.from - question.purpose.place.from);
            const bool leaves = own.left <= 2 * apart + 4 * gauge.cell &&
                                !ground_.barred_at(question.position, own.direction, own.left, question.radius);
            return leaves || reading.direction == Vec2{0, 0} ? own
                                                             : Answer{true, false, tier, answer.direction, answer.left};
        }
        return reading.direction == Vec2{0, 0} ? straight(answer) : answer;
    }
}

void Inquiry::report_delay(Vec2 position, float radius, float share) {
    if (share >= least_delay) {
        if (report_count_ == reports_.size()) {
            post();
        }
        reports_[report_count_++] = {position, pi * radius * radius * std::min(share, 1.F)};
    }
}

void Inquiry::post() {
    if (note_count_ > 0) {
        atlas_.post(std::span(notes_).first(std::exchange(note_count_, 0)));
    }
    if (report_count_ > 0) {
        atlas_.post(std::span<const Jams::Report>(reports_).first(std::exchange(report_count_, 0)));
    }
}

} // namespace throng::crowd
