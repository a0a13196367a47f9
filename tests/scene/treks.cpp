// What `check` says of goals that cannot be reached.
#include <support/catch.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/warnings.hpp>

namespace {

using namespace throng;

std::string doubts_in(const std::string& members) {
    std::string lines;
    for (const Diagnostic& warning : scene_warnings(parse_scene("{" + members + "}", stock_registry(), "f"))) {
        lines += warning.text() + "\n";
    }
    return lines;
}

std::string slab(int left, int top, int right, int bottom) {
    return R"({"type": "obstacle", "zone": {"type": "rectangle", "min": [)" + std::to_string(left) + ", " +
           std::to_string(top) + R"(], "max": [)" + std::to_string(right) + ", " + std::to_string(bottom) + "]}}";
}

/// Round [500, 0], with a door on its far side.
std::string pen_with_door(int width) {
    return R"("actions": [)" + slab(400, -100, 410, 100) + "," + slab(400, -100, 600, -90) + "," +
           slab(400, 90, 600, 100) + "," + slab(590, -100, 600, 0) + "," + slab(590, width, 600, 100) + "]";
}

std::string host_of(const std::string& name, const std::string& radius, const std::string& more = "") {
    return R"({"name": ")" + name + R"(", )" + more +
           R"("walkers": {"from": {"type": "disc", "radius": 30}, "radius": )" + radius + ",\n" +
           R"("to": {"type": "disc", "center": [500, 0], "radius": 20}}})";
}

std::string tour_of(const std::string& points) {
    return R"("paths": {"tour": {"route": "quickest", "width": 40, "points": )" + points +
           R"(}}, "emitters": {"a": {"walkers": "tour"}}, )";
}

} // namespace

TEST_CASE("A goal that an emitter's bodies cannot get to is warned about, where it is written") {
    const std::string hosts = R"("emitters": [)" + host_of("mice", "4") + "," + host_of("oxen", "[4, 10]") + "], ";
    CHECK(doubts_in(hosts + pen_with_door(22)).empty());
    CHECK(doubts_in(hosts + pen_with_door(19)) ==
          "f:3:7: warning: there is no way from [0, 0] to the goal at [500, 0] for the particles of \"oxen\" (20 "
          "wide), who will wait for one; open or widen a gap\n");
    CHECK_THAT(doubts_in(hosts + pen_with_door(7)), ContainsSubstring("mice") && ContainsSubstring("oxen"));
    CHECK_THAT(doubts_in(hosts + R"("actions": )" + slab(400, -100, 600, 100)),
               ContainsSubstring("an obstacle covers the place"));
}

TEST_CASE("Ways are checked from wherever an emitter's particles are born") {
    const auto born_at = [](const std::string& at) {
        return doubts_in(R"("emitters": [)" + host_of("a", "4", R"("at": )" + at + ", ") + "], " + pen_with_door(0));
    };
    CHECK(born_at("[470, 0]").empty());
    CHECK_THAT(born_at("[415, 0]"), ContainsSubstring("no way from [3")); // some are outside the wall
}

TEST_CASE("Each leg of a quickest path is checked, and a place under a rock is passed") {
    const std::string both = doubts_in(tour_of("[[0, 0], [200, 0], [500, 0], [900, 0]]") + pen_with_door(0));
    CHECK_THAT(both, ContainsSubstring(R"(to point 3 of path "tour", at [500, 0])") &&
                         ContainsSubstring("from [500, 0] to point 4") && !ContainsSubstring("point 2"));
    CHECK(doubts_in(tour_of("[[0, 0], [200, 0], [500, 0], [900, 0]]") + pen_with_door(12)).empty());
    const std::string rock = R"("actions": )" + slab(400, -100, 600, 100);
    CHECK(doubts_in(tour_of("[[0, 0], [500, 0], [900, 0]]") + rock).empty());
    CHECK_THAT(doubts_in(tour_of("[[0, 0], [500, 0]]") + rock), ContainsSubstring("covers the place"));
    const std::string halves = R"("actions": [)" + slab(-200, -200, 1, 200) + "," + slab(-1, -200, 200, 200) + "]";
    CHECK_THAT(doubts_in(tour_of("[[0, 0], [500, 0]]") + halves), ContainsSubstring("covers the start"));
}

TEST_CASE("A quickest path has no bends, and no gap before it") {
    CHECK(doubts_in(R"("paths": {"road": {"points": [[0, 0], [100, 0]], "next": "tour"},
        "tour": {"route": "quickest", "points": [[400, 0], [900, 0], [400, 10]]}})")
              .empty());
}

TEST_CASE("A road with no walls is cut only where there is no way round") {
    const std::string road =
        R"("paths": {"road": {"points": [[0, 0], [500, 0]]}}, "emitters": {"a": {"walkers": "road"}}, )";
    const auto pen = [](int door) {
        return R"("actions": [)" + slab(400, -400, 410, 400) + "," + slab(400, -400, 600, -390) + "," +
               slab(400, 390, 600, 400) + "," + slab(590, -400, 600, 0) + "," + slab(590, door, 600, 400) + "]";
    };
    CHECK(doubts_in(road + pen(12)).empty());
    CHECK_THAT(doubts_in(road + pen(0)), ContainsSubstring("no way past this obstacle near [4"));
    // Its followers cross the last line beside a rock that lies over the end.
    CHECK(doubts_in(road + R"("actions": )" + slab(440, -70, 560, 70)).empty());
}

TEST_CASE("Emitters whose obstacles have the same measures are each checked against their own") {
    // A ring of wall round the end of the road, with a slit or a notch of the same area.
    const auto walled = [](const std::string& name, const std::string& cut) {
        return "\"" + name +
               R"(": {"walkers": "tour", "actions": {"type": "obstacle", "zone": {"type": "polygon", "points":
[[400, -100], [600, -100], )" +
               cut + R"(, [600, 100], [400, 100]]}}})";
    };
    const std::string hollow = R"([580, -80], [420, -80], [420, 80], [580, 80])";
    const auto mouth = [&](const std::string& half) {
        return "[600, -" + half + "], [580, -" + half + "], " + hollow + ", [580, " + half + "], [600, " + half + "]";
    };
    const std::string notched = mouth("1") + ", [600, 40], [590, 40], [590, 76], [600, 76]";
    CHECK_THAT(doubts_in(R"("paths": {"tour": {"route": "quickest", "width": 40, "points": [[0, 0], [500, 0]]}},
"emitters": {)" + walled("a", mouth("10")) +
                         "," + walled("b", notched) + "}"),
               ContainsSubstring("no way") && ContainsSubstring("\"b\"") && !ContainsSubstring("\"a\""));
}

TEST_CASE("Ground that is too large for its bodies is warned about, at the goal") {
    CHECK_THAT(doubts_in(R"("emitters": [{"walkers": {"from": {"type": "point", "at": [0, 0]}, "radius": 0.5, "to":
{"type": "rectangle", "min": [-900000, 50], "max": [900000, 900000]}}}], "actions": )" +
                         slab(-900000, 10, 900000, 20)),
               ContainsSubstring("f:2:1: warning: this is too much ground") && ContainsSubstring("16777216 cells"));
}
