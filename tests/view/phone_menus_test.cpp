// Every page and dialog, by finger.
#include "dropping.hpp"

#include <support/scratch.hpp>
#include <support/targets.hpp>

#include <game/rules/challenge.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

Device any_phone() {
    return GENERATE(upright_phone, phone_on_its_side, small_phone, small_phone_on_its_side);
}

void tap(Desk& desk, const std::string& name) {
    desk.frame();
    desk.scroll_to(name);
    desk.click(name);
}

/// Each tap leads to a state that is checked.
void walk(Desk& desk, std::initializer_list<std::pair<const char*, const char*>> taps) {
    for (const auto& [name, state] : taps) {
        tap(desk, name);
        if (std::getenv("THRONG_PICTURES") != nullptr) {
            desk.wait(0.8); // for the cards' pictures
        }
        check_targets(desk, state);
    }
}

Box box_of(Desk& desk, const std::string& name) {
    const std::span<const view::Area> areas = desk.session.ui().areas();
    const auto found = std::ranges::find(areas, name, &view::Area::name);
    REQUIRE(found != areas.end());
    return found->box;
}

} // namespace

TEST_CASE("A finger can work every page of the menu", "[long]") {
    const Playground ground;
    Desk desk(ground, any_phone());
    desk.session.set_page("https://example.org/throng/");
    desk.session.open([](view::Session& session) { return view::menu_screen(session); });
    check_targets(desk, "title");
    CHECK_FALSE(desk.sees("Quit"));
    tap(desk, "Fullscreen");
    CHECK(desk.session.preferences().fullscreen);
    walk(desk, {{"Play", "levels"},         {"Packs", "no-packs"},
                {"Back", "levels"},         {"Back", "title"},
                {"Challenge", "challenge"}, {"Short supply", "modifier"},
                {"Code", "code"},           {"Back", "title"},
                {"Sandbox", "sandbox"},     {"Creep summoner", "creeps"},
                {"Back", "title"},          {"Gallery", "gallery"},
                {"Back", "title"},          {"Bestiary", "bestiary"},
                {"Towers", "towers"},       {"tower/horn", "tower"},
                {"Done", "title"},          {"Controls", "controls"},
                {"Done", "title"},          {"Settings", "settings"},
                {"Import", "import"},       {"Done", "title"}});

    const test::Scratch folder;
    drop_on(desk,
            {folder.write("bad.json", R"({"size": [800, 400], "paths": {"road": {"points": [[0, 200], [400, 200]]}},
        "background": {"picture": "art/meadow.png"},
        "level": {"gold": 500, "lives": 20, "waves": [{"groups": [{"count": 30, "over": 1, "creep": "<b>grunt</b>"}]}]}})")});
    check_targets(desk, "problems");
    tap(desk, "Close");
    for (const char* level : {"first", "second"}) {
        drop_on(desk, {ground.level(level)});
        desk.press("n");
    }
    desk.session.open([](view::Session& session) { return view::menu_screen(session); });
    check_targets(desk, "continue");
    const std::string slot = "Delete " + desk.session.profile().saved_battles().at(1).slot;
    const std::string pack = desk.session.profile().shelf().levels().at(0).name;
    const std::string cross = "Remove " + pack;
    walk(desk, {{"Saved battles", "battles"},
                {slot.c_str(), "delete"},
                {"Keep it", "battles"},
                {"Back", "continue"},
                {"Play", "levels"},
                {"Packs", "packs"},
                {cross.c_str(), "remove"},
                {"Keep it", "packs"},
                {pack.c_str(), "saved"}});
}

TEST_CASE("A finger can work a battle's menu and its report, and a double tap gives nothing up", "[long]") {
    const Playground ground;
    Desk desk(ground, any_phone());
    const game::Challenge challenge{7, game::Difficulty::hard, 0b111111};
    const bool challenged = GENERATE(false, true);
    if (challenged) {
        desk.session.open(view::challenge_opener(challenge.code()));
        tap(desk, "Start");
    } else {
        desk.open_level("first");
    }
    desk.press("n\x1b");
    check_targets(desk, challenged ? "pause-challenge" : "pause");
    const Box again = box_of(desk, "Start again");
    walk(desk, {{"Start again", "give-up"}});
    CHECK(view::is_empty(view::overlap_of(again, box_of(desk, "Give it up"))));
    tap(desk, "Keep it");
    tap(desk, "Resume");
    desk.seconds = 0.25;
    desk.press("++++");
    desk.until("the report", [&] { return desk.sees("Levels"); });
    check_targets(desk, challenged ? "defeat" : "victory");
}

TEST_CASE("A challenge's pause menu names its modifiers") {
    const Playground ground;
    const auto gold_in_menu = [&](unsigned modifiers) {
        Desk desk(ground, upright_phone);
        desk.session.open(view::challenge_opener(game::Challenge{7, game::Difficulty::easy, modifiers}.code()));
        desk.click("Start");
        desk.press("\x1b");
        desk.frame();
        const Box resume = box_of(desk, "Resume");
        const std::vector<Pixel> above = desk.pixels_in({resume.min - Vec2(0, 44), {resume.max.x, resume.min.y - 2}});
        return std::ranges::count(above, premultiplied(view::theme::gold));
    };
    CHECK(gold_in_menu(0) == 0);
    CHECK(gold_in_menu(0b1000) > 0);
}
