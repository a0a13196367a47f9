// The editor's tools, its timeline and its preview, by the pointer and the keys.
#include "sheet.hpp"

#include <support/desk.hpp>

#include <game/editor/editor.hpp>
#include <game/rules/pack.hpp>

using namespace throng;
using test::replaced;

namespace {

const std::string crossroads = R"({
  "size": [800, 400], "background": {"ground": "plain"},
  "paths": {"east": {"points": [[0, 200], [800, 200]]}, "south": {"points": [[200, 0], [200, 400]]}},
  "level": {
    "pits": [{"type": "disc", "center": [500, 80], "radius": 30}, {"type": "disc", "center": [600, 80], "radius": 30}],
    "waves": [
      {"groups": [{"count": 10, "over": 10}]}, // easy
      {"groups": [{"creep": "runner", "count": 6, "over": 0, "delay": 2, "path": "south"}]}
    ]
  }
})";

struct Bench {
    Bench() {
        desk.session.open([this](view::Session& session) { return editor::editor_screen(session, file); });
        desk.frame();
        desk.press("g ");
    }

    void chord(int key, bool control = true) {
        desk.input.strokes = {{key, control}};
        desk.frame();
        desk.input.strokes.clear();
    }
    void drag(Vec2 from, Vec2 to) {
        const Camera camera = desk.session.screen().camera();
        desk.drag(camera.to_screen(from), camera.to_screen(to));
    }
    std::string saved() {
        chord('s');
        return test::text_of(file);
    }
    const Simulation& crowd() const { return *desk.session.screen().simulation(); }

    const testing::Playground ground;
    const test::Scratch folder;
    const std::string file = folder.write("level.json", crossroads);
    testing::Desk desk{ground};
};

} // namespace

TEST_CASE("What a band and Shift select is dragged, nudged and deleted together, and each is undone at once",
          "[long]") {
    Bench bench;
    bench.drag({450, 20}, {520, 120});
    bench.desk.input.shift = true;
    bench.desk.click_map({600, 80});
    bench.desk.input.shift = false;
    bench.drag({500, 80}, {500, 280});
    bench.chord(view::left_key, false);
    CHECK(bench.saved() == replaced(replaced(crossroads, "[500, 80]", "[450, 280]"), "[600, 80]", "[550, 280]"));
    bench.desk.press("\x7f");
    CHECK_THAT(bench.saved(), ContainsSubstring(R"("pits": [])"));
    for (int step = 0; step < 3; ++step) {
        bench.chord('z');
    }
    CHECK(bench.saved() == crossroads);
}

TEST_CASE("A cut thing is pasted at the pointer, and a duplicate lies beside its original", "[long]") {
    Bench bench;
    bench.desk.click_map({600, 80});
    bench.chord('x');
    bench.desk.click_map({700, 330});
    bench.chord('v');
    CHECK(bench.saved() == replaced(crossroads, "[600, 80]", "[700, 330]"));
    bench.chord('d');
    CHECK_THAT(bench.saved(), ContainsSubstring("[700, 330]") && ContainsSubstring("[750, 380]"));
}

TEST_CASE("Clicks on one spot go through all that lies there, and the picked one is dragged", "[long]") {
    Bench bench;
    bench.desk.seconds = 0.1; // too slow for a double click
    for (const char* const road : {"paths/east/width", "paths/south/width", "paths/east/width", "paths/south/width"}) {
        bench.desk.click_map({220, 200});
        bench.desk.frame();
        CHECK(bench.desk.sees(road));
    }
    bench.drag({220, 200}, {320, 200});
    CHECK(bench.saved() == replaced(crossroads, "[[200, 0], [200, 400]]", "[[300, 0], [300, 400]]"));
}

