#include "errors.hpp"

#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/geometry/paths.hpp>
#include <throng/scene/drawing.hpp>
#include <throng/scene/scene.hpp>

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

/// The length of a scene's path that has this name, and names no line.
float traced(const std::string& drawing, const std::string& name) {
    const test::Scratch folder;
    folder.write("map", drawing);
    const std::string scene = folder.write("a.json", R"({"paths": {")" + name + R"(": {"from": "map"}}})");
    return std::round(load_scene(scene, stock_registry()).paths[name]->length());
}

/// Where the line from [10, 20] to [30, 20] comes to lie, on a page of 200 by 100, in a group of the class "layer".
DrawnLine styled_line(const std::string& sheet, const std::string& attributes = "") {
    return parse_drawing(
               "<svg viewBox='0 0 200 100'><g class='layer'><rect/><path id='road' class='a b' d='M10 20h20' " +
               attributes + "/></g><style><![CDATA[" + sheet + "]]></style></svg>")
        .lines.at(0);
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

TEST_CASE("A map's page is the picture that Tiled exports of it") {
    const auto page = [](const std::string& attributes, const std::string& layers = "") {
        const std::optional<Box> frame =
            parse_drawing("<map width='10' height='6' tilewidth='32' tileheight='28' " + attributes + ">" + layers +
                          "<objectgroup><object><polyline points='0,0 9,9'/></object></objectgroup></map>")
                .frame;
        return frame ? std::vector{frame->min.x, frame->min.y, frame->max.x, frame->max.y} : std::vector<float>();
    };
    using Page = std::vector<float>;
    CHECK(page("orientation='staggered' staggeraxis='y'") == Page{0, 0, 336, 98});
    CHECK(page("orientation='staggered' staggeraxis='x'") == Page{0, 0, 176, 182});
    CHECK(page("orientation='hexagonal' staggeraxis='y' hexsidelength='14'") == Page{0, 0, 336, 133});
    CHECK(page("orientation='hexagonal' staggeraxis='x' hexsidelength='16'") == Page{0, 0, 248, 182});

    const std::string chunks =
        R"(<layer><data><chunk x="-16" y="0" width="16" height="16"><tile/></chunk></data></layer>
        <group><layer><data><chunk x="16" y="16" width="16" height="16">1,1</chunk></data></layer></group>)";
    CHECK(page("infinite='1'", chunks) == Page{-512, 0, 1024, 896});
    CHECK(page("infinite='1' orientation='isometric'", chunks) == Page{-672, -224, 608, 896});
    CHECK(page("infinite='1' orientation='staggered'", chunks) == Page{-512, 0, 1040, 462});
    CHECK(page("infinite='1'").empty());
    const Drawing json = parse_drawing(R"({"infinite": true, "width": 9, "height": 9, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "chunks": [{"x": 16, "y": -16, "width": 16,
        "height": 16}]}]}, {"type": "objectgroup", "objects": [{"polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}]}]}]})");
    CHECK(json.frame->min == Vec2{128, -128});
    CHECK(json.frame->max == Vec2{256, 0});
}

TEST_CASE("What is hidden in Tiled is a route only where nothing shown answers") {
    const auto line = [](const std::string& attributes, int size) {
        return "<object " + attributes + "><polyline points='0,0 " + std::to_string(size) + ",0'/></object>";
    };
    const std::string old = "<group name='old' visible='0'><objectgroup>" + line("name='road'", 1) +
                            line("name='secret'", 2) + "</objectgroup></group>";
    const std::string map = "<map>" + old + "<objectgroup name='new'>" + line("name='road'", 3) +
                            line("name='draft' visible='0'", 4) + "</objectgroup></map>";
    using Sizes = std::vector<float>;
    const auto chosen = [](const std::string& text, const std::vector<std::string>& names,
                           const std::vector<std::string>& layers) {
        Drawing drawing = parse_drawing(text);
        drawing.select(names, layers);
        Sizes sizes;
        for (const DrawnLine& each : drawing.lines) {
            sizes.push_back(each.points.back().at.x);
        }
        return sizes;
    };
    CHECK(chosen(map, {}, {}) == Sizes{3});
    CHECK(chosen(map, {"road", "secret"}, {}) == Sizes{3, 2});
    CHECK(chosen(map, {}, {"new"}) == Sizes{3});
    CHECK(chosen(map, {}, {"old"}) == Sizes{1, 2});
    CHECK(chosen(map, {"draft"}, {"new"}) == Sizes{4});
    CHECK(chosen("<map>" + old + "</map>", {}, {}) == Sizes{1, 2});
    CHECK(chosen(R"({"layers": [{"type": "objectgroup", "visible": false, "objects": [{"polyline": [{"x": 0, "y": 0},
        {"x": 5, "y": 0}]}]}, {"type": "objectgroup", "visible": true, "objects": [{"polyline": [{"x": 0, "y": 0},
        {"x": 6, "y": 0}]}]}]})",
                 {}, {}) == Sizes{6});
    CHECK(traced(map, "road") == 3);
    CHECK(traced(map, "secret") == 2);
    CHECK(traced(map, "any") == 3);
}

