// The obstacles of Tiled maps.
#include "errors.hpp"

#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/scene/drawing.hpp>

namespace {

using namespace throng;

std::string tmx_of(const std::string& layers, const std::string& more = "") {
    return R"(<map width="4" height="3" tilewidth="10" tileheight="10" )" + more + ">" + layers + "</map>";
}

std::string walls_layer(const std::string& data, const std::string& called = R"(name="Collision")") {
    return "<layer " + called + R"( width="4" height="3">)" + data + "</layer>";
}

/// Whether the middle of each of 4 by 3 cells is solid.
std::string picture_of(const Drawing& drawing, Vec2 corner = {0, 0}) {
    std::string picture;
    for (int cell = 0; cell < 12; ++cell) {
        const Vec2 middle = corner + Vec2(cell % 4, cell / 4) * 10.F + 5.F;
        const auto holds = [&](const DrawnSolid& solid) { return solid.zone().contains(middle); };
        picture += std::any_of(drawing.solids.begin(), drawing.solids.end(), holds) ? "#" : ".";
        picture += cell == 3 || cell == 7 ? " " : "";
    }
    return picture;
}

Drawing solid_drawing(const std::string& text, std::vector<std::string> names = {}) {
    return parse_drawing(text, "f", Collision{std::move(names)});
}

Zone solid_object(const std::string& object, const std::string& more = "") {
    return solid_drawing(tmx_of(R"(<objectgroup name="collisions">)" + object + "</objectgroup>", more))
        .solids.at(0)
        .zone();
}

// The second tile is flipped, and the third cell holds nothing but flags.
const std::string cell_numbers = "1,2147483650,4026531840,0,\n7,7,0,300,\n0,0,0,1";
const std::string csv_cells = R"(<data encoding="csv">)" + cell_numbers + "</data>";

} // namespace

TEST_CASE("Solid tiles are merged into rectangles, however they are saved") {
    const std::string base64 = "AQAAAAIAAIAAAADwAAAAAAcAAAAHAAAAAAAAACwBAAAAAAAAAAAAAAAAAAABAAAA";
    for (const std::string& map :
         {tmx_of(walls_layer(csv_cells)), tmx_of(walls_layer("<data encoding='base64'>\n " + base64 + "\n</data>")),
          tmx_of(walls_layer(R"(<data><tile gid="1"/><tile gid="2"/><tile/><tile/><tile gid="7"/><tile gid="7"/><tile/>
            <tile gid="3"/><tile/><tile/><tile gid="0"/><tile gid="1"/></data>)",
                             R"(class="collision" visible="0")")),
          R"({"tilewidth": 10, "tileheight": 10, "layers": [{"type": "tilelayer", "name": "collision", "width": 4,
            "height": 3, "data": [)" +
              cell_numbers + "]}]}",
          R"({"tilewidth": 10, "tileheight": 10, "layers": [{"type": "tilelayer", "class": "collision", "width": 4,
            "height": 3, "encoding": "base64", "compression": "", "data": ")" +
              base64 + "\"}]}"}) {
        INFO(map);
        CHECK(picture_of(solid_drawing(map)) == "##.. ##.# ...#");
        CHECK(solid_drawing(map).solids.size() == 2);
    }
}

TEST_CASE("The chunks of an infinite map are joined, and take the offsets of their groups") {
    const Drawing xml =
        solid_drawing(tmx_of(R"(<group name="collision" offsetx="100"><layer offsety="7"><data encoding="csv">
        <chunk x="0" y="-1" width="2" height="2">1,0,1,0</chunk><chunk x="-2" y="-1" width="2" height="2">0,1,0,1</chunk>
        </data></layer></group>)",
                             R"(infinite="1")"));
    const Drawing json = solid_drawing(R"({"infinite": true, "tilewidth": 10, "tileheight": 10, "layers": [
        {"type": "tilelayer", "name": "collision", "offsetx": 100, "offsety": 7, "chunks": [
        {"x": 0, "y": -1, "width": 2, "height": 2, "data": [1, 0, 1, 0]},
        {"x": -2, "y": -1, "width": 2, "height": 2, "data": [0, 1, 0, 1]}]}]})");
    for (const Drawing& drawing : {xml, json}) {
        CHECK(picture_of(drawing, {80, -3}) == ".##. .##. ....");
        CHECK(drawing.solids.size() == 1);
    }
}

