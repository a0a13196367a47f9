// What a designer does to roads, names and behaviours, seen in the scene that the file then loads as.
#include "sheet.hpp"

#include <game/editor/document/fresh.hpp>
#include <game/editor/document/names.hpp>
#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/side_effects.hpp>
#include <game/editor/forms/rows.hpp>
#include <game/editor/grips/grips.hpp>

#include <throng/behaviours/actions/resistance.hpp>
#include <throng/scene/json.hpp>

using namespace throng;
using namespace throng::editor;
using namespace throng::test;

namespace {

const std::string fork_level = R"({
  "size": [1000, 600],
  "paths": {
    "road": {"points": [[0, 300], [300, 300]], "next": [{"path": "high", "weight": 2}, "Low"]},
    "high": {"points": [[300, 300], [600, 100], [1000, 100]]},
    "low": {"points": [[300, 300], [600, 500], [1000, 500]]}
  },
  "emitters": {"extra": {"walkers": "low"}},
  "level": {
    "pits": [{"type": "ellipse", "center": [600, 300], "radii": [80, 40]}],
    "waves": [{"groups": [{"count": 10, "path": "high"}]}]
  }
})";

std::vector<std::string> next_of(const PathDesign& design) {
    std::vector<std::string> names;
    names.reserve(design.next.size());
    for (const Branch& branch : design.next) {
        names.push_back(branch.path);
    }
    return names;
}

using Names = std::vector<std::string>;

struct Wobble {
    static constexpr auto name = "wobble";
    static constexpr auto help = "Shakes about";
    static constexpr auto phase = Phase::move;
    float sway = 3;
    void describe(Parameters& p) { p("sway", sway, "How far").unit("units").between(0, 9); }
    void operator()(Position& position) const { position.value.x += sway; }
};

} // namespace

TEST_CASE("A road drawn between two points of another forks from it and merges again") {
    Sheet sheet(R"({"paths": {"road": {"points": [[0, 0], [200, 0], [400, 0], [600, 0], [800, 0]], "width": 30}}})");
    const std::array<Vec2, 3> bypass{{{200, 0}, {400, 200}, {600, 0}}};
    for (const Vec2 joint : {bypass.front(), bypass.back()}) {
        sheet.draft.change([&](Value& root) { split_at(sheet.root(), root, joint); });
    }
    sheet.draft.change([&](Value& root) { add_road(sheet.root(), root, "bypass", bypass); });
    CHECK(next_of(sheet.path("road")) == Names{"road2", "bypass"});
    CHECK(next_of(sheet.path("road2")) == Names{"road3"});
    CHECK(next_of(sheet.path("bypass")) == Names{"road3"});
    CHECK(sheet.path("road3").next.empty());
    CHECK(sheet.path("road3").points.back().at == Vec2(800, 0));
    CHECK(sheet.path("road3").width == 30);
    CHECK(sheet.path("bypass").width == 30);
}

TEST_CASE("A split keeps each point's comments, and leaves whole the paths that are like it") {
    Sheet sheet(R"({"paths": {
  "road": {"next": "exit", "points": [
    // from the west
    [0, 0], // the gate
    [200, 0],
    // round the hill
    [400, 50], // the mill
    /* the keep */ [600, 0]
  ]},
  "wide": {"like": "road", "width": 99},
  "exit": {"points": [[600, 0], [900, 0]]}
}})");
    sheet.draft.change([&](Value& root) { split_at(sheet.root(), root, {200, 0}); });
    INFO(sheet.text());
    CHECK_THAT(sheet.text(), ContainsSubstring("[\n    // from the west\n    [0, 0], // the gate\n    [200, 0]\n  ]"));
    CHECK_THAT(sheet.text(), ContainsSubstring("[\n    [200, 0],\n    // round the hill\n    [400, 50], // the mill\n"
                                               "    /* the keep */ [600, 0]\n  ]"));
    for (const char* comment : {"west", "gate", "hill", "mill", "keep"}) {
        CHECK(sheet.text().find(comment) == sheet.text().rfind(comment));
    }
    CHECK(sheet.path("wide").points.size() == 4);
    CHECK(next_of(sheet.path("wide")) == Names{"exit"});
    CHECK(next_of(sheet.path("road2")) == Names{"exit"});

    Sheet last(R"({"paths": {"road": {"points": [[0, 0], [200, 0], [400, 0]]}, "twin": {"like": "road"}}})");
    last.draft.change([&](Value& root) { split_at(last.root(), root, {200, 0}); });
    CHECK(last.path("twin").next.empty());
}

