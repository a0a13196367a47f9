// Quickest paths, on which towers are walls.
#include "arena.hpp"

#include <game/rules/bot.hpp>
#include <game/rules/tracks.hpp>

#include <throng/scene/json.hpp>

namespace throng::game::test {
namespace {

constexpr auto open_field = R"({"road": {"points": [[0, 100], [600, 100]], "width": 100, "route": "quickest"}})";

/// A yard from y = 0 to `height`, in which posts 40 across can be built. `more` has further keys of the level, each
/// with a comma after it, and `rocks` further obstacles, each with one before it.
Battle yard(const std::string& waves, int height = 200, const std::string& more = "", const std::string& rocks = "",
            const std::string& paths = open_field) {
    const std::string low = std::to_string(height);
    return arena(more + R"("gold": 1e6, "lives": 1e6, "waves": )" + waves + R"(,
        "towers": {"post": {"radius": 20, "range": 1, "health": 200, "effects": []},
                   "twig": {"like": "post", "health": 20},
                   "lobber": {"range": 900, "reload": 0.5, "delay": 2, "area": 10, "effects": [{"damage": 1e3}]}},
        "obstacles": [{"type": "rectangle", "min": [-100, -40], "max": [700, 0]},
                      {"type": "rectangle", "min": [-100, 0], "max": [-60, 600]},
                      {"type": "rectangle", "min": [-100, )" +
                     low + R"(], "max": [700, 640]})" + rocks + "]",
                 paths);
}

std::string wave_of(int count, const std::string& creep = "grunt") {
    return R"({"groups": {"creep": ")" + creep + R"(", "over": 2, "count": )" + std::to_string(count) + "}}";
}

void build_posts(Battle& battle, float x, std::initializer_list<float> ys) {
    for (const float y : ys) {
        order(battle, {.build = "post", .at = Vec2{x, y}});
    }
}

struct Damage {
    std::vector<Vec2> wrecked;
    float least_health = 1e9;
    std::int64_t enraged = 0;

    void step(Battle& battle) {
        battle.step();
        enraged += battle.happenings().enraged;
        for (const Entity tower : battle.happenings().wrecked) {
            wrecked.push_back(battle.tower(tower).at);
        }
        for (const Entity tower : battle.towers()) {
            least_health = std::min(least_health, battle.tower(tower).health);
        }
    }
    void watch(Battle& battle, double seconds) {
        const double end = battle.simulation().now().time + seconds;
        while (battle.fighting() && battle.simulation().now().time < end) {
            step(battle);
        }
    }
};

Damage fight(Battle& battle) {
    order(battle, {.call = true});
    Damage damage;
    damage.watch(battle, 300);
    return damage;
}

} // namespace

TEST_CASE("wary creeps go round a pit, and so do their dots") {
    const bool wary = GENERATE(false, true);
    Battle battle =
        yard(wave_of(1), 400,
             R"("pits": [{"type": "rectangle", "min": [280, 0], "max": [340, 260]}], "hazards": {"wary": )" +
                 std::string(wary ? "true" : "false") + "}, ");
    CHECK((Tracks().present(battle).at(0).length() > 650) == wary);
    play_out(battle);
    CHECK(kills_by(battle, "pit") == (wary ? 0 : 1));
}

TEST_CASE("a wary creep breaks a wall rather than walk into a pit, and a throw still takes it in") {
    const std::string pit = R"("pits": [{"type": "rectangle", "min": [200, 0], "max": [400, 155]}],
        "hazards": {"wary": true}, "powers": {"kick": {"area": 200, "effects": {"push": 70}}}, )";
    Battle sealed = yard(wave_of(1), 200, pit);
    order(sealed, {.build = "twig", .at = Vec2{300, 178}});
    CHECK(fight(sealed).wrecked.size() == 1);
    CHECK(sealed.census().arrived == 1);

    Battle kicked = yard(wave_of(1), 200, R"("knockback": 3, )" + pit);
    order(kicked, {.call = true});
    run(kicked, 6);
    order(kicked, {.power = "kick", .at = creeps(kicked).at(0).at + Vec2{0, 20}});
    play_out(kicked);
    CHECK(kills_by(kicked, "pit") == 1);
}

TEST_CASE("standing towers are there from the start, hold a horde until they break, and sell for nothing") {
    const std::string dam = R"("standing": [{"tower": "twig", "at": [300, 15]}, {"tower": "twig", "at": [300, 50]}], )";
    Battle battle = yard(wave_of(20), 64, dam, "",
                         R"({"road": {"points": [[0, 32], [600, 32]], "width": 50, "route": "quickest"}})");
    REQUIRE(battle.towers().size() == 2);
    CHECK_FALSE(fight(battle).wrecked.empty());
    CHECK(battle.census().arrived == 20);
    order(battle = yard(wave_of(1), 200, dam), {.sell = Vec2{300, 50}});
    CHECK(battle.gold() == 1e6);
    CHECK_THROWS_WITH(yard(wave_of(1), 200, R"("offer": ["post"], )" + dam),
                      ContainsSubstring("'twig' is not on offer"));
    CHECK_THROWS_WITH(yard(wave_of(1), 200, R"("standing": {"tower": "post", "at": [-500, 0]}, )"),
                      ContainsSubstring("off the map"));
}

TEST_CASE("a wall may lie partly in rock, so a row of any phase closes a pass") {
    Battle battle = yard(wave_of(1), 200, "", R"(, {"type": "rectangle", "min": [250, 0], "max": [350, 100]})");
    CHECK(battle.give({.build = "wall", .at = Vec2{300, 87}}) == "A rock is in the way");
    CHECK(battle.give({.build = "post", .at = Vec2{300, 115}}) == "A rock is in the way");
    for (const float y : {99.F, 123.F, 147.F, 171.F, 195.F}) {
        order(battle, {.build = "wall", .at = Vec2{300, y}});
    }
    CHECK(Tracks().present(battle).at(0).breaks);
}

TEST_CASE("a creep with no way at all waits on the map, but off it is gone and pays nothing") {
    const bool off = GENERATE(false, true);
    const std::string y = off ? "-120" : "120";
    Battle battle =
        arena(R"("waves": [{"reward": 0, "groups": [{"count": 3, "over": 1}, {"count": 1, "delay": 9}]}],
        "obstacles": [{"type": "ring", "center": [100, )" +
                  y + R"(], "inner_radius": 60, "radius": 80}])",
              R"({"road": {"points": [[100, )" + y + R"(], [600, 100]], "width": 20, "route": "quickest"}})");
    const double gold = battle.gold();
    order(battle, {.call = true});
    run(battle, 8);
    CHECK(kills_by(battle, "strayed") == (off ? 3 : 0));
    CHECK(battle.gold() == gold);
}

TEST_CASE("a horde walks an open way that is twice as long, and strikes nothing") {
    Battle battle = yard(wave_of(60), 600);
    order(battle, {.build = "twig", .at = Vec2{300, 100}});
    build_posts(battle, 300, {20, 60, 140, 180, 220, 260, 300, 340, 380, 420, 460, 500, 540});
    const Track track = Tracks().present(battle).at(0);
    CHECK_FALSE(track.breaks);
    CHECK(std::abs(track.length() - 1080) < 40); // by (300, 564) to (600, 150)
    CHECK(fight(battle).least_health == 20);
    CHECK(battle.census().arrived == 60);
}

TEST_CASE("a sealed way is broken at its weakest wall, however far off that is") {
    Battle battle = yard(wave_of(60), 400);
    build_posts(battle, 300, {20, 60, 100, 140, 180, 220, 260, 300, 380});
    Tracks tracks;
    CHECK_FALSE(tracks.present(battle).at(0).breaks);
    std::vector<Block> imagined = blocks_of(battle);
    imagined.push_back(battle.wall_of(*battle.rulebook().towers.find("twig"), {300, 340}));
    CHECK(tracks.round(imagined).at(0).breaks);
    order(battle, {.build = "twig", .at = Vec2{300, 340}});
    CHECK(tracks.present(battle).at(0).breaks);
    CHECK(fight(battle).wrecked == std::vector{Vec2{300, 340}});
    CHECK(battle.census().arrived == 60);
}

TEST_CASE("a maze has its dots again when a victory is carried on") {
    Battle battle = yard(wave_of(1));
    play_out(battle);
    Tracks tracks;
    CHECK(tracks.present(battle).empty());
    order(battle, {.endless = true});
    CHECK(tracks.present(battle).size() == 1);
}

TEST_CASE("a maze with one seal is walked, and only the seal is broken") {
    Battle battle = yard(wave_of(150));
    build_posts(battle, 150, {20, 60, 100, 140});
    build_posts(battle, 240, {60, 100, 140, 180});
    build_posts(battle, 330, {20, 60, 100, 140, 180});
    const Damage damage = fight(battle);
    REQUIRE_FALSE(damage.wrecked.empty());
    CHECK(std::ranges::all_of(damage.wrecked, [](Vec2 at) { return at.x == 330; }));
    CHECK(battle.census().arrived == 150);
}

TEST_CASE("a lone creep that is just too wide for the gaps in a wall breaks through") {
    const auto [creep, first, pitch] =
        GENERATE(std::tuple{"grunt", 26.F, 47.F}, std::tuple{"brute", 39.F, 59.F}, std::tuple{"boss", 58.F, 82.F});
    Battle battle = yard(wave_of(1, creep), 190);
    for (int post = 0; first + pitch * static_cast<float>(post) <= 170; ++post) {
        build_posts(battle, 300, {first + pitch * static_cast<float>(post)});
    }
    CHECK_FALSE(fight(battle).wrecked.empty());
    CHECK(battle.census().arrived == 1);
}

TEST_CASE("two doors that are opened and shut by turns do not hold a horde for ever") {
    const double rhythm = GENERATE(0.5, 1., 5., 8.);
    INFO(rhythm);
    // Each door is at the end of a blind alley, too long to be walked between two turns.
    Battle battle = yard(wave_of(30), 600, "", R"(, {"type": "rectangle", "min": [250, 40], "max": [560, 560]})",
                         R"({"road": {"points": [[0, 300], [650, 300]], "width": 60, "route": "quickest"}})");
    std::array doors{Vec2{540, 20}, Vec2{540, 580}};
    order(battle, {.build = "post", .at = doors[0]});
    order(battle, {.call = true});
    Damage damage;
    while (battle.fighting() && battle.simulation().now().time < 200) {
        damage.watch(battle, rhythm);
        if (!battle.give({.build = "post", .at = doors[1]})) {
            order(battle, {.sell = doors[0]});
            std::swap(doors[0], doors[1]);
        }
    }
    CHECK(damage.enraged > 0);
    CHECK(battle.census().arrived == 30);
}

TEST_CASE("a maze that grows in mid-wave, and is then remodelled, enrages nobody and is walked to its end") {
    Battle battle = yard(wave_of(10), 600);
    order(battle, {.call = true});
    Damage damage;
    damage.watch(battle, 2);
    order(battle, {.build = "post", .at = Vec2{40, 560}});
    order(battle, {.sell = Vec2{40, 560}});
    for (int wall = 0; wall < 5; ++wall) {
        for (int post = 0; post < 14; ++post) {
            order(battle, {.build = "post", .at = Vec2(200 + 80 * wall, 20 + 40 * (post + wall % 2))});
        }
    }
    for (const float y : {20.F, 60.F, 100.F, 140.F, 180.F, 220.F}) {
        damage.watch(battle, 4);
        order(battle, {.sell = Vec2{520, y}});
        build_posts(battle, 520, {y});
    }
    damage.watch(battle, 300);
    CHECK(damage.enraged == 0);
    CHECK(damage.least_health == 200);
    CHECK(battle.census().arrived == 10);
}

TEST_CASE("a tower may stand on a quickest path, but not on its ends, over a place or on a creep") {
    Battle battle = yard(wave_of(1), 200, R"("powers": {"p": {"area": 900, "effects": [{"push": 300}]}},)", "",
                         R"({"road": {"points": [[0, 100], {"at": [300, 100], "width": 30}, [600, 100]],
                                      "width": 100, "route": "quickest"}})");
    const auto answer = [&](Vec2 at) { return battle.refusal({.build = "post", .at = at}).value_or("yes"); };
    CHECK(answer({150, 100}) == "yes");
    CHECK(answer({22, 100}) == "Too close to the lair");
    CHECK(answer({590, 160}) == "Too close to the gate");
    CHECK_THAT(answer({304, 100}), ContainsSubstring("cover a place"));
    CHECK(answer({320, 100}) == "yes");
    order(battle, {.call = true});
    run(battle, 2);
    const Vec2 creep = creeps(battle).at(0).at;
    CHECK(answer(creep + Vec2{23, 0}) == "A creep is in the way");
    CHECK(answer(creep + Vec2{25, 0}) == "yes");
    order(battle, {.power = "p", .at = creep - Vec2{5, 0}});
    run(battle, 0.2);
    CHECK(answer(creeps(battle).at(0).at) == "yes"); // it is in the air
}

TEST_CASE("a wrecked wall does not mend under a creep") {
    Battle battle = yard(wave_of(1, "slug"), 200, R"("creeps": {"slug": {"speed": 2, "mass": 100}},)",
                         R"(, {"type": "rectangle", "min": [10, 0], "max": [50, 80]},
                              {"type": "rectangle", "min": [10, 120], "max": [50, 200]})",
                         R"({"road": {"points": [[0, 100], [600, 100]], "width": 2, "route": "quickest"}})");
    order(battle, {.build = "twig", .at = Vec2{30, 100}});
    order(battle, {.call = true});
    Damage damage;
    while (damage.wrecked.empty() && battle.fighting()) {
        damage.step(battle);
    }
    run(battle, 14);
    const auto tower = [&] { return battle.tower(battle.towers().at(0)); };
    REQUIRE(length(creeps(battle).at(0).at - tower().at) < 23);
    CHECK(tower().wrecked == Tower::trodden);
    run(battle, 20);
    CHECK(tower().health == 20);
}

TEST_CASE("a creep in a closed pen ends its wave alive, and can be thrown out again or shot") {
    const std::string route = GENERATE("quickest", "drawn");
    const bool freed = GENERATE(true, false);
    INFO(route);
    Battle battle = arena(R"("hazards": {"landing": 0}, "waves": [{"groups": {"count": 1}}, {"groups": {"count": 1}}],
        "powers": {"p": {"area": 3000, "cooldown": 0, "effects": [{"push": 290}]}},
        "towers": {"t": {"centred": true, "range": 3000, "reload": 1000, "effects": [{"push": 400}]}},
        "obstacles": [{"type": "ring", "center": [150, 500], "inner_radius": 110, "radius": 116}])",
                          R"({"road": {"points": [[0, 300], [1000, 300]], "width": 10, "route": ")" + route + "\"}}");
    order(battle, {.call = true});
    run(battle, 3);
    order(battle, {.power = "p", .at = creeps(battle).at(0).at - Vec2{0, 10}});
    Damage().watch(battle, 20);
    REQUIRE(length(creeps(battle).at(0).at - Vec2{150, 500}) < 110);
    CHECK_FALSE(battle.fighting());
    CHECK(battle.census().killed == 0);
    CHECK(battle.early_bonus() == 0);

    order(battle,
          {.build = freed ? "t" : "gun", .at = Vec2{150, 500} - unit(creeps(battle).at(0).at - Vec2{150, 500}) * 20.F});
    run(battle, 6);
    CHECK(battle.fighting() == freed);
    Damage().watch(battle, 60);
    CHECK(battle.census().arrived == (freed ? 1 : 0));
    CHECK(battle.census().killed == (freed ? 0 : 1));
}

