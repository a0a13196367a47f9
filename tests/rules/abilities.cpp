// Creeps that heal, shield, summon, fly, and change with their health.
#include "arena.hpp"

#include <support/scratch.hpp>

#include <game/rules/accounts.hpp>
#include <game/rules/bot.hpp>
#include <game/rules/warnings.hpp>

#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
#include <throng/script/script.hpp>

namespace throng::game::test {
namespace {

/// `zap` takes 30 from all on the map, and `flak` and `quake` from those in the air and on the ground.
const std::string blows = R"("powers": {"zap": {"area": 2000, "cooldown": 0.05, "effects": {"damage": 30}},
    "flak": {"like": "zap", "hits": "air"}, "quake": {"like": "zap", "hits": "ground"}}, )";

Battle called(const std::string& kinds, const std::string& groups, const std::string& more = "",
              const std::string& paths = straight_road) {
    Battle battle = arena(
        blows + more + R"("lives": 1e5, "creeps": {)" + kinds + R"(}, "waves": {"groups": [)" + groups + "]}", paths);
    order(battle, {.call = true});
    battle.step();
    return battle;
}

void strike_all(Battle& battle, const std::string& power = "zap") {
    order(battle, {.power = power, .at = Vec2{500, 300}});
    run(battle, 0.1);
}

template <class T>
T of_kind(const Battle& battle, const std::string& kind) {
    const std::vector<Creep> all = creeps(battle);
    const auto found = std::find_if(all.begin(), all.end(), [&](const Creep& creep) { return creep.kind == kind; });
    REQUIRE(found != all.end());
    return battle.simulation().world().get<T>(found->entity);
}

std::string sprite_of(const Battle& battle, const std::string& kind) {
    return battle.simulation().sprites()[of_kind<Image>(battle, kind).sprite].name;
}

Battle scripted(const std::string& lua) {
    const throng::test::Scratch folder;
    folder.write("witch.lua", lua);
    const std::string level = R"({"paths": )" + std::string(straight_road) + R"(, "level": {)" + blows + R"(
        "creeps": {"witch": {"health": 100, "actions": {"type": "script", "file": "witch.lua", "sprites": ["brute"]}}},
        "waves": {"groups": [{"creep": "witch", "count": 1}]}}})";
    return {load_scene(folder.write("level.json", level), registry()), registry(), {{.threads = 1}}};
}

} // namespace

TEST_CASE("A healer mends those within its reach, up to their full health, and not itself") {
    Battle battle =
        called(R"("ox": {"health": 100, "speed": 1}, "hare": {"health": 100, "speed": 300, "agility": 9000},
        "nun": {"health": 100, "speed": 1, "actions": {"type": "heal", "amount": 12, "radius": 120, "every": 1}})",
               R"({"creep": "ox", "count": 1}, {"creep": "hare", "count": 1}, {"creep": "nun", "count": 1})");
    strike_all(battle);
    run(battle, 2);
    CHECK(of_kind<Health>(battle, "ox").value == 70 + 2 * 12);
    CHECK(of_kind<Health>(battle, "hare").value == 70);
    CHECK(of_kind<Health>(battle, "nun").value == 70);
    run(battle, 2);
    CHECK(of_kind<Health>(battle, "ox").value == 100);
}

TEST_CASE("A shield is spent before health, and two bearers give no more than one") {
    Battle battle = called(R"("ox": {"health": 100, "speed": 1},
        "page": {"health": 100, "speed": 1, "actions": {"type": "shield", "amount": 20, "radius": 120, "every": 1}})",
                           R"({"creep": "ox", "count": 1}, {"creep": "page", "count": 2, "over": 0})");
    run(battle, 2.2);
    CHECK(of_kind<Health>(battle, "ox").shield == 20);
    strike_all(battle);
    CHECK(of_kind<Health>(battle, "ox").shield == 0);
    CHECK(of_kind<Health>(battle, "ox").value == 90);
}

