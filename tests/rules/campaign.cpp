// The shipped levels and their plans. `test_rules "[seeds]"` tries the plans on ten seeds, which takes minutes.
#include "arena.hpp"

#include <game/rules/bot.hpp>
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

/// Spends all gold on one kind: on the plan's sites and then ever farther round them, and on upgrades in the
/// plan's proportion.
void spend_all_on(Battle& battle, const std::string& kind, const Orders& plan) {
    const auto upgrade_any = [&] {
        const std::vector<Entity> towers = battle.towers();
        return std::any_of(towers.begin(), towers.end(),
                           [&](Entity tower) { return !battle.give({.upgrade = battle.tower(tower).at}); });
    };
    const auto build_any = [&] {
        for (int ring = 0; ring < 4 * 8; ++ring) {
            const int circle = (ring + 7) / 8;
            const Vec2 offset = direction_of(static_cast<float>(45 * ring)) * static_cast<float>(40 * circle);
            for (const Order& site : plan.orders) {
                if (!site.build.empty() && !battle.give({.build = kind, .at = *site.at + offset})) {
                    return true;
                }
            }
        }
        return false;
    };
    const auto sites = std::count_if(plan.orders.begin(), plan.orders.end(), [&](const Order& order) {
        return !order.build.empty() && order.wave <= battle.wave() + 1;
    });
    while (std::ssize(battle.towers()) < sites ? build_any() : upgrade_any() || build_any()) {
    }
}

} // namespace

TEST_CASE("every level is lost with no orders, and has nothing to warn of", "[long]") {
    REQUIRE(campaign().size() == 6);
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

TEST_CASE("every level is won by its plan, and the last has 25,000 creeps alive at once", "[long]") {
    for (const CampaignLevel& level : campaign()) {
        INFO(level.name);
        Battle battle = battle_in(level.file);
        play_out(battle, plan_for(level));
        CHECK(battle.outcome() == Outcome::won);
        CHECK(battle.census().peak_alive >= (level.name == campaign().back().name ? 25'000 : 1000));
    }
}

TEST_CASE("the last level's plan is lost early with knockback off", "[long]") {
    Value scene = load_json(campaign().back().file);
    Value level = *scene.find("level");
    level.set("knockback", Value::of_number(0));
    scene.set("level", level);
    Battle battle = battle_of(scene);
    try_plan(battle, plan_for(campaign().back()));
    CHECK(battle.outcome() == Outcome::lost);
    CHECK(battle.wave() < battle.wave_count());
}

TEST_CASE("the last level is lost with all its gold spent on any one kind of tower", "[long]") {
    const std::string kind = GENERATE("gun", "mortar", "frost", "flame", "vortex", "press", "horn");
    INFO(kind);
    const Orders plan = plan_for(campaign().back());
    Battle battle = battle_in(campaign().back().file);
    for (; battle.outcome() == Outcome::running; battle.step()) {
        if (!battle.fighting()) {
            spend_all_on(battle, kind, plan);
            REQUIRE(battle.gold() < battle.rulebook().towers.find(kind)->cost);
            order(battle, {.call = true});
        }
    }
    CHECK(battle.outcome() == Outcome::lost);
}

TEST_CASE("with only fire, frost and guns, which throw nobody, the bot keeps few lives or none in the last level",
          "[long]") {
    Value scene = load_json(campaign().back().file);
    Value level = *scene.find("level");
    level.set("offer", parse_json(R"(["flame", "frost", "gun"])"));
    scene.set("level", level);
    Battle battle = battle_of(scene);
    for (const Bot bot(battle); battle.outcome() == Outcome::running; battle.step()) {
        bot.play(battle);
    }
    CHECK(battle.lives() < 25);
}

TEST_CASE("the bot wins the first level", "[long]") {
    Battle battle = battle_in(campaign().front().file);
    for (const Bot bot(battle); battle.outcome() == Outcome::running; battle.step()) {
        bot.play(battle);
    }
    CHECK(battle.outcome() == Outcome::won);
}

TEST_CASE("the sandbox starts with its crowd on the road") {
    Battle battle = battle_in(sandbox_file());
    run(battle, 1);
    CHECK(battle.census().alive == battle.crowd());
    CHECK(battle.census().alive >= 5000);
}

TEST_CASE("every level is won by its plan on at least 9 of 10 seeds", "[.][seeds]") {
    for (const CampaignLevel& level : campaign()) {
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
