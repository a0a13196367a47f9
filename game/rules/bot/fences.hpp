// The bot's mazes: straight fences across the way, each with one gap or none.
#pragma once

#include <game/rules/bot.hpp>
#include <game/rules/bot/terrain.hpp>

namespace throng::game::bot {

/// Spends the skill's share of the gold on walls, where they keep creeps longest under fire or by a pit.
void build_fences(Battle& battle, const Terrain& terrain, const Tactics& tactics);

} // namespace throng::game::bot