TEST_CASE("The summoned start at their summoner, as tough as it is, and hold up the wave") {
    Battle battle = called(
        R"("witch": {"health": 10, "speed": 100, "phases": {"below": 0.5, "summons": {"creep": "grunt", "count": 5}}})",
        R"({"creep": "witch", "count": 1, "toughness": 4})");
    run(battle, 4);
    strike_all(battle);
    REQUIRE(battle.census().alive == 6);
    for (const Creep& creep : creeps(battle)) {
        CHECK(length(creep.at - of_kind<Position>(battle, "witch").value) < 40);
    }
    CHECK(of_kind<Health>(battle, "grunt").full == 40);
    strike_all(battle);
    CHECK(battle.census().alive == 5);
    CHECK(battle.fighting());
}

TEST_CASE("No line of summoners outgrows the allowance of its first") {
    const std::string witch =
        R"("witch": {"speed": 200, "most_summoned": 40, "actions": {"type": "summon", "every": 0.1, "creep": ")";
    Battle twins = called(witch + R"(witch"}})", R"({"creep": "witch", "count": 1})");
    play_out(twins);
    CHECK(twins.census().spawned == 1 + 40);

    Battle eggs =
        called(witch + R"(egg"}}, "egg": {"splits": {"creep": "witch", "count": 1}, "actions": {"type": "bleed"}})",
               R"({"creep": "witch", "count": 1})");
    play_out(eggs);
    CHECK(eggs.census().spawned == 1 + 40 + 40);
}

TEST_CASE("A summoner that has no way on summons nobody, and so holds up no wave") {
    Battle battle = called(
        R"("witch": {"most_summoned": 9999, "actions": {"type": "summon", "creep": "grunt", "count": 1, "every": 1}})",
        R"({"creep": "witch", "count": 1})",
        R"("obstacles": [{"type": "disc", "center": [300, 300], "radius": 150}], )",
        R"({"open": {"points": [[0, 300], [300, 300]], "route": "quickest"}})");
    run(battle, 20);
    CHECK(battle.outcome() == Outcome::won);
    CHECK(battle.census().spawned > 1);
}

TEST_CASE("A creep enters each phase once, and keeps what later ones do not change") {
    Battle battle = called(R"("king": {"health": 100, "speed": 20, "phases": [
        {"below": 0.8, "sprite": "brute", "speed": 60, "actions": {"type": "meddle", "slow": 0.5}},
        {"below": 0.5, "armour": 25, "flies": true}]})",
                           R"({"creep": "king", "count": 1})");
    CHECK(sprite_of(battle, "king") == "grunt");
    CHECK(of_kind<Chill>(battle, "king").slow == 0);
    strike_all(battle);
    CHECK(sprite_of(battle, "king") == "brute");
    CHECK(of_kind<Height>(battle, "king").value == 0);
    strike_all(battle);
    strike_all(battle, "quake");
    strike_all(battle, "flak");
    CHECK(of_kind<Health>(battle, "king").value == 100 - 30 - 30 - 5);
    CHECK(of_kind<Speed>(battle, "king").value == 60);
    CHECK(of_kind<Chill>(battle, "king").slow == 0.5F);
    CHECK(sprite_of(battle, "king") == "brute");
    CHECK_THROWS_WITH(called(R"("king": {"phases": [{"below": 0.3}, {"below": 0.6}]})", "{}"),
                      ContainsSubstring("less than the one before"));
}

TEST_CASE("A phase's summons come whole, whatever its creep may summon besides") {
    Battle battle = called(R"("king": {"health": 100, "most_summoned": 1,
        "phases": [{"below": 0.8, "summons": {"creep": "runner", "count": 5}}]})",
                           R"({"creep": "king", "count": 1})");
    strike_all(battle);
    CHECK(battle.simulation().census().alive == 6);
}

