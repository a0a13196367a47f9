#include "errors.hpp"

#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/geometry/paths.hpp>
#include <throng/scene/drawing.hpp>

namespace {

using namespace throng;
using test::errors_of;

Drawing svg(const std::string& elements) {
    return parse_drawing("<svg>" + elements + "</svg>", "f");
}

DrawnLine svg_path(const std::string& data, std::size_t index = 0) {
    return svg("<path d='" + data + "'/>").lines.at(index);
}

PathRef path_of(const DrawnLine& line) {
    return Paths({{.name = "p", .points = line.points, .smoothing = Smoothing::none, .closed = line.closed}})["p"];
}

void expect(const DrawnLine& line, Vec2 first, Vec2 last, float size) {
    const Vec2 start = line.points.front().at;
    const Vec2 end = line.closed ? start : line.points.back().at;
    CAPTURE(start.x, start.y, end.x, end.y);
    CHECK(length(start - first) < 1e-3F);
    CHECK(length(end - last) < 1e-3F);
    CHECK(path_of(line)->length() == Approx(size).margin(1e-3));
}

void expect_middle(const DrawnLine& line, Vec2 middle) {
    const PathRef path = path_of(line);
    const Vec2 found = path->at(path->length() / 2).at;
    CAPTURE(found.x, found.y);
    CHECK(length(found - middle) < 0.02F);
}

std::vector<std::string> names_in(const Drawing& drawing) {
    std::vector<std::string> names;
    names.reserve(drawing.lines.size());
    for (const DrawnLine& line : drawing.lines) {
        names.push_back(line.name);
    }
    return names;
}

} // namespace

TEST_CASE("A Tiled object takes the offsets of its groups and layer, and its rotation, in both formats") {
    const Drawing xml = parse_drawing(R"(<map><group offsetx="100" offsety="50"><group offsetx="10" offsety="5">
        <objectgroup offsetx="1" offsety="2"><object x="20" y="30" rotation="90"><polyline points="0,0 10,0 10,20"/>
        </object></objectgroup></group></group></map>)");
    const Drawing json = parse_drawing(R"({"layers": [{"type": "group", "offsetx": 100, "offsety": 50, "layers": [
        {"type": "group", "offsetx": 10, "offsety": 5, "layers": [{"type": "objectgroup", "offsetx": 1, "offsety": 2,
        "objects": [{"x": 20, "y": 30, "rotation": 90,
        "polyline": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 10, "y": 20}]}]}]}]}]})");
    expect(xml.lines.at(0), {131, 87}, {111, 97}, 30);
    expect(json.lines.at(0), {131, 87}, {111, 97}, 30);
}

