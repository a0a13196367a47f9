// What `check` says of a level's ground and its gates.
#include "arena.hpp"

#include <game/rules/warnings.hpp>

#include <throng/scene/json.hpp>

namespace throng::game::test {
namespace {

const std::string one_grunt = R"("waves": {"groups": {"count": 1}})";

std::string warnings_of(const Battle& battle) {
    std::string all;
    for (const Diagnostic& warning : level_warnings(battle)) {
        all += warning.text() + '\n';
    }
    return all;
}

/// From x = 500 to 540.
std::string strip(int top, int bottom) {
    return R"({"type": "rectangle", "min": [500, )" + std::to_string(top) + R"(], "max": [540, )" +
           std::to_string(bottom) + "]}";
}

std::string necked(int width, const std::string& more = R"("walls": true)") {
    return R"({"road": {"points": [[0, 300], {"at": [500, 300], "width": )" + std::to_string(width) +
           R"(}, [1000, 300]], "width": 120, )" + more + "}}";
}

} // namespace

TEST_CASE("pits and water that leave no way along a road are warned about") {
    const auto with = [](const std::string& terrain) { return warnings_of(arena(one_grunt + ", " + terrain)); };
    const auto across = ContainsSubstring(R"(pit lies across the whole of "road" near [500, 300])");
    CHECK_THAT(with(R"("pits": )" + strip(200, 400)), across);
    CHECK_THAT(with(R"("pits": [)" + strip(200, 300) + "," + strip(300, 400) + "]"), across);
    CHECK(with(R"("pits": )" + strip(200, 330)).empty());

    CHECK_THAT(with(R"("water": )" + strip(200, 400)), ContainsSubstring("no dry way"));
    CHECK_THAT(with(R"("water": )" + strip(200, 300) + R"(, "pits": )" + strip(300, 400)),
               ContainsSubstring("no dry way"));
    CHECK(with(R"("hazards": {"drowning": 0}, "water": )" + strip(200, 400)).empty());
}

TEST_CASE("an obstacle that closes a road together with a pit or water is warned about") {
    const std::string road = necked(120, GENERATE(R"("walls": true)", R"("walls": false)"));
    const auto with = [&](const std::string& hazard, int top) {
        return warnings_of(arena(
            one_grunt + R"(, "obstacles": )" + strip(200, 300) + ", \"" + hazard + "\": " + strip(top, 400), road));
    };
    CHECK_THAT(with("pits", 300), ContainsSubstring(R"(a pit and an obstacle together leave no way along "road")"));
    CHECK_THAT(with("water", 300), ContainsSubstring("no dry way"));
    CHECK(with("pits", 330).empty());
    CHECK(with("water", 330).empty());
}

TEST_CASE("a creep that does not fit a gap, and has no way round, is warned about") {
    // A boss is 44 wide, and the road is from y = 240 to 360.
    const auto with = [](const std::string& creep, const std::string& ground, const std::string& road = necked(120)) {
        return warnings_of(
            arena(R"("creeps": {"egg": {"splits": "boss"}}, "waves": {"groups": {"count": 1, "creep": ")" + creep +
                      R"("}}, "obstacles": )" + ground,
                  road));
    };
    const auto gap = [](int width) { return "[" + strip(200, 285) + "," + strip(285 + width, 400) + "]"; };
    const auto stuck = ContainsSubstring(R"(on path "road" for the creep "boss" (44 wide), who)");
    CHECK_THAT(with("boss", gap(30)), stuck);
    CHECK_THAT(with("egg", gap(30)), stuck);
    CHECK_THAT(with("boss", strip(200, 330)), stuck);
    CHECK_THAT(with("boss", strip(200, 300) + R"(, "pits": )" + strip(312, 400)), stuck);
    CHECK(with("boss", gap(45)).empty());
    CHECK(with("boss", strip(200, 315)).empty());
    CHECK(with("brute", gap(30)).empty());
    CHECK(with("boss", gap(30), straight_road).empty());
    CHECK(with("boss", "[" + strip(-600, 285) + "," + strip(315, 1200) + "]", straight_road).empty());
    CHECK_THAT(with("boss", "[" + strip(-3000, 285) + "," + strip(315, 3000) + "]", straight_road), stuck);
    CHECK(with("boss", strip(200, 270), necked(20)).empty()); // walls alone hold no body back
    CHECK_THAT(with("boss", gap(0)), ContainsSubstring("seals") && !stuck);
}