TEST_CASE("Solid tiles lie where isometric and hexagonal maps draw them") {
    const auto last_tile = [](const std::string& map) {
        return solid_drawing("<map width='2' height='2' tilewidth='64' tileheight='32' " + map + R"(>
            <layer name="collision" width="2" height="2"><data encoding="csv">0,0,0,1</data></layer></map>)")
            .solids.at(0)
            .zone();
    };
    const Zone diamond = last_tile("orientation='isometric'");
    CHECK((diamond.bounds().min == Vec2{32, 32} && diamond.area() == 1024));
    const Zone staggered = last_tile("orientation='staggered' staggeraxis='y' staggerindex='odd'");
    CHECK((staggered.bounds().min == Vec2{96, 16} && staggered.area() == 1024));
    const Zone hexagon = last_tile("orientation='hexagonal' hexsidelength='32' staggeraxis='x' staggerindex='even'");
    CHECK((hexagon.bounds().min == Vec2{48, 32} && hexagon.area() == 1536));
}

TEST_CASE("Solid objects keep their shapes, and turn about their origins") {
    CHECK(solid_object(R"(<object x="10" y="20" width="30" height="4"/>)").bounds().max == Vec2{40, 24});
    CHECK(solid_object(R"(<object x="10" y="20" width="30" height="4" rotation="90"/>)").bounds().min == Vec2{6, 20});
    CHECK(solid_object(R"(<object gid="5" x="10" y="20" width="8" height="8"/>)").bounds().min == Vec2{10, 12});
    const Zone ellipse = solid_object(R"(<object width="100" height="10" rotation="45"><ellipse/></object>)");
    CHECK((ellipse.contains({64, 71}) && !ellipse.contains({68, 75}) && !ellipse.contains({40, 30})));
    CHECK(ellipse.area() == Approx(pi * 250));
    const Zone triangle = solid_object(R"(<object x="5" rotation="180"><polygon points="0,0 10,0 0,10"/></object>)");
    CHECK((triangle.contains({3, -2}) && triangle.area() == 50));
    CHECK(solid_object(R"(<object class="collision"><polyline points="0,0 10,0 10,10"/></object>)")
              .edge({12, 5})
              .distance == 2);
    CHECK(solid_object(R"(<object><polygon points="0,0 10,10 10,0 0,10"/></object>)").edge({12, 5}).distance == 2);
}

TEST_CASE("A solid object takes its shape and its class from its template") {
    const test::Scratch folder;
    folder.write("rock.tx",
                 R"(<template><object type="collision" width="8" height="8"><ellipse/></object></template>)");
    const std::string map =
        tmx_of(R"(<objectgroup><object template="rock.tx" x="20"/><object width="9" height="9"/></objectgroup>)");
    const Drawing drawing = load_drawing(folder.write("map.tmx", map), Collision{});
    REQUIRE(drawing.solids.size() == 1);
    CHECK(drawing.solids[0].zone().edge({24, 14}).distance == 6);
}

TEST_CASE("Other layers are solid only by their names, and faulty tiles are refused only if they are wanted") {
    const std::string line = R"(<objectgroup><object><polyline points="0,0 9,9"/></object></objectgroup>)";
    const std::string map = tmx_of(walls_layer(csv_cells, R"(name="Stone walls")") + line);
    CHECK(solid_drawing(map).solids.empty());
    CHECK(solid_drawing(map, {"stone_walls"}).solids.size() == 2);
    CHECK_THAT(test::errors_of([&] { solid_drawing(map, {"Stone wall"}); }), ContainsSubstring("\"Stone walls\""));

    const auto fault = [&](const std::string& data) {
        CHECK(parse_drawing(tmx_of(walls_layer(data) + line)).lines.size() == 1);
        return test::errors_of([&] { solid_drawing(tmx_of(walls_layer("\n" + data) + line)); });
    };
    CHECK_THAT(fault(R"(<data encoding="base64" compression="zlib">eJw=</data>)"),
               ContainsSubstring("f:2:1: error") && ContainsSubstring("set the Tile Layer Format to CSV"));
    CHECK_THAT(fault(R"(<data encoding="csv">1,2</data>)"),
               ContainsSubstring("2 tiles here, and 4 by 3 cells need 12"));
    CHECK_THAT(fault(R"(<data encoding="csv">1,-1</data>)"), ContainsSubstring("not \"-1\""));
    CHECK_THAT(fault(R"(<data encoding="base64">1,2</data>)"), ContainsSubstring("not in base64"));
}
