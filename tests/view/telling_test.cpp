// What a battle tells the player: of lairs, new kinds, bosses, leaks and locks.
#include <support/desk.hpp>

#include <game/rules/challenge.hpp>
#include <game/view/hud/battle_news.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

void write_level(const Playground& ground, const std::string& level) {
    std::ofstream(ground.level("first")) << R"({"size": [800, 400], "paths": {
        "north": {"points": [[100, 120], [500, 120]]}, "south": {"points": [[100, 300], [200, 300]]}}, "level": {)"
                                         << level << "}}";
}

std::ptrdiff_t count_of(const Desk& desk, const Box& pixels, Colour colour) {
    return std::ranges::count(desk.pixels_in(pixels), premultiplied(colour));
}

std::ptrdiff_t count_near(const Desk& desk, Vec2 place, float reach, Colour colour) {
    const Camera camera = desk.session.screen().camera();
    return count_of(desk, {camera.to_screen(place - reach), camera.to_screen(place + reach)}, colour);
}

} // namespace

TEST_CASE("The next wave's lair and route are marked, and no other") {
    const Playground ground;
    write_level(ground, R"("waves": [{"groups": [{"count": 1, "path": "south"}]},
        {"groups": [{"creep": "bat", "count": 1, "path": "north"}]}])");
    Desk desk(ground, 1000, 560);
    desk.open_level("first");
    const auto is_marked = [&](Vec2 lair) { return count_near(desk, lair, 45, view::theme::bad) > 50; };
    CHECK(is_marked({100, 300}));
    CHECK_FALSE(is_marked({100, 120}));
    CHECK(count_near(desk, {300, 120}, 40, view::sky) == 0);
    desk.press("n+++");
    desk.until("the wave is over", [&] { return !desk.battle().fighting(); });
    desk.frame();
    CHECK(is_marked({100, 120}));
    CHECK_FALSE(is_marked({100, 300}));
    CHECK(count_near(desk, {300, 120}, 40, view::sky) > 0);
}

TEST_CASE("A hint's ring moves off ground that is built on") {
    const Playground ground;
    write_level(ground,
                R"("hints": [{"text": "One", "until": "build"}, {"text": "Two", "until": "build", "at": [400, 230]}],
        "waves": [{"groups": [{"count": 1}]}])");
    Desk desk(ground, 1000, 560);
    desk.open_level("first");
    desk.press("1");
    desk.click_map({410, 230});
    desk.press("\x1b");
    desk.input.pointer = {0, 0};
    desk.frame();
    CHECK(count_near(desk, {410, 230}, 10, view::theme::text) == 0);
    CHECK(count_near(desk, {400, 230}, 60, view::theme::text) > 50);
}

TEST_CASE("A new kind's card shows once, and never in a fight or while something is held") {
    const Playground ground;
    {
        Desk desk(ground);
        desk.open_level("second");
        CHECK(desk.sees("Got it"));
        desk.press("1");
        CHECK_FALSE(desk.sees("Got it"));
        desk.press("\x1bn");
        CHECK_FALSE(desk.sees("Got it"));
        CHECK(desk.session.profile().has_seen("creep/grunt"));
        CHECK_FALSE(desk.session.profile().has_seen("tower/gun"));
        desk.open_level("first");
        desk.click("Skip all");
    }
    Desk later(ground);
    later.open_level("first");
    CHECK_FALSE(later.sees("Got it"));
    ground.write_level("first", R"({"groups": [{"creep": "bat"}]})");
    later.open_level("first");
    CHECK(later.sees("Got it"));
    CHECK_FALSE(later.sees("Skip all"));
}

TEST_CASE("The bestiary and the controls stop a battle, and lead back to where they were opened") {
    const Playground ground;
    write_level(ground, R"("creeps": {"ogre": {"like": "brute"}}, "waves": [{"groups": [{"creep": "ogre"}]}])");
    Desk desk(ground);
    desk.open_level("first");
    desk.press("nb");
    const std::int64_t steps = desk.battle().simulation().now().number;
    desk.click("creep/ogre");
    desk.click("Towers");
    desk.click("tower/gun/" + desk.battle().rulebook().towers.find("gun")->forms.at(0).name);
    desk.click("Powers");
    desk.click("power/bomb");
    CHECK(desk.battle().simulation().now().number == steps);
    desk.click("Done");
    for (const char* button : {"Menu", "Controls", "Done", "Resume"}) {
        desk.click(button);
    }
    CHECK(desk.battle().simulation().now().number > steps);
}

