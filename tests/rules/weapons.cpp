// Towers, powers and their effects.
#include "arena.hpp"

#include <throng/core/described.hpp>
#include <throng/scene/reading.hpp>

namespace throng::game::test {
namespace {

/// Where a lone creep that enters the thin road at step 0 and walks at 50 is after 2 s.
constexpr Vec2 two_seconds_in{100, 300};
constexpr auto thin_road = R"({"road": {"points": [[0, 300], [1000, 300]], "width": 0.01}})";

/// One creep, a tower "t" that reaches everywhere, and a power "p" that is always ready.
Battle duel(const std::string& creep, const std::string& tower, const std::string& power = R"("effects": [])",
            const std::string& more = "", int hz = 60) {
    Battle battle = arena(R"("gold": 1000, "creeps": {"c": {"speed": 50, "health": 100, "bounty": 7, )" + creep +
                              R"(}}, "towers": {"t": {"cost": 0, "range": 5000, )" + tower +
                              R"(}}, "powers": {"p": {"cooldown": 0, "area": 100, )" + power + "}}," + more +
                              R"("waves": [{"reward": 0, "groups": [{"creep": "c", "count": 1}]}])",
                          thin_road, {.simulation = {.hz = hz}});
    order(battle, {.call = true});
    run(battle, 2);
    return battle;
}

Creep the_creep(const Battle& battle) {
    REQUIRE(creeps(battle).size() == 1);
    return creeps(battle).front();
}

const Tower& the_tower(const Battle& battle) {
    return battle.tower(battle.towers().at(0));
}

} // namespace

TEST_CASE("a reload keeps its remainder") {
    const auto [reload, shots] = GENERATE(std::pair{"0.1", 600}, std::pair{"0.025", 2400}, std::pair{"0.07", 857});
    Battle battle = duel(R"("leak": 0, "initializers": [{"type": "speed", "value": 5}])",
                         std::string(R"("effects": [], "reload": )") + reload);
    order(battle, {.build = "t", .at = roadside});
    run(battle, 60);
    CHECK(std::abs(the_tower(battle).shots - shots) <= 1);
}

TEST_CASE("a creep hit twice in the air dies once and pays once") {
    Battle battle =
        duel(R"("mass": 1)", R"("effects": [{"damage": 100}], "shot_speed": 1e6)", R"("effects": [{"push": 300}])");
    order(battle, {.power = "p", .at = two_seconds_in + Vec2{5, 0}});
    run(battle, 0.1);
    REQUIRE(battle.simulation().world().get<Height>(the_creep(battle).entity).value > 0);
    order(battle, {.build = "t", .at = roadside});
    order(battle, {.build = "t", .at = Vec2{300, 400}});
    run(battle, 1);
    CHECK(the_tower(battle).shots == 1);
    CHECK(battle.tower(battle.towers().at(1)).shots == 1);
    CHECK(battle.census().killed == 1);
    CHECK(battle.gold() == 1007);
    CHECK(the_tower(battle).kills == 1);
}

TEST_CASE("a homing shot follows its creep, and does not switch to the one who takes its place") {
    Battle battle = arena(R"("creeps": {"c": {"speed": 50, "health": 100}},
        "towers": {"slow": {"cost": 0, "range": 900, "reload": 100, "shot_speed": 100, "effects": [{"damage": 40}]}},
        "powers": {"kill": {"area": 200, "effects": [{"damage": 1000}]}},
        "waves": [{"groups": [{"creep": "c", "count": 1}, {"creep": "c", "count": 1, "delay": 2.9}]}])");
    order(battle, {.build = "slow", .at = roadside});
    order(battle, {.call = true});
    run(battle, 0.5);
    REQUIRE(battle.shots().size() == 1);
    const Entity first = the_creep(battle).entity;
    const bool killed = GENERATE(false, true);
    if (killed) {
        order(battle, {.power = "kill", .at = Vec2{0, 300}});
    }
    run(battle, 4);
    CHECK(battle.shots().empty());
    CHECK(battle.simulation().alive(first) != killed);
    CHECK(creeps(battle).front().health == (killed ? 100 : 60));
}

TEST_CASE("each targeting picks its own creep") {
    // At 8 s they are at x = 400, 300, 200, about 100 (five of them) and 25.
    const auto [targeting, x] = GENERATE(std::pair{Targeting::first, 400}, std::pair{Targeting::nearest, 300},
                                         std::pair{Targeting::strongest, 200}, std::pair{Targeting::densest, 100},
                                         std::pair{Targeting::last, 25}, std::pair{Targeting::spot, 200});
    Battle battle = arena(R"("creeps": {"c": {"speed": 50, "radius": 1}},
        "towers": {"t": {"cost": 0, "range": 900, "effects": []}},
        "waves": [{"groups": [{"creep": "c", "count": 2, "over": 4}, {"creep": "c", "count": 1, "delay": 4, "toughness": 2},
            {"creep": "c", "count": 5, "over": 0.4, "delay": 5.8}, {"creep": "c", "count": 1, "delay": 7.5}]}])",
                          thin_road);
    order(battle, {.call = true});
    run(battle, 8);
    order(battle, {.build = "t", .targeting = targeting, .at = roadside});
    if (targeting == Targeting::spot) {
        order(battle, {.aim = roadside, .at = Vec2{180, 320}});
    }
    battle.step();
    REQUIRE(battle.happenings().firings.size() == 1);
    CHECK(std::abs(battle.happenings().firings[0].to.x - static_cast<float>(x)) < 12);
}

