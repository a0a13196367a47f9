// Several things at once: moved, deleted, copied and pasted.
#include "sheet.hpp"

#include <game/editor/document/clipping.hpp>
#include <game/editor/document/things.hpp>
#include <game/editor/grips/placing.hpp>

using namespace throng;
using namespace throng::editor;
using namespace throng::test;

namespace {

const std::string forked_level = R"({
  "size": [800, 400],
  "paths": {
    "road": {"points": [[0, 200], [300, 200]], "next": ["high", "low"]}, // it forks
    "high": {"points": [[300, 200], [800, 100]], "width": 50},
    "low": {"points": [[300, 200], [500, 300], ["100%", 300]]},
    "back": {"like": "high", "reverse": true}
  },
  "scenery": [{"sprite": "tree", "at": [50, 50]}, /* old */ {"sprite": "bush", "at": [90, 50]}],
  "emitters": {"herd": {"walkers": {"path": "high"}}},
  "level": {
    "pits": [{"type": "disc", "center": [100, 350], "radius": 20}, {"type": "disc", "center": [700, 30], "radius": 9}],
    "creeps": {"ogre": {"like": "troll", "health": 90}, "troll": {"like": "brute", "mass": 7}},
    "waves": [{"groups": [{"creep": "ogre", "count": 3, "path": "back"}]}, {"groups": [{"count": 5}]}]
  }
})";
const std::string bare_level =
    R"({"paths": {"lane": {"points": [[0, 0], [90, 0]]}}, "level": {"waves": [{"groups": [{"count": 1}]}]}})";

using Ids = std::vector<std::string>;

std::vector<Node> things_of(const Sheet& sheet, const Ids& ids) {
    std::vector<Node> things;
    things.reserve(ids.size());
    for (const std::string& id : ids) {
        things.push_back(sheet[id]);
    }
    return things;
}

Ids paste_from(const Sheet& from, const Ids& ids, Sheet& into, std::size_t wave = 0) {
    const Pasted result = pasted(into.draft.now(), clipping_of(wholes_of(things_of(from, ids))), wave);
    into.draft.change_to(result.version);
    return result.ids;
}

} // namespace

TEST_CASE("A box takes whole roads, the points of others, and the zones and scenery that it touches") {
    const Sheet sheet(forked_level);
    CHECK(things_within(sheet.root(), {{-5, 40}, {310, 340}}) ==
          Ids{"paths/road", "paths/high/points/0", "paths/low/points/0", "level/pits/0", "scenery/0", "scenery/1"});
    CHECK(things_within(sheet.root(), {{95, 345}, {105, 355}}).empty());
}

TEST_CASE("Things move together and once each, with the ends that meet them, and only their numbers change") {
    Sheet sheet(forked_level);
    const std::vector<Node> things = things_of(sheet, {"paths/low", "paths/low/points/1", "scenery/1", "level/pits/0"});
    sheet.draft.change([&](Value& root) { move_things(things, root, {-8, 5}, false); });
    std::string expected = forked_level;
    for (const auto& [from, to] : {std::pair{"[300, 200]", "[292, 205]"},
                                   {"[300, 200]", "[292, 205]"},
                                   {"[300, 200]", "[292, 205]"},
                                   {R"([500, 300], ["100%", 300])", R"([492, 305], ["99%", 305])"},
                                   {"[90, 50]", "[82, 55]"},
                                   {"[100, 350]", "[92, 355]"}}) {
        expected = replaced(expected, from, to);
    }
    CHECK(sheet.text() == expected);
}

TEST_CASE("An emitter that moves with others carries its start along, and moves its goal") {
    Sheet sheet(R"({"emitters": {"herd": {"at": [10, 10], "walkers": {
        "from": {"type": "disc", "center": [5, 0], "radius": 9}, "to": {"type": "disc", "center": [99, 0], "radius": 9}}}}})");
    const std::string before = sheet.text();
    sheet.draft.change([&](Value& root) {
        move_things(things_of(sheet, all_things(sheet.root())), root, {1, 2}, false);
    });
    CHECK(sheet.text() == replaced(replaced(before, "[10, 10]", "[11, 12]"), "[99, 0]", "[100, 2]"));
}