TEST_CASE("A hidden line of an SVG is a route, but gives way to a shown one of its name") {
    const std::string hiding = GENERATE("style='fill:red; display: none'", "display='none'", "visibility='hidden'",
                                        "style='visibility:collapse'", "class='off'");
    const std::string old = "<svg><style>.off {display: none}</style><g id='old' " + hiding +
                            "><g><path inkscape:label='road' d='M0 0h1'/></g><path id='secret' d='M0 0h2'/></g>";
    const std::string text = old + "<path inkscape:label='road' d='M0 0h3M0 0h4'/></svg>";
    CHECK(traced(text, "road") == 3);
    CHECK(traced(text, "road-2") == 4);
    CHECK(traced(text, "road-3") == 1);
    CHECK(traced(old + "</svg>", "road") == 1);
    CHECK(traced(old + "<g visibility='hidden'><path id='road' visibility='visible' d='M0 0h5'/></g></svg>", "road") ==
          5);
    CHECK_THAT(errors_of([&] { traced(old + "<path id='road' d='M0 0hx'/></svg>", "road"); }),
               ContainsSubstring("a number is missing"));
    Drawing drawing = parse_drawing(text);
    CHECK(names_in(drawing) == std::vector<std::string>{"secret", "road", "road-2"});
    drawing.select(std::vector<std::string>{"road"});
    CHECK(names_in(drawing) == std::vector<std::string>{"road", "road-2"});
}

