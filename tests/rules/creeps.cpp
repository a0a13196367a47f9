// Creeps' traits, the ground that they walk on, their corpses, and the sandbox.
#include "arena.hpp"

#include <throng/scene/scene.hpp>

namespace throng::game::test {
namespace {

std::int64_t count_of(const Battle& battle, const std::string& kind) {
    const std::vector<Creep> all = creeps(battle);
    return std::count_if(all.begin(), all.end(), [&](const Creep& creep) { return creep.kind == kind; });
}

const std::string smite = R"("powers": {"smite": {"cooldown": 0, "area": 5000, "effects": [{"damage": 1e6}]}},)";

} // namespace

TEST_CASE("a berserker leaves the road, wrecks a tower and walks on, and the tower mends") {
    Battle battle = arena(R"("towers": {"t": {"health": 10, "range": 900, "reload": 0.1, "effects": []}},
        "waves": [{"groups": [{"creep": "berserker", "count": 1}, {"creep": "grunt", "count": 1, "delay": 20}]}])");
    order(battle, {.build = "t", .at = Vec2{300, 231}});
    order(battle, {.call = true});
    while (battle.happenings().wrecked.empty() && battle.simulation().now().time < 10) {
        battle.step();
    }
    const auto tower = [&] { return battle.tower(battle.towers().at(0)); };
    REQUIRE(tower().wrecked > 0);
    CHECK(std::abs(length(creeps(battle).at(0).at - tower().at) - (18 + 5.5F)) < 3);

    const std::int64_t shots = tower().shots;
    run(battle, 5);
    CHECK(tower().shots == shots);
    CHECK(creeps(battle).at(0).at.x > 500);
    run(battle, 16);
    CHECK(tower().shots > shots);
    CHECK(tower().health == 10);
}

TEST_CASE("berserkers march on from towers that they cannot reach, or that mend as fast as they are wrecked") {
    const auto [walls, rocks, site] = GENERATE(
        std::tuple{"true", "", 385.F}, std::tuple{"false", "", 372.F},
        std::tuple{"false", R"({"type": "ring", "center": [400, 385], "inner_radius": 20, "radius": 30})", 385.F});
    Battle battle =
        arena(std::string(R"("towers": {"t": {"health": 300, "range": 1, "effects": []}},
        "waves": {"groups": {"creep": "berserker", "count": 3, "over": 1}}, "obstacles": [)") +
                  rocks + "]",
              std::string(R"({"road": {"points": [[0, 300], [1000, 300]], "width": 100, "walls": )") + walls + "}}");
    for (const float x : {400.F, 470.F}) {
        order(battle, {.build = "t", .at = Vec2{x, site}});
    }
    play_out(battle);
    CHECK(battle.census().arrived == 3);
}

TEST_CASE("a drummer hurries those near it") {
    const auto grunt_after = [](const std::string& companion) {
        Battle battle = arena(R"("waves": [{"groups": [{"count": 1}, {"count": 1, "creep": ")" + companion + "\"}]}]");
        order(battle, {.call = true});
        run(battle, 4);
        return creeps(battle).at(0).at.x;
    };
    CHECK(grunt_after("drummer") > grunt_after("deaf") + 40);
}

TEST_CASE("a boss splits where it dies, and its brood walks on from there") {
    Battle battle = arena(smite + R"("lives": 1000, "creeps": {"king": {"like": "boss", "speed": 200, "agility": 3000}},
        "waves": [{"groups": [{"creep": "king", "count": 1, "toughness": 2}]}])",
                          R"({"in": {"points": [[0, 300], [300, 300]], "next": ["on"]},
                              "on": {"points": [[300, 300], [1000, 300]], "width": 120}})");
    order(battle, {.call = true});
    run(battle, 3.5);
    const Vec2 grave = creeps(battle).at(0).at;
    order(battle, {.power = "smite", .at = grave});
    battle.step();
    const CreepKind& boss = *battle.rulebook().creeps.find("boss");
    for (const Brood& brood : boss.splits) {
        CHECK(count_of(battle, brood.creep) == brood.count);
    }
    for (const Creep& creep : creeps(battle)) {
        REQUIRE(length(creep.at - grave) < 70);
        REQUIRE(creep.health == 2 * battle.rulebook().creeps.find(creep.kind)->health);
    }
    run(battle, 15);
    CHECK(battle.outcome() == Outcome::won);
    CHECK(battle.census().arrived == battle.census().spawned - 1);
}

