#include <throng/crowd/detail/quickest.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/detail/arriving.hpp>
#include <throng/crowd/detail/country.hpp>
#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/solid.hpp>

namespace throng::crowd {
namespace {

/// An exit is its line, as on any road, and any other place a disc.
Place place_of(const Roads::Gate& gate) {
    return gate.is_exit ? Place{gate.point(-0.5F), gate.point(0.5F)} : Place{gate.at, gate.at, gate.width / 2};
}

struct QuickestLegs {
    const Roads& roads;
    const Terrain& terrain;

    const Roads::Gate* place_ahead(const Progress& progress) const {
        const bool any = progress.wayline < roads.gate_count() && roads.gate(progress.wayline).is_place;
        return any ? &roads.gate(progress.wayline) : nullptr;
    }

    void pass_places(const Batch& batch) const {
        batch.each([&](OnRoad& road, Progress& progress, Plight& plight, const Position& position,
                       const Velocity& velocity, const Body* body, const Step& step, const Particle& particle) {
            const Roads::Gate* const gate = place_ahead(progress);
            const Vec2 moved = velocity.value * step.dt;
            if (gate == nullptr ||
                !may_arrive(box_at(gate->at).grown(gate->width / 2), position.value, moved, girth(body))) {
                return;
            }
            if (const auto moment =
                    moment_of_arrival({place_of(*gate)}, position.value - moved, position.value, girth(body))) {
                go_on(*gate, *moment, position.value, road, progress, particle);
                plight.stranded = plight.breaking = false;
            }
        });
    }

    void go_on(const Roads::Gate& gate, float moment, Vec2 position, OnRoad& road, Progress& progress,
               const Particle& particle) const {
        const std::uint32_t next =
            gate.next != Roads::none ? gate.next : roads.branch(gate.path, particle.random().uniform());
        if (next == Roads::none) {
            particle.arrive_at(moment);
            return;
        }
        roads.head_for(next, road, progress);
        road.direction = unit(road.target - position, road.direction);
    }

    /// Whether a jam reaches from there to the place. All in it count as having passed, or in a nook those who have
    /// could never get out.
    bool is_in_crowd_at(const Place& place, Vec2 position, float radius) const {
        constexpr int most_strides = 16;
        const Edge edge = place.edge(position);
        const float stride = 6 * radius;
        int strides = 0;
        for (float gone = 0; gone < edge.distance; gone = stride * static_cast<float>(++strides)) {
            if (strides == most_strides || !terrain.atlas->jams().is_jammed(position - edge.normal * gone)) {
                return false;
            }
        }
        return terrain.ground().is_in_sight(position, position - edge.normal * std::max(edge.distance, 0.F));
    }

    void think(const Batch& rows, bool reports, Inquiry& inquiry) const {
        rows.each([&](OnRoad& road, Progress& progress, Plight& plight, const Position& position,
                      const Velocity& velocity, const Desire& desire, const Speed& speed, const Steering& steering,
                      const Body* body, const Height* height, const Flight* flight, const Upset* upset,
                      const Pressure* pressure, const Particle& particle) {
            const Roads::Gate* const gate = place_ahead(progress);
            if (gate == nullptr || storey_of(height, flight) == Storey::thrown) {
                return;
            }
            const float wished = length_squared(desire.value);
            const float pace = wished > 0 ? dot(velocity.value, desire.value) / wished : 1;
            const Place place = place_of(*gate);
            const bool is_new = progress.beyond == gate->beyond;
            const Answer answer = inquiry.ask({.purpose = {.terrain = terrain.patron->leader, .place = place},
                                               .goal = {place},
                                               .position = position.value,
                                               .radius = girth(body),
                                               .headlong = plight.headlong,
                                               .flies = is_airborne(height),
                                               .pace = pace,
                                               .reports = reports,
                                               .is_new = is_new,
                                               .is_opposed = is_opposed(upset, pressure, steering.strength),
                                               .skid = skid_of(velocity.value, steering.strength)});
            if (reports && !is_airborne(height)) {
                inquiry.report_delay(position.value, girth(body), 1 - pace);
            }
            if (pace < 0.2F && answer.tier == Tier::open && !gate->is_exit && reports &&
                is_in_crowd_at(place, position.value, girth(body))) {
                return go_on(*gate, 1, position.value, road, progress, particle);
            }
            // A place that lies under a rock is passed at the nearest that can be reached.
            if (answer.is_stranded() && !gate->is_exit && !terrain.ground().is_clear(gate->at, girth(body))) {
                const float sunk = -terrain.ground().edge(gate->at, girth(body)).distance;
                if (answer.direction == Vec2{0, 0} || (pace < 0.2F && answer.left <= sunk + 6 * girth(body))) {
                    return go_on(*gate, 1, position.value, road, progress, particle);
                }
            } else {
                take_to_heart(answer, plight, position.value, particle);
            }
            if (answer.pending && !is_new) {
                road.target = position.value + road.direction * dot(road.target - position.value, road.direction);
                return;
            }
            const float straight = speed.value / 4;
            road = {position.value + answer.direction * straight, answer.direction};
            progress.beyond = gate->beyond + answer.left - (answer.direction != Vec2{0, 0} ? straight : 0);
        });
    }

    void operator()(const Batch& batch) const {
        pass_places(batch);
        Inquiry inquiry(*terrain.atlas, terrain.ground(), batch.step());
        for_thinkers(batch, [&](const Batch& rows, int thought) { think(rows, thought == 0, inquiry); });
    }
};

} // namespace

void plan_quickest_legs(Plan& plan, const Roads& roads) {
    Terrain& terrain = terrain_of(plan);
    terrain.finds_ways = true;
    plan.batches(Phase::finish, QuickestLegs{roads, terrain})
        .writes<OnRoad, Progress, Plight>()
        .reads<Position, Velocity, Desire, Speed, Steering>()
        .optional<Body, Height, Flight, Upset, Pressure>()
        .first();
}

} // namespace throng::crowd
