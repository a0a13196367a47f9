#pragma once

#include <throng/particles/action.hpp>

namespace throng {

struct Move {
    static constexpr auto name = "move";
    static constexpr auto help = "Moves the particle by its velocity";
    static constexpr auto phase = Phase::move;

    void operator()(Position& position, const Velocity& velocity, const Step& step) const {
        position.value += velocity.value * step.dt;
    }
    void plan(Plan& plan) const;
};

} // namespace throng
