// A battle in progress goes on in a level that was edited.
#include "arena.hpp"

namespace throng::game::test {
namespace {

const std::string level = R"("gold": 500, "lives": 50,
    "creeps": {"ant": {"health": 100, "speed": 40, "radius": 4}},
    "towers": {"pea": {"cost": 100, "range": 400, "reload": 0.5, "shot_speed": 100, "effects": [{"damage": 1}], "upgrades": [{"cost": 50}]}},
    "waves": [{"groups": [{"creep": "ant", "count": 40, "over": 4, "toughness": 2}]}, {"groups": [{"creep": "ant"}]}])";

Battle edited(std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
    std::string text = level;
    for (const auto& [from, to] : changes) {
        REQUIRE(text.find(from) != std::string::npos);
        text.replace(text.find(from), from.size(), to);
    }
    return arena(text);
}

Battle under_way() {
    Battle battle = edited({});
    order(battle, {.build = "pea", .at = roadside});
    order(battle, {.upgrade = roadside});
    order(battle, {.call = true});
    run(battle, 2);
    return battle;
}

} // namespace

TEST_CASE("a level that was saved unchanged goes on with the same bits, and the old battle is left as it was") {
    Battle before = under_way();
    const std::uint64_t hash = before.hash();
    Battle after = edited({});
    after.carry_on(before);
    CHECK(before.hash() == hash);
    run(before, 5);
    run(after, 5);
    CHECK(after.hash() == before.hash());
}

TEST_CASE("living creeps, gold and lives follow the edit, and so does a retry") {
    Battle before = under_way();
    Battle after = edited({{"500", "800"},
                           {R"("lives": 50)", R"("lives": 20)"},
                           {R"("health": 100, "speed": 40)", R"("health": 10, "speed": 80)"}});
    after.carry_on(before);
    CHECK(after.gold() == 650);
    CHECK(after.lives() == 20);
    REQUIRE(creeps(after).size() == 20);
    const Creep last = creeps(after).back();
    CHECK(last.at == creeps(before).back().at);
    CHECK(last.health == Approx(20));
    CHECK(after.simulation().world().get<Speed>(last.entity).value == 80);

    after.retry();
    CHECK(after.wave() == 0);
    CHECK(after.gold() == 650);
    CHECK(after.towers().size() == 1);
}

TEST_CASE("what a level no longer has goes from its battle, which can still be saved and finished") {
    Battle before = under_way();
    REQUIRE_FALSE(before.shots().empty());
    SECTION("a kind of tower, which is paid back") {
        Battle after = edited({{R"("pea")", R"("bean")"}});
        after.carry_on(before);
        CHECK(after.towers().empty());
        CHECK(after.gold() == 500);
        after.restore(after.save());
        play_out(after);
    }
    SECTION("an upgrade") {
        Battle after = edited({{R"({"cost": 50})", ""}});
        after.carry_on(before);
        CHECK(after.tower(after.towers().at(0)).grade == 0);
        after.restore(after.save());
        play_out(after);
    }
    SECTION("the creeps on the field, and every later wave") {
        Battle after =
            edited({{R"("creep": "ant", "count")", R"("count")"}, {R"(, {"groups": [{"creep": "ant"}]})", ""}});
        after.carry_on(before);
        CHECK(after.census().alive == 0);
        CHECK(after.outcome() == Outcome::won);
        after.restore(after.save());
    }
}

} // namespace throng::game::test
