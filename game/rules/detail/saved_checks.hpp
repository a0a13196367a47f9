#pragma once

#include <game/rules/detail/battlefield.hpp>

namespace throng::game {

/// What a saved ledger names that the level does not have, if anything.
std::optional<std::string> stranger_in_ledger(Battlefield& field, const Ledger& ledger);
/// Where it disagrees with the simulation that was restored beside it, if anywhere.
std::optional<std::string> stranger_in_world(const Battlefield& field, const Ledger& ledger);

} // namespace throng::game
