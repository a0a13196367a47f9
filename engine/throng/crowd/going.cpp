#include <throng/crowd/going.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/detail/arriving.hpp>
#include <throng/crowd/detail/country.hpp>
#include <throng/crowd/detail/fetching.hpp>
#include <throng/crowd/detail/gathering.hpp>
#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/detail/heading_on.hpp>
#include <throng/crowd/detail/rays.hpp>
#include <throng/crowd/solid.hpp>

#include <bit>
#include <utility>

namespace throng::crowd {
namespace {

/// One is squeezed under this share of its strength in Pressure.
constexpr float least_squeeze = 0.1F;
/// In radii: so far from a wall, that counts as a jam.
constexpr float wall_range = 64;

/// For Journey::calm: it looks again within half a second, or a quarter, if the way holds so long. `wished` is the
/// square of its speed.
std::uint8_t calm_of(const Answer& answer, float wished) {
    const float clear = std::min(4 * answer.room, answer.left);
    return clear * clear > 4 * wished ? 5 : clear * clear > wished ? 2 : 0;
}

bool is_in_force(const Destination& destination) {
    return destination.given && Box{}.grown(limits::magnitude).contains(destination.at);
}

/// One `go_to` of one emitter.
struct Going {
    Quest quest;
    const Terrain& terrain;
    const Patron* aim; ///< Null if it has no zone.
    const ComponentType& bearing_type;
    const ComponentType& journey_type;
    bool is_chief; ///< The walker's Plight is this one's, unless it follows a path.

    void set_out(const Batch& batch) const {
        auto* const bearings = batch.column<Bearing>(bearing_type);
        const std::span<const Position> positions = batch.column<const Position>();
        for (std::size_t row = 0; aim != nullptr && row < batch.size(); ++row) {
            bearings[row].left = std::max(aim->goal(batch.step()).edge(positions[row].value).distance, 0.F);
        }
    }

    void arrive(const Batch& batch, const Goal& goal) const {
        const Box bounds = goal.bounds();
        const Bearing* const bearings = batch.column<const Bearing>(bearing_type);
        const Position* const first = batch.column<const Position>().data();
        const float dt = batch.step().dt;
        if (!may_any_arrive(batch, bounds)) {
            return;
        }
        batch.each([&](const Position& position, const Velocity& velocity, const Destination& destination,
                       const Body* body, const Height* height, const Particle& particle) {
            const Vec2 moved = velocity.value * dt;
            if (!may_arrive(bounds, position.value, moved, girth(body)) || is_in_force(destination)) {
                return;
            }
            // A goal may lie just behind a thin wall.
            const auto moment = moment_of_arrival(goal, position.value - moved, position.value, girth(body));
            if (moment && (bearings[&position - first].left <= 0 || is_airborne(height) ||
                           terrain.ground().is_in_sight(position.value, goal.nearest_to(position.value)))) {
                particle.arrive_at(*moment);
            }
        });
    }

    /// Turns the question to the walker's goal. Returns false if it has none.
    bool aim_at(const Destination& destination, const Goal& common, Question& question) const {
        const bool sent = is_in_force(destination);
        const Place place = sent ? Place{destination.at, destination.at} : Place{};
        if (!sent && aim == nullptr) {
            return false;
        }
        if (place != question.purpose.place || sent != question.purpose.is_destination || question.goal.digest == 0) {
            question.purpose = {.terrain = terrain.patron->leader,
                                .zone = sent ? 0 : aim->leader,
                                .place = place,
                                .is_destination = sent};
            question.goal = sent ? Goal{.place = place, .digest = place.digest()} : common;
        }
        return true;
    }