TEST_CASE("An instance of a Tiled template has the template's line at its own place") {
    const test::Scratch folder;
    folder.write("t/way.tx", R"(<template><object name="way"><polyline points="0,0 50,0 50,50"/></object></template>)");
    folder.write("t/way.tj", R"({"object": {"rotation": 180, "polyline": [{"x": 0, "y": 0}, {"x": 7, "y": 0}]}})");
    const Drawing drawing = load_drawing(folder.write("map.json", R"(<map><objectgroup>
        <object template="t/way.tx" x="200" y="100"/><object template="t/way.tj" name="back" x="9"/>
        <object template="t/lost.tx"/></objectgroup></map>)"));
    CHECK(names_in(drawing) == std::vector<std::string>{"way", "back"});
    expect(drawing.lines.at(0), {200, 100}, {250, 150}, 100);
    expect(drawing.lines.at(1), {9, 0}, {2, 0}, 7);
    CHECK(drawing.files.size() == 2);
    CHECK_THAT(drawing.warnings.at(0).text(), ContainsSubstring("map.json:3:9: warning: the template \"t/lost.tx\""));
}

TEST_CASE("An isometric map's lines are projected onto the screen") {
    const Drawing drawing = parse_drawing(R"(<map orientation="isometric" width="4" height="2" tilewidth="80"
        tileheight="60"><objectgroup><object x="0" y="0"><polyline points="0,0 240,0 240,120"/></object></objectgroup></map>)");
    expect(drawing.lines.at(0), {80, 0}, {160, 180}, 300); // six tile edges of 50, from the top corner to the bottom
    CHECK(drawing.frame->max == Vec2{240, 180});
}

TEST_CASE("Polygons and the shapes of tilesets are no routes") {
    CHECK_THAT(errors_of([] {
                   parse_drawing(R"(<map><tileset><tile><objectgroup><object><polyline points="0,0 9,9"/></object>
                       </objectgroup></tile></tileset><objectgroup><object><polygon points="0,0 9,0 9,9"/></object>
                       </objectgroup></map>)");
               }),
               ContainsSubstring("error: there is no route in this map"));
    CHECK_THAT(errors_of([] { svg("<defs><path d='M0 0h9'/></defs><rect/>"); }), ContainsSubstring("no route"));
    CHECK_THAT(errors_of([] { parse_drawing("\x89PNG"); }), ContainsSubstring("neither a Tiled map"));
}

TEST_CASE("SVG path data is read however tightly it is written") {
    expect(svg_path("M0 0A10 10 0 0110 10"), {0, 0}, {10, 10}, 15.708F);
    expect(svg_path("M0 0l.5.5-1e1-.5"), {0, 0}, {-9.5F, 0}, 10.720F);
    expect(svg_path("M10 10h10v10zm5 0h5", 1), {15, 10}, {20, 10}, 5);
    expect(svg_path("M10 10h10v10zv5", 1), {10, 10}, {10, 15}, 5);
    expect(svg_path("m1,1 3,4\n+3,4 H0 V0"), {1, 1}, {0, 0}, 26);
    expect(svg_path("M0 0h30v40Z"), {0, 0}, {0, 0}, 120);
}

TEST_CASE("SVG curves stay curves") {
    expect_middle(svg_path("M0 0C0 40 100 40 100 0"), {50, 30});
    expect_middle(svg_path("M0 0q50 40 100 0"), {50, 20});
    CHECK(svg_path("M0 0C0 40 90 40 100 0s100 -40 100 0").points.at(1).out == Vec2{10, -40});
    CHECK(svg_path("M0 0Q30 30 60 0T120 0").points.at(1).out == Vec2{20, -20});
    CHECK(!svg_path("M0 0Q30 30 60 0S90 9 120 0").points.at(1).out);
}

TEST_CASE("An arc's flags choose among its four ways, and radii that are too small grow") {
    const float side = 10 / std::sqrt(2.F);
    expect_middle(svg_path("M0 0A10 10 0 0 1 10 10"), {side, 10 - side});
    expect_middle(svg_path("M0 0A10 10 0 0 0 10 10"), {10 - side, side});
    expect_middle(svg_path("M0 0A10 10 0 1 1 10 10"), {10 + side, -side});
    expect_middle(svg_path("M0 0A10 10 0 1 0 10 10"), {-side, 10 + side});
    expect(svg_path("M0 0a1 1 0 0 1 20 0"), {0, 0}, {20, 0}, 10 * pi);
    expect(svg_path("M0 0a10 10 0 1 1 .001 0"), {0, 0}, {0.001F, 0}, 20 * pi - 0.001F);
    expect_middle(svg_path("M0 0A20 10 90 0 1 0 40"), {10, 20});
    expect(svg_path("M0 0A0 5 0 0 1 3 4"), {0, 0}, {3, 4}, 5);
}

TEST_CASE("Transforms, viewports and clones nest") {
    const Drawing drawing = svg(R"svg(<g transform="translate(100) scale(2, 3)">
            <line x1="1" x2="1" y2="10" transform="rotate(90 1 0)"/></g>
        <polyline points="0,0 0,10" transform="skewX(45)"/>
        <polygon points="0 0 3 0 3 4" transform="matrix(0 1 1 0 5 6)"/>
        <svg x="10" width="40" height="20" viewBox="0 0 2 2"><line x2="100%"/></svg>
        <defs><path id="stub" d="M0 0h5"/></defs><use href="#stub" x="1in"/>)svg");
    REQUIRE(drawing.lines.size() == 5);
    expect(drawing.lines[0], {102, 0}, {82, 0}, 20);
    expect(drawing.lines[1], {0, 0}, {10, 10}, 14.142F);
    expect(drawing.lines[2], {5, 6}, {5, 6}, 12);
    expect(drawing.lines[3], {20, 0}, {40, 0}, 20);
    expect(drawing.lines[4], {96, 0}, {101, 0}, 5);
}

TEST_CASE("A subpath of no length is dropped with a warning") {
    const Drawing drawing = svg("\n<path d='M5 5h0M0 0h9'/>");
    CHECK(drawing.lines.size() == 1);
    CHECK(drawing.warnings.at(0).text() == "f:2:1: warning: a line of no length was dropped");
}

TEST_CASE("A damaged drawing is a located error") {
    const auto fault = [](const std::string& elements) { return errors_of([&] { svg("\n" + elements); }); };
    CHECK(fault("<path d='M0 0L5 x9'/>") == "f:2:1: error: in this element, a number is missing at \"x9\"");
    CHECK_THAT(fault("<path d='L5 5'/>"), ContainsSubstring("the first command"));
    CHECK_THAT(fault("<path d='M0 0h1e30'/>"), ContainsSubstring("more than 1e9"));
    CHECK_THAT(fault("<path d='M0 0h1' transform='spin(3)'/>"), ContainsSubstring("no transform \"spin\""));
    CHECK_THAT(fault("<g>"), ContainsSubstring("not sound XML"));
    CHECK_THAT(fault("<g id='a'><use href='#a'/></g>"), ContainsSubstring("a clone of itself"));
}

TEST_CASE("Lines are named by their labels, and chosen by name or layer") {
    const Drawing all =
        svg(R"(<g id="layer1" inkscape:label="Routes"><path id="p1" inkscape:label="Süd" d="M0 0h9m1 1h9"/>
        <path id="north" d="M0 0h9"/></g><path d="M0 0h9"/>)");
    using Names = std::vector<std::string>;
    const auto chosen = [&](const Names& names, const Names& layers) {
        Drawing drawing = all;
        drawing.select(names, layers);
        return names_in(drawing);
    };
    CHECK(chosen({}, {}) == Names{"Süd", "Süd-2", "north", "path1"});
    CHECK(chosen({}, {"routes"}) == Names{"Süd", "Süd-2", "north"});
    CHECK(chosen({"North", "Süd"}, {}) == Names{"north", "Süd", "Süd-2"});
    CHECK_THROWS_WITH(chosen({}, {"Ruotes"}), ContainsSubstring("did you mean \"Routes\"?"));
}

TEST_CASE("Lines are joined by their nearest ends, reversed, and fitted") {
    Drawing drawing = svg("<path d='M100 0h100M200 100V0M0 0h100'/>");
    drawing.join();
    REQUIRE(drawing.lines.size() == 1);
    expect(drawing.lines[0], {0, 0}, {200, 100}, 300);
    drawing.reverse();
    expect(drawing.lines[0], {200, 100}, {0, 0}, 300);
    drawing.fit({420, 420}, 10);
    expect(drawing.lines[0], {410, 310}, {10, 110}, 600);

    Drawing lap = svg("<path d='M0 0h30v40M0 0l30 40'/>");
    lap.join();
    expect(lap.lines.at(0), {0, 0}, {0, 0}, 120);
    CHECK(lap.lines[0].closed);
}