TEST_CASE("a quickest path is checked for each kind, and not as a road") {
    const auto with = [](const std::string& rest, int width = 40) {
        return warnings_of(arena(rest, R"({"way": {"route": "quickest", "points": [[0, 300], [520, 300]], "width": )" +
                                           std::to_string(width) + "}}"));
    };
    // The exit lies in a pen, whose door is 12 wide.
    const std::string pen = R"(, "obstacles": [{"type": "line", "from": [400, 200], "to": [400, 400]},
        {"type": "line", "from": [400, 200], "to": [700, 294]}, {"type": "line", "from": [400, 400], "to": [700, 306]}])";
    CHECK(with(one_grunt + pen).empty());
    CHECK_THAT(
        with(R"("waves": {"groups": [{"count": 1}, {"count": 1, "creep": "boss"}, {"count": 1, "creep": "brute"}]})" +
             pen),
        ContainsSubstring(R"(to point 2 of path "way", at [520, 300], for the creep "boss" (44 wide) or "brute")") &&
            !ContainsSubstring("grunt"));
    CHECK(with(one_grunt + R"(, "water": {"type": "rectangle", "min": [200, 200], "max": [240, 400]})").empty());
    CHECK_THAT(with(R"("waves": {"groups": {"count": 5000, "over": 1}})", 8),
               ContainsSubstring(R"(the entrance of "way" is too narrow for wave 1)"));
}

TEST_CASE("a group whose entrance hangs on the order of the paths is warned about") {
    const std::string roads = R"({"b": {"points": [[0, 200], [900, 200]]}, "a": {"points": [[0, 400], [900, 400]]}})";
    const auto with = [&](const std::string& first) {
        return warnings_of(arena(R"("waves": {"groups": [{"count": 1)" + first + R"(}, {"path": "a"}]})", roads));
    };
    CHECK_THAT(with(""), ContainsSubstring(R"(enters by "b" only because that is written first)"));
    CHECK(with(R"(, "path": "b")").empty());
    CHECK_THAT(warnings_of(arena(one_grunt + R"(, "sandbox": 9)", roads)), ContainsSubstring("written first"));
    CHECK_THAT(warnings_of(arena(one_grunt, R"({"b": {"points": [[0, 200], [900, 200]], "next": "a"},
                                                "a": {"points": [[900, 200], [0, 200]], "next": "b"}})")),
               ContainsSubstring("written first"));
}

TEST_CASE("a gate off the map is warned about, at its path") {
    const auto ending_at = [](const std::string& gate) {
        return warnings_of(arena(one_grunt, R"({"road": {"points": [[-300, 300], )" + gate + "]}}"));
    };
    CHECK(ending_at("[1020, 300]").empty());
    CHECK_THAT(ending_at("[1100, 300]"), ContainsSubstring(R"(:1:41: warning: the gate of "road" is off the map)"));
    CHECK_THAT(ending_at("[500, -90]"), ContainsSubstring("off the map"));
}

TEST_CASE("a wave that the narrowest place cannot pass is warned about") {
    // A gap of 20 passes about 14 grunts a second.
    const std::string many = R"("waves": {"groups": {"count": 1200, "over": 20}})";
    const std::string few = R"("waves": {"groups": {"count": 250, "over": 20}})";
    CHECK_THAT(warnings_of(arena(many, necked(20))),
               ContainsSubstring("too narrow for wave 1, which will pile up: near [500, 300] it is 20 wide"));
    CHECK_THAT(warnings_of(arena(many, necked(20, R"("walls": false)"))), ContainsSubstring("too narrow"));
    CHECK(warnings_of(arena(few, necked(20))).empty());
    CHECK(warnings_of(arena(many, necked(90))).empty());
    CHECK_THAT(warnings_of(arena(many + R"(, "obstacles": )" + strip(200, 340), necked(120))),
               ContainsSubstring("too narrow"));

    const std::string crushing = R"(, "hazards": {"crushing": 1})";
    CHECK(warnings_of(arena(many + crushing, necked(20))).empty());
    CHECK_THAT(warnings_of(arena(many + crushing, necked(8))), ContainsSubstring("too narrow"));
}

TEST_CASE("a fork shares a wave out, and a merge adds it up") {
    const auto with_gate =
        [](const std::string& width) {
            return warnings_of(arena(R"("waves": {"groups": {"count": 2400, "over": 40}})", R"({
            "road": {"points": [[0, 300], [200, 300]], "width": 100, "next": ["high", "low"]},
            "high": {"points": [[200, 300], [500, 150], [800, 300]], "width": 45, "walls": true, "next": "gate"},
            "low": {"points": [[200, 300], [500, 450], [800, 300]], "width": 45, "walls": true, "next": "gate"},
            "gate": {"points": [[800, 300], [1000, 300]], "walls": true, "width": )" + width + "}}"));
        };
    CHECK(with_gate("90").empty());
    CHECK_THAT(with_gate("45"), ContainsSubstring(R"(path "gate" is too narrow)"));
}

} // namespace throng::game::test