TEST_CASE("a shell is aimed at where its creep will be") {
    Battle battle = duel(R"("mass": 1)", R"("reload": 100, "shot_speed": 100, "area": 5, "effects": [{"damage": 30}])");
    order(battle, {.build = "t", .at = roadside});
    run(battle, 3);
    CHECK(the_creep(battle).health == 70);
}

TEST_CASE("a shell is led round bends, and on to the next path") {
    const std::string road = GENERATE(
        R"({"road": {"points": [[500, 100], [700, 300], [500, 500], [300, 300]], "width": 40, "closed": true}})",
        R"({"road": {"points": [[0, 100], [300, 100]], "width": 40, "next": [{"path": "on", "weight": 0}, "down"]},
            "on": {"points": [[300, 100], [900, 100]]},
            "down": {"points": [[300, 100], [400, 200], [300, 300], [100, 500]], "width": 40}})");
    Battle battle = arena(R"("creeps": {"c": {"speed": 100, "health": 100, "radius": 1}},
        "towers": {"t": {"cost": 0, "range": 900, "delay": 3, "area": 10, "effects": [{"damage": 1}]}},
        "waves": [{"groups": [{"creep": "c", "count": 1}]}])",
                          road);
    order(battle, {.call = true});
    run(battle, 0.5);
    order(battle, {.build = "t", .at = Vec2{550, 300}});
    run(battle, 6.2);
    CHECK(the_creep(battle).health == 96);
}