TEST_CASE("A script changes a sprite, and summons, also with its last breath") {
    Battle battle = scripted(R"(function finish(p)
        if p.health.value < 50 then p:summon("runner", 2) p:summon("drummer") p:summon("runner") p:kill()
        elseif p.health.value < 80 then p.sprite = "brute" end end)");
    order(battle, {.call = true});
    run(battle, 1);
    CHECK(sprite_of(battle, "witch") == "grunt");
    strike_all(battle);
    CHECK(sprite_of(battle, "witch") == "brute");
    strike_all(battle);
    CHECK(script_faults(battle.simulation()).empty());
    CHECK(battle.census().killed == 1);
    CHECK(battle.census().alive == 4);
}

TEST_CASE("A script's unknown kind or sprite is told of at its line") {
    CHECK_THROWS_WITH(scripted("function finish(p)\np:summon('gruntt') end"),
                      ContainsSubstring("witch.lua:2") && ContainsSubstring("did you mean \"grunt\""));
    for (const auto& [lua, words] :
         {std::pair{"function finish(p)\np.sprite = 'boss' end", "witch.lua:2:1: error: the sprite"},
          {"function spawn(p) p:summon('grunt') end", "nobody summons at birth"},
          {"function finish(p) p:summon(3) end", "it takes a kind"}}) {
        CHECK_THAT(script_faults(scripted(lua).simulation()).at(0).text(), ContainsSubstring(words));
    }
}

TEST_CASE("Creeps that feud kill those of another team, and spare their own and those with none") {
    const int other = GENERATE(0, 1);
    Battle battle = arena(R"("lives": 1e5, "creeps": {
        "wolf": {"health": 1000, "actions": {"type": "feud", "team": 0, "might": 0.05, "sight": 120}},
        "lamb": {"health": 20, "actions": {"type": "feud", "might": 0, "team": )" +
                          std::to_string(other) + R"(}}}, "waves": {"groups": [{"creep": "wolf", "count": 5, "over": 1},
        {"creep": "lamb", "count": 5, "over": 1}, {"creep": "grunt", "count": 5, "over": 1}]})");
    battle.keep_accounts();
    play_out(battle);
    CHECK(kills_by(battle, "feud") == 5 * other);
    CHECK(battle.census().arrived == 15 - 5 * other);
    const Harm harm = battle.accounts().waves[1].harms[{0, Cause::feud}];
    CHECK(harm.kills == 5 * other);
    CHECK(std::abs(harm.damage - 100 * other) < 0.01);
}

TEST_CASE("A feud does not reach from the ground into the air") {
    Battle battle = called(R"("wolf": {"actions": {"type": "feud", "team": 0, "might": 50}},
        "owl": {"like": "wolf", "flies": true, "actions": {"type": "feud", "team": 1}})",
                           R"({"creep": "wolf", "count": 20, "over": 1}, {"creep": "owl", "count": 20, "over": 1})");
    run(battle, 4);
    CHECK(battle.census().alive == 40);
}

TEST_CASE("A battle of every ability goes on alike from a save, and on any threads", "[threads]") {
    const std::string level =
        blows +
        R"("lives": 1e5, "creeps": {"red": {"health": 200, "actions": {"type": "feud", "team": 0, "might": 0.1}},
        "blue": {"like": "red", "actions": {"type": "feud", "team": 1}}},
        "waves": {"groups": [{"count": 60, "over": 1, "toughness": 9},
        {"creep": "red", "count": 9, "over": 1}, {"creep": "blue", "count": 9, "over": 1},
        {"creep": "bat", "count": 9, "over": 1, "toughness": 9}, {"creep": "healer", "count": 2, "over": 1},
        {"creep": "warden", "count": 2, "over": 1}, {"creep": "summoner", "count": 2, "over": 1},
        {"creep": "warlord", "count": 1, "toughness": 0.02}]})";
    Battle first = arena(level);
    order(first, {.call = true});
    run(first, 2);
    strike_all(first);
    run(first, 1.3);
    Battle second = arena(level, straight_road, {{.threads = 3}});
    second.restore(parse_json(to_json(first.save())));
    for (Battle* battle : {&first, &second}) {
        strike_all(*battle);
        run(*battle, 4);
    }
    CHECK(first.census().spawned > 94 + 2 + 32);
    CHECK(first.hash() == second.hash());
}

