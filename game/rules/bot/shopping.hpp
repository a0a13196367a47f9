#pragma once

#include <game/rules/bot.hpp>
#include <game/rules/bot/terrain.hpp>

namespace throng::game::bot {

/// Aims the towers anew, and buys whatever saves most lives for its price, until the gold is gone or worth keeping.
void go_shopping(Battle& battle, const Terrain& terrain, const Tactics& tactics);

} // namespace throng::game::bot
