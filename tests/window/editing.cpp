// The editor in the real window.
#include "window_player.hpp"

#include <support/scratch.hpp>

#include <game/editor/editor.hpp>

using namespace throng;
using namespace throng::testing;
using test::text_of;

namespace {

const std::string valley =
    "// The valley\r\n"
    "{\r\n"
    "\t\"Size\": [800, 400],\r\n"
    "\t\"paths\": {\"road\": {\"width\": 40.0, \"points\": [\r\n"
    "\t\t[0, 200],   /* the ford */ {\"x\": 400, \"y\": 200},\r\n"
    "\t\t[\"100%\", \"50%\"], // the gate\r\n"
    "\t]}},\r\n"
    "\t\"level\": {\"waves\": [{\"groups\": [{\"count\": 20}]}, {\"groups\": [{\"count\": 7}]}]},\r\n"
    "}\r\n";

std::string valley_with(const std::string& from, const std::string& to) {
    return std::string(valley).replace(valley.find(from), from.size(), to);
}

class Designer {
public:
    explicit Designer(const std::string& layout = "")
        : player(ground, [this](view::Session& session) { return editor::editor_screen(session, file); }) {
        if (!layout.empty()) {
            xdotool({"key", "Shift_L"}); // or the first key would bring its device's own layout
            run_tool({"setxkbmap", layout});
        }
        player.until("the editor opens", [&] { return player.sees("Snap"); });
        player.click("Snap"); // so that a drag ends on round numbers
    }

    const PathDesign& road() const { return player.session.screen().simulation()->paths()["road"]->design(); }
    Vec2 ford() const { return road().points.at(1).at; }

    void drag(Vec2 from, Vec2 to) {
        const view::Input& input = player.session.ui().input();
        const Camera camera = player.session.screen().camera();
        player.point_at(camera.to_screen(from));
        xdotool({"mousedown", "1"});
        player.until("the button goes down", [&] { return input.down; });
        player.point_at(camera.to_screen((from + to) / 2.F));
        player.point_at(camera.to_screen(to));
        xdotool({"mouseup", "1"});
        player.until("the button comes up", [&] { return !input.down; });
    }

    /// As a window manager does when the cross is clicked.
    void close_window() {
        Bitmap picture(Display::width, Display::height);
        player.session.frame(picture.canvas(), {.quit = true}, 0);
    }

    const Playground ground;
    const Display display;
    const test::Scratch folder;
    const std::string file = folder.write("valley.json", valley);
    WindowPlayer player;
};

} // namespace

TEST_CASE("A point is dragged, undone, redone and saved, and only that point has changed in the file") {
    Designer designer;
    WindowPlayer& player = designer.player;
    player.until("a crowd walks", [&] { return player.session.screen().simulation()->census().alive > 2; });
    const std::int64_t steps = player.session.screen().simulation()->now().number;
    designer.drag({400, 200}, {300, 100});
    CHECK(designer.ford() == Vec2(300, 100));
    CHECK(player.session.screen().simulation()->now().number > steps);
    xdotool({"key", "ctrl+z"});
    player.until("it is undone", [&] { return designer.ford() == Vec2(400, 200); });
    xdotool({"key", "ctrl+y"});
    player.until("it is redone", [&] { return designer.ford() == Vec2(300, 100); });
    CHECK(text_of(designer.file) == valley);
    xdotool({"key", "ctrl+s"});
    player.until("it is saved", [&] { return text_of(designer.file) != valley; });
    CHECK(text_of(designer.file) == valley_with(R"("x": 400, "y": 200)", R"("x": 300, "y": 100)"));
    designer.close_window();
    CHECK(player.session.ended());
}

TEST_CASE("Letter keys work on any layout of keyboard, and text is taken only in a field") {
    // X's codes for the keys that give S, R and O.
    const auto [layout, s, r, o] = GENERATE(table<std::string, std::string, std::string, std::string>(
        {{"ru", "39", "27", "32"}, {"gr", "39", "27", "32"}, {"dvorak", "47", "32", "39"}}));
    Designer designer(layout);
    WindowPlayer& player = designer.player;
    const view::Input& input = player.session.ui().input();
    designer.drag({400, 200}, {300, 100});
    xdotool({"key", "37+" + s});
    player.until("it is saved", [&] { return text_of(designer.file) != valley; });
    xdotool({"key", o});
    player.until("the overlay opens", [&] { return player.sees("Waylines"); });
    CHECK(input.typed.empty());
    CHECK_FALSE(player.session.ui().wishes().awake);
    player.click("Level tab");
    player.click("level/lives");
    xdotool({"key", r});
    player.until("a letter is typed", [&] { return !input.typed.empty(); });
}