    /// Away from walls, a crowd that went round its own dense parts would only fray.
    bool is_squeezed_by_wall(const Question& question, const Pressure* pressure) const {
        bool near = false;
        if (pressure != nullptr && pressure->value > least_squeeze * quest.strength) {
            const Box box = box_at(question.position).grown(wall_range * question.radius);
            terrain.ground().for_solid_levels([&](const Shapes::Level& level) {
                if (level.largest >= Rays::stone_size) {
                    level.for_some(box, [&](const Shape& shape) { near = near || shape.bounds().meets(box); });
                }
            });
        }
        return near;
    }
};

/// Has the walkers of one batch read their fields. Only some rows do, so what they need is fetched while those
/// before them think.
class Thinker {
public:
    Thinker(const Going& going, const Batch& batch) : going_(going), batch_(batch) {}

    void run() {
        std::array<Turn, Batch::capacity / thinkers_in_block + 1> turns;
        std::size_t count = 0;
        for_thinkers(batch_, [&](const Batch& rows, int thought) {
            turns[count] = {rows.first() - batch_.first(), rows.size(), thought, 0};
            count += rows.size() > 0 ? 1 : 0;
        });
        const auto fetch = [&](std::size_t number) {
            if (number < count) {
                fetch_early(journeys_ + turns[number].first, turns[number].count);
                fetch_early(destinations_, turns[number].first, turns[number].count);
            }
        };
        fetch(0);
        if (going_.aim != nullptr && !going_.quest.stay) {
            going_.arrive(batch_, common_);
        }
        for (std::size_t next = 0; next <= count; ++next) {
            fetch(next + 1);
            if (next < count) {
                call_up(turns[next]);
            }
            if (next > 0) {
                take(turns[next - 1]);
            }
        }
    }

private:
    /// Rows that think at once.
    struct Turn {
        std::size_t first;
        std::size_t count;
        int thought;
        std::uint32_t called; ///< A bit for each, but for most of those who are calm enough to leave it out.

        /// For the odd one, it is not worth preparing.
        bool is_busy() const { return std::popcount(called) >= 4; }
    };

    /// Bit `calm % thoughts_in_round` says whether a walker with that Journey::calm leaves out this thought.
    static unsigned calms_that_skip(int thought) {
        static constexpr auto all = [] {
            std::array<unsigned, Atlas::thoughts_in_round> bits{};
            for (unsigned number = 0; number < bits.size(); ++number) {
                for (unsigned calm = 0; calm < bits.size(); ++calm) {
                    bits[number] |= (number % (calm + 1) != 0 ? 1U : 0U) << calm;
                }
            }
            return bits;
        }();
        return all[thought];
    }
    static bool skips(const Journey& journey, int thought) {
        return (calms_that_skip(thought) >> journey.calm % Atlas::thoughts_in_round & 1U) != 0;
    }

    void call_up(Turn& turn) {
        const std::size_t first = turn.first;
        const std::size_t count = turn.count;
        const int thought = turn.thought;
        const auto mark = static_cast<std::uint32_t>(common_.digest);
        std::uint32_t called = UINT32_MAX >> (thinkers_in_block - count);
        if (going_.aim != nullptr && thought != 0) {
            called = 0;
            for (std::size_t row = first + count; row-- > first;) {
                const Journey& journey = journeys_[row];
                called = called << 1U | static_cast<unsigned>(destinations_[row].given) |
                         static_cast<unsigned>(journey.goal != mark) | static_cast<unsigned>(!skips(journey, thought));
            }
        }
        turn.called = called;
        if (!turn.is_busy()) {
            return;
        }
        fetch_early(bearings_ + first, count);
        fetch_early(desires_, first, count);
        fetch_early(shown_, first, count);
        if (thought == 0) {
            fetch_early(pressures_, first, count);
        }
        Box box = nowhere_box;
        for_marked(called, first, [&](std::size_t row) { box = box.joined(box_at(positions_[row].value)); });
        if (ask_as(first)) {
            inquiry_.expect(question_, box);
        }
    }

    /// Sets as much of the question as chooses a field. Returns false if that walker has no goal.
    bool ask_as(std::size_t row) {
        question_.position = positions_[row].value;
        question_.radius = girth(value_at(bodies_, row));
        return going_.aim_at(destinations_[row], common_, question_);
    }