TEST_CASE("a corpse is thrown with the blast and fades, and is no part of the census") {
    Battle battle = arena(R"("powers": {"p": {"area": 200, "effects": [{"damage": 100, "push": 300}]}},
        "waves": [{"groups": [{"count": 1}]}, {"groups": [{"count": 1}]}])");
    order(battle, {.call = true});
    run(battle, 2);
    const Vec2 grave = creeps(battle).at(0).at;
    order(battle, {.power = "p", .at = grave - Vec2{0, 20}});
    run(battle, 1);
    REQUIRE(battle.corpses().alive() == 1);
    battle.simulation().world().each([&](const Corpse&, const Position& at) { CHECK(at.value.y > grave.y + 100); });
    CHECK_FALSE(battle.fighting());
    CHECK(battle.census().spawned == 1);
    CHECK(battle.census().alive == 0);
    run(battle, 2);
    CHECK(battle.corpses().alive() == 0);
    CHECK(battle.census().killed == 1);
}

TEST_CASE("a brood hatches between its road's walls, and on its parent's side of a fence") {
    const bool walls = GENERATE(true, false);
    const std::string fence = R"("obstacles": [{"type": "line", "from": [-300, 330], "to": [900, 330]},
                                              {"type": "line", "from": [-300, 270], "to": [900, 270]}],)";
    Battle battle = arena(smite + (walls ? "" : fence) + R"("waves": [{"groups": [{"creep": "boss", "count": 1}]}])",
                          R"({"road": {"points": [[0, 300], [1000, 300]], )" +
                              std::string(walls ? R"("walls": true}})" : R"("width": 1}})"));
    order(battle, {.call = true});
    run(battle, 4);
    order(battle, {.power = "smite", .at = Vec2{100, 300}});
    for (int step = 0; step < 30; ++step) {
        battle.step();
        const std::vector<Creep> brood = creeps(battle);
        REQUIRE(brood.size() > 100);
        REQUIRE(
            std::all_of(brood.begin(), brood.end(), [](const Creep& one) { return std::abs(one.at.y - 300) < 30; }));
    }
}

TEST_CASE("no creep is too fast for a thin pit or a brook") {
    const auto march_over = [](const std::string& terrain) {
        Battle battle = arena(terrain + R"(, "hazards": {"wading": 0, "drowning": 1000},
            "creeps": {"c": {"speed": 400, "health": 30}}, "waves": [{"groups": [{"creep": "c", "count": 20, "over": 1}]}])");
        order(battle, {.call = true});
        run(battle, 2.2);
        return battle;
    };
    CHECK(kills_by(march_over(R"("pits": [{"type": "line", "from": [301, 0], "to": [301, 600]}])"), "pit") == 20);
    const Battle waded = march_over(R"("water": [{"type": "rectangle", "min": [300, 0], "max": [302, 600]}])");
    REQUIRE(creeps(waded).size() == 20);
    for (const Creep& creep : creeps(waded)) {
        CHECK(std::abs(creep.health - 25) < 0.5F); // 2 units take 5 ms
    }
}

