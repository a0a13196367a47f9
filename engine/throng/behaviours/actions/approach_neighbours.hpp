#pragma once

#include <throng/particles/action.hpp>
#include <throng/particles/neighbours.hpp>

namespace throng {

struct ApproachNeighbours {
    static constexpr auto name = "approach_neighbours";
    static constexpr auto help =
        "Accelerates towards the middle of the neighbours, and away from any that are too near";
    static constexpr auto phase = Phase::interact;
    float radius = 30;
    float strength = 50;
    float distance = 0;
    float repulsion = 400;
    bool strangers = false;

    void describe(Parameters& p) {
        p("radius", radius, "How far it looks; of more than about a hundred, it heeds a sample")
            .unit("units")
            .above(0)
            .required();
        p("strength", strength, "The acceleration towards their middle; below 0 it shuns them").unit("units/s²");
        p("distance", distance, "The room that it keeps round itself").unit("units").at_least(0);
        p("repulsion", repulsion, "The push from a neighbour that is right on it, fading to nothing at `distance`")
            .unit("units/s²")
            .at_least(0);
        p("strangers", strangers, "Heed the particles of other emitters too");
    }

    void operator()(Velocity& velocity, const Neighbours<>& near, const Step& step, const Particle& particle) const {
        Vec2 middle{0, 0};
        Vec2 crowding{0, 0};
        near.sample(std::max(radius, distance), [&](const Neighbour& other) {
            if (!strangers && !other.kin) {
                return;
            }
            const float square = length_squared(other.offset);
            if (square <= radius * radius) {
                middle += other.offset;
            }
            if (square < distance * distance) {
                const Vec2 towards = square > 0 ? unit(other.offset) : particle.random().direction();
                crowding += towards * (1 - std::sqrt(square) / distance);
            }
        });
        velocity.value += (unit(middle) * strength - crowding * repulsion) * step.dt;
    }
};

} // namespace throng
