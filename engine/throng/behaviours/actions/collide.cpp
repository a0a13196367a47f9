#include <throng/behaviours/actions/collide.hpp>

#include <throng/components/flight.hpp>
#include <throng/particles/pairs.hpp>

namespace throng {
namespace {

/// The share of its speed that a particle keeps in a collision. `collide` sets it at every step.
struct Bounciness {
    static constexpr auto name = "bounciness";
    float value = 1;
    void describe(Parameters& p) { p("value", value); }
};

void collide(const Pairs& pairs) {
    const auto positions = pairs.column<Position>();
    const auto velocities = pairs.column<Velocity>();
    const auto bodies = pairs.column<const Body>();
    const auto bounciness = pairs.column<const Bounciness>();
    const auto storey = [heights = pairs.column<const Height>(), flights = pairs.column<const Flight>()](
                            std::uint32_t place) { return storey_of(heights.find(place), flights.find(place)); };
    for (const Pair pair : pairs) {
        const auto [a, b] = pair;
        const Vec2 offset = positions[b].value - positions[a].value;
        const float distance = length(offset);
        const float overlap = bodies[a].radius + bodies[b].radius - distance;
        const float lightness = bodies[a].inverse_mass + bodies[b].inverse_mass;
        if (overlap <= 0 || lightness <= 0 || !can_meet(storey(a), storey(b))) {
            continue;
        }
        const Vec2 normal = distance > 0 ? offset / distance : pairs.random(pair).direction();
        const Vec2 share_of_a = normal * (bodies[a].inverse_mass / lightness);
        const Vec2 share_of_b = normal * (bodies[b].inverse_mass / lightness);
        const float closing = std::max(dot(velocities[a].value - velocities[b].value, normal), 0.F);
        const float change = closing * (1 + std::min(bounciness[a].value, bounciness[b].value));
        velocities[a].value -= share_of_a * change;
        velocities[b].value += share_of_b * change;
        positions[a].value -= share_of_a * overlap;
        positions[b].value += share_of_b * overlap;
    }
}

} // namespace

void Collide::plan(Plan& plan) const {
    plan.rows(Phase::move, [value = bounce](Bounciness& bounciness) { bounciness.value = value; });
    plan.pairs(collide).writes<Position, Velocity>().reads<Bounciness>().optional<Height, Flight>();
}

} // namespace throng
