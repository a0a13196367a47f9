// Orders, gold, waves, and what a level file may say.
#include "arena.hpp"

#include <game/rules/warnings.hpp>

namespace throng::game::test {
namespace {

const std::string few_grunts = R"("waves": [{"groups": [{"creep": "grunt", "count": 20, "over": 2}]}])";
const std::string three_waves = R"(
    "creeps": {"pawn": {"speed": 250, "agility": 5000, "bounty": 2, "leak": 0.5}},
    "waves": [{"reward": 10, "groups": [{"creep": "pawn", "count": 10, "over": 1}]},
              {"reward": 20, "groups": [{"creep": "pawn", "count": 20, "over": 2}]},
              {"reward": 0, "groups": [{"creep": "pawn", "count": 30, "over": 3, "toughness": 2}]}])";
const std::string post = R"("towers": {"post": {"cost": 100, "range": 1, "effects": [], "upgrades": [{"cost": 50}]}},)";

std::string error_of(const std::string& level) {
    try {
        arena(level);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

bool says(const std::string& text, const std::string& part) {
    UNSCOPED_INFO(text);
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("a file of orders may spell a tower or a power in any case") {
    Battle battle = arena(few_grunts);
    play_out(battle, orders_of(R"({"build": " GUN ", "at": [300, 200]}, {"after": 1, "power": "Bomb", "at": [9, 9]})"));
    CHECK(battle.tower(battle.towers().at(0)).kind == "gun");
    CHECK(battle.record().orders.back().power == "bomb");
}

TEST_CASE("a level needs only a path and waves, and its clock waits for the first call") {
    Battle battle = arena(R"("waves": [{"groups": [{"count": 40}]}])");
    run(battle, 1);
    CHECK(battle.simulation().now().number == 0);
    CHECK(battle.rulebook().towers.size() == 7);
    play_out(battle);
    CHECK(battle.outcome() == Outcome::won);
    CHECK(battle.census().arrived == 40);
    CHECK(battle.give({.build = "gun", .at = roadside}) == "The battle is over");
}

TEST_CASE("a refused order says why, and changes nothing") {
    Battle battle = arena(post + few_grunts + R"(, "gold": 130.5, "offer": ["post", "frost"],
        "pits": [{"type": "disc", "center": [500, 100], "radius": 40}],
        "water": [{"type": "disc", "center": [700, 100], "radius": 40}],
        "obstacles": [{"type": "disc", "center": [900, 100], "radius": 40}])");
    order(battle, {.build = "post", .at = roadside});
    const std::uint64_t before = battle.hash();
    const auto build_at = [&](float x, float y) {
        return battle.give({.build = "post", .at = Vec2{x, y}}).value_or("");
    };

    CHECK(build_at(100, 233) == "Too close to the road");
    CHECK(build_at(100, 231) == "You need 70 more gold");
    CHECK(build_at(10, 100) == "That is off the map");
    CHECK(build_at(NAN, 100) == "That is off the map");
    CHECK(build_at(555, 100) == "Too close to a pit");
    CHECK(build_at(700, 100) == "Too close to the water");
    CHECK(build_at(900, 150) == "A rock is in the way");
    CHECK(build_at(335, 200) == "Another tower is in the way");
    CHECK(battle.give({.build = "gun", .at = roadside}) == "This level has no tower 'gun'; it has frost, post");
    CHECK(battle.give({.upgrade = roadside}) == "You need 20 more gold");
    CHECK(battle.give({.sell = Vec2{100, 100}}) == "There is no tower there");
    CHECK(battle.give({.aim = roadside, .at = Vec2{300, 300}}) == "That spot is out of its range");
    CHECK(battle.give({.power = "bomb", .at = roadside}) == "Keep it for a wave");
    CHECK(battle.give({.crowd = 5}) == "Only a sandbox has a crowd to set");
    CHECK_THROWS_AS(battle.give({.build = "post"}), Error);
    CHECK(battle.hash() == before);
    CHECK(battle.record().orders.size() == 1);
}

TEST_CASE("selling refunds all gold that has seen no fighting, and 70% of the rest") {
    Battle battle = arena(post + few_grunts + R"(, "gold": 500)");
    order(battle, {.build = "post", .at = roadside});
    order(battle, {.sell = roadside});
    CHECK(battle.gold() == 500);

    order(battle, {.build = "post", .at = roadside});
    order(battle, {.call = true});
    run(battle, 1);
    order(battle, {.upgrade = roadside + 5.F});
    CHECK(battle.give({.upgrade = roadside}) == "It has every upgrade already");
    order(battle, {.sell = roadside});
    CHECK(battle.gold() == 500 - 30);
    CHECK(battle.towers().empty());
}

TEST_CASE("a group comes evenly over its time, after its delay") {
    const int hz = GENERATE(30, 60, 144);
    Battle battle = arena(R"("waves": [{"groups": [{"count": 100, "over": 4, "delay": 1}]}])", straight_road,
                          {.simulation = {.hz = hz}});
    order(battle, {.call = true});
    run(battle, 1);
    CHECK(battle.census().spawned == 0);
    CHECK(battle.fighting());
    run(battle, 1);
    CHECK(battle.census().spawned == 25);
    CHECK(battle.creeps_to_come() == 75);
    run(battle, 3);
    CHECK(battle.census().spawned == 100);
}

TEST_CASE("leaks are weighted, rewards are paid, and the lives left give the stars") {
    const auto [lives, stars] = GENERATE(std::pair{300, 3}, std::pair{299, 2}, std::pair{59, 1}, std::pair{30, 0});
    Battle battle = arena(three_waves + R"(, "gold": 0, "lives": )" + std::to_string(lives));
    play_out(battle);
    CHECK(battle.lives() == lives - 30);
    CHECK(battle.gold() == 30);
    CHECK(battle.stars() == stars);
    CHECK(battle.outcome() == (stars > 0 ? Outcome::won : Outcome::lost));
    CHECK(battle.statistics().chart.back().lives == static_cast<float>(lives - 30));
}

TEST_CASE("an early call pays a quarter of the bounty still out there") {
    Battle battle = arena(three_waves + R"(, "gold": 0)");
    CHECK(battle.early_bonus() == 0);
    order(battle, {.call = true});
    run(battle, 0.5);
    CHECK(battle.early_bonus() == 5);
    order(battle, {.call = true});
    CHECK(battle.gold() == 5 + 10);
    order(battle, {.call = true});
    CHECK(battle.give({.call = true}) == "There are no more waves");
}

TEST_CASE("a creep counts towards one early call only, whether it is alive or still due, also after a save") {
    Battle battle = arena(three_waves + R"(, "gold": 0)");
    order(battle, {.call = true});
    run(battle, 0.5);
    order(battle, {.call = true});
    battle.restore(battle.save());
    CHECK(battle.early_bonus() == 10);
    run(battle, 1);
    CHECK(battle.early_bonus() == 10);
}

TEST_CASE("difficulty and the endless mode change the creeps' health, and hard their speed") {
    const auto first_health = [](Difficulty difficulty) {
        Battle battle = arena(few_grunts, straight_road, {.difficulty = difficulty});
        order(battle, {.call = true});
        battle.step();
        return creeps(battle).at(0).health;
    };
    CHECK(first_health(Difficulty::easy) < first_health(Difficulty::normal));
    CHECK(first_health(Difficulty::hard) > first_health(Difficulty::normal));
    const auto walked = [](Difficulty difficulty) {
        Battle battle = arena(few_grunts, straight_road, {.difficulty = difficulty});
        order(battle, {.call = true});
        run(battle, 5);
        return creeps(battle).at(0).at.x;
    };
    CHECK(walked(Difficulty::hard) > 1.05F * walked(Difficulty::normal));

    Battle battle = arena(three_waves, straight_road, {.endless = true});
    play_out(battle);
    CHECK(battle.outcome() == Outcome::lost);
    CHECK(battle.wave() == 11); // 30 lives a round of three waves
    CHECK(battle.next_wave()->groups.at(0).toughness > 10);
    CHECK_FALSE(battle.wave_count());
}

TEST_CASE("a file's orders are given just before their wave or after its start, and refusals are located") {
    Battle battle = arena(post + three_waves + R"(, "gold": 150)");
    Playback playback(orders_of(R"({"wave": 2, "upgrade": [300, 200]},
        {"wave": 1, "after": 0.5, "build": "post", "at": [300, 200]},
        {"wave": 2, "after": 1, "sell": [1, 1]},
        {"wave": 2, "after": 20, "call": true},
        {"wave": 9, "sell": [300, 200]})"));
    std::vector<Diagnostic> refusals;
    while (battle.outcome() == Outcome::running) {
        for (const Diagnostic& refusal : playback.give_due(battle)) {
            refusals.push_back(refusal);
        }
        battle.step();
    }
    std::vector<Deed> deeds;
    const std::vector<Order> record = battle.record().orders;
    std::transform(record.begin(), record.end(), std::back_inserter(deeds), [](const Order& o) { return o.deed(); });
    REQUIRE(deeds == std::vector{Deed::call, Deed::build, Deed::upgrade, Deed::call, Deed::call});
    CHECK(record[1].after == 0.5);
    CHECK(record[2].after == record[3].after);
    CHECK(record[4].after == 20);
    REQUIRE(refusals.size() == 1);
    CHECK(refusals[0].text() == "orders.json:3:9: warning: the 'sell' order was refused: There is no tower there");
    REQUIRE(playback.left_over().size() == 1);
    CHECK(playback.left_over()[0].location.line() == 5);
}

TEST_CASE("an order that does nothing, or two things, is an error") {
    CHECK_THROWS_AS(orders_of(R"({"wave": 1})"), InputError);
    CHECK_THROWS_AS(orders_of(R"({"sell": [1, 1], "call": true})"), InputError);
    CHECK_THROWS_AS(orders_of(R"({"power": "bomb"})"), InputError);
    CHECK_THROWS_AS(orders_of(R"({"aim": [1, 1]})"), InputError);
    CHECK_THROWS_AS(orders_of(R"({"wave": 0, "call": true})"), InputError);
}

TEST_CASE("hints follow one another as the player acts") {
    Battle battle = arena(post + three_waves + R"(, "hints": [{"text": "build", "until": "build"},
        {"text": "call", "until": "call"}, "watch", {"text": "last", "wave": 3}])");
    const auto shown = [&] { return battle.hint() != nullptr ? battle.hint()->text : "none"; };
    CHECK(shown() == "build");
    order(battle, {.build = "post", .at = roadside});
    CHECK(shown() == "call");
    order(battle, {.call = true});
    CHECK(shown() == "watch");
    run(battle, 8);
    CHECK(shown() == "none");
    order(battle, {.call = true});
    run(battle, 8);
    CHECK(shown() == "last");
}

TEST_CASE("a level's own kinds start from those that they are like") {
    const Battle battle = arena(few_grunts + R"(, "creeps": {"ogre": {"like": "brute", "health": 7}},
        "towers": {"gun": {"like": "gun", "cost": 1}})");
    const Rulebook& rulebook = battle.rulebook();
    CHECK(rulebook.creeps.find("ogre")->health == 7);
    CHECK(rulebook.creeps.find("ogre")->mass == rulebook.creeps.find("brute")->mass);
    CHECK(rulebook.towers.size() == 7);
    CHECK(rulebook.towers.front().cost == 1);
    CHECK(rulebook.towers.front().upgrades.size() == 2);
}

TEST_CASE("a wrong level gets an error with its place and cause") {
    CHECK(says(error_of(R"("waves": [{"groups": [{"creep": "grnut"}]}])"), "grunt"));
    CHECK(says(error_of(R"("waves": [{"groups": [{"path": "raod"}]}])"), "road"));
    CHECK(says(error_of(R"("waves": [])"), R"("waves" must list at least one)"));
    CHECK(says(error_of(few_grunts + R"(, "towers": {"t": {"effects": [{"slow": 0.5}]}})"), "need a time"));
    const std::string loop = error_of(R"("waves": [{"groups": [{"creep": "hen"}]}],
        "creeps": {"hen": {"splits": ["egg"]}, "egg": {"splits": ["hen"]}})");
    CHECK(says(loop, "<text>:3:"));
    CHECK(says(loop, "splits into itself"));
    CHECK_THROWS_AS(arena(few_grunts, "{}"), InputError);
}

TEST_CASE("a narrow entrance is warned about, and all who pile up in it are accounted for") {
    Battle battle = arena(R"("lives": 1e6, "waves": [{"groups": [{"creep": "runner", "count": 5000, "over": 1}]}])",
                          R"({"road": {"points": [[0, 300], [100, 300]], "width": 8}})");
    const std::vector<Diagnostic> warnings = level_warnings(battle);
    REQUIRE(warnings.size() == 1);
    CHECK(says(warnings[0].text(), R"("road" is too narrow for wave 1,)"));
    play_out(battle);
    CHECK(battle.census().spawned == 5000);
    CHECK(battle.census().arrived + battle.census().killed == 5000);
}

TEST_CASE("a pit over the gate, and a route with no end, are warned about") {
    const auto only_warning = [](const Battle& battle) {
        REQUIRE(level_warnings(battle).size() == 1);
        return level_warnings(battle)[0].text();
    };
    CHECK(level_warnings(arena(few_grunts)).empty());
    CHECK(says(only_warning(arena(few_grunts + R"(, "pits": [{"type": "disc", "center": [990, 300], "radius": 60}])")),
               "covers the end"));
    CHECK(says(only_warning(arena(few_grunts, R"({"ring": {"points": [[0, 0], [400, 0], [0, 400]], "closed": true}})")),
               "never ends"));
}

TEST_CASE("a road that no wave takes, and an obstacle that seals one, are warned about") {
    const std::string road = R"({"road": {"points": [[0, 300], [1000, 300]], "walls": true})";
    const std::vector<Diagnostic> warnings =
        level_warnings(arena(few_grunts + R"(, "obstacles": [{"type": "disc", "center": [500, 300], "radius": 40}])",
                             road + R"(, "side": {"points": [[0, 0], [500, 0]]}})"));
    REQUIRE(warnings.size() == 3);
    CHECK(says(warnings[0].text(), R"(no creep ever walks "side")"));
    CHECK(says(warnings[1].text(), "seals path"));
    CHECK(says(warnings[2].text(), "written first"));
}

} // namespace throng::game::test