TEST_CASE("water slows, and drowns those who cannot cross in time") {
    Battle battle = arena(R"("hazards": {"wading": 0.5, "drowning": 10},
        "water": [{"type": "rectangle", "min": [100, 0], "max": [200, 600]}],
        "creeps": {"c": {"speed": 50, "agility": 1e4, "health": 30}},
        "waves": [{"groups": [{"creep": "c", "count": 1}, {"creep": "c", "count": 1, "toughness": 2}]}])");
    order(battle, {.call = true});
    run(battle, 8);
    CHECK(kills_by(battle, "water") == 1);
    CHECK(std::abs(creeps(battle).at(0).health - 20) < 1.5F);
    CHECK(std::abs(creeps(battle).at(0).at.x - 300) < 5);
}

TEST_CASE("a queue between walls crushes, and a march hardly does") {
    const auto crushed_at = [](const std::string& neck) {
        Battle battle = arena(R"("hazards": {"crushing": 4}, "waves": [{"groups": [{"count": 800, "over": 10}]}])",
                              R"({"road": {"points": [[0, 300], [100, 300], {"at": [250, 300], "width": )" + neck +
                                  R"(}, [400, 300]], "width": 160, "walls": true, "smoothing": "none"}})");
        order(battle, {.call = true});
        run(battle, 18);
        return kills_by(battle, "crush");
    };
    CHECK(crushed_at("160") <= 4); // they cover half the road, so some are shoved
    CHECK(crushed_at("25") > 20);
}

TEST_CASE("creeps that queue behind their entrance for minutes all get their turn") {
    Battle battle = arena(R"("lives": 1e6, "waves": [{"groups": [{"count": 1400, "over": 3}]}])",
                          R"({"road": {"points": [[300, 300], [500, 300]], "width": 12, "walls": true}})");
    play_out(battle);
    CHECK(battle.statistics().seconds > 70);
    CHECK(battle.census().arrived == 1400);
}