TEST_CASE("a battle that is saved in the middle of a breach goes on as if it had not been") {
    const auto sealed = [] { return yard(wave_of(60)); };
    Battle battle = sealed();
    build_posts(battle, 200, {20, 60, 100, 140, 180});
    order(battle, {.call = true});
    Damage damage;
    while (damage.least_health > 120 && battle.fighting()) {
        damage.step(battle);
    }
    REQUIRE(damage.wrecked.empty());
    Battle copy = sealed();
    copy.restore(parse_json(to_json(battle.save())));
    play_out(battle);
    play_out(copy);
    CHECK(battle.census().arrived == 60);
    CHECK(copy.hash() == battle.hash());
}

TEST_CASE("a brood hatches on its parent's side of a wall of towers") {
    Battle battle = yard(wave_of(1, "boss"), 200, R"("powers": {"p": {"area": 900, "effects": [{"damage": 1e6}]}},)");
    build_posts(battle, 100, {20, 60, 100, 140, 180});
    order(battle, {.call = true});
    run(battle, 3);
    order(battle, {.power = "p", .at = Vec2{100, 100}});
    run(battle, 0.5);
    const std::vector<Creep> brood = creeps(battle);
    CHECK(brood.size() == 304);
    CHECK(std::ranges::count_if(brood, [](const Creep& creep) { return creep.at.x > 100; }) == 0);
}

