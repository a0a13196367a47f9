#pragma once

#include <game/cli/trial.hpp>
#include <game/rules/battle.hpp>

namespace throng::cli {

/// Those of `--commands`, or none.
game::Orders orders_from(const RunOptions& options);
/// The flags win over what the orders say of their own set-up.
game::BattleSettings battle_settings(const RunOptions& options, const game::Orders& orders);

/// The scene must have a level.
std::unique_ptr<Trial> make_level_trial(const Scene& scene, const SimOptions& options, const Registry& registry);

} // namespace throng::cli
