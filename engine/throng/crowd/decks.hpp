#pragma once

#include <throng/particles/action.hpp>

namespace throng::crowd {

/// Keeps the emitter's particles at the Height of the bridge that they stand on. A follower of waylines is on one while
/// its path is; any other gets on at an end, or from the air. With no bridge in the simulation, it plans nothing.
void plan_decks(Plan& plan);

} // namespace throng::crowd
