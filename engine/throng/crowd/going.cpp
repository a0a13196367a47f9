#include <throng/crowd/going.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/detail/arriving.hpp>
#include <throng/crowd/detail/country.hpp>
#include <throng/crowd/detail/gathering.hpp>
#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/detail/heading_on.hpp>
#include <throng/crowd/detail/sifting.hpp>
#include <throng/crowd/solid.hpp>

#include <utility>

namespace throng::crowd {
namespace {

/// A walker with less Upset has met nobody who opposes it.
constexpr float least_upset = 0.05F;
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
                    level.for_some(box, [&](const Shape& shape) { near = near || overlap(shape.bounds(), box); });
                }
            });
        }
        return near;
    }

    void think(const Batch& rows, int thought, const Goal& common, Inquiry& inquiry) const {
        auto* const bearings = rows.column<Bearing>(bearing_type);
        auto* const journeys = rows.column<Journey>(journey_type);
        const Position* const first = rows.column<const Position>().data();
        const bool tells = is_chief && !terrain.guide;
        Question question{.reports = thought == 0};
        rows.each([&](const Plight& shown, Hindrance* hindrance, const Destination& destination,
                      const Position& position, const Velocity& velocity, const Desire& desire, const Body* body,
                      const Height* height, const Flight* flight, const Upset* upset, const Pressure* pressure,
                      const Particle& particle) {
            Bearing& bearing = bearings[&position - first];
            Journey& journey = journeys[&position - first];
            Plight& plight = journey.plight;
            const bool has_goal = aim_at(destination, common, question);
            const auto mark = static_cast<std::uint32_t>(question.goal.digest);
            const bool is_new = journey.goal != mark;
            if (!has_goal) {
                bearing = {};
                journey = {.plight = {.resting = true}};
            } else if ((!is_new && thought % static_cast<int>(journey.calm % Atlas::thoughts_in_round + 1) != 0) ||
                       storey_of(height, flight) == Storey::thrown) {
                return;
            } else {
                const bool was_stranded = plight.stranded;
                const float wished = length_squared(desire.value);
                question.position = position.value;
                question.radius = girth(body);
                question.flies = is_airborne(height);
                question.headlong = shown.headlong;
                question.pace = wished > 0 && !plight.resting ? dot(velocity.value, desire.value) / wished : 1;
                question.is_new = is_new && (question.purpose.is_destination || bearing.direction == Vec2{0, 0});
                question.rests = plight.resting;
                question.gains = question.reports && std::exchange(journey.gained, false);
                question.is_shut_out = journey.is_shut_out;
                question.is_opposed = question.is_stalled() && upset != nullptr && upset->value > least_upset;
                const Answer answer = inquiry.ask(question);
                take_to_heart(answer, plight, position.value, particle);
                if (question.reports && !question.flies) {
                    inquiry.report_delay(position.value, question.radius, plight.resting ? 1 : 1 - question.pace,
                                         is_squeezed_by_wall(question, pressure));
                }
                if (is_new || plight.stranded != was_stranded) {
                    journey = {.goal = mark, .plight = {plight.stranded, plight.breaking}};
                } else if (answer.pending) {
                    return;
                }
                const Comer comer{question, answer, bearing.direction, velocity.value, quest.strength};
                bearing = {answer.direction, answer.left};
                const bool stays = quest.stay || question.purpose.is_destination || plight.stranded;
                if (stays && gather(comer, terrain, rows.step(), journey, bearing) && hindrance != nullptr &&
                    !question.flies) {
                    hindrance->blocked = 0;
                    if (upset != nullptr && !answer.is_stranded()) {
                        rows.column<Upset>().data()[&position - first].value =
                            1; // so it does not ease off under pressure
                    }
                }
                journey.calm = plight.resting ? 2 : question.pace > 0.5F ? calm_of(answer, wished) : 0;
            }
            if (tells && (shown.stranded != plight.stranded || shown.breaking != plight.breaking ||
                          shown.resting != plight.resting)) {
                rows.column<Plight>().data()[&position - first] = {plight.stranded, plight.breaking, plight.resting,
                                                                   shown.headlong};
            }
        });
    }

    void finish(const Batch& batch) const {
        const Goal common = aim != nullptr ? aim->goal(batch.step()) : Goal{};
        if (aim != nullptr && !quest.stay) {
            arrive(batch, common);
        }
        Inquiry inquiry(*terrain.atlas, terrain.ground(), batch.step());
        for_thinkers(batch, [&](const Batch& rows, int thought) { think(rows, thought, common, inquiry); });
    }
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
    plan.batches(Phase::finish, [&going](const Batch& batch) { going.finish(batch); })
        .writes(going.bearing_type)
        .writes(going.journey_type)
        .writes<Plight>()
        .reads<Destination, Position, Velocity, Desire>()
        .optional<Body, Height, Flight, Hindrance, Upset, Pressure>()
        .first();
}

} // namespace throng::crowd
