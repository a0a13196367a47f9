// What holds of every battle.
#include "seeds.hpp"

#include <support/audit.hpp>
#include <support/skirmish.hpp>

#include <game/rules/warnings.hpp>

#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>

namespace throng::test {
namespace {

using game::Battle;

/// Nothing if the level is refused.
std::optional<Battle> battle_of(const Value& level, std::uint64_t seed) {
    game::BattleSettings settings = skirmish_settings();
    settings.simulation.seed = seed;
    settings.endless = seed % 3 == 0;
    try {
        return Battle(read_scene(level, game_registry()), game_registry(), settings);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void fight(Battle& battle, int steps) {
    Audit audit;
    for (; steps > 0 && battle.outcome() == game::Outcome::running; --steps) {
        fight_a_step(battle);
        audit.check(battle.simulation());
    }
}

} // namespace

TEST_CASE("any level that loads accounts for its creeps, and goes on from a save with the same hash") {
    for_seeds(60, [&](std::uint64_t seed) {
        Inventor inventor(game_registry(), seed, wildness_of(seed));
        const Value level = invented_level(inventor);
        std::optional<Battle> original = battle_of(level, seed);
        if (!original) {
            return false;
        }
        try {
            level_warnings(*original);
            fortify(*original);
            fight(*original, static_cast<int>(Random(seed).below(50)));
            Battle restored = battle_of(parse_json(to_json(level)), seed).value();
            restored.restore(parse_json(to_json(original->save())));
            fight(*original, 30);
            fight(restored, 30);
            expect(restored.hash() == original->hash(), "the hashes agree");
        } catch (const std::exception& fault) {
            FAIL_CHECK(fault.what() << " in\n" << to_json(level));
        }
        return true;
    });
}

} // namespace throng::test