TEST_CASE("one that is blocked, or thrown far off its road, finds its way to the gate") {
    const auto [push, obstacle] =
        GENERATE(std::pair{"0", "[400, 0], \"max\": [420, 600]"}, std::pair{"300", "[0, 360], \"max\": [300, 400]"},
                 std::pair{"700", "[0, 0], \"max\": [1, 1]"}, std::pair{"3000", "[0, 0], \"max\": [1, 1]"});
    Battle battle = arena(std::string(R"("hazards": {"landing": 0},
        "powers": {"p": {"area": 3000, "effects": [{"push": )") +
                          push + R"(}]}},
        "obstacles": [{"type": "rectangle", "min": )" +
                          obstacle + R"(}], "waves": [{"groups": [{"count": 1}]}])");
    order(battle, {.call = true});
    run(battle, 2);
    order(battle, {.power = "p", .at = creeps(battle).at(0).at - Vec2{0, 10}});
    play_out(battle);
    CHECK(battle.outcome() == Outcome::won);
    CHECK(battle.census().killed == 0);
    CHECK(battle.census().arrived == (std::string(push) == "3000" ? 0 : 1)); // from there it is a walk of 9 minutes
}

TEST_CASE("one that is walled in for good holds up no wave, stays alive, and pays nothing") {
    Battle battle =
        arena(R"("gold": 0, "obstacles": [{"type": "ring", "center": [0, 300], "inner_radius": 100, "radius": 130}],
        "waves": [{"reward": 0, "groups": [{"count": 3}]}])");
    play_out(battle);
    CHECK(battle.census().alive == 3);
    CHECK(battle.census().killed == 0);
    CHECK(battle.gold() == 0);
}

TEST_CASE("a boss that is wedged before a gap holds up its wave for at most 45 s, though it creeps on by a hair") {
    const std::string lines = GENERATE("", R"(, "waylines": 1000)");
    Battle battle = arena(R"("waves": {"groups": {"creep": "boss", "count": 1}},
        "obstacles": [{"type": "rectangle", "min": [300, 220], "max": [360, 285]},
                      {"type": "rectangle", "min": [300, 315], "max": [360, 380]}])",
                          R"({"road": {"points": [[0, 300], [1000, 300]], "width": 60, "walls": true)" + lines + "}}");
    play_out(battle);
    CHECK(battle.census().alive == 1);
    CHECK(battle.statistics().seconds < 20 + 45); // it takes under 20 s to get there
}

TEST_CASE("one that is huge and slow is waited for") {
    Battle battle =
        arena(R"("creeps": {"slug": {"radius": 40, "speed": 1}}, "waves": {"groups": {"creep": "slug", "count": 1}})",
              R"({"road": {"points": [[0, 300], [100, 300]], "width": 100}})");
    play_out(battle);
    CHECK(battle.census().arrived == 1);
}

TEST_CASE("one that is thrown back over the same lines for ever holds up no wave") {
    Battle battle = arena(R"("hazards": {"landing": 0}, "waves": [{"groups": [{"count": 1}]}],
        "towers": {"t": {"range": 500, "reload": 1, "effects": [{"push": 300}]}})",
                          R"({"road": {"points": [[0, 300], [1000, 300]], "width": 10, "waylines": 50}})");
    order(battle, {.build = "t", .at = Vec2{950, 330}});
    play_out(battle);
    CHECK(battle.census().alive == 1);
}

TEST_CASE("a sandbox keeps the crowd that it is asked for, and shrinks it to fit") {
    Battle battle = arena(smite + R"("sandbox": 300, "gold": 0,
        "waves": [{"groups": [{"creep": "grunt", "count": 2}, {"creep": "runner", "count": 1}]}])",
                          R"({"ring": {"points": [[200, 100], [800, 100], [800, 500], [200, 500]], "closed": true}})");
    const auto radius = [&] { return battle.simulation().world().get<Body>(creeps(battle).at(0).entity).radius; };
    battle.step();
    CHECK(count_of(battle, "grunt") == 200);
    CHECK(count_of(battle, "runner") == 100);
    CHECK(radius() == 4);

    order(battle, {.crowd = 30'000});
    battle.step();
    CHECK(battle.census().alive == 30'000);
    CHECK(radius() < 1);

    order(battle, {.crowd = 150});
    battle.step();
    CHECK(battle.census().alive == 150);
    CHECK(std::abs(radius() - 4) < 0.001F);

    order(battle, {.power = "smite", .at = roadside});
    run(battle, 0.1);
    CHECK(battle.census().alive < 5);
    run(battle, 21);
    CHECK(battle.census().alive == 150);
    order(battle, {.build = "gun", .at = Vec2{500, 300}});
    CHECK(battle.give({.crowd = largest_crowd + 1}));
    CHECK(battle.outcome() == Outcome::running);
}

namespace {

struct Drain {
    static constexpr auto name = "drain";
    static constexpr auto phase = Phase::finish;
    void operator()(Health& health) const { --health.value; }
};

} // namespace

TEST_CASE("a top-level action that would give corpses health is refused when the level is opened") {
    Registry own = registry();
    own.add<Drain>();
    const Scene scene = parse_scene(R"({"paths": {"road": {"points": [[0, 0], [500, 0]]}},
        "actions": ["drain"], "level": {"waves": [{"groups": [{"count": 1}]}]}})",
                                    own);
    CHECK_THROWS_WITH(Battle(scene, own), ContainsSubstring("only creeps may have it"));
}

} // namespace throng::game::test

TEST_CASE("Creeps cross water by a bridge unhurt, and a tower may stand on an unseen path") {
    const std::string look = GENERATE("road", "bridge", "none");
    Battle battle = arena(R"("water": [{"type": "rectangle", "min": [100, 0], "max": [900, 600]}],
                             "waves": [{"groups": [{"creep": "grunt", "count": 5}]}])",
                          R"({"road": {"points": [[0, 300], [1000, 300]], "look": ")" + look + "\"}}");
    play_out(battle);
    CHECK(kills_by(battle, "water") == (look == "bridge" ? 0 : 5));
    CHECK(battle.give({.build = "gun", .at = Vec2{50, 300}}).value_or("") ==
          (look == "none" ? "" : "Too close to the road"));
}
