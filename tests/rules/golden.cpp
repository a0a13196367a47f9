#include <support/catch.hpp>

#include <game/rules/battle.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/scene/scene.hpp>

using namespace throng;

// Every build is held to this one number, so that recorded orders replay alike on all of them. A change to the rules
// or to the stock kinds changes it on purpose.
TEST_CASE("A battle has the same hash with every compiler") {
    Registry registry = stock_registry();
    game::add_rules(registry);
    game::Battle battle(load_scene("tests/golden/battle.json", registry), registry, {{.threads = GENERATE(1, 3)}});
    float x = 60;
    for (const char* kind : {"frost", "flame", "vortex", "mortar", "press", "horn", "gun"}) {
        REQUIRE_FALSE(battle.give({.build = kind, .at = Vec2{x += 45, 375}}));
    }
    REQUIRE_FALSE(battle.give({.call = true}));
    for (int step = 0; step < 600; ++step) {
        if (step == 300 || step == 400) {
            REQUIRE_FALSE(battle.give({.power = step == 300 ? "bomb" : "boulder", .at = Vec2{220, 280}}));
        }
        battle.step();
    }
    CHECK(battle.census().killed > 100);
    CHECK(battle.census().alive > 20);
    CHECK(battle.hash() == 0xe92a54f7ca610336);
}