    void take(const Turn& turn) {
        question_.foreseen_in = nullptr;
        if (turn.is_busy() && ask_as(turn.first)) {
            std::array<Vec2, thinkers_in_block> points;
            std::size_t count = 0;
            for_marked(turn.called, turn.first, [&](std::size_t row) { points[count++] = positions_[row].value; });
            question_.foreseen_in = inquiry_.read_ahead(question_, std::span(points).first(count), readings_.data());
        }
        question_.foreseen = readings_.data();
        for_marked(turn.called, turn.first, [&](std::size_t row) {
            think(row, turn.thought);
            ++question_.foreseen;
        });
    }

    void think(std::size_t row, int thought) {
        Journey& journey = journeys_[row];
        if (!going_.aim_at(destinations_[row], common_, question_)) {
            bearings_[row] = {};
            journey = {.plight = {.resting = true}};
        } else if ((journey.goal == static_cast<std::uint32_t>(question_.goal.digest) && skips(journey, thought)) ||
                   storey_of(value_at(heights_, row), value_at(flights_, row)) == Storey::thrown ||
                   !find_way(row, thought == 0)) {
            return;
        }
        const Plight& shown = shown_[row];
        const Plight& plight = journey.plight;
        if (tells_ && (shown.stranded != plight.stranded || shown.breaking != plight.breaking ||
                       shown.resting != plight.resting)) {
            batch_.column<Plight>()[row] = {plight.stranded, plight.breaking, plight.resting, shown.headlong};
        }
    }

    /// Returns false if it has to wait for its field.
    bool find_way(std::size_t row, bool reports) {
        Bearing& bearing = bearings_[row];
        Journey& journey = journeys_[row];
        Plight& plight = journey.plight;
        Question& question = question_;
        const Vec2 velocity = velocities_[row].value;
        const Vec2 wish = desires_[row].value;
        const auto mark = static_cast<std::uint32_t>(question.goal.digest);
        const bool is_new = journey.goal != mark;
        const bool was_stranded = plight.stranded;
        const float wished = length_squared(wish);
        question.reports = reports;
        question.position = positions_[row].value;
        question.radius = girth(value_at(bodies_, row));
        question.flies = is_airborne(value_at(heights_, row));
        question.headlong = shown_[row].headlong;
        question.pace = wished > 0 && !plight.resting ? dot(velocity, wish) / wished : 1;
        question.is_new = is_new && (question.purpose.is_destination || bearing.direction == Vec2{0, 0});
        question.rests = plight.resting;
        question.arrives =
            reports && plight.resting && !journey.has_stopped_short() && !std::exchange(journey.has_arrived, true);
        question.gains = reports && (std::exchange(journey.gained, false) || question.arrives);
        question.has_arrived = journey.has_arrived;
        question.is_shut_out = journey.is_shut_out;
        question.is_opposed = question.is_stalled() &&
                              is_opposed(value_at(upsets_, row), value_at(pressures_, row), going_.quest.strength);
        question.skid = skid_of(velocity, going_.quest.strength);
        const Answer answer = inquiry_.ask(question);
        take_to_heart(answer, plight, question.position, particle_.at(row));
        if (reports && !question.flies) {
            inquiry_.report_delay(question.position, question.radius, plight.resting ? 1 : 1 - question.pace,
                                  going_.is_squeezed_by_wall(question, value_at(pressures_, row)));
        }
        if (is_new || plight.stranded != was_stranded) {
            journey = {.goal = mark, .plight = {plight.stranded, plight.breaking}};
        } else if (answer.pending) {
            return false;
        }
        const Vec2 direction_before = bearing.direction;
        bearing = {answer.direction, answer.left};
        const bool stays = going_.quest.stay || question.purpose.is_destination || plight.stranded;
        if (stays &&
            gather({question, answer, direction_before, velocity, going_.quest.strength,
                    pressures_.empty() ? 0 : pressures_[row].value},
                   going_.terrain, batch_.step(), journey, bearing) &&
            !question.flies) {
            push_through(row, answer);
        }
        journey.calm = plight.resting ? 2 : question.pace > 0.5F ? calm_of(answer, wished) : 0;
        return true;
    }

