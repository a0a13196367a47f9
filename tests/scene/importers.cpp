// Routes that are not drawn as lines of a map or an SVG, and the choice among a file's routes.
#include "errors.hpp"

#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/core/spelling.hpp>
#include <throng/scene/drawing.hpp>
#include <throng/scene/scene.hpp>

namespace throng::test {
namespace {

using Words = std::vector<std::string>;

std::string brief_pair(Vec2 pair) {
    const auto brief = [](float number) { return number_text(std::round(number * 100.0) / 100 + 0.0); };
    return brief(pair.x) + "," + brief(pair.y);
}

/// Each line as "name: x,y x,y/width ... > next", with handles in brackets.
Words routes_of(Drawing drawing, const Words& names = {}, const Words& layers = {}) {
    drawing.select(names, layers);
    Words routes;
    for (const DrawnLine& line : drawing.lines) {
        std::string& text = routes.emplace_back(line.name + ":");
        for (const PathPoint& point : line.points) {
            text += (point.in ? " (" + brief_pair(*point.in) + ")" : "") + " " + brief_pair(point.at) +
                    (point.width ? "/" + number_text(*point.width) : "") +
                    (point.out ? " (" + brief_pair(*point.out) + ")" : "");
        }
        text += line.closed ? " closed" : "";
        for (const std::string& next : line.next) {
            text += " > " + next;
        }
    }
    return routes;
}

Words routes_in(const std::string& text, const Words& names = {}, const Words& layers = {}) {
    return routes_of(parse_drawing(text, "f"), names, layers);
}

std::string refusal_of(const std::string& text) {
    return errors_of([&] { routes_in(text); });
}

std::string object_layer(const std::string& name, const std::string& objects) {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
}

std::string map_of_points(const std::string& layer, const std::string& objects) {
    return "<map>" + object_layer(layer, objects) + "</map>";
}

/// It lies at (10 id, id).
std::string marker(int id, const std::string& name, const std::string& properties = "") {
    const std::string number = std::to_string(id);
    return "<object id='" + number + "' name='" + name + "' x='" + number + "0' y='" + number + "'><properties>" +
           properties + "</properties><point/></object>";
}

std::string property(const std::string& name, const std::string& type, const std::string& value) {
    return "<property name='" + name + "' type='" + type + "' value='" + value + "'/>";
}

std::string leads_to(int id, const std::string& name = "next") {
    return property(name, "object", std::to_string(id));
}

const std::string forked_map =
    map_of_points("way", marker(5, "") + marker(1, "", leads_to(2)) + marker(2, "", leads_to(3) + leads_to(4, "or")) +
                             marker(3, "", leads_to(6)) + marker(4, "", leads_to(6)) + marker(6, "", leads_to(5)));

const std::string godot_curve = R"(_data = {
"points": PackedVector2Array(0, 0, 5, 0, 0, 0, 0, -5, 0, 0, 10, 20)
}
)";

std::string ldtk_level(const std::string& name, int last_column) {
    return R"({"identifier": ")" + name + R"(", "pxWid": 30, "pxHei": 20, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "__pxTotalOffsetX": 1, "entityInstances": [
            {"__identifier": "Mob", "__grid": [0, 0], "fieldInstances": [{"__identifier": "patrol",
             "__type": "Array<Point>", "__value": [{"cx": 0, "cy": 1}, {"cx": )" +
           std::to_string(last_column) + R"(, "cy": 1}]}]}]},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 10, "__cWid": 3, "__cHei": 2,
         "intGridCsv": [0, 2, 2, 1, 0, 0]}]})";
}

std::string ldtk_project(const std::string& levels) {
    return R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Ground", "intGridValues": [
        {"value": 2, "identifier": "walls"}, {"value": 1, "identifier": "mud"}]}]}, "levels": [)" +
           levels + "]}";
}

} // namespace