TEST_CASE("A point that is added between Bezier handles leaves the curve as it is") {
    const std::string smoothing = GENERATE("spline", "none", "rounded", "fitline");
    Sheet sheet(R"({"paths": {"road": {"smoothing": ")" + smoothing + R"(", "points": [
        {"at": [0, 0], "out": [0, 400]}, {"at": [500, 0], "in": [100, 300], "out": [-10, -30]},
        {"at": [900, -200], "in": [-50, 0]}]}}})");
    const PathRef before = sheet.scene().paths["road"];
    const Vec2 click = before->at(before->length() / 4).point(0.3F);
    const Node path = sheet["paths/road"];
    sheet.draft.change([&](Value& root) { insert_point(path, root, index_for_point(path, click), click); });
    REQUIRE(sheet.path("road").points.size() == 4);
    CHECK(length(sheet.path("road").points[1].at - click) < before->design().width / 2);
    const PathRef after = sheet.scene().paths["road"];
    for (float share = 0; share < 1; share += 1.F / 32) {
        CHECK(length(after->at(after->length() * share).at - before->at(before->length() * share).at) < 2);
    }

    sheet.draft.change([&](Value& root) { insert_point(sheet["paths/road"], root, 1, {-70, 90}, true); });
    CHECK(sheet.path("road").points[1].at == Vec2(-70, 90));
}

TEST_CASE("The ends at a fork move together, unless one is pulled alone, and an end put on a start joins it") {
    Sheet sheet(fork_level);
    const auto move = [&](const std::string& id, Vec2 to, bool alone) {
        sheet.draft.change([&](Value& root) { move_point(sheet[id], root, to, alone); });
    };
    move("paths/high/points/0", {310, 290}, false);
    CHECK(sheet.path("road").points.back().at == Vec2(310, 290));
    CHECK(sheet.path("low").points.front().at == Vec2(310, 290));
    move("paths/low/points/0", {1000, 200}, true);
    CHECK(sheet.path("high").points.front().at == Vec2(310, 290));
    move("paths/high/points/2", {1000, 200}, false);
    CHECK(next_of(sheet.path("high")) == Names{"low"});
}

TEST_CASE("A point at which roads join is not deleted, and a free end is") {
    Sheet sheet(R"({"paths": {"in": {"points": [[0, 0], [100, 0], [200, 0]], "next": "out"},
                              "out": {"points": [[400, 0], [300, 0], [200, 0]], "reverse": true}}})");
    const auto remove = [&](const std::string& id) {
        sheet.draft.change([&](Value& root) { remove_point(sheet[id], root); });
    };
    CHECK_THROWS_WITH(remove("paths/in/points/2"), ContainsSubstring(R"("in" joins "out")"));
    CHECK_THROWS_WITH(remove("paths/out/points/2"), ContainsSubstring(R"("out" joins "in")"));
    remove("paths/out/points/0");
    CHECK(sheet.path("out").points.back().at == Vec2(300, 0));
}

TEST_CASE("A new name reaches all that refers to the path, in any spelling") {
    Sheet sheet(fork_level);
    sheet.draft.change([&](Value& root) { rename(sheet["paths/low"], root, "south"); });
    CHECK(sheet.text() == replaced(replaced(replaced(fork_level, "\"Low\"", "\"south\""), "\"low\"", "\"south\""),
                                   "\"low\"", "\"south\""));
    CHECK_THROWS_WITH(sheet.draft.change([&](Value& root) { rename(sheet["paths/south"], root, "high"); }),
                      ContainsSubstring("two paths"));
}

TEST_CASE("Removing a path removes the branches to it, and is refused while an emitter needs it") {
    Sheet sheet(fork_level);
    sheet.draft.change([&](Value& root) { remove_named(sheet["paths/high"], root); });
    CHECK(next_of(sheet.path("road")) == Names{"low"});
    CHECK(sheet.scene().section<game::Level>()->waves[0].groups[0].path.empty());
    CHECK_THROWS_WITH(sheet.draft.change([&](Value& root) { remove_named(sheet["paths/low"], root); }),
                      ContainsSubstring("emitters/extra"));
}

