// The shipped levels and their plans. `test_rules "[seeds]"` tries the plans on ten seeds, which takes minutes.
// What the bot makes of the levels is in tests/bench/balance.py.
#include "arena.hpp"

#include <game/rules/campaign.hpp>
#include <game/rules/warnings.hpp>

#include <throng/scene/json.hpp>

namespace throng::game::test {
namespace {

Battle battle_in(const std::string& file, std::uint64_t seed = 1) {
    return battle_of(load_json(file), {.simulation = {.seed = seed}});
}

Orders plan_for(const CampaignLevel& level) {
    return load_orders("tests/plans/" + level.name + ".json");
}

/// Unlike `play_out`, it lets a battle that goes badly refuse orders for lack of gold.
void try_plan(Battle& battle, const Orders& plan) {
    for (Playback playback(plan); battle.outcome() == Outcome::running; battle.step()) {
        playback.give_due(battle);
    }
}

/// The levels with roads. The only other plan is that of the last level, which takes over a minute.
std::vector<CampaignLevel> road_levels() {
    const std::vector<CampaignLevel> all = campaign();
    return {all.begin(), all.begin() + 6};
}

} // namespace

TEST_CASE("every level is lost with no orders, and has nothing to warn of", "[long]") {
    REQUIRE(campaign().size() == 12);
    for (const CampaignLevel& level : campaign()) {
        INFO(level.name);
        Battle battle = battle_in(level.file);
        for (const Diagnostic& warning : level_warnings(battle)) {
            FAIL_CHECK(warning.text());
        }
        play_out(battle);
        CHECK(battle.outcome() == Outcome::lost);
    }
}

TEST_CASE("every level with roads is won by its plan, and the sixth has 25,000 creeps alive at once", "[long]") {
    for (const CampaignLevel& level : road_levels()) {
        INFO(level.name);
        Battle battle = battle_in(level.file);
        play_out(battle, plan_for(level));
        CHECK(battle.outcome() == Outcome::won);
        CHECK(battle.census().peak_alive >= (level.name == road_levels().back().name ? 25'000 : 1000));
    }
}

TEST_CASE("the sixth level's plan is lost early with knockback off", "[long]") {
    Value scene = load_json(road_levels().back().file);
    Value level = *scene.find("level");
    level.set("knockback", Value::of_number(0));
    scene.set("level", level);
    Battle battle = battle_of(scene);
    try_plan(battle, plan_for(road_levels().back()));
    CHECK(battle.outcome() == Outcome::lost);
    CHECK(battle.wave() < battle.wave_count());
}

TEST_CASE("the dam holds until most of the first wave has pooled behind it, and then lets it through", "[long]") {
    Battle battle = battle_in(campaign().at(9).file);
    const Tower dam = battle.tower(battle.towers().at(0));
    REQUIRE(dam.kind == "dam");
    const auto has_burst = [&] {
        return std::ranges::any_of(battle.towers(), [&](Entity piece) { return battle.tower(piece).wrecked > 0; });
    };
    const auto between = [&](float from, float to) {
        return std::ranges::count_if(creeps(battle), [&](const Creep& creep) {
            return creep.at.x > dam.at.x + from && creep.at.x < dam.at.x + to;
        });
    };
    order(battle, {.call = true});
    while (battle.fighting() && !has_burst()) {
        battle.step();
    }
    CHECK(between(-350, 0) > battle.census().spawned / 2);
    CHECK(between(0, 900) == 0);
    run(battle, 10);
    CHECK(between(0, 900) > 200);
}

TEST_CASE("the sandbox starts with its crowd on the road") {
    Battle battle = battle_in(sandbox_file());
    run(battle, 1);
    CHECK(battle.census().alive == battle.sandbox_crowd());
    CHECK(battle.census().alive >= 5000);
}

TEST_CASE("every level with roads is won by its plan on at least 9 of 10 seeds", "[.][seeds]") {
    for (const CampaignLevel& level : road_levels()) {
        int wins = 0;
        std::string lives;
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Battle battle = battle_in(level.file, seed);
            try_plan(battle, plan_for(level));
            wins += battle.outcome() == Outcome::won ? 1 : 0;
            lives += ' ' + std::to_string(static_cast<int>(std::ceil(battle.lives())));
        }
        WARN(level.name << ": lives left" << lives);
        CHECK(wins >= 9);
    }
}

} // namespace throng::game::test
