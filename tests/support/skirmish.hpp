// Short battles in any level, however odd.
#pragma once

#include "inventor.hpp"

#include <game/rules/battle.hpp>

namespace throng::test {

/// The stock behaviours and the rules.
const Registry& game_registry();

/// Few creeps and long steps, so that much happens in little time.
game::BattleSettings skirmish_settings();

/// A scene with a level, whose waves use its own creeps too. It may be refused.
Value invented_level(Inventor& inventor);

/// Tries to build and upgrade a tower of each kind beside the first road.
void fortify(game::Battle& battle);

/// Steps, calls waves and sets off the powers, by the battle's state alone. Throws as `expect` does if a creep is not
/// accounted for.
void fight_a_step(game::Battle& battle);

} // namespace throng::test
