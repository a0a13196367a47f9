// What a tower may become after its last upgrade, the stars that lock it, and the effects that the stock ends use.
#include "arena.hpp"

namespace throng::game::test {
namespace {

const std::string pea = R"("pea": {"cost": 100, "range": 200, "reload": 1, "effects": {"damage": 1},
    "upgrades": {"cost": 50, "range": 300},
    "ends": {"bean": {"cost": 200, "stars": 4, "shot_speed": 50, "look": "shell", "effects": {"damage": 7}},
             "big_pod": {"cost": 300, "range": 120, "targeting": "last"}}})";

Battle garden(const std::string& towers = pea, const BattleSettings& settings = {}) {
    return arena(R"("gold": 400, "creeps": {"ant": {"health": 1000, "speed": 20}}, "towers": {)" + towers + R"(},
        "powers": {"hail": {"stars": 9, "effects": {"damage": 1}}}, "waves": {"groups": {"creep": "ant", "count": 1}})",
                 straight_road, settings);
}

Battle with_ripe_pea(const BattleSettings& settings = {}) {
    Battle battle = garden(pea, settings);
    order(battle, {.build = "pea", .at = Vec2{100, 200}});
    order(battle, {.upgrade = Vec2{100, 200}});
    return battle;
}

const Order into_bean{.upgrade = Vec2{100, 200}, .into = "bean"};

std::vector<std::string> ends_of(const std::string& tower) {
    const Battle battle = garden(pea + R"(, "t": )" + tower);
    std::vector<std::string> names;
    for (const TowerKind& form : battle.rulebook().find_tower("t")->forms) {
        names.push_back(form.name);
    }
    return names;
}

/// A tower at (60, 200) with this weapon, two seconds after one slow creep has set out below it.
Battle struck_by(const std::string& weapon, const std::string& creep = R"("health": 100)") {
    Battle battle = arena(R"("creeps": {"ant": {"speed": 20, )" + creep + R"(}},
        "towers": {"t": {"range": 300, "reload": 100, )" +
                          weapon + R"(}}, "waves": {"groups": {"creep": "ant", "count": 1}})");
    order(battle, {.call = true});
    run(battle, 3);
    order(battle, {.build = "t", .at = Vec2{60, 200}});
    run(battle, 2);
    return battle;
}

} // namespace

TEST_CASE("a level's own power comes before those that take stars, and a wall's end is a wall until it has effects") {
    const Battle battle = arena(R"("powers": {"hail": {"effects": {"damage": 1}}}, "waves": {"groups": {"count": 1}},
        "towers": {"fence": {"wall": true, "effects": [],
                             "ends": {"rampart": {"cost": 5}, "spikes": {"cost": 5, "effects": {"damage": 1}}}}})");
    CHECK(battle.rulebook().powers[2].name == "hail");
    CHECK(battle.rulebook().find_tower("fence", "rampart")->wall);
    CHECK_FALSE(battle.rulebook().find_tower("fence", "spikes")->wall);
}

TEST_CASE("of towers that overlap, a point names the nearest") {
    const Battle battle = arena(R"("waves": {"groups": {"count": 1}},
        "standing": [{"tower": "gun", "at": [100, 200]}, {"tower": "gun", "at": [110, 200]}])");
    CHECK(battle.tower_at({104, 200}) == battle.towers().at(0));
    CHECK(battle.tower_at({110, 200}) == battle.towers().at(1));
}

TEST_CASE("a tower with every upgrade becomes one of its ends, which keeps what it does not change") {
    Battle battle = with_ripe_pea();
    CHECK(battle.refusal({.upgrade = into_bean.upgrade}) == "Choose what it is to turn into: bean, big_pod");
    CHECK(battle.refusal({.upgrade = into_bean.upgrade, .into = "leek"}) ==
          "It has no end 'leek'; it has bean, big_pod");
    CHECK(battle.refusal({.upgrade = into_bean.upgrade, .into = "big_pod"}) == "You need 50 more gold");
    order(battle, into_bean);
    CHECK(battle.gold() == 50);
    const Tower tower = battle.tower(battle.towers().at(0));
    CHECK(Battle::refund(tower) == 350);
    CHECK(battle.kind_of(tower).look == Look::shell);
    CHECK(battle.kind_of(tower).weapon_at(tower.grade).range == 300);
    CHECK(battle.refusal(into_bean) == "It has every upgrade already");

    battle.keep_accounts();
    order(battle, {.call = true});
    run(battle, 5);
    const float lost = 1000 - creeps(battle).at(0).health;
    CHECK(lost > 0);
    CHECK(std::fmod(lost, 7.F) == 0);
    CHECK(battle.accounts().dealers.at(1).end == "bean");
}

TEST_CASE("an end waits for the last upgrade, and goes only with an order to upgrade") {
    Battle battle = garden();
    order(battle, {.build = "pea", .at = into_bean.upgrade});
    CHECK(battle.refusal(into_bean) == "It needs every upgrade before it can take an end");
    CHECK_THROWS_AS(orders_of(R"({"sell": [0, 0], "into": "bean"})"), InputError);
}