TEST_CASE("The editor asks before deleting a road sends the waves by another") {
    Designer designer;
    WindowPlayer& player = designer.player;
    designer.folder.write("valley.json", valley_with("]}},", R"(]}, "side": {"points": [[0, 50], [800, 50]]}},)"));
    const auto roads = [&] { return player.session.screen().simulation()->paths().all().size(); };
    player.until("it is reloaded", [&] { return roads() == 2; });
    for (const auto& [answer, left] : {std::pair{"Undo my edit", 2U}, {"Change them", 1U}}) {
        player.click_map({100, 210});
        player.click("Delete");
        player.click(answer);
        CHECK(roads() == left);
    }
}

TEST_CASE("The editor asks before it loses unsaved work") {
    Designer designer;
    WindowPlayer& player = designer.player;
    designer.drag({400, 200}, {300, 100});
    designer.close_window();
    player.click("Cancel");
    REQUIRE_FALSE(player.session.ended());
    CHECK(designer.ford() == Vec2(300, 100));
    designer.close_window();
    const bool save = GENERATE(true, false);
    player.click(save ? "Save and quit" : "Don't save");
    CHECK(player.session.ended());
    CHECK((text_of(designer.file) != valley) == save);
}

TEST_CASE("The editor asks before it loses a file that was deleted outside") {
    Designer designer;
    std::filesystem::remove(designer.file);
    designer.close_window();
    REQUIRE_FALSE(designer.player.session.ended());
    designer.player.click("Save and quit");
    CHECK(text_of(designer.file) == valley);
}

TEST_CASE("A question that interrupts the dragging of a number keeps the number, and ends the drag") {
    Designer designer;
    WindowPlayer& player = designer.player;
    const view::Input& input = player.session.ui().input();
    player.click("Level tab");
    player.until("the field shows", [&] { return player.sees("level/lives"); });
    const Vec2 cell = *player.session.ui().find("level/lives");
    player.point_at(cell);
    xdotool({"mousedown", "1"});
    player.until("the button goes down", [&] { return input.down; });
    player.point_at(cell + Vec2(20, 0));
    player.point_at(cell + Vec2(40, 0));
    Bitmap picture(Display::width, Display::height);
    player.session.frame(picture.canvas(), {.pointer = input.pointer, .down = true, .quit = true}, 0);
    xdotool({"mouseup", "1"});
    player.until("the button comes up", [&] { return !input.down; });
    player.click("Cancel");
    designer.folder.write("valley.json", valley_with("40.0", "50"));
    player.click("Keep mine"); // which is not asked during a drag
    player.click("Save");
    player.click("Overwrite");
    CHECK_THAT(text_of(designer.file), ContainsSubstring("\"lives\""));
}

TEST_CASE("The editor follows a save made outside, and asks before it overwrites one") {
    Designer designer;
    WindowPlayer& player = designer.player;
    designer.folder.write("valley.json", "{ broken");
    player.until("the tools are laid down", [&] { return !player.sees("Road"); });
    CHECK(designer.road().width == 40);
    designer.folder.write("valley.json", valley_with("40.0", "50"));
    player.until("it is reloaded", [&] { return designer.road().width == 50; });

    designer.drag({400, 200}, {300, 100});
    const std::string theirs = valley_with("40.0", "66");
    designer.folder.write("valley.json", theirs);
    player.click("Keep mine");
    player.click("Save");
    player.click("Cancel");
    CHECK(text_of(designer.file) == theirs);
    player.click("Save");
    if (GENERATE(true, false)) {
        player.click("Overwrite");
        CHECK_THAT(text_of(designer.file), ContainsSubstring("\"width\": 50,") && ContainsSubstring("\"x\": 300"));
    } else {
        player.click("Load it");
        CHECK(designer.road().width == 66);
        player.click("Undo");
        CHECK(designer.ford() == Vec2(300, 100));
    }
}