TEST_CASE("A boss has a bar that shortens as it is hurt, and a brute has none") {
    const std::string creep = GENERATE("boss", "brute");
    const Playground ground;
    write_level(ground, R"("waves": [{"groups": [{"count": 1, "path": "north", "toughness": 0.2, "creep": ")" + creep +
                            R"("}]}])");
    Desk desk(ground, 1000, 560);
    desk.open_level("first");
    const auto bar = [&] { return count_of(desk, {{330, 54}, {670, 94}}, view::theme::bad); };
    desk.press("n1");
    const std::ptrdiff_t whole = bar();
    CHECK((whole > 2000) == (creep == "boss"));
    if (creep == "boss") {
        desk.click_map({160, 200});
        desk.until("it is hurt", [&] { return bar() < whole * 19 / 20; });
        CHECK(bar() > whole / 2);
    }
}

TEST_CASE("What leaked is told by wave, with the costliest kind first") {
    const Playground ground;
    write_level(ground, R"("waves": [{"groups": [{"count": 8, "over": 1, "path": "south"}]}, {"groups": [
        {"count": 4, "over": 1, "path": "south"}, {"creep": "brute", "count": 1, "path": "south"}]}])");
    game::Battle battle(load_scene(ground.level("first"), ground.registry), ground.registry, {{.threads = 1}});
    for (int wave = 0; wave < 2; ++wave) {
        for (battle.give({.call = true}); battle.fighting();) {
            battle.step();
        }
    }
    const view::Losses second = view::losses_of(battle, 2);
    REQUIRE(second.herds.size() == 2);
    CHECK(second.herds[0].kind->name == "brute");
    CHECK(second.herds[1].count == 4);
    CHECK(view::losses_of(battle).herds.at(1).count == 12);
    CHECK(view::losses_of(battle).lives == Approx(100 - battle.lives()));
}

TEST_CASE("A locked tower cannot be picked, the report shows it unlocked, and endless keeps the towers") {
    const Playground ground;
    write_level(ground, R"("towers": {"prize": {"like": "gun", "stars": 1}}, "offer": ["gun", "prize"],
        "waves": [{"groups": [{"count": 1, "path": "south"}]}])");
    Desk desk(ground);
    desk.open_level("first");
    desk.click("Prize");
    desk.click_map({300, 220});
    CHECK(desk.battle().towers().empty());
    desk.click("Gun");
    desk.click_map({300, 220});
    desk.press("n+++");
    desk.until("the report", [&] { return desk.sees("Next level"); });
    CHECK(desk.sees("tower/prize"));
    desk.click("Go on endless");
    CHECK(desk.battle().settings().endless);
    CHECK(desk.tower().kind == "gun");
    CHECK(desk.sees("Mortar"));
    CHECK(desk.session.profile().saved_battles().size() == 1);
    desk.press("n");
    CHECK(desk.battle().wave() == 2);
}

TEST_CASE("Only a challenge has a code to copy, in its menu and in its report") {
    const bool challenge = GENERATE(true, false);
    const std::string name = challenge ? game::Challenge{.map = 7}.level_name() : "first";
    const Playground ground;
    Desk desk(ground);
    ground.write_level("first", R"({"groups": [{"creep": "runner", "count": 1}]})");
    desk.session.open([&](view::Session& session) {
        return view::battle_screen(session, {name, ground.level("first"), {session.settings()}});
    });
    desk.click("Menu");
    CHECK(desk.sees("Copy") == challenge);
    desk.press("\x1bn++++");
    desk.until("the report", [&] { return desk.sees("Go on endless"); });
    CHECK(desk.sees("Copy") == challenge);
}

TEST_CASE("In the narrowest window every stock tower and power has a card, and more take a second page") {
    const Playground ground;
    std::string towers = R"("towers": {"spare": {"like": "gun"})";
    const int more = GENERATE(0, 6);
    std::string offer = R"("offer": ["gun", "mortar", "frost", "flame", "vortex", "press", "horn", "wall")";
    for (int i = 0; i < more; ++i) {
        towers += ", \"own" + std::to_string(i) + R"(": {"like": "gun"})";
        offer += ", \"own" + std::to_string(i) + '"';
    }
    write_level(ground, towers + "}, " + offer + R"(], "waves": [{"groups": [{"count": 1}]}])");
    Desk desk(ground, 1000, 560);
    desk.open_level("first");
    const std::string last = game::title_of(desk.battle().rulebook().powers.back().name);
    CHECK(desk.sees("Gun"));
    CHECK(desk.sees(last) == (more == 0));
    if (more > 0) {
        desk.scroll_to(last);
        CHECK(desk.sees(last));
        desk.press("0");
        desk.click_map({300, 220});
        CHECK(desk.tower().kind == "own1");
    }
}