TEST_CASE("An edit that sends groups by another road, or as another kind, says so, and no other edit does") {
    Sheet sheet(R"({"paths": {"north": {"points": [[100, 0], [500, 0]]}, "south": {"points": [[100, 300], [500, 300]]},
            "spare": {"points": [[100, 600], [500, 600]]}},
        "level": {"creeps": {"ogre": {"like": "brute"}}, "waves": [{"groups": [{"count": 1}]},
            {"groups": [{"path": "south", "creep": "ogre"}]}, {"groups": [{"path": "north"}]}]}})");
    const auto effect_of = [&](const Edit& edit) {
        sheet.draft.change(edit);
        const std::string effect = side_effect(*sheet.draft.take_edited()->scene, sheet.scene());
        sheet.draft.undo();
        return effect;
    };
    const auto removing = [&](const std::string& id) {
        return effect_of([&](Value& root) { remove_named(sheet[id], root); });
    };
    CHECK(removing("paths/north") == R"(Creeps of waves 1 and 3 would enter by "south", and no longer by "north".)");
    CHECK(removing("paths/south") == R"(Creeps of wave 2 would enter by "north", and no longer by "south".)");
    CHECK_THAT(removing("level/creeps/ogre"), ContainsSubstring(R"(wave 2 would be of the kind "grunt")"));
    CHECK_THAT(effect_of([&](Value& root) {
                   add_road(sheet.root(), root, "lane", std::array{Vec2(0, 0), Vec2(100, 0)});
               }),
               ContainsSubstring(R"(wave 1 would enter by "south")"));
    CHECK(removing("paths/spare").empty());
    CHECK(effect_of([&](Value& root) { rename(sheet["paths/north"], root, "top"); }).empty());
    CHECK(effect_of([&](Value& root) { sheet["level/waves/1/groups/0/path"].remove(root); }).empty());
    CHECK(effect_of([&](Value& root) { sheet["level/waves/0"].remove(root); }).empty());
}

TEST_CASE("A path from a drawing has no grips until it is detached, which keeps its curve") {
    Sheet sheet("{}");
    sheet.folder.write("map.svg", R"(<svg><path id="way" d="M0 0C100 0 200 100 200 200L400 200"/></svg>)");
    sheet.folder.write("level.json", R"({"paths": {"road": {"from": "map.svg", "name": "way", "reverse": true}}})");
    sheet.draft.load();
    const auto grips = [&] {
        std::vector<Grip> all;
        add_path_grips(sheet["paths/road"], "", 40, all);
        return all.size();
    };
    const Path before = *sheet.scene().paths["road"];
    CHECK_THAT(why_fixed(sheet["paths/road"]), ContainsSubstring("map.svg"));
    CHECK(grips() == 0);
    sheet.draft.change([&](Value& root) { detach(sheet["paths/road"], root); });
    CHECK(grips() == 3);
    CHECK(sheet.scene().files.empty());
    CHECK(sheet.scene().paths["road"]->length() == before.length());
    CHECK(sheet.scene().paths["road"]->at(250).at == before.at(250).at);
}

TEST_CASE("What is inherited through like is amended, and its model is left alone") {
    const std::string text = R"({"emitters": {
      "a": {"counter": {"type": "steady", "rate": 5}, "actions": ["move", "resistance", "resistance"]},
      "b": {"like": "a"}}})";
    Sheet sheet(text);
    const auto half_life = [&](std::size_t emitter, std::size_t action) {
        return sheet.scene().emitters.at(emitter).actions.at(action).get<Resistance>()->half_life;
    };
    sheet.set("emitters/b/actions/2/half_life", Value::of_number(7));
    sheet.set("emitters/b/counter/count", Value::of_number(3));
    CHECK(sheet.text().starts_with(text.substr(0, text.find("\"b\""))));
    CHECK(half_life(1, 1) == Resistance{}.half_life);
    CHECK(half_life(1, 2) == 7);
    CHECK(sheet["emitters/b/counter/rate"].number() == 5);
    sheet.draft.change(
        [&](Value& root) { sheet["emitters/b/actions"].insert(root, 3, parse_json(R"({"type": "move"})")); });
    CHECK(sheet.scene().emitters.at(1).actions.size() == 4);
}

TEST_CASE("Every registered type can be added as it comes") {
    const std::string text = R"({"size": [800, 600], "paths": {"road": {"points": [[0, 0], [100, 0]]}},
        "emitters": {"e": {}}, "level": {"waves": [{"groups": [{}]}]}})";
    Sheet sheet(text);
    sheet.folder.write("idle.lua", "");
    for (const auto& [family, id] : {std::pair{"action", "emitters/e/actions"},
                                     {"initializer", "emitters/e/initializers"},
                                     {"zone", "level/pits"},
                                     {"counter", "emitters/e/counter"}}) {
        REQUIRE(types_of(game_registry(), family).size() > 4);
        for (const Candidate& type : types_of(game_registry(), family)) {
            INFO(type.name);
            const Node place = sheet[id];
            const Value made = fresh_behaviour(place, family, type.name, {400, 300});
            CHECK_NOTHROW(sheet.draft.change([&](Value& root) {
                place.kind() == Kind::list ? place.insert(root, 0, made) : place.set(root, made);
            }));
            sheet.draft.undo();
        }
    }
    for (const std::string id : {"paths", "emitters", "scenery", "level/waves", "level/waves/0/groups", "level/creeps",
                                 "level/towers", "level/powers", "level/hints"}) {
        INFO(id);
        const Node list = sheet[id];
        const Value made = fresh_item(list, {400, 300});
        sheet.draft.change([&](Value& root) {
            list.is_named_list() ? list.add_named(root, "more", made) : list.insert(root, 0, made);
        });
        CHECK(sheet[id].count() == list.count() + 1);
    }
}

