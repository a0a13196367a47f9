#pragma once

#include <game/rules/bot.hpp>

namespace throng::game::bot {

/// Sets off the first power that is ready and worth it, just ahead of creeps that near a gate.
void use_a_power(Battle& battle, const Tactics& tactics);

} // namespace throng::game::bot