TEST_CASE("areas and ranges reach every body that they touch") {
    const bool touches = GENERATE(false, true);
    const float gap = touches ? -1 : 1;
    Battle blasted = duel(R"("radius": 40)", R"("effects": [])", R"("effects": [{"damage": 30}])");
    order(blasted, {.power = "p", .at = two_seconds_in + Vec2{0, 140 + gap}});
    blasted.step();
    CHECK(the_creep(blasted).health == (touches ? 70 : 100));

    const std::string aim = GENERATE(R"("targeting": "first")", R"("targeting": "last")", R"("targeting": "nearest")",
                                     R"("targeting": "strongest")", R"("targeting": "spot")", R"("centred": true)",
                                     R"("targeting": "densest")", R"("targeting": "densest", "area": 1)");
    CAPTURE(aim);
    Battle battle = arena(R"("creeps": {"c": {"speed": 50, "health": 100, "radius": 40}},
        "towers": {"t": {"range": 100, "reload": 100, "effects": [{"damage": 30}], )" +
                              aim + R"(}}, "waves": [{"groups": [{"creep": "c", "count": 1}]}])",
                          thin_road);
    order(battle, {.build = "t", .at = two_seconds_in + Vec2{0, 140 + gap}});
    order(battle, {.call = true});
    run(battle, 4);
    CHECK(the_creep(battle).health == (touches ? 70 : 100));
}

TEST_CASE("a tower that takes a sold one's place waits for its reload") {
    Battle battle = duel(R"("mass": 1)", R"("reload": 4, "effects": [{"damage": 1}])");
    for (int second = 0; second < 10; ++second) {
        const Vec2 at = roadside + Vec2(second * 40, 0);
        order(battle, {.build = "t", .at = at});
        run(battle, 1);
        order(battle, {.sell = at});
    }
    CHECK(the_creep(battle).health == 97);
}

TEST_CASE("armour is taken off each hit, but a tenth gets through") {
    const auto [armour, left] = GENERATE(std::pair{"0", 80.F}, std::pair{"15", 95.F}, std::pair{"500", 98.F});
    Battle battle = duel(std::string(R"("armour": )") + armour, R"("reload": 100, "effects": [{"damage": 20}])");
    order(battle, {.build = "t", .at = roadside});
    run(battle, 1);
    CHECK(the_creep(battle).health == left);
}

TEST_CASE("a blast ahead throws a creep back, one behind throws it on, and the landing hurts") {
    const float side = GENERATE(-1.F, 1.F);
    Battle battle = duel(R"("mass": 2)", R"("effects": [])", R"("effects": [{"push": 800}])",
                         R"("hazards": {"safe_fall": 20, "landing": 0.5},)");
    order(battle, {.power = "p", .at = the_creep(battle).at + Vec2{52 * side, 0}});
    run(battle, 0.65);
    // It is halfway to where its body would only touch the rim.
    // Half of 800 over a mass of 2 is 200, which lifts it at 120 for 0.6 s.
    CHECK(std::abs(the_creep(battle).at.x - (100 + (50 - 200 * side) * 0.6F)) < 8);
    CHECK(std::abs(the_creep(battle).health - 50) < 1);
}

TEST_CASE("with knockback off a blast neither throws nor hurts by landing") {
    Battle battle = duel(R"("mass": 1)", R"("effects": [])", R"("effects": [{"push": 800}])", R"("knockback": 0,)");
    order(battle, {.power = "p", .at = two_seconds_in + Vec2{20, 0}});
    run(battle, 2);
    CHECK(std::abs(the_creep(battle).at.x - 200) < 1);
    CHECK(the_creep(battle).health == 100);
}

TEST_CASE("a throw into a pit kills, a throw over it does not, and the thrower gets the kill") {
    const auto [top, kills] = GENERATE(std::pair{320, 0}, std::pair{400, 1});
    // It is thrown at 200 for 0.6 s, so it comes down at y = 420.
    Battle battle = duel(R"("mass": 1)", R"("reload": 100, "effects": [{"push": 200}])", R"("effects": [])",
                         R"("hazards": {"landing": 0}, "pits": [{"type": "rectangle", "min": [0, )" +
                             std::to_string(top) + R"(], "max": [900, )" + std::to_string(top + 35) + "]}],");
    order(battle, {.build = "t", .at = Vec2{100, 200}});
    run(battle, 0.75);
    CHECK(kills_by(battle, "pit") == kills);
    CHECK(the_tower(battle).kills == kills);
}

TEST_CASE("slows do not add up, and wear off, at any step rate") {
    const int hz = GENERATE(20, 60, 120);
    Battle battle =
        duel(R"("agility": 1e5)", R"("reload": 100, "effects": [{"slow": 0.5, "for": 2}, {"slow": 0.2, "for": 2}])",
             R"("effects": [])", "", hz);
    order(battle, {.build = "t", .at = roadside});
    order(battle, {.build = "t", .at = Vec2{300, 400}});
    run(battle, 4);
    CHECK(std::abs(the_creep(battle).at.x - (100 + 2 * 25 + 2 * 50)) < 3);
}

TEST_CASE("fire does its damage over its time, and water puts it out") {
    const bool wet = GENERATE(false, true);
    const std::string ford = R"("hazards": {"drowning": 0, "wading": 0},
        "water": [{"type": "rectangle", "min": [150, 0], "max": [160, 600]}],)";
    Battle battle = duel(R"("mass": 1)", R"("reload": 100, "effects": [{"burn": 10, "for": 3}])", R"("effects": [])",
                         wet ? ford : "");
    order(battle, {.build = "t", .at = roadside});
    run(battle, 5);
    CHECK(std::abs(the_creep(battle).health - (wet ? 90 : 70)) < 1);
}

