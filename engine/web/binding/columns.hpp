#pragma once

#include <throng/particles/simulation.hpp>

namespace throng::web {

/// Appends one value for each particle, emitter by emitter. `Columns` in throng.d.ts gives the names and the types.
void gather_column(const Simulation& simulation, std::string_view name, std::string& bytes);

} // namespace throng::web