TEST_CASE("A custom action has fields, with its help, unit and bounds") {
    Registry registry = stock_registry();
    registry.add<Wobble>();
    Sheet sheet(R"({"actions": ["wobble"]})", registry);
    std::vector<Row> rows;
    add_rows(sheet["actions"], {}, rows);
    REQUIRE(rows.back().node.id() == "actions/0/sway");
    CHECK(rows.back().node.number() == 3);
    CHECK(help_of(rows.back().node) == "How far. In units. From 0 to 9.");
    CHECK(help_of(sheet["actions/0"]) == "Shakes about.");
}

TEST_CASE("A node knows what lies in it, what it is called and what it is like, also after a renaming") {
    Sheet sheet(R"({"paths": {"road": {"points": [[0, 0], [90, 0]]}, "road2": {"Like": "road"}}})");
    CHECK(sheet["paths/road"].encloses("paths/road"));
    CHECK(sheet["paths/road"].encloses("paths/road/points/1"));
    CHECK_FALSE(sheet["paths/road"].encloses("paths/road2"));
    CHECK(sheet["paths/road/points/1"].label() == "point 2");
    CHECK(sheet["paths/road"].like() == nullptr);
    sheet.draft.change([&](Value& root) { rename(sheet["paths/road"], root, "lane"); });
    CHECK(sheet["paths/road2"].like()->text == "lane");
}

TEST_CASE("A zone is moved, and resized by its grips") {
    Sheet sheet(fork_level);
    sheet.draft.change([&](Value& root) { move_zone(sheet["level/pits/0"], root, {10, -20}); });
    std::vector<Grip> grips;
    add_shape_grips(shapes_in(sheet.root()).at(0), grips);
    const auto rim =
        std::find_if(grips.begin(), grips.end(), [](const Grip& grip) { return grip.at == Vec2(690, 280); });
    REQUIRE(rim != grips.end());
    sheet.draft.change([&](Value& root) { rim->move(root, {.to = {730, 285}}); });
    CHECK(sheet.text() ==
          replaced(fork_level, R"([600, 300], "radii": [80, 40])", R"([610, 280], "radii": [120, 40])"));
}

TEST_CASE("In each of the game's own files, writing every field as it is changes nothing") {
    int files = 0;
    for (const char* folder : {"data/levels", "data/scenes"}) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            if (entry.path().extension() != ".json") {
                continue;
            }
            INFO(entry.path());
            Draft draft(entry.path().string(), game_registry());
            draft.change([&](Value& root) {
                each_written(Node(draft.now()), [&](const Node& node) {
                    if (node.is_leaf()) {
                        node.set(root, node.value());
                    }
                    INFO(node.id());
                    REQUIRE(node.in(root).location.offset == node.written()->location.offset);
                    return true;
                });
            });
            CHECK_FALSE(draft.modified());
            ++files;
        }
    }
    CHECK(files > 10);
}

TEST_CASE("Sprites, abilities and several phases can be added as they come, and the level still plays") {
    Sheet sheet(R"({"paths": {"road": {"points": [[0, 0], [300, 0]]}}, "level": {
        "creeps": {"ogre": {"like": "brute"}}, "waves": [{"groups": [{"creep": "ogre", "count": 1}]}]}})");
    sheet.folder.write("art.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>)");
    const auto add = [&](const std::string& id, const std::string& type = "") {
        INFO(id << " " << type);
        const Node list = sheet[id];
        const Value item = type.empty() ? fresh_item(list, {0, 0}) : fresh_behaviour(list, "action", type, {0, 0});
        sheet.draft.change([&](Value& root) {
            list.is_named_list() ? list.add_named(root, unused_name(list, "new"), item)
                                 : list.insert(root, list.count(), item);
        });
        for (const Diagnostic& finding : findings_in(*sheet.draft.now())) {
            INFO(finding.message);
            CHECK(finding.severity != Diagnostic::Severity::error);
        }
    };
    for (const char* list : {"sprites", "sprites", "level/creeps/ogre/phases", "level/creeps/ogre/phases",
                             "level/creeps/ogre/phases/1/summons", "level/creeps/ogre/splits"}) {
        add(list);
    }
    for (const char* type : {"heal", "shield", "summon"}) {
        add("level/creeps/ogre/actions", type);
        add("level/creeps/ogre/phases/0/actions", type);
    }
    CHECK(sheet["sprites/new2/file"].value().text == "art.svg");
}
