#pragma once

#include <throng/components/walker.hpp>
#include <throng/crowd/detail/fields/atlas.hpp>
#include <throng/particles/batch.hpp>

namespace throng::crowd {

/// One walker's question.
struct Question {
    Purpose purpose;
    Goal goal;
    Vec2 position{0, 0};
    float radius = 1;
    bool headlong = false;
    bool flies = false;   ///< It goes straight, and needs no field.
    float pace = 1;       ///< The share of its wish that it gets on at.
    bool reports = false; ///< It tells the atlas where it is, so that there is a field there.
    bool is_new = false;  ///< So does one that has just got its goal.
    bool rests = false;
    bool gains = false;
    bool has_arrived = false;
    bool arrives = false;     ///< It has done so since it last reported.
    bool is_shut_out = false; ///< It stands at a door, behind which others have gathered.
    bool is_opposed = false;  ///< It is pressed by some who go another way.
    Vec2 skid{0, 0};          ///< How far it would go on, if it began to stop at its next thought.
    /// For a purpose with a fence: gives its outline.
    const std::function<std::vector<Vec2>()>* fence = nullptr;
    /// What Inquiry::read_ahead found at its position, and in which field.
    const Reading* foreseen = nullptr;
    const Field* foreseen_in = nullptr;

    bool is_stalled() const { return pace < 0.2F; }
};

/// For Question::is_opposed. Upset alone lasts for seconds, and also comes from those beyond a thin wall.
inline bool is_opposed(const Upset* upset, const Pressure* pressure, float strength) {
    constexpr float least_upset = 0.05F;
    constexpr float least_pressure = 0.01F; // of its strength
    return upset != nullptr && upset->value > least_upset && pressure != nullptr &&
           pressure->value > least_pressure * strength;
}

/// For Question::skid.
inline Vec2 skid_of(Vec2 velocity, float strength) {
    return velocity * (length(velocity) / (2 * std::max(strength, 1.F)) + 1.F / Atlas::thoughts_a_second);
}

struct Answer {
    /// If not, there is no field there yet, or none is needed, and the rest says to go straight.
    bool known = false;
    bool pending = false; ///< There will be one.
    Tier tier = Tier::open;
    Vec2 direction{0, 0}; ///< Zero where nothing is nearer to a goal that cannot be reached.
    float left = 0;
    const Gathering* gathering = nullptr;
    float cost = 0; ///< What the field reckons, also where it leads only near the goal.
    float room = 0; ///< These two are the Reading's.
    bool cramped = false;

    bool is_stranded() const { return tier == Tier::nearest; }
};

/// The questions of one batch. Their notes go to the atlas when it ends.
class Inquiry {
public:
    Inquiry(const Atlas& atlas, const Ground& ground, const Step& step) : atlas_(atlas), ground_(ground), step_(step) {}
    Inquiry(const Inquiry&) = delete;
    Inquiry& operator=(const Inquiry&) = delete;
    ~Inquiry() { post(); }

    Answer ask(const Question& question);
    /// Says that others like this one are about to ask from within a box, so that they need not wait for memory.
    void expect(const Question& question, const Box& box);
    /// Reads this one's field for several at once, which is quicker. Returns that field, or null if it has none.
    const Field* read_ahead(const Question& question, std::span<const Vec2> points, Reading* readings);
    /// Reports that a walker loses this share of its pace, and whether others press on it.
    void report_delay(Vec2 position, float radius, float share, bool squeezed = false);

private:
    /// The last chart that was found for a tier.
    struct Memory {
        Purpose purpose;
        float cell = 0;
        std::int64_t key = 0;
        const Chart* chart = nullptr;
        Site site;
    };

    void look_up(const Question& question, Tier tier, Gauge gauge, Memory& memory) const;
    /// Returns false, and leaves the answer, if there is no way of that tier and another may be tried.
    bool ask(const Question& question, Tier tier, Gauge gauge, Memory& memory, Answer& answer);
    /// What the fields alone say.
    Answer read(const Question& question);
    /// The same for another point, if a field of that tier covers it.
    std::optional<Answer> read_at(Vec2 point, Question question, Tier tier);
    std::optional<Vec2> way_from_avoided(const Question& question) const;
    /// For one that would overshoot a turn, or its goal.
    std::optional<Vec2> way_at_speed(const Question& question, const Answer& answer);
    /// Bodies that wedge each other between walls come free only if one steps back, and so do crowds.
    bool gives_way(const Question& question, const Answer& answer);
    /// For one who has no open way on the field that it shares.
    Answer ask_further(const Question& question, bool headlong);
    Answer from_stand_in(const Question& question, const Chart& chart, const Answer& answer) const;
    Note& note(const Question& question, std::int64_t key, Tier tier, Gauge gauge, float time);
    void post();

    const Atlas& atlas_;
    const Ground& ground_;
    const Step& step_;
    std::array<Memory, 5> memories_; ///< One for each tier, and one for a fine gauge.
    Memory expected_;
    const Box* pen_ = nullptr; ///< That of the latest reading that had no way.
    std::array<Note, 8> notes_;
    std::size_t note_count_ = 0;
    std::array<Jams::Report, 64> reports_;
    std::size_t report_count_ = 0;
};

/// So many rows think at once, at most.
inline constexpr std::size_t thinkers_in_block = Field::most_read_at_once;

/// Calls `function(rows, thought)` for those of the batch whose turn it is to think, with the number of that thought in
/// their round. They lie side by side, so that they read the same tiles.
template <class F>
void for_thinkers(const Batch& batch, const F& function) {
    constexpr std::size_t block = thinkers_in_block;
    const auto period = static_cast<std::size_t>(Atlas::steps_in_thought(batch.step().hz));
    const std::size_t end = batch.first() + batch.size();
    const std::uint64_t first_turn = batch.first() / block + static_cast<std::uint64_t>(batch.step().number);
    const auto wait = static_cast<std::size_t>((period - first_turn % period) % period);
    std::uint64_t thought = (first_turn + wait) / period;
    for (std::size_t number = batch.first() / block + wait; number * block < end; number += period, ++thought) {
        const std::size_t first = std::max(number * block, batch.first());
        function(batch.part(first - batch.first(), std::min((number + 1) * block, end) - first),
                 static_cast<int>(thought % Atlas::thoughts_in_round));
    }
}

} // namespace throng::crowd
