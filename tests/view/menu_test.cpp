// The pages of challenges and of the sandbox, and Continue.
#include <support/desk.hpp>

#include <game/rules/challenge.hpp>
#include <game/view/hud/entries.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

void turn_to(Desk& desk, view::MenuPage page) {
    desk.session.open([page](view::Session& session) { return view::menu_screen(session, page); });
    desk.frame();
}

void type_in(Desk& desk, const std::string& text, std::vector<view::Stroke> strokes = {}) {
    desk.input.typed = text;
    desk.input.strokes = std::move(strokes);
    desk.frame();
    desk.input.typed.clear();
    desk.input.strokes.clear();
}

} // namespace

TEST_CASE("A friend's code, typed after a slip, opens their game, and Continue takes it up again") {
    const Playground ground;
    const game::Challenge sent{7, game::Difficulty::hard, 0b1000};
    std::string wrong = sent.code();
    wrong.back() = wrong.back() == 'A' ? 'b' : 'a';
    {
        Desk desk(ground);
        turn_to(desk, view::MenuPage::challenge);
        desk.click("Code");
        type_in(desk, wrong);
        desk.press("\r");
        desk.frame();
        CHECK_FALSE(desk.sees("Start"));
        REQUIRE(desk.session.screen().battle() == nullptr);
        type_in(desk, "", {{view::backspace}});
        type_in(desk, sent.code().substr(wrong.size() - 1));
        desk.click("Start");
        CHECK(desk.battle().hash() ==
              game::Battle(scene_of(sent, ground.registry), ground.registry, sent.settings()).hash());
        desk.press("n");
        desk.open_level("second"); // a battle with nothing to save
        desk.session.quit();
    }
    Desk desk(ground);
    turn_to(desk, view::MenuPage::title);
    desk.click("Continue");
    CHECK(desk.battle().wave() == 1);
    CHECK(desk.battle().lives() == 10);
    CHECK(desk.battle().settings().difficulty == game::Difficulty::hard);
}

TEST_CASE("A code that was copied brings its map and its rules back when it is pasted") {
    const Playground ground;
    Desk desk(ground);
    const game::Challenge first{7};
    desk.session.open([&](view::Session& session) { return view::menu_after(session, first.level_name()); });
    for (const char* button : {"Easy", "Feathers", "Copy", "New map", "Hard", "Haste", "Paste", "Start"}) {
        desk.click(button);
    }
    CHECK(desk.battle().level().location.document->text == game::level_text({7, game::Difficulty::easy, 0b100}));
    CHECK(desk.battle().settings().difficulty == game::Difficulty::easy);
}

TEST_CASE("Continue opens the latest of several battles") {
    const Playground ground;
    Desk desk(ground);
    for (const char* level : {"first", "second"}) {
        desk.open_level(level);
        desk.press("n");
    }
    turn_to(desk, view::MenuPage::title);
    desk.click("Continue");
    CHECK(desk.battle().wave_count() == 2);
}

TEST_CASE("The sandbox has the map and the creeps that were picked, and does not start without any") {
    const Playground ground;
    Desk desk(ground);
    turn_to(desk, view::MenuPage::sandbox);
    for (const char* button : {"second", "Creep grunt", "Creep swarmling", "Creep brute"}) {
        desk.click(button);
    }
    CHECK_FALSE(desk.sees("Start"));
    desk.click("Creep runner");
    desk.click("Start");
    desk.wait(0.2);
    const game::Battle& battle = desk.battle();
    CHECK(battle.size() == Vec2(800, 400));
    REQUIRE(battle.sandbox_crowd() >= 100);
    std::int64_t runners = 0;
    for (std::size_t index = 0; index < battle.simulation().emitter_count(); ++index) {
        const game::CreepKind* const kind = battle.creep_kind(index);
        runners += kind != nullptr && kind->name == "runner" ? battle.simulation().emitter(index).alive() : 0;
    }
    CHECK(runners == battle.census().alive);
    CHECK(runners > *battle.sandbox_crowd() / 2);
}

TEST_CASE("What stars unlock next is all that takes the fewest more") {
    std::vector<view::Entry> entries;
    for (const int stars : {9, 0, 6, 3, 6}) {
        entries.emplace_back().stars = stars;
    }
    const auto next = view::next_unlocks(entries, 3);
    REQUIRE(next.size() == 2);
    CHECK(next[0].stars == 6);
    CHECK(next[1].stars == 6);
    CHECK(view::next_unlocks(entries, 9).empty());
}