TEST_CASE("A tower aims only at those that it can hit, and its blast spares the others") {
    const bool air = GENERATE(false, true);
    Battle battle =
        called(R"("ox": {"health": 1000}, "owl": {"health": 1000, "flies": true})",
               R"({"creep": "ox", "count": 1}, {"creep": "owl", "count": 1})",
               R"("towers": {"t": {"range": 900, "area": 300, "reload": 9, "effects": {"damage": 10}, "hits": ")" +
                   std::string(air ? "air" : "ground") + R"("}}, )");
    order(battle, {.build = "t", .at = roadside});
    run(battle, 1);
    CHECK(of_kind<Health>(battle, "owl").value == (air ? 990 : 1000));
    CHECK(of_kind<Health>(battle, "ox").value == (air ? 1000 : 990));

    Battle bats = called("", R"({"creep": "bat", "count": 3, "over": 0})");
    order(bats, {.build = air ? "gun" : "mortar", .at = Vec2{60, 220}});
    run(bats, 1);
    CHECK((bats.tower(bats.towers()[0]).shots > 0) == air);
}

TEST_CASE("Flyers cross pits, water, rocks and a maze's towers unharmed, and check does not mind") {
    const std::string route = GENERATE("drawn", "quickest");
    const auto strip = [](int x) {
        return R"([{"type": "rectangle", "min": [)" + std::to_string(x) + R"(, -900], "max": [)" +
               std::to_string(x + 40) + ", 1500]}], ";
    };
    Battle battle =
        called(R"("owl": {"flies": true, "speed": 200})", R"({"creep": "owl", "count": 5, "over": 1})",
               R"("pits": )" + strip(200) + R"("water": )" + strip(400) + R"("obstacles": )" + strip(600),
               R"({"air": {"points": [[0, 300], [1000, 300]], "look": "none", "route": ")" + route + R"("}})");
    CHECK(level_warnings(battle).empty());
    order(battle, {.build = "mortar", .at = Vec2{800, 300}});
    play_out(battle);
    CHECK(battle.census().arrived == 5);
    CHECK(battle.simulation().now().time < 8);
}

TEST_CASE("Fire does not leap between the ground and the air") {
    Battle battle =
        called(R"("ox": {"health": 1000, "radius": 40, "speed": 1}, "owl": {"like": "ox", "flies": true})",
               R"({"creep": "ox", "count": 1}, {"creep": "owl", "count": 1})",
               R"("towers": {"t": {"range": 900, "hits": "ground", "effects": {"burn": 5, "spread": 3, "for": 2}}}, )");
    order(battle, {.build = "t", .at = roadside});
    run(battle, 2);
    CHECK(of_kind<Health>(battle, "ox").value < 1000);
    CHECK(of_kind<Health>(battle, "owl").value == 1000);
}

TEST_CASE("The bot meets flyers with towers that hit them, and check warns where none is on offer") {
    const std::string bats = R"("waves": {"groups": {"creep": "bat", "count": 20}})";
    Battle battle = arena(bats);
    Bot(battle).play(battle);
    REQUIRE(battle.towers().size() > 1);
    for (const Entity tower : battle.towers()) {
        CHECK(battle.kind_of(battle.tower(tower)).weapon.hits != Hits::ground);
    }
    CHECK(level_warnings(battle).empty());
    CHECK_THAT(level_warnings(arena(R"("offer": ["mortar", "horn"], )" + bats)).at(0).text(),
               ContainsSubstring("\"bat\" flies, and no tower on offer can hurt it"));
}

} // namespace throng::game::test
