#pragma once

#include <throng/particles/simulation.hpp>

namespace throng::web {

/// Appends a record of eight doubles for each event of a kind: id, emitter, position and velocity, and then where the
/// text of a death's cause lies and its size, or the speed of a landing and 0.
void gather_events(const Simulation& simulation, std::string_view kind, std::string& bytes);

} // namespace throng::web
