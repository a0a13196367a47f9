// What the player keeps, and what the screen shows, when they look away, lose or leave.
#include <support/desk.hpp>

#include <game/rules/resumption.hpp>

#include <throng/io/text_file.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

void open_menu(Desk& desk) {
    desk.session.open([](view::Session& session) { return view::menu_screen(session); });
    desk.frame();
}

} // namespace

TEST_CASE("A battle pauses when its window is hidden, and waits for the player when it is back") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("second");
    desk.press("n");
    const std::int64_t steps = desk.battle().simulation().now().number;
    for (const bool hidden : {true, false}) {
        desk.input.hidden = hidden;
        desk.wait(0.5);
        CHECK(desk.battle().simulation().now().number == steps);
    }
    desk.click("Go on");
    CHECK(desk.battle().simulation().now().number > steps);
}

TEST_CASE("The screensaver waits only while a wave is on its way") {
    const Playground ground;
    Desk desk(ground);
    const view::Wishes& wishes = desk.session.ui().wishes();
    open_menu(desk);
    CHECK_FALSE(wishes.awake);
    desk.open_level("second");
    CHECK_FALSE(wishes.awake);
    desk.press("n");
    CHECK(wishes.awake);
    desk.press(" ");
    CHECK_FALSE(wishes.awake);
}

TEST_CASE("A lost battle that was left is continued just before the wave that it was lost in") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"count": 1, "over": 0}]}, {"groups": [{"count": 400, "over": 2}]})");
    {
        Desk desk(ground);
        desk.open_level("first");
        desk.press("n++++");
        desk.until("the wave is over", [&] { return !desk.battle().fighting(); });
        desk.press("1");
        desk.click_map({700, 50});
        desk.press("na");
        desk.until("the report", [&] { return desk.sees("Levels"); });
        desk.press("\x1b");
        desk.frame();
        REQUIRE(desk.session.screen().battle() == nullptr);
    }
    Desk desk(ground);
    open_menu(desk);
    desk.click("Continue");
    desk.wait(0.5);
    CHECK(desk.battle().outcome() == game::Outcome::running);
    CHECK(desk.battle().wave() == 1);
    CHECK(desk.battle().towers().size() == 1);
}

TEST_CASE("The menu offers the battle of each level, and deletes one only after asking") {
    const Playground ground;
    Desk desk(ground);
    for (const char* level : {"first", "second"}) {
        desk.open_level(level);
        desk.press("n");
    }
    open_menu(desk);
    desk.click("Saved battles");
    desk.click("Delete battles/second.json");
    const bool deleted = GENERATE(true, false);
    desk.click(deleted ? "Delete it" : "Keep it");
    CHECK(game::Profile(ground.home()).saved_battles().size() == (deleted ? 1 : 2));
    desk.click("battles/first.json");
    CHECK(desk.battle().wave() == 1);
    CHECK(desk.battle().wave_count() == 1);
}

TEST_CASE("The next level does not replace its saved battle unasked") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"count": 1, "over": 0}]})");
    Desk desk(ground);
    desk.open_level("second");
    desk.press("n");
    desk.open_level("first");
    desk.press("n++++");
    desk.click("Next level");
    CHECK(desk.sees("Continue the saved battle"));
}

TEST_CASE("A tower's range lies under the overlay's panel") {
    const Playground ground;
    Desk desk(ground, 1000, 560);
    desk.open_level("second");
    desk.press("o");
    desk.input.pointer = {720, 110};
    desk.frame();
    const Box panel{{745, 70}, {980, 140}};
    const Box ground_beside{{640, 70}, {700, 140}};
    desk.wait(1);
    const std::array before{desk.pixels_in(panel), desk.pixels_in(ground_beside)};
    desk.press("1");
    desk.frame();
    CHECK((desk.pixels_in(panel) == before[0]));
    CHECK((desk.pixels_in(ground_beside) != before[1]));
}

TEST_CASE("Nothing on the map moves in a pause") {
    const Playground ground;
    Desk desk(ground, 1000, 560);
    desk.open_level("second");
    desk.press("n");
    desk.wait(1);
    desk.press(" w");
    desk.input.pointer = desk.session.screen().camera().to_screen(Vec2{380, 200});
    desk.wait(1);
    const Box map{{0, 60}, {1000, 460}};
    const std::vector<Pixel> before = desk.pixels_in(map);
    desk.wait(0.3);
    CHECK((desk.pixels_in(map) == before));
}

TEST_CASE("Notices leave the menu's logo and buttons in sight") {
    const Playground ground;
    Desk desk(ground, 1000, 560);
    desk.seconds = 0;
    open_menu(desk);
    for (int frame = 0; frame < 20; ++frame) { // until the ground is drawn in full
        desk.frame();
    }
    const std::array parts{Box{{0, 0}, {1000, 190}}, Box{{340, 190}, {660, 560}}, Box{{0, 400}, {300, 560}}};
    const std::array before{desk.pixels_in(parts[0]), desk.pixels_in(parts[1]), desk.pixels_in(parts[2])};
    desk.session.notify("settings.json is damaged (it lacks its 'version'). It is kept as settings.json.damaged");
    desk.frame();
    CHECK((desk.pixels_in(parts[0]) == before[0]));
    CHECK((desk.pixels_in(parts[1]) == before[1]));
    CHECK((desk.pixels_in(parts[2]) != before[2]));
}

TEST_CASE("A level that is gone or broken since the save is told of in a player's words") {
    const Playground ground;
    const std::string file = ground.level("first");
    const std::string text = load_document(file)->text;
    const auto told = [&] {
        std::string news;
        game::load_level(file, text, ground.registry, [&](std::string sentence) { news = std::move(sentence); });
        return news;
    };
    ground.write_level("first", R"({"groups": [{"count": -1, "over": -1}]})");
    CHECK_THAT(told(), ContainsSubstring("a fault. first.json, line 2: ") && ContainsSubstring("(and 1 more)"));
    std::filesystem::remove(file);
    CHECK(told() == "The level is played as it was saved, since first.json is gone.");
}