TEST_CASE("Tiled's linked points make a line from each fork or merge to the next") {
    CHECK(routes_in(forked_map) == Words{"way: 10,1 20,2 > way-2 > way-3", "way-2: 20,2 30,3 60,6 > way-4",
                                         "way-3: 20,2 40,4 60,6 > way-4", "way-4: 60,6 50,5"});
    Drawing reversed = parse_drawing(forked_map);
    reversed.reverse();
    CHECK(routes_of(reversed).back() == "way-4: 50,5 60,6 > way-2 > way-3");
    CHECK(routes_in(map_of_points("a", marker(1, "", leads_to(2)) + marker(2, "", leads_to(3) + leads_to(1, "prev")) +
                                           marker(3, "", leads_to(1)))) == Words{"a: 10,1 20,2 30,3 closed"});
    CHECK(routes_in(R"({"layers": [{"type": "objectgroup", "name": "a", "offsetx": 100, "objects": [
        {"id": 7, "x": 1, "y": 2, "point": true, "properties": [{"name": "next", "type": "object", "value": 8}]},
        {"id": 8, "x": 10, "y": 20, "width": 4, "height": 6}]}]})") == Words{"a: 101,2 112,23"});
    CHECK_THAT(refusal_of(map_of_points("a", marker(1, "", leads_to(2)) + marker(2, "", leads_to(1)))),
               ContainsSubstring("linked both ways"));
}

TEST_CASE("Links that stand beside a route of Tiled's points are no part of it, and names stay within their layer") {
    CHECK(routes_in(map_of_points("a", marker(1, "wp1") + marker(2, "wp2") + marker(3, "wp3") +
                                           marker(4, "spawner", leads_to(1, "first")))) == Words{"wp: 10,1 20,2 30,3"});
    CHECK(routes_in(map_of_points("a", marker(1, "", leads_to(2)) + marker(2, "", leads_to(3)) + marker(3, "") +
                                           marker(4, "", leads_to(2, "covers")))) == Words{"a: 10,1 20,2 30,3"});
    const auto side = [](const char* name, int id) {
        return object_layer(name, marker(id, "p1", property("next", "", "p2")) + marker(id + 1, "p2"));
    };
    CHECK(routes_in("<map>" + side("north", 1) + side("south", 3) + "</map>") ==
          Words{"p: 10,1 20,2", "p-2: 30,3 40,4"});
    CHECK(routes_in(R"({"path": [{"x": 0, "z": 300}, {"x": 800, "z": 300}]})") == Words{"path: 0,300 800,300"});
}

TEST_CASE("Tiled's points are put in order by the numbers in their names, or by a property") {
    CHECK(routes_in(map_of_points("a", marker(1, "wp10") + marker(2, "wp9") + marker(3, "end") + marker(4, "tower1") +
                                           marker(5, "tower2") + marker(6, "wp_1"))) ==
          Words{"wp: 60,6 20,2 10,1 30,3"});
    const auto ranked = [](int id, const char* path, const char* order) {
        return marker(id, "", property("order", "int", order) + property("path", "", path));
    };
    CHECK(routes_in(map_of_points("a", ranked(1, "n", "2") + ranked(2, "s", "1") + ranked(3, "n", "1") +
                                           ranked(4, "s", "2"))) == Words{"n: 30,3 10,1", "s: 20,2 40,4"});
    CHECK_THAT(refusal_of(map_of_points("a", marker(1, "1") + marker(2, "2") + marker(3, "2"))),
               ContainsSubstring("two points of this route have the number 2"));
}

TEST_CASE("Points that may be anything are named in the error, and taken when asked for") {
    const std::string spots = object_layer("spots", marker(2, "") + marker(1, ""));
    CHECK_THAT(refusal_of("<map>" + spots + "</map>"),
               ContainsSubstring(R"("spots" (points with no links or numbers)") && ContainsSubstring("--name"));
    CHECK(routes_in("<map>" + spots + "</map>", {"spots"}) == Words{"spots: 20,2 10,1"});
    const std::string both =
        map_of_points("road", marker(1, "1") + marker(2, "2") + "<object><polyline points='0,0 9,9'/></object>");
    CHECK(routes_in(both) == Words{"path1: 0,0 9,9"});
    CHECK(routes_in(both, {"road"}) == Words{"path1: 0,0 9,9"});
}

