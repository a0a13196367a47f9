#pragma once

#include <throng/particles/simulation.hpp>

namespace throng {

/// One way in which two simulations differ.
struct Difference {
    std::string part;      ///< The name of a component or resource, or "set-up", "clock", "state" or "entities".
    Entity entity;         ///< The first in which that differs, if it is about entities.
    std::size_t count = 1; ///< Of the entities in which it does.
    /// All of it in a line, such as "'health' of entity 12v1 (emitter 'reds'): value is 9 here, and 12 there".
    std::string text;
};

/// Why two simulations have different hashes: at most one entry for each component, resource or other part. Causes tend
/// to come first: the set-up, and then the components that differ in the fewest entities. It is empty if they are
/// alike.
std::vector<Difference> differences(const Simulation& here, const Simulation& there);

} // namespace throng
