// A level or a scene played from the editor.
#include <support/desk.hpp>
#include <support/scratch.hpp>

#include <game/editor/editor.hpp>
#include <game/editor/playtest.hpp>

TEST_CASE("A test's banner hides no button of a tower, and soon goes") {
    using namespace throng;
    const testing::Playground ground;
    testing::Desk desk(ground, 1000, 560);
    desk.session.open([&](view::Session& session) {
        return editor::playtest(session, load_scene(ground.level("first"), session.registry()), 1, [] {});
    });
    desk.frame();
    desk.press("2");
    const Vec2 place{GENERATE(200, 500, 700), 330};
    desk.click_map(place);
    desk.click_map(place);
    desk.wait(1);
    REQUIRE(desk.sees("Sell"));
    const std::array parts{view::box_around(*desk.session.ui().find("Sell"), {230, 30}), Box{{0, 60}, {1000, 460}}};
    const std::array before{desk.pixels_in(parts[0]), desk.pixels_in(parts[1])};
    desk.wait(4);
    CHECK((desk.pixels_in(parts[0]) == before[0]));
    CHECK((desk.pixels_in(parts[1]) != before[1]));
}

TEST_CASE("In the test of a scene walkers take orders, a save from outside changes nothing, and Esc leads back") {
    using namespace throng;
    const testing::Playground ground;
    const test::Scratch folder;
    const std::string file = folder.write("drill.json", R"({"size": [800, 450], "emitters": [
        {"name": "squad", "counter": {"type": "blast", "count": 1}, "walkers": {
         "from": {"type": "point", "at": [200, 200]}, "speed": 200, "radius": 12, "sprite": "disc"}}]})");
    testing::Desk desk(ground);
    desk.session.open([&](view::Session& session) { return editor::editor_screen(session, file); });
    desk.frame();
    desk.press("p");
    desk.wait(0.2);
    REQUIRE(desk.sees("Back to the editor"));
    CHECK_FALSE(desk.sees("Start again")); // which would leave the editor, and its unsaved work
    folder.write("drill.json", R"({"size": [800, 450]})");

    const Camera camera = desk.session.screen().camera();
    desk.drag(camera.to_screen({150, 150}), camera.to_screen({250, 250}));
    desk.input.pointer = camera.to_screen({400, 300});
    for (const bool down : {true, false}) {
        desk.input.dragging = down;
        desk.frame();
    }
    desk.wait(3);
    int arrived = 0;
    desk.session.screen().simulation()->world().each(
        [&](const Position& at) { arrived += length(at.value - Vec2(400, 300)) < 30 ? 1 : 0; });
    CHECK(arrived == 1);
    desk.press("\x1b");
    desk.frame();
    CHECK(desk.sees("Play"));
}