TEST_CASE("A polygon is drawn by its corners, which are added and removed later", "[long]") {
    Bench bench;
    bench.desk.press("wn");
    for (const Vec2 corner : {Vec2(400, 300), Vec2(700, 300), Vec2(600, 400), Vec2(400, 300)}) {
        bench.desk.click_map(corner);
    }
    CHECK_THAT(bench.saved(), ContainsSubstring("[[400, 300], [700, 300], [600, 400]]"));
    bench.drag({550, 300}, {550, 250});
    bench.desk.click_map({700, 300});
    bench.desk.press("\x7f");
    CHECK_THAT(bench.saved(), ContainsSubstring("[[400, 300], [550, 250], [600, 400]]"));
}

TEST_CASE("Scenery is placed by clicks, and taken hold of by its picture", "[long]") {
    Bench bench;
    bench.desk.press("s");
    bench.desk.click("sprite pine");
    bench.desk.click_map({400, 350});
    bench.desk.click_map({600, 350});
    bench.desk.press("v");
    bench.drag({400, 350}, {300, 300});
    CHECK_THAT(bench.saved(), ContainsSubstring(R"({"sprite": "pine", "at": [300, 300]})") &&
                                  ContainsSubstring(R"({"sprite": "pine", "at": [600, 350]})"));
}

TEST_CASE("A group's bar is dragged and stretched, and groups are added and removed", "[long]") {
    Bench bench;
    const auto bar = [&] { return bench.desk.session.ui().find("bar level/waves/0/groups/0").value(); };
    // The timeline is 20 seconds wide, so the middle of the bar and that of the ruler are 5 apart.
    const Vec2 five_seconds{bench.desk.session.ui().find("seconds of the wave")->x - bar().x, 0};
    bench.desk.drag(bar(), bar() + five_seconds);
    CHECK(bench.saved() == replaced(crossroads, R"("over": 10})", R"("over": 10, "delay": 5})"));
    bench.desk.drag(bar() + five_seconds, bar());
    const std::string stretched = replaced(crossroads, R"("over": 10})", R"("over": 5, "delay": 5})");
    CHECK(bench.saved() == stretched);
    bench.desk.click("Add a group");
    CHECK_THAT(bench.saved(), ContainsSubstring(R"({"count": 10, "over": 5, "delay": 10})"));
    bench.desk.press("\x7f");
    CHECK(bench.saved() == stretched);
}

TEST_CASE("The preview sends the chosen wave, of its kinds, by its entrances and at its times", "[long]") {
    Bench bench;
    bench.desk.seconds = 0.1;
    bench.desk.click("Wave 2");
    bench.desk.press(" ");
    bench.desk.until("they come", [&] { return bench.crowd().census().alive > 0; });
    CHECK(static_cast<double>(bench.crowd().now().number) / bench.crowd().settings().hz == Approx(2.1).margin(0.1));
    CHECK(bench.crowd().census().alive == 6);
    bench.crowd().world().each([&](const Position& position, const Id& id) {
        CHECK(bench.crowd().emitter(id.emitter()).name() == "runner");
        CHECK(length(position.value - Vec2(200, 0)) < 50);
    });
}

TEST_CASE("Pack saves the level first, and asks before it takes a file from elsewhere", "[long]") {
    Bench bench;
    const test::Scratch elsewhere;
    const std::string art =
        elsewhere.write("art.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>)");
    const std::string far = std::filesystem::relative(art, std::filesystem::path(bench.file).parent_path());
    bench.folder.write("level.json",
                       replaced(crossroads, R"("paths")", R"("scenery": [{"sprite": ")" + far + R"("}], "paths")"));
    bench.desk.until("it is reloaded", [&] { return bench.desk.sees("Undo"); });
    bench.desk.click("Add a wave");
    bench.desk.click("Pack");
    bench.desk.click("Save and pack");
    const std::string pack = std::filesystem::path(bench.file).replace_extension(game::pack_ending);
    CHECK_FALSE(std::filesystem::exists(pack));
    bench.desk.click("Pack them too");
    const game::Unpacked unpacked(pack);
    CHECK(load_scene(unpacked.level(), bench.ground.registry).section<game::Level>()->waves.size() == 3);
}
