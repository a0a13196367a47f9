#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct Vortex {
    static constexpr auto name = "vortex";
    static constexpr auto help = "Sweeps particles round a point, as a whirlpool does";
    Vec2 at{0, 0};
    float speed = 100;
    float pull = 0;
    std::optional<float> radius;
    float half_life = 0.25F;
    bool follow_pointer = false;

    void describe(Parameters& p) {
        p("at", at, "The centre");
        p("speed", speed, "Of the flow round the centre; above 0 is clockwise").unit("units/s").required();
        p("pull", pull, "Of the flow towards the centre; below 0 it is outwards").unit("units/s");
        p("radius", radius, "Its grip fades evenly to nothing at this distance; without it, it never fades")
            .unit("units")
            .above(0);
        p("half_life", half_life, "The time in which a particle takes on half of the flow").unit("s").above(0);
        p("follow_pointer", follow_pointer, "`at` is an offset from the pointer");
    }

    void plan(Plan& plan) const {
        plan.rows(Phase::steer, [this](Velocity& velocity, const Position& position, const Step& step) {
            const Vec2 offset = position.value - (follow_pointer ? step.pointer + at : at);
            const float grip = radius ? 1 - length(offset) / *radius : 1;
            if (grip > 0) {
                const Vec2 flow = rotated({-pull, speed}, unit(offset));
                velocity.value = mix(flow, velocity.value, decay(step.dt * grip, half_life));
            }
        });
    }
};

} // namespace throng
