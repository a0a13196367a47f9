// A level loads or is refused. One that loads can be fought, and its battle saved and restored.
#include "yard.hpp"

#include <support/audit.hpp>
#include <support/skirmish.hpp>

#include <game/rules/warnings.hpp>

#include <throng/scene/scene.hpp>

void throng::test::try_input(const std::string& input) {
    const auto written = json_in_yard(input);
    const auto load = [&] {
        return game::Battle(read_scene(*written, game_registry()), game_registry(), skirmish_settings());
    };
    auto battle = written ? unless_refused(load) : std::nullopt;
    if (!battle) {
        return;
    }
    for (const Diagnostic& warning : level_warnings(*battle)) {
        warning.text();
    }
    for (const game::TowerKind& kind : battle->level().towers) {
        stats_of(kind.weapon, battle->level());
    }
    for (const game::CreepKind& kind : battle->level().creeps) {
        stats_of(kind);
    }
    fortify(*battle);
    for (int step = 0; step < 16; ++step) {
        fight_a_step(*battle);
    }
    Audit().check(battle->simulation());
    battle->restore(battle->save());
}
