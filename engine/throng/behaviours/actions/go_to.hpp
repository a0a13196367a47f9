#pragma once

#include <throng/crowd/going.hpp>

namespace throng {

/// To move the goal, edit `zone` between steps. To send some walkers elsewhere, see `send`.
struct GoTo {
    static constexpr auto name = "go_to";
    static constexpr bool stays_finite = true;
    static constexpr auto help =
        "A motive to take the quickest way to a zone, round obstacles, rough ground and jams, and to arrive there";
    static constexpr auto phase = Phase::want;
    Zone zone;
    bool stay = false;
    bool follow_pointer = false;
    float strength = 400;

    void describe(Parameters& p) {
        p("zone", zone, "The goal. Without it, walkers wait until they are sent somewhere");
        p("stay", stay, "They do not arrive, but gather round the goal and rest");
        p("follow_pointer", follow_pointer, "The zone is relative to the pointer");
        p("strength", strength, "The most that steering may accelerate").unit("units/s²").at_least(0);
    }
    void plan(Plan& plan) const { crowd::go_to(plan, {zone ? &zone : nullptr, follow_pointer, stay, strength}); }
};

} // namespace throng
