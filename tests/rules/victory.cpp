// A battle that is won carries on as an endless one, and what a player keeps of it.
#include "arena.hpp"

#include <game/rules/campaign.hpp>
#include <game/rules/profile.hpp>

#include <support/scratch.hpp>

namespace throng::game::test {
namespace {

/// Its one wave costs 6 of the 20 lives, which makes two stars.
Battle short_level(const BattleSettings& settings = {}) {
    return arena(R"("lives": 20, "offer": ["frost"], "towers": {"pattern": {"effects": []}},
        "creeps": {"ant": {"speed": 200, "leak": 1}, "bee": {"speed": 200, "leak": 2}},
        "waves": {"groups": [{"creep": "ant", "count": 2, "over": 0}, {"creep": "bee", "count": 2, "over": 1}]})",
                 R"({"road": {"points": [[0, 300], [200, 300]], "width": 100}})", settings);
}

Battle won() {
    Battle battle = short_level();
    order(battle, {.build = "frost", .at = roadside});
    play_out(battle);
    REQUIRE(battle.stars() == 2);
    return battle;
}

const Order build_horn{.build = "horn", .at = Vec2{800, 100}};

} // namespace

TEST_CASE("a victory carries on with the player's towers, and every stock tower is on offer") {
    Battle battle = won();
    CHECK(battle.refusal({.call = true}) == "The battle is over");
    order(battle, {.endless = true});
    CHECK(battle.outcome() == Outcome::running);
    CHECK(battle.towers().size() == 1);
    CHECK(battle.lives() == 14);
    CHECK(battle.rulebook().towers.size() == 7);
    CHECK(short_level({.endless = true}).rulebook().towers.size() == 7);
    CHECK(battle.refusal({.endless = true}) == "This battle has no end as it is");
    order(battle, build_horn);
    play_out(battle);
    CHECK(battle.outcome() == Outcome::lost);
    CHECK(battle.wave() == 4);
    CHECK(battle.stars() == 2);

    Battle replay = short_level(BattleSettings{}.following(battle.record()));
    play_out(replay, battle.record());
    CHECK(replay.hash() == battle.hash());
}

TEST_CASE("a save and a retry hold across the victory") {
    Battle battle = won();
    order(battle, {.endless = true});
    order(battle, build_horn);
    Battle back = short_level();
    back.restore(battle.save());
    back.retry(); // to the level's own last wave
    CHECK_FALSE(back.settings().endless);
    CHECK(back.refusal(build_horn));

    order(battle, {.call = true});
    run(battle, 0.5);
    Battle restored = short_level();
    restored.restore(battle.save());
    Battle edited = short_level();
    edited.carry_on(battle);
    for (Battle* each : {&battle, &restored, &edited}) {
        run(*each, 1);
        CHECK(each->hash() == battle.hash());
    }
    restored.retry();
    CHECK(restored.carried_on());
    CHECK(restored.towers().size() == 2);
    CHECK(restored.next_wave());
}

TEST_CASE("leaks are counted by wave and kind, and take no more lives than there were") {
    Battle battle = short_level({.endless = true});
    play_out(battle);
    std::vector<std::tuple<int, std::string, std::int64_t, double>> rows;
    double lives = 0;
    for (const Breach& breach : battle.statistics().leaks) {
        rows.emplace_back(breach.wave, breach.creep, breach.count, breach.lives);
        lives += breach.lives;
    }
    CHECK(std::ranges::count(rows, std::tuple(2, "ant", 2, 2.)) == 1);
    CHECK(std::ranges::count(rows, std::tuple(2, "bee", 2, 4.)) == 1);
    CHECK(lives == 20);
}

TEST_CASE("the campaign's stars add up over difficulties, and those of a victory outlast its endless defeat") {
    const throng::test::Scratch home;
    const std::string first = campaign().front().name;
    Profile profile(home / "home");
    Battle battle = won();
    profile.finish_battle(battle, "elsewhere", "elsewhere.json");
    CHECK(profile.stars() == 0);
    CHECK_FALSE(profile.stars_in("elsewhere"));

    order(battle, {.endless = true});
    play_out(battle);
    profile.finish_battle(battle, first, "first.json");
    CHECK(profile.best(first, Difficulty::normal).endless_wave == 4);
    const SavedBattle saved = profile.saved_battles().at(0);
    Battle resumed = short_level(saved.settings());
    REQUIRE(profile.resume(saved, resumed));
    CHECK(resumed.record().endless == false);
    CHECK(resumed.settings().endless);

    Battle hard = short_level({.difficulty = Difficulty::hard});
    play_out(hard);
    profile.finish_battle(hard, first, "first.json");
    CHECK(Profile(home / "home").stars_in(first) == 4);
}

TEST_CASE("two copies of the game both keep the cards that they have shown") {
    const throng::test::Scratch home;
    Profile one(home / "home");
    Profile other(home / "home");
    one.note_seen("creep/bat");
    other.note_seen("tower/horn");
    const Profile later(home / "home");
    CHECK(later.has_seen("creep/bat"));
    CHECK(later.has_seen("tower/horn"));
    CHECK_FALSE(later.has_seen("creep/boss"));
}

} // namespace throng::game::test