TEST_CASE("Things that refer to each other are deleted together, in one step to undo") {
    Sheet sheet(forked_level);
    CHECK_THROWS_WITH(without(things_of(sheet, {"paths/high", "paths/back"})), ContainsSubstring("still used"));
    sheet.draft.change_to(without(things_of(sheet, {"paths/high", "level/pits/0", "paths/back", "paths/high/points/0",
                                                    "paths/low/points/1", "emitters/herd", "level/pits/1"})));
    CHECK(sheet.scene().paths.all().size() == 2);
    CHECK(sheet.path("road").next.size() == 1);
    CHECK(sheet.path("low").points.size() == 2);
    CHECK(sheet["level/pits"].count() == 0);
    CHECK_THAT(sheet.text(), ContainsSubstring("// it forks") && ContainsSubstring("/* old */"));
    sheet.draft.undo();
    CHECK(sheet.text() == forked_level);
}

TEST_CASE("Pasted things get names of their own, and refer to each other and to no original") {
    Sheet sheet(forked_level);
    const Ids ids = paste_from(sheet, {"paths/road/points/0", "paths/high", "paths/back", "emitters/herd"}, sheet);
    CHECK(ids == Ids{"paths/road2", "paths/high2", "paths/back2", "emitters/herd2"});
    REQUIRE(sheet.path("road2").next.size() == 1);
    CHECK(sheet.path("road2").next[0].path == "high2");
    CHECK(sheet["paths/back2"].like()->text == "high2");
    CHECK(sheet["emitters/herd2/walkers/path"].value().text == "high2");
    CHECK(sheet["emitters/herd/walkers/path"].value().text == "high");
    CHECK(paste_from(sheet, {"paths/high", "paths/high2"}, sheet) == Ids{"paths/high3", "paths/high4"});
    sheet.draft.undo();
    sheet.draft.undo();
    CHECK(sheet.text() == forked_level);
}

TEST_CASE("What is pasted into another file brings what it needs") {
    Sheet from(forked_level);
    Sheet into(bare_level);
    SECTION("a group its kinds, but not its entrance") {
        CHECK(paste_from(from, {"level/waves/0/groups/0"}, into) == Ids{"level/waves/0/groups/1"});
        CHECK(into["level/creeps/ogre/mass"].number() == 7);
        CHECK(into["level/waves/0/groups/1/path"].written() == nullptr);
        paste_from(from, {"level/waves/0"}, into);
        CHECK(into["level/waves"].count() == 2);
        CHECK(into["level/creeps"].count() == 2);
    }
    SECTION("a road the points and the width of the one that it is like") {
        paste_from(from, {"paths/back"}, into);
        CHECK(into.path("back").points.at(0).at == Vec2(800, 100));
        CHECK(into.path("back").width == 50);
    }
    SECTION("a road the points of its drawing") {
        const Scratch folder;
        const std::string svg = folder.write(
            "map.svg", R"(<svg xmlns="http://www.w3.org/2000/svg"><path id="way" d="M 10 20 L 300 20"/></svg>)");
        paste_from(Sheet(R"({"paths": {"way": {"from": ")" + svg + "\"}}}"), {"paths/way"}, into);
        CHECK(into["paths/way/points/1/at"].point() == Vec2(300, 20));
        CHECK_THAT(into.text(), !ContainsSubstring("map.svg"));
    }
    SECTION("scenery its sprite, and the way to the picture") {
        const std::string art = from.folder.write("art.svg", R"(<svg xmlns="http://www.w3.org/2000/svg"/>)");
        from.draft.change([&](Value& root) { from["sprites"].add_named(root, "bush", Value::of_text("art.svg")); });
        paste_from(from, {"scenery/1"}, into);
        const std::filesystem::path name = into["sprites/bush/file"].value().text;
        CHECK(name.is_relative());
        CHECK(std::filesystem::equivalent(std::filesystem::path(into.file).parent_path() / name, art));
    }
}

TEST_CASE("What cannot be pasted is refused with the reason") {
    const Sheet level(forked_level);
    const std::string text =
        GENERATE("", "Dear diary", "[1, 2]", "{}", R"({"paths": 7})", R"({"level": 1, "groups": []})");
    CHECK_THROWS_WITH(pasted(level.draft.now(), text, 0), ContainsSubstring("the clipboard holds no"));
    Sheet plain(R"({"paths": {}})");
    CHECK_THROWS_WITH(paste_from(level, {"level/pits/0"}, plain), ContainsSubstring("need a level"));
    CHECK_THROWS_WITH(paste_from(level, {"emitters/herd"}, plain), ContainsSubstring("high"));
}