TEST_CASE("A path chooses its line as an import does: by name, layer or class") {
    const Scratch folder;
    const std::string file = folder.write(
        "m.tmx", "<map>" +
                     object_layer("ground", "<object name='a' class='foot'><polyline points='0,0 1,0'/></object>"
                                            "<object name='b'><polyline points='0,0 2,0'/></object>") +
                     object_layer("sky", "<object name='a' type='air'><polyline points='0,0 3,0'/></object>") +
                     "</map>");
    const auto length_by = [&](const std::string& keys) {
        const std::string scene = R"({"paths": {"p": {"from": "m.tmx", )" + keys + "}}}";
        return parse_scene(scene, stock_registry(), folder / "s.json").paths["p"]->length();
    };
    for (const std::string word : {"sky", "air", "a-2"}) {
        CHECK(routes_of(load_drawing(file), {word}) == Words{"a-2: 0,0 3,0"});
        CHECK(length_by(R"("name": ")" + word + '"') == Approx(3));
    }
    CHECK(routes_of(load_drawing(file), {"a"}, {"sky"}) == Words{"a-2: 0,0 3,0"});
    CHECK(length_by(R"("name": "a", "layer": "sky")") == Approx(3));
    CHECK(length_by(R"("layer": "foot")") == Approx(1));
    CHECK_THAT(errors_of([&] { length_by(R"("layer": "ground")"); }),
               ContainsSubstring(R"(several answer; there is "a" in "ground" and "b" in "ground")"));
    CHECK_THAT(errors_of([&] { length_by(R"("name": "elsewhere")"); }), ContainsSubstring(R"("a-2" in "sky")"));
}

TEST_CASE("Paths that take the lines of a fork are joined as those are") {
    const Scratch folder;
    folder.write("m.tmx", forked_map);
    const Scene scene = parse_scene(R"({"paths": {"way": {"from": "m.tmx"}, "left": {"from": "m.tmx", "name": "way-2"},
        "way-4": {"from": "m.tmx"}}})",
                                    stock_registry(), folder / "s.json");
    CHECK(scene.paths["way"]->design().next.at(0).path == "left");
    CHECK(scene.paths["left"]->design().next.at(0).path == "way-4");
    REQUIRE(scene.warnings.size() == 1);
    CHECK_THAT(scene.warnings[0].message, ContainsSubstring(R"(goes on as "way-3", which no path takes)"));
}

TEST_CASE("A Godot path has its handles, and the transforms of the nodes above it") {
    const std::string scene =
        "; a remark\n[gd_scene format=3]\n\n[sub_resource type=\"Curve2D\" id=\"c\"]\n" + godot_curve + R"gd(
[node name="Root" type="Node2D"]
position = Vector2(100, 200)
text = "a \" ] [node
name"
[node name="Turned arm" type="Node2D" parent="." groups=["a", "b"]]
rotation = 1.5707964
scale = Vector2(2, 1)
[node name="Road" type="Path2D" parent="Turned arm"]
position = Vector2(1, 0)
curve = SubResource("c")
[node name="Apart" type="Node" parent="."]
[node name="Free" type="Path2D" parent="Apart"]
curve = SubResource("c")
)gd";
    CHECK(routes_in(scene) == Words{"Road: 100,202 (0,10) (5,0) 80,222", "Free: 0,0 (5,0) (0,-5) 10,20"});
    CHECK(routes_in(scene, {"Apart"}).size() == 1);
    CHECK_THAT(refusal_of(scene.substr(0, scene.find("10, 20"))), ContainsSubstring("f:5:9: error: a bracket"));
    CHECK(routes_in(R"([gd_scene load_steps=2 format=2]
[sub_resource type="Curve2D" id=1]
_data = {
"points": PoolVector2Array( 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 3e+01, 4 )
}
[node name="Old" type="Path2D"]
position = Vector2( 10, 0 )
curve = SubResource( 1 ))") == Words{"Old: 11,2 40,4"});
}