    void push_through(std::size_t row, const Answer& answer) const {
        if (Hindrance* const hindrance = value_at(batch_.column<Hindrance>(), row)) {
            hindrance->blocked = 0;
            if (!upsets_.empty() && !answer.is_stranded()) {
                batch_.column<Upset>()[row].value = 1; // so it does not ease off under pressure
            }
        }
    }

    const Going& going_;
    const Batch& batch_;
    Goal common_ = going_.aim != nullptr ? going_.aim->goal(batch_.step()) : Goal{};
    bool tells_ = going_.is_chief && !going_.terrain.guide;
    Inquiry inquiry_{*going_.terrain.atlas, going_.terrain.ground(), batch_.step()};
    Question question_;
    std::array<Reading, thinkers_in_block> readings_;
    Particle particle_ = batch_.particle(0);
    Bearing* bearings_ = batch_.column<Bearing>(going_.bearing_type);
    Journey* journeys_ = batch_.column<Journey>(going_.journey_type);
    std::span<const Plight> shown_ = batch_.column<const Plight>();
    std::span<const Destination> destinations_ = batch_.column<const Destination>();
    std::span<const Position> positions_ = batch_.column<const Position>();
    std::span<const Velocity> velocities_ = batch_.column<const Velocity>();
    std::span<const Desire> desires_ = batch_.column<const Desire>();
    std::span<const Body> bodies_ = batch_.column<const Body>();
    std::span<const Height> heights_ = batch_.column<const Height>();
    std::span<const Flight> flights_ = batch_.column<const Flight>();
    std::span<const Upset> upsets_ = batch_.column<const Upset>();
    std::span<const Pressure> pressures_ = batch_.column<const Pressure>();
};

/// Each of an emitter's `go_to` keeps its own columns.
template <class T>
const ComponentType& provide_numbered(Plan& plan, int number) {
    return number == 1 ? component_type<T>() : plan.provide(std::string(T::name) + "_" + std::to_string(number), T{});
}

} // namespace

void go_to(Plan& plan, const Quest& quest) {
    auto& all = plan.own<std::deque<Going>>();
    const int number = static_cast<int>(all.size()) + 1;
    Terrain& terrain = terrain_of(plan);
    terrain.finds_ways = true;
    terrain.only_finds_ways = terrain.only_finds_ways || !plan.picked();
    const Going& going = all.emplace_back(Going{
        quest, terrain, quest.zone != nullptr ? &enrol_goal(plan, *quest.zone, quest.follows_pointer, number) : nullptr,
        provide_numbered<Bearing>(plan, number), provide_numbered<Journey>(plan, number),
        number == 1 || plan.picked()});

    plan.batches(Phase::spawn, [&going](const Batch& batch) { going.set_out(batch); })
        .writes(going.bearing_type)
        .reads<Position>();
    plan.batches(Phase::want,
                 [&going](const Batch& batch) {
                     head_on(batch, batch.column<Bearing>(going.bearing_type), going.quest.strength);
                 })
        .writes<Desire, Steering>()
        .reads<Speed, Velocity, Plight>()
        .writes(going.bearing_type);
    plan.batches(Phase::finish, [&going](const Batch& batch) { Thinker(going, batch).run(); })
        .writes(going.bearing_type)
        .writes(going.journey_type)
        .writes<Plight>()
        .reads<Destination, Position, Velocity, Desire>()
        .optional<Body, Height, Flight, Hindrance, Upset, Pressure>()
        .first();
}

} // namespace throng::crowd