TEST_CASE("A wrong value from outside is mended by typing the default") {
    Designer designer;
    WindowPlayer& player = designer.player;
    player.click_map({100, 200});
    designer.folder.write("valley.json", valley_with("40.0", "-8"));
    player.until("the error stops play", [&] { return !player.sees("Play"); });
    player.click("paths/road/width");
    xdotool({"key", "6", "0", "Return"});
    player.until("it is mended", [&] { return player.sees("Play"); });
    player.click("Save");
    CHECK(text_of(designer.file) == valley_with("40.0", "60"));
}

TEST_CASE("A small zone is moved by its middle, and resized by grips that stand off from it") {
    Designer designer;
    WindowPlayer& player = designer.player;
    const std::string pit = R"("level": {"pits": [{"type": "disc", "center": [200, 300], "radius": 4}], )";
    designer.folder.write("valley.json", valley_with(R"("level": {)", pit));
    player.until("it is reloaded", [&] { return player.sees("Undo"); });
    player.click_map({200, 300});
    designer.drag({203, 300}, {303, 300});
    const float stand_off = 15 * player.session.ui().unit() / player.session.screen().camera().scale;
    designer.drag({304 + stand_off, 300}, {350 + stand_off, 300});
    player.click("Save");
    CHECK_THAT(text_of(designer.file), ContainsSubstring(R"("center": [300, 300], "radius": 50})"));
}

TEST_CASE("A designer digs a pit, types a number, plays from a later wave and comes back, with nothing saved") {
    Designer designer;
    WindowPlayer& player = designer.player;
    player.click("Pit");
    designer.drag({100, 300}, {300, 400});
    player.click("Level tab");
    player.click("level/lives");
    xdotool({"key", "2", "5", "Return"});
    player.until("the field is left", [&] { return player.sees("level/lives"); });
    player.until("the waves show", [&] { return player.sees("level/waves/1"); });
    player.point_at(*player.session.ui().find("level/waves/1"));
    player.click("play level/waves/1");
    player.until("the test begins", [&] { return player.sees("Start wave"); });
    CHECK(player.battle().lives() == 25);
    CHECK(player.battle().next_wave()->groups.at(0).count == 7);
    CHECK(player.battle().level().pits.at(0).contains({200, 350}));
    player.click("Start wave");
    player.click("Back to the editor");
    player.until("the editor is back", [&] { return player.sees("Undo"); });
    CHECK(text_of(designer.file) == valley);
    CHECK(player.session.profile().saved_battles().empty());
}

TEST_CASE("A designer sets a width and a handle, adds and deletes a point, and draws a fork") {
    Designer designer;
    WindowPlayer& player = designer.player;
    player.click_map({400, 200});
    designer.drag({400, 220}, {400, 250});
    CHECK(designer.road().points.at(1).width.value_or(0) == Approx(100).margin(4));
    designer.drag({533, 200}, {500, 260});
    CHECK(length(designer.road().points.at(1).out.value_or(Vec2(0, 0)) - Vec2(100, 60)) < 4);
    xdotool({"key", "Delete"});
    player.until("the handle goes", [&] { return !designer.road().points.at(1).out; });

    designer.drag({200, 200}, {200, 100});
    REQUIRE(designer.road().points.size() == 4);
    CHECK(designer.road().points[1].at == Vec2(200, 100));
    player.click("Delete");
    CHECK(designer.road().points.size() == 3);

    player.click_map({400, 200});
    player.click("Fork here");
    player.click_map({600, 300});
    player.click_map({800, 400});
    xdotool({"key", "Return"});
    player.until("the road is finished", [&] { return player.sees("Everything"); });
    REQUIRE(designer.road().next.size() == 2);
    const Paths& paths = player.session.screen().simulation()->paths();
    CHECK(paths[designer.road().next[1].path]->design().points.back().at == Vec2(800, 400));
    player.click("Undo");
    CHECK(designer.road().next.empty());
    CHECK(designer.road().points.size() == 3);
}
