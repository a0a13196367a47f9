#include <throng/crowd/detail/fields/inquiry.hpp>

namespace throng::crowd {
namespace {

/// A walker that loses less of its pace than this is in no jam.
constexpr float least_delay = 0.3F;

/// The answer, with the straight way to the goal.
Answer straight(const Question& question, Answer answer) {
    const Edge edge = question.goal.edge(question.position);
    answer.direction = -edge.normal;
    answer.left = std::max(edge.distance, 0.F);
    return answer;
}

} // namespace

void Inquiry::look_up(const Question& question, Tier tier, Gauge gauge, Memory& memory) const {
    if (memory.cell != gauge.cell || memory.purpose != question.purpose) {
        memory.purpose = question.purpose;
        memory.cell = gauge.cell;
        memory.key = Atlas::key_of(question.purpose, tier, gauge);
        memory.chart = nullptr;
    }
    if (memory.chart == nullptr || !memory.chart->field.serves(question.position)) {
        memory.chart = atlas_.find(memory.key, question.position);
        if (memory.chart == nullptr) {
            memory.chart = atlas_.stand_in(question.purpose, tier, gauge, question.position, ground_);
        }
        if (memory.chart != nullptr) {
            memory.site = atlas_.site_of(*memory.chart, ground_, question.goal, step_);
        }
    }
}

Note& Inquiry::note(const Question& question, std::int64_t key, Tier tier, Gauge gauge, float time) {
    const Cell tile = Tile::holding(Cell::at(question.position / gauge.cell));
    const auto is_same = [&](const Note& note) { return note.key == key && note.tile == tile; };
    // No two are the same, and the latest is the likeliest.
    Note* note = note_count_ > 0 && is_same(notes_[note_count_ - 1])
                     ? &notes_[note_count_ - 1]
                     : std::find_if(notes_.data(), notes_.data() + note_count_, is_same);
    if (note == notes_.data() + note_count_) {
        if (note_count_ == notes_.size()) {
            post();
        }
        note = &notes_[note_count_++];
        *note = {key, tile, time, question.position, question.purpose, tier, gauge};
    } else if (time > note->time) {
        note->time = time;
        note->at = question.position;
    }
    note->gauge.radius = std::max(note->gauge.radius, gauge.radius);
    return *note;
}

/// It leaves a stand-in's field once that leads no nearer than its own goal is, and that is in sight.
Answer Inquiry::from_stand_in(const Question& question, const Chart& chart, const Answer& answer) const {
    const Answer own = straight(question, {.known = true, .tier = answer.tier});
    const float apart = length(chart.purpose.place.from - question.purpose.place.from);
    const bool leaves = own.left <= 2 * apart + 4 * chart.field.gauge().cell &&
                        !ground_.barred_at(question.position, own.direction, own.left, question.radius);
    return leaves || answer.direction == Vec2{0, 0} ? own
                                                    : Answer{true, false, answer.tier, answer.direction, answer.left};
}

bool Inquiry::ask(const Question& question, Tier tier, Gauge gauge, Memory& memory, Answer& answer) {
    look_up(question, tier, gauge, memory);
    const Chart* const chart = memory.chart;
    const bool is_own = chart != nullptr && chart->key == memory.key;
    Reading reading;
    if (chart != nullptr) {
        const Field& field = chart->field;
        if (&field != question.foreseen_in) {
            reading = field.read(question.position, question.radius, memory.site, question.is_stalled());
        } else if (question.foreseen->status == Reading::way) {
            reading = *question.foreseen;
        } else {
            reading = field.read_closely(question.position, question.radius, memory.site, question.is_stalled());
        }
        if (reading.status != Reading::way && question.goal.edge(question.position).distance <= 0) {
            reading = {Reading::way, {0, 0}, 0}; // a large goal is not solved far within
        }
    }
    if (reading.status == Reading::beyond) {
        answer = straight(question, {.room = limits::magnitude});
        return true;
    }
    // On open ground far from all else there is never a chart, so those who have none do not ask each time.
    const bool awaited =
        chart != nullptr || tier == Tier::breach || tier == Tier::nearest || &memory == &memories_.back();
    const bool tells = question.reports || question.is_new || (awaited && reading.status == Reading::pending);
    if (tells && chart != nullptr) {
        Note& own = note(question, chart->key, tier, gauge, reading.time);
        const bool counts = is_own && reading.status == Reading::way && question.reports && !question.is_new;
        (question.rests ? own.tally.resting : own.tally.walking) += counts ? 1 : 0;
        own.tally.gaining += counts && question.gains ? 1 : 0;
        own.tally.arrived += counts && question.has_arrived ? 1 : 0;
        own.tally.arriving += counts && question.arrives ? 1 : 0;
        if (counts && question.is_shut_out) {
            const Cell way = Cell::at(question.goal.edge(question.position).normal * -Tally::unit + 0.5F);
            own.tally += {.press_x = way.x, .press_y = way.y};
        }
    }
    // A destination that is new each time makes do with stand-ins.
    if (tells && !is_own && (chart == nullptr || !question.is_new)) {
        if (Note& wish = note(question, memory.key, tier, gauge, unreached);
            question.fence != nullptr && wish.fence.empty()) {
            wish.fence = (*question.fence)();
        }
    }
    if (reading.status == Reading::pending) {
        answer = straight(question, {.pending = awaited, .room = !awaited && !question.is_new ? limits::magnitude : 0});
        return true;
    }
    if (reading.status == Reading::no_way && tier != Tier::nearest && question.purpose.reach <= 0) {
        pen_ = reading.pen;
        return false;
    }
    const float cost = reading.status == Reading::way ? chart->field.way_of(reading.time) : 0;
    answer = {true, false, tier, reading.direction, cost, &chart->gathering, cost, reading.room, reading.cramped};
    if (tier == Tier::nearest || reading.status == Reading::no_way) {
        answer.tier = Tier::nearest;
        answer.left = straight(question, {}).left;
        return true;
    }
    if (!is_own) {
        answer = from_stand_in(question, *chart, answer);
    } else if (reading.direction == Vec2{0, 0}) {
        answer = straight(question, answer);
    }
    return true;
}

Answer Inquiry::read(const Question& question) {
    const bool headlong = question.headlong && Ground::has_any(ground_.solids[Ground::breakable_blocks]);
    const Tier tier = headlong ? Tier::headlong : Tier::open;
    Answer answer;
    if (question.flies) {
        answer = straight(question, {.room = limits::magnitude});
    } else if (!ask(question, tier, Gauge::of(question.radius), memories_[static_cast<std::size_t>(tier)], answer)) {
        answer = ask_further(question, headlong);
    }
    return answer;
}

Answer Inquiry::ask_further(const Question& question, bool headlong) {
    Answer answer;
    const auto try_tier = [&](const Question& asked, Tier tier) {
        return ask(asked, tier, Gauge::of(asked.radius), memories_[static_cast<std::size_t>(tier)], answer);
    };
    // A gap may be too narrow only for the largest of those that it shares a field with.
    if (!headlong) {
        const Field& shared = memories_.front().chart->field;
        const bool closely = shared.is_worth_a_closer_look(question.position, ground_);
        if ((closely || question.radius < 0.98F * shared.gauge().radius) &&
            ask(question, Tier::open, (closely ? Gauge::close : Gauge::fine)(question.radius), memories_.back(),
                answer)) {
            return answer;
        }
    }
    if (!headlong && Ground::has_any(ground_.solids[Ground::breakable_blocks]) && try_tier(question, Tier::breach)) {
        return answer;
    }
    // One that is shut in needs a field of its pen alone.
    Question waiting = question;
    if (pen_ != nullptr) {
        waiting.purpose.centre = (pen_->min + pen_->max) / 2.F;
        waiting.purpose.reach = longer_side(*pen_) / 2;
        waiting.purpose.is_destination = false;
    }
    try_tier(waiting, Tier::nearest); // which always answers
    return answer;
}

void Inquiry::expect(const Question& question, const Box& box) {
    look_up(question, Tier::open, Gauge::of(question.radius), expected_);
    if (expected_.chart != nullptr) {
        expected_.chart->field.expect_readers(box);
    }
}

const Field* Inquiry::read_ahead(const Question& question, std::span<const Vec2> points, Reading* readings) {
    look_up(question, Tier::open, Gauge::of(question.radius), expected_);
    if (expected_.chart == nullptr) {
        return nullptr;
    }
    expected_.chart->field.read_in_the_open(points, readings);
    return &expected_.chart->field;
}

void Inquiry::report_delay(Vec2 position, float radius, float share, bool squeezed) {
    share = share >= least_delay ? std::min(share, 1.F) : 0;
    if (share > 0 || squeezed) {
        if (report_count_ == reports_.size()) {
            post();
        }
        const float area = pi * radius * radius;
        reports_[report_count_++] = {position, area * share, squeezed ? area * (1 - share) : 0};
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
