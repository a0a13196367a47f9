#include <throng/crowd/going.hpp>

#include <throng/crowd/detail/arriving.hpp>
#include <throng/crowd/detail/gathering.hpp>
#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/detail/terrain.hpp>
#include <throng/crowd/solid.hpp>

namespace throng::crowd {
namespace {

/// One `go_to` of one emitter.
struct Going {
    Quest quest;
    const Terrain& terrain;
    const Patron* aim; ///< Null if it has no zone.
    const ComponentType& bearing_type;
    const ComponentType& journey_type;

    void set_out(const Batch& batch) const {
        auto* const bearings = batch.column<Bearing>(bearing_type);
        const std::span<const Position> positions = batch.column<const Position>();
        for (std::size_t row = 0; aim != nullptr && row < batch.size(); ++row) {
            bearings[row].left = std::max(aim->goal(batch.step()).edge(positions[row].value).distance, 0.F);
        }
    }

    void head_on(const Batch& batch) const {
        const Bearing* const bearings = batch.column<const Bearing>(bearing_type);
        const std::span<Desire> desires = batch.column<Desire>();
        const std::span<const Speed> speeds = batch.column<const Speed>();
        for (std::size_t row = 0; row < batch.size(); ++row) {
            desires[row].value += bearings[row].direction * speeds[row].value;
        }
        const std::span<Steering> steerings = batch.column<Steering>();
        std::fill(steerings.begin(), steerings.end(), Steering{quest.strength});
    }

    void arrive(const Batch& batch, const Goal& goal) const {
        const Box bounds = goal.bounds();
        const Bearing* const bearings = batch.column<const Bearing>(bearing_type);
        const Position* const first = batch.column<const Position>().data();
        const float dt = batch.step().dt;
        int near = 0;
        batch.each([&](const Position& position, const Velocity& velocity, const Body* body) {
            near += static_cast<int>(may_arrive(bounds, position.value, velocity.value * dt, girth(body)));
        });
        if (near == 0) {
            return;
        }
        batch.each([&](const Position& position, const Velocity& velocity, const Destination& destination,
                       const Body* body, const Particle& particle) {
            const Vec2 moved = velocity.value * dt;
            if (!may_arrive(bounds, position.value, moved, girth(body)) || destination.given) {
                return;
            }
            // A goal may lie just behind a thin wall.
            const auto moment = moment_of_arrival(goal, position.value - moved, position.value, girth(body));
            if (moment && (bearings[&position - first].left <= 0 ||
                           terrain.ground().is_in_sight(position.value, goal.nearest_to(position.value)))) {
                particle.arrive_at(*moment);
            }
        });
    }

    void think(const Batch& rows, int thought, const Goal& common, Inquiry& inquiry) const {
        const bool reports = thought == 0;
        auto* const bearings = rows.column<Bearing>(bearing_type);
        auto* const journeys = rows.column<Journey>(journey_type);
        const Position* const first = rows.column<const Position>().data();
        Question question{.purpose = {.terrain = terrain.patron->leader}};
        rows.each([&](Plight& plight, const Destination& destination, const Position& position,
                      const Velocity& velocity, const Desire& desire, const Body* body, const Height* height,
                      const Particle& particle) {
            Bearing& bearing = bearings[&position - first];
            Journey& journey = journeys[&position - first];
            if (!destination.given && aim == nullptr) {
                bearing = {};
                journey = {};
                plight = {.resting = true, .headlong = plight.headlong};
                return;
            }
            const Place place = destination.given ? Place{destination.at, destination.at} : Place{};
            if (place != question.purpose.place || destination.given != question.purpose.ordered ||
                question.goal.digest == 0) {
                question.purpose = {terrain.patron->leader, destination.given ? 0 : aim->leader, place};
                question.purpose.ordered = destination.given;
                question.goal = destination.given ? Goal{.place = place, .digest = place.digest()} : common;
            }
            const auto mark = static_cast<std::uint32_t>(question.goal.digest);
            const bool is_new = std::exchange(journey.goal, mark) != mark;
            if (journey.calm && !is_new && thought % 3 != 0) {
                return;
            }
            const bool was_stranded = plight.stranded;
            const float wished = length_squared(desire.value);
            const float pace = wished > 0 ? dot(velocity.value, desire.value) / wished : 1;
            question.position = position.value;
            question.radius = girth(body);
            question.headlong = plight.headlong;
            question.pace = plight.resting ? 1 : pace;
            question.reports = reports;
            question.is_new = is_new && (destination.given || bearing.direction == Vec2{0, 0});
            question.rests = plight.resting;
            question.gains = pace > 0.5F && wished > 0 && !plight.resting;
            const Answer answer = inquiry.ask(question);
            take_to_heart(answer, plight, position.value, particle);
            if (reports && !is_airborne(height)) {
                inquiry.report_delay(position.value, question.radius, plight.resting ? 1 : 1 - pace);
            }
            if (is_new || plight.stranded != was_stranded) {
                plight.resting = false;
                journey.idle = 0;
            } else if (answer.pending) {
                return;
            }
            const Vec2 before = bearing.direction;
            bearing = {answer.direction, answer.left};
            if (quest.stay || destination.given || plight.stranded) {
                const Comer comer{question, answer, before, velocity.value, quest.strength};
                gather(comer, terrain, rows.step(), journey, plight, bearing);
            }
            journey.calm = plight.resting || (answer.roomy && pace > 0.5F && answer.left * answer.left > wished);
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
        provide_numbered<Bearing>(plan, number), provide_numbered<Journey>(plan, number)});

    plan.batches(Phase::spawn, [&going](const Batch& batch) { going.set_out(batch); })
        .writes(going.bearing_type)
        .reads<Position>();
    plan.batches(Phase::want, [&going](const Batch& batch) { going.head_on(batch); })
        .writes<Desire, Steering>()
        .reads<Speed>()
        .writes(going.bearing_type);
    plan.batches(Phase::finish, [&going](const Batch& batch) { going.finish(batch); })
        .writes(going.bearing_type)
        .writes(going.journey_type)
        .writes<Plight>()
        .reads<Destination, Position, Velocity, Desire>()
        .optional<Body, Height>()
        .first();
}

} // namespace throng::crowd
