// A file of orders loads or is refused. Each order of one that loads is carried out or refused, and the battle's record
// of them can be read again.
#include "yard.hpp"

#include <support/audit.hpp>
#include <support/skirmish.hpp>

#include <game/rules/playback.hpp>

#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>

namespace throng::test {
namespace {

/// Its waves are over in seconds, and the towers of the campaign's plans find room beside its road.
Scene short_level(const std::string& more) {
    return parse_scene(R"({"size": [1600, 760], "paths": {"road": {"points": [[300, 400], [420, 400]], "width": 40}},
        "level": {)" + more +
                           R"("gold": 3000, "pits": {"type": "disc", "center": [360, 450], "radius": 25},
        "hints": [{"text": "Build", "until": "build"}, {"text": "Sell", "until": "sell", "wave": 2}],
        "waves": [{"groups": {"creep": "runner", "count": 8, "over": 0}},
                  {"groups": {"creep": "runner", "count": 8, "over": 0.5, "toughness": 9}},
                  {"groups": {"creep": "berserker", "count": 3, "over": 0}}]}})",
                       game_registry());
}

} // namespace

void try_input(const std::string& input) {
    static const Scene waves = short_level("");
    static const Scene sandbox = short_level(R"("sandbox": 10,)");
    const auto orders = unless_refused([&] { return from_value<game::Orders>(parse_json(input)); });
    if (!orders) {
        return;
    }
    const bool sets_crowd = std::any_of(orders->orders.begin(), orders->orders.end(),
                                        [](const game::Order& order) { return order.crowd.has_value(); });
    game::Battle battle(sets_crowd ? sandbox : waves, game_registry(), skirmish_settings().following(*orders));
    game::Playback playback(*orders);
    for (int step = 0; step < 40; ++step) {
        for (const Diagnostic& refusal : playback.give_due(battle)) {
            refusal.text();
        }
        battle.step();
        expect_balanced(battle.census());
    }
    playback.left_over();
    Audit().check(battle.simulation());
    from_value<game::Orders>(parse_json(to_json(to_value(battle.record()))));
}

} // namespace throng::test
