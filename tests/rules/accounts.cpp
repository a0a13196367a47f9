// Who leaked, and what killed and hurt, wave by wave.
#include "arena.hpp"

#include <game/rules/accounts.hpp>

namespace throng::game::test {
namespace {

Harm harm_by(const Accounts& accounts, const std::string& kind, Cause cause) {
    Harm sum;
    for (const auto& [wave, account] : accounts.waves) {
        for (const auto& [how, harm] : account.harms) {
            sum += accounts.dealers.at(how.first).kind == kind && how.second == cause ? harm : Harm{};
        }
    }
    return sum;
}

} // namespace

TEST_CASE("A leak counts for the creep's own wave and entrance, with the lives that it took") {
    Battle battle =
        arena(R"("lives": 62, "creeps": {"ox": {"speed": 100, "leak": 60}, "hare": {"speed": 300}},
        "waves": [{"groups": {"creep": "ox", "count": 1, "path": "north"}},
                  {"groups": {"creep": "hare", "count": 3, "over": 0.5, "path": "south"}}])",
              R"({"north": {"points": [[0, 100], [400, 100]]}, "south": {"points": [[0, 400], [400, 400]]}})");
    battle.keep_accounts();
    order(battle, {.call = true});
    order(battle, {.call = true});
    play_out(battle);
    const Accounts accounts = battle.accounts();
    CHECK(accounts.waves.at(2).leaks.at({"hare", "south"}).creeps == 3);
    CHECK(accounts.waves.at(2).all_leaks().lives == 3);
    CHECK(accounts.waves.at(1).leaks.at({"ox", "north"}).lives == 59); // all that were left
    CHECK_THROWS_WITH(battle.keep_accounts(), ContainsSubstring("from the start"));
}

TEST_CASE("Fire and an applied action count for their own towers, whoever hit last") {
    Battle battle = arena(R"("creeps": {"ox": {"health": 1000}}, "waves": {"groups": {"creep": "ox", "count": 1}},
        "towers": {"torch": {"cost": 0, "range": 900, "reload": 99, "effects": {"burn": 20, "for": 2}},
                   "hex": {"like": "torch", "effects": {"apply": {"type": "bleed"}, "for": 0.1}},
                   "bow": {"like": "torch", "reload": 0.5, "effects": {"damage": 100}}})");
    battle.keep_accounts();
    float x = 100;
    for (const char* kind : {"torch", "hex", "bow"}) {
        order(battle, {.build = kind, .at = Vec2{x += 50, 200}});
    }
    play_out(battle);
    const Accounts accounts = battle.accounts();
    CHECK(harm_by(accounts, "torch", Cause::fire).damage == Approx(40).margin(0.01));
    CHECK(harm_by(accounts, "hex", Cause::other).damage == Approx(100).margin(0.01));
    CHECK(harm_by(accounts, "bow", Cause::shot).damage == Approx(860).margin(0.01));
    CHECK(harm_by(accounts, "bow", Cause::shot).kills == 1);
}

TEST_CASE("The accounts add up, with waves that overlap, broods, fire, throws and a sold tower, and change nothing") {
    const std::string level = R"("gold": 5000, "lives": 1000, "hazards": {"crushing": 4},
        "pits": [{"type": "disc", "center": [200, 380], "radius": 40}],
        "water": [{"type": "disc", "center": [120, 270], "radius": 20}],
        "creeps": {"egg": {"health": 20, "splits": {"creep": "runner", "count": 3}}},
        "waves": [{"groups": [{"count": 120, "over": 3, "toughness": 2}, {"creep": "egg", "count": 10, "over": 3},
                              {"creep": "healer", "count": 2, "over": 2, "toughness": 4}]},
                  {"groups": [{"creep": "summoner", "count": 2, "over": 1}, {"creep": "warden", "count": 1, "toughness": 9},
                              {"creep": "runner", "count": 30, "over": 3, "toughness": 9}]}])";
    const auto fight = [&](bool watched) {
        Battle battle = arena(level, R"({"road": {"points": [[0, 300], [400, 300]], "width": 70}})",
                              {{.threads = watched ? 3 : 1}});
        if (watched) {
            battle.keep_accounts();
        }
        float x = 110;
        for (const char* kind : {"gun", "flame", "mortar"}) {
            order(battle, {.build = kind, .at = Vec2{x += 50, 235}});
        }
        order(battle, {.call = true});
        run(battle, 2);
        order(battle, {.call = true});
        order(battle, {.power = "bomb", .at = Vec2{100, 300}});
        run(battle, 5);
        order(battle, {.sell = Vec2{160, 235}});
        run(battle, 3);
        return battle;
    };
    const Battle battle = fight(true);
    CHECK(battle.hash() == fight(false).hash());

    const Accounts accounts = battle.accounts();
    std::int64_t spawned = 0;
    Leakage leaked;
    std::map<Cause, Harm> by_cause;
    for (const auto& [wave, account] : accounts.waves) {
        spawned += account.spawned;
        leaked += account.all_leaks();
        CHECK(account.healed > 0);
        for (const auto& [how, harm] : account.harms) {
            by_cause[how.second] += harm;
        }
    }
    CHECK(spawned == battle.census().spawned);
    CHECK(leaked.creeps == battle.census().arrived);
    CHECK(leaked.creeps > 0);
    CHECK(leaked.lives == Approx(1000 - battle.lives()));
    std::int64_t killed = 0;
    for (const auto& [cause, harm] : by_cause) {
        CHECK(harm.kills == kills_by(battle, name_of(cause)));
        killed += harm.kills;
    }
    CHECK(killed == battle.census().killed);
    CHECK_FALSE(by_cause.contains(Cause::other));
    CHECK(accounts.waves.at(1).spawned > 132);
    CHECK(accounts.waves.at(2).spawned > 33);
    CHECK((accounts.waves.at(2).spawned - 33) % 8 == 0); // a summoner calls eight at a time
    CHECK(harm_by(accounts, "gun", Cause::shot).damage > 0);
    CHECK(harm_by(accounts, "flame", Cause::fire).damage == Approx(by_cause.at(Cause::fire).damage));
    CHECK(harm_by(accounts, "mortar", Cause::landing).damage > 0);
    CHECK(harm_by(accounts, "bomb", Cause::landing).damage > 0);
}

TEST_CASE("Where all die, the damage is all the health that they had") {
    Battle battle = arena(R"("gold": 5000, "pits": [{"type": "rectangle", "min": [300, 0], "max": [400, 600]}],
        "creeps": {"ox": {"health": 25, "shield": 5}}, "waves": {"groups": {"creep": "ox", "count": 80, "over": 2}})");
    battle.keep_accounts();
    order(battle, {.build = "flame", .at = Vec2{100, 225}});
    order(battle, {.build = "gun", .at = Vec2{150, 225}});
    play_out(battle);
    const Accounts accounts = battle.accounts();
    CHECK(accounts.waves.at(1).all_harms().damage == Approx(80 * 30));
    CHECK(accounts.waves.at(1).healed == 0);
    CHECK(harm_by(accounts, "", Cause::pit).kills > 0);
}

} // namespace throng::game::test