TEST_CASE("a shell is led round the end of a wall, and a boulder rolls against the stream") {
    Battle battle = yard(wave_of(1), 400, "", R"(, {"type": "rectangle", "min": [100, 0], "max": [110, 300]})");
    order(battle, {.call = true});
    while (creeps(battle).empty() || creeps(battle).at(0).at.y < 260) {
        battle.step();
    }
    const std::vector<Vec2> course = battle.course({.power = "boulder", .at = creeps(battle).at(0).at});
    CHECK(unit(course.back() - course.front()).y < -0.8F);
    order(battle, {.build = "lobber", .at = Vec2{500, 350}});
    run(battle, 2.2);
    CHECK(battle.census().killed == 1);
}

TEST_CASE("the bot builds by the way through the example maze, and leaves it open") {
    Battle battle = battle_of(load_json("docs/examples/maze.json"));
    Bot(battle).play(battle);
    const Track track = Tracks().present(battle).at(0);
    CHECK_FALSE(track.breaks);
    REQUIRE(battle.towers().size() >= 3);
    for (const Entity entity : battle.towers()) {
        const Tower& tower = battle.tower(entity);
        CHECK(std::ranges::any_of(
            track.points, [&](Vec2 point) { return length(point - tower.at) < battle.kind_of(tower).weapon.range; }));
    }
}

} // namespace throng::game::test
