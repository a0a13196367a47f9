// The bot, on kinds whose names tell it nothing.
#include "arena.hpp"

#include <game/rules/bot.hpp>
#include <game/rules/tracks.hpp>

#include <set>

namespace throng::game::test {
namespace {

/// What it has built when it has called the first wave.
std::multiset<std::string> first_towers(Battle& battle, const Tactics& tactics) {
    Bot(battle, tactics).play(battle);
    std::multiset<std::string> names;
    for (const Entity tower : battle.towers()) {
        names.insert(battle.kind_of(battle.tower(tower)).name);
    }
    return names;
}

/// Creeps that no shot can kill, and a pit along the road's lower side.
Battle brink(const std::string& trap, const std::string& creep = "grunt") {
    return arena(
        R"("gold": 130, "lives": 1000, "offer": ["a", "b"], "pits": {"type": "rectangle", "min": [300, 355], "max": [600, 500]},
        "towers": {"a": {"like": "gun", "cost": 120}, "b": {"like": ")" +
        trap + R"(", "cost": 120}},
        "waves": {"groups": {"count": 100, "over": 6, "toughness": 50, "creep": ")" +
        creep + R"("}})");
}

/// A yard that a ridge with three passes divides.
Battle passes() {
    return arena(R"("gold": 500, "hazards": {"crushing": 5}, "obstacles": [
        {"type": "rectangle", "min": [-90, -90], "max": [1090, 20]}, {"type": "rectangle", "min": [-90, 580], "max": [1090, 690]},
        {"type": "rectangle", "min": [-90, 0], "max": [0, 600]},
        {"type": "rectangle", "min": [460, 130], "max": [540, 240]}, {"type": "rectangle", "min": [460, 360], "max": [540, 470]}],
        "waves": {"groups": [{"creep": "grunt", "count": 500, "over": 20}, {"creep": "brute", "count": 2}]})",
                 R"({"yard": {"points": [[50, 300], [950, 300]], "width": 80, "route": "quickest"}})");
}

} // namespace

TEST_CASE("An adept drives creeps into a pit, where a beginner shoots at them") {
    const std::string trap = GENERATE("horn", "vortex");
    Battle plain = brink(trap);
    CHECK(first_towers(plain, {Skill::beginner}) == std::multiset<std::string>{"a"});
    Battle battle = brink(trap);
    CHECK(first_towers(battle, {Skill::adept}) == std::multiset<std::string>{"b"});
    run(battle, 18);
    CHECK(kills_by(battle, "pit") >= 20);
}

TEST_CASE("The bot blows no horn at the deaf") {
    Battle battle = brink("horn", "deaf");
    CHECK(first_towers(battle, {Skill::expert}) == std::multiset<std::string>{"a"});
}

TEST_CASE("The bot meets armour with heavy blows, and the unarmoured with quick ones") {
    const auto choice_against = [](const std::string& armour) {
        Battle battle = arena(
            R"("gold": 100, "offer": ["quick", "heavy"], "creeps": {"c": {"health": 200, "armour": )" + armour + R"(}},
            "towers": {"quick": {"reload": 0.1, "effects": {"damage": 10}}, "heavy": {"reload": 1, "effects": {"damage": 50}}},
            "waves": {"groups": {"creep": "c", "count": 20}})");
        return *first_towers(battle, {}).begin();
    };
    CHECK(choice_against("0") == "quick");
    CHECK(choice_against("9") == "heavy");
}

TEST_CASE("An expert makes the way longer with walls, and leaves it open to the widest creep") {
    Battle plain = passes();
    CHECK(first_towers(plain, {Skill::beginner}).count("wall") == 0);
    Battle battle = passes();
    CHECK(first_towers(battle, {Skill::expert}).count("wall") >= 10);
    const std::vector<Track> tracks = Tracks().present(battle);
    REQUIRE(tracks.size() == 1); // a second would be that of the brutes, breaking through
    CHECK_FALSE(tracks[0].breaks);
    CHECK(tracks[0].length() > Tracks().present(plain).at(0).length() + 50);
}

TEST_CASE("The bot buys the end that suits the wave, unless its tactics or a lock rule that out") {
    const auto bought = [](const Tactics& tactics, std::optional<int> stars = std::nullopt) {
        Battle battle = arena(R"("gold": 150, "offer": ["t"], "towers": {"t": {"effects": {"damage": 1}, "ends": {
            "fine": {"cost": 50, "stars": 3, "effects": {"damage": 10}, "reload": 0.1}, "fair": {"cost": 50, "effects": {"damage": 10}}}}},
            "waves": {"groups": {"creep": "grunt", "count": 100}})",
                              straight_road, {.stars = stars});
        return *first_towers(battle, tactics).begin();
    };
    CHECK(bought({Skill::adept}) == "fine");
    CHECK(bought({Skill::adept, {"fine"}}) == "fair");
    CHECK(bought({Skill::adept}, 2) == "fair");
    CHECK(bought({Skill::beginner}) == "t");
}

TEST_CASE("A mix is bought in turn, and a name that the level lacks is refused") {
    Battle battle =
        arena(R"("gold": 310, "towers": {"dud": {"effects": {"damage": 0.001}}, "ace": {"effects": {"damage": 99}}},
        "waves": {"groups": {"creep": "grunt"}})");
    CHECK_THROWS_WITH(Bot(battle, Tactics{.without = {"motar"}}), ContainsSubstring("mortar"));
    CHECK_THROWS_WITH(Bot(battle, Tactics{.mix = {"bomb"}}), ContainsSubstring("\"bomb\""));
    CHECK(first_towers(battle, {.mix = {"dud", "ace"}}) == std::multiset<std::string>{"ace", "dud", "dud"});
}

TEST_CASE("The record of an expert's battle replays it") {
    Battle played = brink("vortex");
    for (const Bot bot(played, Skill::expert); played.outcome() == Outcome::running; played.step()) {
        bot.play(played);
    }
    Battle replayed = brink("vortex");
    play_out(replayed, played.record());
    CHECK(replayed.hash() == played.hash());
}

} // namespace throng::game::test
