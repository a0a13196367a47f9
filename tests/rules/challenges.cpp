// Challenge codes, and the levels that they name.
#include <support/catch.hpp>

#include <game/rules/challenge.hpp>
#include <game/rules/sandboxed.hpp>
#include <game/rules/warnings.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/warnings.hpp>

#include <set>

namespace challenges {

using namespace throng;
using namespace throng::game;

namespace {

const Registry& rules() {
    static const Registry registry = [] {
        Registry all = stock_registry();
        add_rules(all);
        return all;
    }();
    return registry;
}

Battle battle_of(const Challenge& challenge) {
    return {scene_of(challenge, rules()), rules(), challenge.settings({.threads = 1})};
}

/// With each set of modifiers in turn.
void expect_no_warnings(std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t map = first; map <= last; ++map) {
        const Challenge challenge{map, Difficulty::normal, map * 37 % 64};
        std::vector<Diagnostic> warnings = level_warnings(battle_of(challenge));
        std::ranges::copy(scene_warnings(scene_of(challenge, rules())), std::back_inserter(warnings));
        INFO(challenge.code() << ": " << InputError(warnings).what());
        CHECK(warnings.empty());
    }
}

} // namespace

TEST_CASE("A code is read back as its challenge, however it is typed") {
    for (const Challenge& challenge : {Challenge{0, Difficulty::easy},
                                       {12'345, Difficulty::normal, 0b100101},
                                       {Challenge::map_count - 1, Difficulty::hard, 63}}) {
        CHECK(Challenge::of_code(challenge.code()) == challenge);
        CHECK(Challenge::of_level(challenge.level_name()) == challenge);
    }
    CHECK(Challenge{0, Difficulty::easy}.code() == "100-000-00D"); // x^8 is 01101 modulo x^5 + x^2 + 1
    for (const char* typed : {"10000000d", " l0o OO0\t00D\n", "I00–000–00D"}) {
        CHECK(Challenge::of_code(typed) == Challenge{0, Difficulty::easy});
    }
    CHECK_FALSE(Challenge::of_level("bend"));
    CHECK_FALSE(Challenge::of_level("challenge-of-my-own"));
    CHECK_THROWS_AS(Challenge{Challenge::map_count}.code(), Error);
}

TEST_CASE("Any one wrong character in a code is noticed, and so is any swap of two") {
    std::string code = Challenge{98'765'432, Difficulty::hard, 0b10110}.code();
    std::erase(code, '-');
    std::set<std::string> slips;
    for (std::size_t at = 0; at < code.size(); ++at) {
        for (const char other : std::string_view("0123456789ABCDEFGHJKMNPQRSTVWXYZ")) {
            slips.insert(std::string(code).replace(at, 1, 1, other));
        }
        for (std::size_t before = 0; before < at; ++before) {
            std::string swapped = code;
            std::swap(swapped[before], swapped[at]);
            slips.insert(swapped);
        }
    }
    slips.erase(code);
    CHECK(slips.size() > 9 * 31);
    for (const std::string& slip : slips) {
        CHECK_THROWS_WITH(Challenge::of_code(slip), ContainsSubstring("typo"));
    }
}

TEST_CASE("What is no code of this version is refused with the reason") {
    CHECK_THROWS_WITH(Challenge::of_code(""), ContainsSubstring("this has 0"));
    CHECK_THROWS_WITH(Challenge::of_code("100-000-00DD"), ContainsSubstring("this has 10"));
    CHECK_THROWS_WITH(Challenge::of_code("100-0é0-00D"), ContainsSubstring("has no \"é\""));
    CHECK_THROWS_WITH(Challenge::of_code("100-0\xff"), ContainsSubstring("has no"));
    CHECK_THROWS_WITH(Challenge::of_code("200-000-00T"), ContainsSubstring("a newer Throng"));
    CHECK_THROWS_WITH(Challenge::of_code("100-000-03B"), ContainsSubstring("typo")); // a fourth difficulty
}

// If this fails after a change to the generator, or to the smoothing of paths, raise `generator_version` too.
TEST_CASE("Codes write the bytes that they always have") {
    Random digest(0);
    for (std::uint32_t map = 1; map <= 24; ++map) {
        for (const char letter : level_text({map, Difficulty::normal, map * 37 % 64})) {
            digest = digest.keyed(static_cast<unsigned char>(letter));
        }
    }
    CHECK(digest.bits() == 0x6e83010746b953c4U);
}

TEST_CASE("Generated levels give no warning") {
    expect_no_warnings(1, 12);
}

TEST_CASE("A thousand generated levels give no warning", "[.][maps]") {
    expect_no_warnings(1, 1000);
}

TEST_CASE("A generated level is lost if nobody plays it, even on easy", "[long]") {
    for (const std::uint32_t map : {1002U, 1041U, 1005U}) { // bridges, a gorge, and open ground
        Battle battle = battle_of({map, Difficulty::easy});
        while (battle.outcome() == Outcome::running) {
            if (!battle.fighting()) {
                battle.give({.call = true});
            }
            battle.step();
        }
        CAPTURE(map);
        CHECK(battle.outcome() == Outcome::lost);
        CHECK(battle.wave() <= 2);
    }
}

TEST_CASE("Each modifier does what it says, and leaves the map alone") {
    const Challenge plain{5};
    const Battle usual = battle_of(plain);
    const auto with = [&](Modifier modifier) {
        Challenge changed = plain;
        changed.modifiers.set(static_cast<std::size_t>(modifier));
        for (const char* key : {"name", "paths", "scenery"}) {
            CHECK(to_json(*parse_json(level_text(changed)).find(key)) ==
                  to_json(*parse_json(level_text(plain)).find(key)));
        }
        return battle_of(changed);
    };
    const auto first_count = [](const Battle& battle) { return battle.level().waves[0].groups[0].count; };
    CHECK(first_count(with(Modifier::flood)) == 2 * first_count(usual));
    const auto pace = [](const Battle& battle) { return battle.rulebook().creeps.find("grunt")->usual_speed(); };
    CHECK(pace(with(Modifier::haste)) == Approx(1.25 * pace(usual)).margin(1));
    CHECK(with(Modifier::feathers).level().knockback == 2);
    CHECK(with(Modifier::last_stand).lives() == 10);
    double rewards = 0;
    for (const Wave& wave : usual.level().waves) {
        rewards += wave.reward;
    }
    const Battle rich = with(Modifier::war_chest);
    CHECK(rich.gold() == usual.gold() + rewards);
    CHECK(rich.level().waves[0].reward == 0);
    const Battle poor = with(Modifier::short_supply);
    CHECK(std::ranges::count_if(poor.rulebook().towers, &TowerKind::fires) == 4);
}

TEST_CASE("A challenge takes no seed or step rate from the player") {
    const BattleSettings settings = Challenge{5, Difficulty::hard}.settings({.hz = 30, .seed = 9, .threads = 3});
    CHECK(settings.simulation.seed == 1);
    CHECK(settings.simulation.hz == 60);
    CHECK(settings.simulation.threads == 3);
    CHECK(settings.difficulty == Difficulty::hard);
    CHECK_FALSE(settings.stars);
}

TEST_CASE("Any generated map serves as a sandbox, and on open ground its creeps come out of the lair") {
    const std::vector<std::string> creeps{"deaf", "bat"};
    for (const std::uint32_t map : {1001U, 1002U, 1003U, 1006U}) { // a fork, bridges, one road, and open ground
        Scene scene = scene_of({map}, rules());
        make_sandbox(scene, creeps, rules());
        Battle battle(scene, rules(), {{.threads = 1}});
        for (int step = 0; step < 20; ++step) {
            battle.step();
        }
        REQUIRE(battle.sandbox_crowd());
        REQUIRE(battle.has_maze() == (map == 1006));
        if (battle.has_maze()) {
            const Vec2 lair = scene.paths.all().front()->waylines().front().at;
            CHECK(battle.census().alive > 0);
            battle.simulation().world().each(
                [&](const Position& at, const Health& /*only creeps*/) { CHECK(length(at.value - lair) < 100); });
        } else {
            CHECK(battle.census().alive > *battle.sandbox_crowd() / 2);
        }
    }
    Scene scene = scene_of({1}, rules());
    CHECK_THROWS_WITH(make_sandbox(scene, std::vector<std::string>{"yeti"}, rules()), ContainsSubstring("yeti"));
    CHECK_THROWS_AS(make_sandbox(scene, {}, rules()), Error);
}

} // namespace challenges
