#pragma once

#include <throng/components/walker.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

struct SetHeight {
    static constexpr auto name = "height";
    static constexpr auto help = "Has a walker fly at this height, over all that is on the ground. Any other particle "
                                 "starts there, and falls if it has `fly`";
    static constexpr auto phase = Phase::spawn;
    Range value = 30;

    void describe(Parameters& p) { p("value", value, "Above the ground").unit("units").at_least(0).required(); }

    void operator()(Height& height, const Particle& particle) const { height.value = particle.random().uniform(value); }
};

} // namespace throng
