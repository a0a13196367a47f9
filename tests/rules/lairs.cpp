// Lairs that are full.
#include "arena.hpp"

#include <throng/scene/json.hpp>

namespace throng::game::test {
namespace {

/// Four waves, each of which alone fills half of the road, all called at once.
Battle rush() {
    const std::string wave = R"({"groups": {"creep": "grunt", "count": 200, "over": 6}})";
    Battle battle = arena(R"("lives": 1e5, "waves": [)" + wave + "," + wave + "," + wave + "," + wave + "]");
    for (int call = 0; call < 4; ++call) {
        order(battle, {.call = true});
    }
    return battle;
}

} // namespace

TEST_CASE("Waves that are called early wait in their lair, and keep to the road") {
    Battle battle = rush();
    float widest = 0;
    float farthest_back = 0;
    while (battle.creeps_to_come() > 0 && battle.simulation().now().time < 30) {
        run(battle, 0.5);
        for (const Creep& creep : creeps(battle)) {
            widest = std::max(widest, std::abs(creep.at.y - 300));
            farthest_back = std::min(farthest_back, creep.at.x);
        }
    }
    CHECK(battle.census().spawned == 800);
    CHECK(widest < 50 + 8);
    CHECK(farthest_back > -8);
}

TEST_CASE("Those who wait in a lair come out alike after a save") {
    Battle first = rush();
    run(first, 2);
    Battle second = rush();
    second.restore(parse_json(to_json(first.save())));
    run(first, 2);
    run(second, 2);
    CHECK(first.hash() == second.hash());
}

TEST_CASE("A queue that backs up to a lair holds the rest in it") {
    Battle battle = arena(R"("waves": {"groups": {"creep": "grunt", "count": 1000, "over": 20}})",
                          R"({"road": {"points": [[0, 300], [60, 300], {"at": [110, 300], "width": 10},
                              {"at": [400, 300], "width": 10}], "width": 100, "walls": true, "smoothing": "none"}})");
    order(battle, {.call = true});
    run(battle, 21);
    CHECK(battle.creeps_to_come() > 200);
}

} // namespace throng::game::test
