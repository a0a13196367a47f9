#pragma once

#include <throng/crowd/navigation.hpp>
#include <throng/geometry/zone.hpp>

namespace throng::crowd {

/// What `go_to` is given.
struct Quest {
    const Zone* zone = nullptr; ///< It must last as long as the plan does. Null if they go only where they are sent.
    bool follows_pointer = false;
    bool stay = false;
    float strength = 400;
};

/// Adds to each walker's Desire its speed along the quickest way to its Destination, or else to the zone.
void go_to(Plan& plan, const Quest& quest);

} // namespace throng::crowd
