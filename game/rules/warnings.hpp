#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// What is allowed in the battle's level, but is probably not what its author meant.
std::vector<Diagnostic> level_warnings(const Battle& battle);

} // namespace throng::game