TEST_CASE("an end and its shots are saved by name, and a tower whose end is edited away is as it was before") {
    Battle battle = with_ripe_pea();
    order(battle, into_bean);
    order(battle, {.call = true});
    run(battle, 1.5);
    REQUIRE(!battle.shots().empty());
    Battle restored = garden();
    restored.restore(battle.save());

    Battle edited = garden(R"("pea": {"effects": {"damage": 1}, "upgrades": {"cost": 50}})");
    CHECK_THROWS_AS(edited.restore(battle.save()), InputError);
    edited.carry_on(battle);
    CHECK(edited.tower(edited.towers().at(0)).end.empty());
    CHECK(edited.tower(edited.towers().at(0)).grade == 1);

    run(battle, 4);
    run(restored, 4);
    CHECK(restored.hash() == battle.hash());
}

TEST_CASE("a tower has the ends of the one that it is like only while it fights as that does") {
    using Names = std::vector<std::string>;
    CHECK(ends_of(R"({"like": "pea", "cost": 1})") == Names{"bean", "big_pod"});
    CHECK(ends_of(R"({"like": "gun", "ends": {"flak": {"cost": 1}, "ray": {"cost": 1}}})") ==
          Names{"lance", "flak", "ray"});
    CHECK(ends_of(R"({"like": "pea", "ends": []})").empty());
    CHECK(ends_of(R"({"like": "gun", "range": 600})").empty());
    CHECK(ends_of(R"({"like": "gun", "range": 600, "ends": {"ray": {"cost": 1}}})") == Names{"ray"});
    CHECK(ends_of(R"({"like": "gun", "ends": {"a": {"cost": 1}, "b": {"cost": 1}}})").size() == most_ends);
    CHECK_THROWS_AS(ends_of(R"({"like": "gun", "ends": {"a": {"cost": 1}, "b": {"cost": 1}, "c": {"cost": 1}}})"),
                    InputError);
    CHECK_THROWS_AS(ends_of(R"({"like": "gun", "ends": {"a": {"cost": 1, "roll": 100}}})"), InputError);
}

TEST_CASE("a level's own tower may have the name of a stock end, or of the stock wall") {
    const Battle battle = garden(R"("lance": {"cost": 3, "effects": []}, "wall": {"cost": 4, "effects": []})");
    CHECK(battle.rulebook().towers.find("lance")->cost == 3);
    CHECK(battle.rulebook().towers.find("wall")->cost == 4);
    CHECK(battle.rulebook().find_tower("gun", "lance")->look == Look::beam);
}

TEST_CASE("what takes more stars than the player has is locked, unless the battle is endless") {
    CHECK(with_ripe_pea({.stars = 3}).refusal(into_bean) == "Earn 1 more star to unlock it");
    CHECK_FALSE(with_ripe_pea({.stars = 4}).refusal(into_bean));
    CHECK_FALSE(with_ripe_pea({.endless = true, .stars = 0}).refusal(into_bean));
    Battle battle = garden(R"("t": {"stars": 6, "effects": []})", {.stars = 4});
    order(battle, {.call = true});
    CHECK(battle.refusal({.build = "t", .at = roadside}) == "Earn 2 more stars to unlock it");
    CHECK(battle.refusal({.power = "hail", .at = roadside}) == "Earn 5 more stars to unlock it");
}

TEST_CASE("the stock wall is offered in a maze or where it is asked for, and never fires") {
    const std::string wave = R"("waves": {"groups": {"count": 5, "over": 0}})";
    CHECK(arena(wave).rulebook().towers.find("wall") == nullptr);
    CHECK(arena(wave + R"(, "offer": ["wall"])").rulebook().towers.size() == 1);
    Battle battle = arena(wave, R"({"road": {"points": [[0, 300], [1000, 300]], "width": 30, "route": "quickest"}})");
    order(battle, {.build = "wall", .at = Vec2{40, 300}});
    CHECK(battle.refusal({.aim = Vec2{40, 300}, .targeting = Targeting::last}) == "A wall does not aim");
    order(battle, {.call = true});
    run(battle, 2);
    CHECK(battle.tower(battle.towers().at(0)).shots == 0);
}

TEST_CASE("a ram drives a creep along the line of the shot, and a lure draws all but the deaf to it") {
    const float usual = creeps(struck_by(R"("effects": [])")).at(0).at.y;
    CHECK(creeps(struck_by(R"("area": 90, "linger": 2, "effects": {"ram": 70})")).at(0).at.y > usual + 15);
    const std::string song = R"("centred": true, "linger": 2, "effects": {"lure": 1})";
    CHECK(creeps(struck_by(song)).at(0).at.y < usual - 25);
    CHECK(creeps(struck_by(song, R"("deafness": 1)")).at(0).at.y == Approx(usual).margin(1));
}

TEST_CASE("a crack takes armour, shield and its share of health, once") {
    const Battle battle =
        struck_by(R"("centred": true, "linger": 1, "effects": [{"crack": 0.25}, {"damage": 5, "last": true}])",
                  R"("health": 100, "armour": 4, "shield": 30)");
    CHECK(creeps(battle).at(0).health == 70);
}

TEST_CASE("a volley is so many shots, which scatter about their mark") {
    CHECK(creeps(struck_by(R"("volley": 6, "effects": {"damage": 2})")).at(0).health == 88);
    const Battle battle = struck_by(R"("volley": 20, "scatter": 50, "area": 5, "linger": 9, "effects": [])");
    REQUIRE(battle.shots().size() == 20);
    float widest = 0;
    for (const Shot& shot : battle.shots()) {
        widest = std::max(widest, length(shot.to - battle.shots().front().to));
    }
    CHECK(widest > 35);
    CHECK(widest < 100 + 20); // the creep walks on meanwhile
}

} // namespace throng::game::test