TEST_CASE("fire runs through a packed crowd, and not through a thin one") {
    const auto burnt_of = [](int count) {
        Battle battle = arena(R"("powers": {"p": {"area": 15, "effects": [{"burn": 5, "for": 3, "spread": 10}]}},
            "waves": [{"groups": [{"count": )" +
                              std::to_string(count) + R"(, "over": 6}]}])");
        order(battle, {.call = true});
        run(battle, 5);
        order(battle, {.power = "p", .at = Vec2{100, 300}});
        battle.step();
        const int lit = battle.happenings().impacts.at(0).caught;
        run(battle, 6);
        return static_cast<double>(kills_by(battle, "fire")) / lit;
    };
    CHECK(burnt_of(90) < 2);
    CHECK(burnt_of(540) > 5);
}

TEST_CASE("an applied action runs for its time, and equal ones do not add up") {
    const auto [second, drift] = GENERATE(std::pair{"4", 4.F}, std::pair{"3", 7.F});
    Battle battle = duel(R"("agility": 1e5, "actions": [])", R"("reload": 100, "effects": [
        {"apply": {"type": "sidle", "speed": 4}, "for": 1}, {"apply": {"type": "sidle", "speed": )" +
                                                                 std::string(second) + R"(}, "for": 1}])");
    const auto sideways_wish = [&] {
        // The order to keep its lane pulls the other way, but not in the first step.
        battle.step();
        return battle.simulation().world().get<Desire>(the_creep(battle).entity).value.y;
    };
    order(battle, {.build = "t", .at = roadside});
    order(battle, {.build = "t", .at = Vec2{300, 400}});
    CHECK(std::abs(sideways_wish() - drift) < 0.1F);
    run(battle, 3);
    CHECK(std::abs(sideways_wish()) < 0.1F);
}

TEST_CASE("a horn routs a grunt, but not a deaf creep") {
    const bool deaf = GENERATE(false, true);
    Battle battle = duel(deaf ? R"("deafness": 1)" : R"("deafness": 0)", R"("effects": [])");
    order(battle, {.build = "horn", .at = Vec2{150, 270}});
    run(battle, 1.5);
    CHECK((the_creep(battle).at.x < 100) == !deaf);
    CHECK((std::abs(the_creep(battle).at.x - 175) < 1) == deaf);
}

TEST_CASE("a vortex gathers a crowd") {
    const auto near_spot = [](bool vortex) {
        Battle battle = arena(R"("waves": [{"groups": [{"count": 400, "over": 10}]}])");
        order(battle, {.call = true});
        run(battle, 9);
        if (vortex) {
            order(battle, {.build = "vortex", .targeting = Targeting::spot, .at = roadside});
        }
        run(battle, 1.5);
        const std::vector<Creep> all = creeps(battle);
        return std::count_if(all.begin(), all.end(), [](const Creep& c) { return length(c.at - Vec2{300, 300}) < 35; });
    };
    CHECK(near_spot(true) > near_spot(false) * 3 / 2);
}

TEST_CASE("a boulder rolls up the road unless it is aimed, and a power cools down only in a fight") {
    Battle battle = arena(R"("powers": {"p": {"cooldown": 30, "area": 9, "roll": 100, "linger": 5, "effects": []}},
        "creeps": {"c": {"speed": 100}},
        "waves": [{"groups": [{"creep": "c", "count": 1}]}, {"groups": [{"count": 1}]}])",
                          R"({"in": {"points": [[0, 0], [300, 0], [300, 300]], "smoothing": "none", "next": ["on"]},
                              "on": {"points": [[300, 300], [300, 700]], "smoothing": "none"}})");
    const bool aimed = GENERATE(false, true);
    order(battle, {.call = true});
    const Order roll{
        .power = "p", .at = Vec2{300, 350}, .toward = aimed ? std::optional(Vec2{900, 350}) : std::nullopt};
    const std::vector<Vec2> foreseen = battle.course(roll);
    order(battle, roll);
    run(battle, 4.5);
    REQUIRE(foreseen.size() == 50);
    CHECK(length(battle.shots().at(0).to - foreseen[45]) < 5);
    CHECK(length(battle.shots().at(0).to - (aimed ? Vec2{750, 350} : Vec2{200, 0})) < 5);
    CHECK(battle.give({.power = "p", .at = roadside}) == "It is ready in 26 s");
    run(battle, 60);
    CHECK(battle.shots().empty());
    CHECK(std::abs(battle.cooldown("p") - 20) < 1);
}

TEST_CASE("the landing damage that the player is shown is what a creep of mass 1 takes from the full throw") {
    Battle battle = duel(R"("mass": 1)", R"("reload": 100, "effects": [{"push": 260}])");
    const Stat shown = stats_of(battle.rulebook().towers.find("t")->weapon, battle.level()).at(0);
    order(battle, {.build = "t", .at = roadside});
    run(battle, 3);
    CHECK(shown.label == "Landing damage, up to");
    CHECK(100 - the_creep(battle).health == Approx(shown.value).margin(0.5));
}

TEST_CASE("every sort of effect can be written in a file, and is shown to the player") {
    for (float Effect::*const amount : Effect::amounts()) {
        Effect effect;
        effect.*amount = 0.5F;
        effect.seconds = effect.lasts() ? 2 : 0;
        CHECK(from_value<Effect>(to_value(effect), registry()).*amount == 0.5F);
        CHECK(stats_of(effect).size() == (effect.lasts() ? 2U : 1U));
    }
}

TEST_CASE("effects that are taken as one add up, but for those that last") {
    const Effect all = in_all({{.damage = 2, .burn = 5, .seconds = 1}, {.damage = 3, .burn = 4, .seconds = 6}});
    CHECK(all.damage == 5);
    CHECK(all.burn == 5);
    CHECK(all.seconds == 6);
}

TEST_CASE("an upgrade changes only what it names") {
    const Battle battle = duel(R"("mass": 1)", R"("reload": 2, "effects": [{"damage": 5}],
        "upgrades": [{"cost": 1, "reload": 1}, {"cost": 1, "effects": [{"slow": 0.25, "for": 3}]}])");
    std::string shown;
    for (const Stat& stat : stats_of(battle.rulebook().towers.find("t")->weapon_at(2))) {
        shown += stat.label + ' ' + (stat.words.empty() ? std::to_string(static_cast<int>(stat.value)) : stat.words) +
                 stat.unit + "; ";
    }
    CHECK(shown == "Slow 25%; Slows for 3s; Range 5000; Reload 1s; Hits ground, air; ");
}

} // namespace throng::game::test
