#pragma once

#include <throng/particles/action.hpp>
#include <throng/particles/neighbours.hpp>

namespace throng {

struct MatchVelocity {
    static constexpr auto name = "match_velocity";
    static constexpr auto help = "Brings the velocity nearer to the mean of the neighbours', as birds in a flock do";
    static constexpr auto phase = Phase::interact;
    float radius = 30;
    float half_life = 0.3F;
    bool strangers = false;

    void describe(Parameters& p) {
        p("radius", radius, "How far it looks; of more than about a hundred, it heeds a sample")
            .unit("units")
            .above(0)
            .required();
        p("half_life", half_life, "The time in which the difference halves").unit("s").above(0);
        p("strangers", strangers, "Heed the particles of other emitters too");
    }

    void operator()(Velocity& velocity, const Neighbours<Velocity>& near, const Step& step) const {
        Vec2 sum{0, 0};
        float count = 0;
        near.sample(radius, [&](const Neighbour& other, const Velocity& theirs) {
            if (strangers || other.kin) {
                sum += theirs.value;
                ++count;
            }
        });
        if (count > 0) {
            velocity.value = mix(sum / count, velocity.value, decay(step.dt, half_life));
        }
    }
};

} // namespace throng
