#pragma once

#include <throng/components/team.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

struct SetTeam {
    static constexpr auto name = "team";
    static constexpr auto help = "Puts it in a team, by which actions and scripts tell allies from enemies";
    static constexpr auto phase = Phase::spawn;
    int value = 0;

    void describe(Parameters& p) { p("value", value, "The team's number").between(0, Team::count - 1).required(); }

    void operator()(Team& team) const { team.value = value; }
};

} // namespace throng