TEST_CASE("Polygons and the shapes of tilesets are no routes") {
    CHECK_THAT(errors_of([] {
                   parse_drawing(R"(<map><tileset><tile><objectgroup><object><polyline points="0,0 9,9"/></object>
                       </objectgroup></tile></tileset><objectgroup><object><polygon points="0,0 9,0 9,9"/></object>
                       </objectgroup></map>)");
               }),
               ContainsSubstring("error: there is no route in this map"));
    CHECK_THAT(errors_of([] { svg("<defs><path d='M0 0h9'/></defs><rect/>"); }), ContainsSubstring("no route"));
    CHECK_THAT(errors_of([] { parse_drawing("\x89PNG"); }), ContainsSubstring("none of the formats"));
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

TEST_CASE("A style's transform moves a line, by the rules of the cascade") {
    const auto shift = [](const std::string& sheet, const std::string& attributes = "") {
        return styled_line(sheet, attributes).points.front().at.x - 10;
    };
    const auto by = [](int pixels) { return "{transform: translateX(" + std::to_string(pixels) + "px)}"; };
    for (const std::string selector : {"path", ".b", "#road", ".layer", "svg .a.b", "g > path", "rect + *", "rect ~ .a",
                                       "[id^='ro']", "circle, :last-of-type.a", "path:nth-child(2n)", "path:not(.c)"}) {
        CAPTURE(selector);
        CHECK(shift("/* { */" + selector + by(5)) == 5);
    }
    for (const std::string selector : {".c", "svg > path", "path:hover", "path:first-child", "path:not(.a)"}) {
        CAPTURE(selector);
        CHECK(shift(selector + by(5)) == 0);
    }
    CHECK(shift("#road" + by(1) + ".a" + by(2)) == 1);
    CHECK(shift(".b" + by(1) + ".a" + by(2), "transform='translate(3)'") == 2);
    CHECK(shift("#road" + by(1), "style='fill:red; transform:translate(4px, 0)'") == 4);
    CHECK(shift("path {transform: none !important}", "style='transform:translate(4px)'") == 0);
    CHECK(shift("@import 'a;b'; @media screen {.a" + by(6) + "} @media print {.a" + by(7) + "}") == 6);
    CHECK(shift(":root {--far: 8px} .a {translate: var(--far) var(--none, 1px)}") == 8);
    CHECK(shift(".a {transform: translate(10%)}") == 20);
}

TEST_CASE("A style has transforms and units that an attribute lacks") {
    expect(styled_line(".a {transform: scaleY(2) skewX(50grad) translateY(1in)}"), {126, 232}, {146, 232}, 20);
    expect(styled_line(".a {transform: rotateY(60deg) translate3d(0, 10%, 5px)}"), {5, 30}, {15, 30}, 10);
    const std::string written = GENERATE("rotate(90deg)", "scaleX(2)", "SCALE(2)", "translate(1 2 3)");
    CHECK_THROWS_AS(styled_line("", "transform='" + written + "'"), InputError);
}

TEST_CASE("A transform turns about its origin, in the page or in the shape's own box") {
    expect(styled_line("", "transform='rotate(90)' transform-origin='10 20'"), {10, 20}, {10, 40}, 20);
    expect(styled_line(".a {transform: rotate(.5turn); transform-origin: center}"), {190, 80}, {170, 80}, 20);
    expect(styled_line(".a {scale: 2; transform-origin: bottom left}"), {20, -60}, {60, -60}, 40);
    expect(styled_line(".a {rotate: 90deg; transform-origin: 50% 50%; transform-box: fill-box}"), {20, 10}, {20, 30},
           20);
    // The curve reaches down to 30, and the circle left to -100.
    expect(svg(R"svg(<g style="transform: scale(-1); transform-origin: center; transform-box: fill-box">
        <line x2="10"/><path d="M0 0C0 40 100 40 100 0"/><circle cx="-90" cy="10" r="10"/></g>)svg")
               .lines.at(0),
           {0, 30}, {-10, 30}, 10);
}

TEST_CASE("Illustrator's entities are replaced, and a switch has one child") {
    const Drawing drawing = parse_drawing(R"svg(<!DOCTYPE svg [<!ENTITY st0 "transform:scale(2);">]><svg><switch><desc/>
        <foreignObject requiredExtensions="ai"/><line id="de" systemLanguage="de" x2="1"/>
        <line id="en" systemLanguage="fr, en-GB" style="&st0;" x2="2"/><line id="rest" x2="3"/></switch></svg>)svg");
    CHECK(names_in(drawing) == std::vector<std::string>{"en"});
    expect(drawing.lines.at(0), {0, 0}, {4, 0}, 4);
}

TEST_CASE("A size that depends on a browser's window leaves the page to the view box") {
    const std::string width = GENERATE("100vw", "100%", "calc(100% - 2px)", "auto");
    const std::string rest = "width='" + width + "' height='100vh'><line x2='9'/></svg>";
    CHECK(parse_drawing("<svg viewBox='0 0 80 60' " + rest).frame->max == Vec2{80, 60});
    CHECK(!parse_drawing("<svg " + rest).frame);
}

TEST_CASE("A faulty shape is an error only for those who ask for it") {
    const std::string shape =
        GENERATE("<path id='bad' d='M0 0h9M1 1L5 x'/>", "<polyline id='bad' points='0,0 NaN,1'/>",
                 "<g transform='spin(3)'><line id='bad' x2='1'/></g>", "<line id='bad' x2='1e30'/>",
                 "<line id='bad' x2='1' style='transform:rotate(9)'/>", "<g id='g'><use id='bad' href='#g'/></g>");
    const std::string text = "<svg>\n" + shape + "<line id='road' x2='7'/></svg>";
    Drawing drawing = parse_drawing(text, "f");
    CHECK(names_in(drawing) == std::vector<std::string>{"road"});
    CHECK_THAT(drawing.warnings.at(0).text(), ContainsSubstring("f:2:") && ContainsSubstring("a line is left out"));
    CHECK_THAT(errors_of([&] { drawing.select(std::vector<std::string>{"bad"}); }), ContainsSubstring("f:2:"));
    CHECK(traced(text, "road") == 7);
    CHECK_THAT(errors_of([&] { traced(text, "bad"); }), ContainsSubstring("map:2:"));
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
    CHECK(fault("<path d='M0 0h1' transform='scale(1e200) scale(1e200)'/>") ==
          "f:2:1: error: a point of this line is not a number (NaN)");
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

TEST_CASE("Names that Figma escapes byte by byte are read as they were typed") {
    const Drawing drawing = svg(R"(<g id="&#233;&#129;&#147;"><path id="Stra&#195;&#159;e" d="M0 0h9"/></g>
        <path id="Caf&#233;" d="M0 0h9"/><path id="Größe" d="M0 0h9"/><path id="Ã©→" d="M0 0h9"/>
        <use id="&#240;&#159;&#144;&#156;" href="#Stra&#195;&#159;e"/>)");
    CHECK(names_in(drawing) == std::vector<std::string>{"Straße", "Café", "Größe", "Ã©→", "🐜"});
    CHECK(drawing.lines.at(0).layers == std::vector<std::string>{"道"});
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