TEST_CASE("A Godot scene finds its curves in other files, and uses only those") {
    const Scratch folder;
    folder.write("project.godot", "");
    const std::string curve =
        folder.write("c.tres", "[gd_resource type=\"Curve2D\" format=3]\n[resource]\n" + godot_curve);
    const std::string lane = folder.write("parts/lane.tscn", R"gd([gd_scene format=3]
[ext_resource type="Curve2D" path="res://c.tres" id="1"]
[node name="Lane" type="Path2D"]
position = Vector2(7, 7)
curve = ExtResource("1"))gd");
    folder.write("mob.tscn", "[gd_scene format=3]\n[node name=\"Mob\" type=\"Node2D\"]");
    const std::string map = folder.write("maps/map.tscn", R"gd([gd_scene format=3]
[ext_resource type="PackedScene" path="res://parts/lane.tscn" id="1"]
[ext_resource type="PackedScene" path="res://mob.tscn" id="2"]
[node name="Map" type="Node2D"]
[node name="Mob" parent="." instance=ExtResource("2")]
[node name="North" parent="." instance=ExtResource("1")]
[node name="South" parent="." instance=ExtResource("1")]
position = Vector2(0, 100))gd");
    CHECK(routes_of(load_drawing(curve)) == Words{"path1: 0,0 (5,0) (0,-5) 10,20"});
    CHECK(routes_of(load_drawing(map)) == Words{"North: 7,7 (5,0) (0,-5) 17,27", "South: 0,100 (5,0) (0,-5) 10,120"});
    CHECK(load_drawing(map).files == Words{curve, lane});
    std::filesystem::remove(curve);
    CHECK_THAT(errors_of([&] { load_drawing(map); }), ContainsSubstring(R"(the curve "res://c.tres" is not found)"));
    folder.write("parts/lane.tscn", text_of(map));
    CHECK_THAT(errors_of([&] { load_drawing(map); }), ContainsSubstring("too deep"));
}

TEST_CASE("An LDtk route goes from its entity through the middles of its cells, among the IntGrid's walls") {
    const std::string project = ldtk_project(ldtk_level("One", 2));
    CHECK(routes_in(project) == Words{"Mob: 6,5 6,15 26,15"});
    const auto solid = [&](const Words& names) {
        Words boxes;
        for (const DrawnSolid& each : parse_drawing(project, "f", Collision{names}).solids) {
            boxes.push_back(brief_pair(each.corners.at(0)) + " " + brief_pair(each.corners.at(2)));
        }
        return boxes;
    };
    CHECK(solid({}) == Words{"10,0 30,10"});
    CHECK(solid({"mud"}) == Words{"0,10 10,20"});
    CHECK(solid({"Ground"}) == Words{"10,0 30,10", "0,10 10,20"});
    CHECK_THAT(errors_of([&] { solid({"wals"}); }), ContainsSubstring(R"(did you mean "walls"?)"));
}

TEST_CASE("Of several LDtk levels one must be chosen, and it may lie in a file of its own") {
    const Scratch folder;
    folder.write("p/Two.ldtkl", ldtk_level("Two", 1));
    const std::string file =
        folder.write("p.ldtk", ldtk_project(ldtk_level("One", 2) +
                                            R"(, {"layerInstances": null, "externalRelPath": "p/Two.ldtkl"})"));
    CHECK_THAT(errors_of([&] { routes_of(load_drawing(file)); }), ContainsSubstring(R"(levels: "One" and "Two")"));
    Drawing drawing = load_drawing(file, Collision{});
    drawing.select({}, Words{"Two"});
    CHECK(routes_of(drawing) == Words{"Mob-2: 6,5 6,15 16,15"});
    CHECK(drawing.solids.size() == 1);
    const Scene scene =
        parse_scene(R"({"size": [60, 40], "paths": {"p": {"from": "p.ldtk", "layer": "Two", "stretch": true}}})",
                    stock_registry(), folder / "s.json");
    CHECK(brief_pair(scene.paths["p"]->design().points.back().at) == "32,30");
}

TEST_CASE("A table gives the same route however a spreadsheet has saved it") {
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string("x\ty\twidth\r\n1.5\t2\t30\r\n1200\t-4\t40\r\n")) {
        wide += {letter, '\0'};
    }
    for (const std::string& text :
         Words{"x,y,width\n1.5,2,30\n1200,-4,40\n", "1.5,2,30\n1200,-4,40", "1,5;2;30\r\n1.200;-4;40\r\n;;\r\n", wide,
               "\xEF\xBB\xBFsep=|\nX|Y|Width\n1.5|2|30\n1 200|-4|40",
               "\"x\",\"y\",\"width\"\n\"1,5\",\"2\",\"30\"\n1200,-4,40",
               "My road\n\nNote,Road width (px),posY,posX\n\"a, \"\"b\"\"\nc\",30,2,1.5\n,40,-4,\"1,200\"\nThe end",
               "# x y width\n1.5  2 30\n# more\n1.2e3 -4 40", "order,x,y,width\n2,1200,-4,40\n1,1.5,2,30"}) {
        CAPTURE(text);
        CHECK(routes_in(text) == Words{"path1: 1.5,2/30 1200,-4/40"});
    }
    CHECK(routes_in("Row,Column\ncells,cells\n1,2\n3,4") == Words{"path1: 2,1 4,3"});
    CHECK(routes_in("path,x,y\nn,0,0\ns,5,5\nN,1,1\ns,6,6\n,7,7") == Words{"n: 0,0 1,1", "s: 5,5 6,6 7,7"});
}

TEST_CASE("A table that could be read in two ways is refused, with the place and the remedy") {
    CHECK_THAT(refusal_of("x;y\n1;2\n1.200;3"), ContainsSubstring(R"(f:3:1: error: "1.200" may be 1.2 or 1200)"));
    CHECK_THAT(refusal_of("1,10,20\n2,30,40\n3,5,5"), ContainsSubstring("may count the rows"));
    CHECK_THAT(refusal_of("1,5,2,5\n3,5,4,5"), ContainsSubstring("add a first row"));
    CHECK_THAT(refusal_of("x,y\n1,2\n#N/A,3\n4,5"), ContainsSubstring("f:3:1: error: x must be a number"));
    CHECK_THAT(refusal_of("1,\n2,3\n4,5"), ContainsSubstring("y must be a number, and is missing"));
    CHECK_THAT(refusal_of("lat,lon\n1,2\n3,4"), ContainsSubstring(R"(the columns are "lat" and "lon")"));
    CHECK_THAT(refusal_of("x,y\n1,2\n3,four"), ContainsSubstring(R"(f:3:3: error: y must be a number, not "four")"));
    CHECK_THAT(refusal_of("x,y\n1,2\n1,200,4"), ContainsSubstring("more numbers than there are columns"));
    CHECK_THAT(refusal_of("x,y,width\n1,2,3\n4,5,0"), ContainsSubstring("f:3:1: error: a width must be"));
}

TEST_CASE("Lists of points are found in any JSON, and told from other lists by their keys") {
    CHECK(routes_in("[[1, 2], [3, 4]]") == Words{"path1: 1,2 3,4"});
    CHECK(routes_in(R"({"pts": [{"X": 1, "Y": 2, "width": 9}, {"position": [3, 4]}]})") == Words{"pts: 1,2/9 3,4"});
    CHECK(routes_in(R"({"path": [{"x": 1, "y": 5, "z": 2}, {"x": 3, "y": 5, "z": 4}]})") == Words{"path: 1,2 3,4"});
    const std::string game = R"({"layers": [1], "towerSpots": [[0, 0], [1, 1]], "paths": {"north": [[1, 2], [3, 4]]},
        "maps": [{"name": "Bay", "waypoints": [{"row": 1, "col": 2}, {"row": 3, "col": 4}]}]})";
    CHECK(routes_in(game) == Words{"north: 1,2 3,4", "Bay: 2,1 4,3"});
    CHECK(routes_in(game, {"towerSpots"}) == Words{"towerSpots: 0,0 1,1"});
    CHECK_THAT(refusal_of(R"({"a": [[0, 0], [1, 1]], "b": [[2, 2], [3, 3]]})"),
               ContainsSubstring(R"("a" (a list of points) and "b")"));
    CHECK_THAT(refusal_of(R"({"path": [[0, 0], [1], [2, 2]]})"),
               ContainsSubstring("f:1:19: error: this is not a point"));
}

} // namespace throng::test
