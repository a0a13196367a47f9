// The routes and fields that the editor draws.
#include "sheet.hpp"

#include <support/desk.hpp>

#include <game/editor/document/network_edits.hpp>
#include <game/editor/editor.hpp>
#include <game/editor/grips/grips.hpp>
#include <game/editor/ways.hpp>

using namespace throng;
using namespace throng::editor;
using namespace throng::test;

namespace {

/// The exit lies in a pen, whose door is 30 wide.
const std::string pen_level = R"({"size": [800, 400],
  "paths": {"way": {"route": "quickest", "width": 40, "points": [[50, 200], [200, 200], [600, 200]]}},
  "level": {"waves": [{"groups": [{"count": 10}]}], "obstacles": [
    {"type": "rectangle", "min": [400, 80], "max": [440, 320]}, {"type": "rectangle", "min": [400, 80], "max": [720, 100]},
    {"type": "rectangle", "min": [400, 300], "max": [720, 320]}, {"type": "rectangle", "min": [700, 80], "max": [720, 270]}]}})";

std::vector<Ways::Stretch> stretches_in(const Sheet& sheet) {
    Ways ways;
    ways.show(sheet.draft.now(), "");
    return {ways.stretches().begin(), ways.stretches().end()};
}

} // namespace

TEST_CASE("The editor's route goes round walls, and is cut for those who do not fit") {
    Sheet sheet(pen_level);
    REQUIRE(stretches_in(sheet).size() == 2);
    const Ways::Stretch open = stretches_in(sheet)[1];
    CHECK_FALSE(open.cut);
    CHECK(std::ranges::any_of(open.route, [](Vec2 at) { return Box{{700, 270}, {720, 300}}.contains(at); }));
    CHECK(length(open.route.back() - Vec2(600, 200)) < 30);

    sheet.set("level/obstacles/3/max", Vec2(720, 300));
    CHECK((stretches_in(sheet)[1].cut && stretches_in(sheet)[1].route.empty() && !stretches_in(sheet)[0].cut));

    const Sheet mixed(replaced(pen_level, R"({"count": 10})", R"({"count": 10}, {"creep": "boss"})"));
    CHECK(stretches_in(mixed)[1].cut_for == "boss");
    CHECK_FALSE(stretches_in(mixed)[1].route.empty());
}

TEST_CASE("The route is drawn anew before a dragged wall is let go, and the preview walks") {
    const testing::Playground ground;
    const Scratch folder;
    const std::string file = folder.write("pen.json", pen_level);
    testing::Desk desk(ground, 1000, 560);
    desk.session.open([&](view::Session& session) { return editor_screen(session, file); });
    desk.until("a creep arrives", [&] {
        return desk.session.screen().simulation() != nullptr &&
               desk.session.screen().simulation()->census().arrived > 0;
    });
    desk.press(" ");
    // Of the sign that stands half way along a leg that is cut.
    const auto sign_pixels = [&] {
        const Camera camera = desk.session.screen().camera();
        const std::vector<Pixel> pixels =
            desk.pixels_in({camera.to_screen(Vec2(370, 192)), camera.to_screen(Vec2(395, 208))});
        return std::ranges::count(pixels, premultiplied(view::theme::well));
    };
    CHECK(sign_pixels() == 0);
    for (const auto& [y, down] :
         {std::pair{200.F, false}, {200.F, true}, {210.F, true}, {225.F, true}, {225.F, true}}) {
        desk.input.pointer = desk.session.screen().camera().to_screen(Vec2(710, y));
        desk.input.down = down;
        desk.frame();
    }
    CHECK(sign_pixels() > 10);
}

TEST_CASE("A path that is made quickest loses its walls, its waylines and its Bezier handles") {
    Sheet sheet(R"({"paths": {"a": {"points": [[0, 0], [100, 0], [200, 50]], "walls": true, "waylines": 9},
        "b": {"like": "a"}}})");
    const auto handles = [&] {
        std::vector<Grip> grips;
        add_path_grips(sheet["paths/a"], "paths/a/points/1", 10, grips);
        return std::ranges::count(grips, Grip::Look::unused_handle, &Grip::look);
    };
    CHECK(handles() == 2);
    for (const std::string name : {"b", "a"}) {
        sheet.draft.change([&](Value& root) { set_route(sheet["paths/" + name], root, Value::of_text("quickest")); });
        CHECK(sheet.path(name).route == Routing::quickest);
        CHECK(sheet.path("a").walls == (name == "b"));
    }
    CHECK(handles() == 0);
}

TEST_CASE("The zones of walkers, goals and rough ground have grips, where they lie on the map") {
    const Sheet sheet(R"({"emitters": {"host": {"at": [100, 0], "walkers": {"sprite": "grunt",
        "from": {"type": "disc", "radius": 9}, "to": {"type": "disc", "center": [300, 0], "radius": 9}}}},
        "actions": [{"type": "go_to", "zone": {"type": "disc", "center": [400, 0], "radius": 9}},
                    {"type": "go_to", "follow_pointer": true, "zone": {"type": "disc", "radius": 9}},
                    {"type": "rough_ground", "zone": {"type": "disc", "center": [500, 0], "radius": 9}}]})");
    std::vector<float> middles;
    for (const Shape& shape : shapes_in(sheet.root())) {
        std::vector<Grip> grips;
        add_shape_grips(shape, grips);
        CHECK_FALSE(shape.backdrop);
        middles.push_back(grips.at(0).at.x);
    }
    CHECK(middles == std::vector<float>{100, 300, 400, 500});
}
