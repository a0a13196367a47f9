// The screens, driven without a window.
#include <support/desk.hpp>

#include <game/view/pace.hpp>
#include <game/view/paint/recorder.hpp>
#include <game/view/ui/widgets.hpp>

#include <SDL_image.h>

using namespace throng;
using namespace throng::testing;
using view::Session;

TEST_CASE("The pace takes as many steps as are due, and drops those that it cannot afford") {
    view::Pace pace;
    int steps = 0;
    const auto run = [&](int frames, double budget) {
        steps = 0;
        for (int frame = 0; frame < frames; ++frame) {
            pace.advance(
                1. / 128, 64, [&] { ++steps; }, budget);
        }
        return steps;
    };
    CHECK(run(129, 1e9) == 64);
    CHECK(pace.share() == 0.5F);
    pace.shift(4);
    CHECK(run(128, 1e9) == 16 * 64);
    CHECK(run(1280, -1) == 1280);
    CHECK(pace.kept() == Approx(1. / 8).margin(0.01));
    CHECK(run(1, 1e9) <= 9);
    pace.paused = true;
    CHECK(run(100, 1e9) == 0);
}

TEST_CASE("Numbers are written as a player reads them") {
    CHECK(view::whole_text(1234567.9) == "1,234,567");
    CHECK(view::whole_text(999) == "999");
    CHECK(view::exact_text(0.025F) == "0.025");
    CHECK(view::exact_text(26) == "26");
    CHECK(game::counted(1, "creep") == "1 creep");
    CHECK(game::counted(1001, "creep") == "1,001 creeps");
}

TEST_CASE("A tower is built, upgraded, aimed and sold by hotkeys while the game is paused") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("second");
    desk.press("n 1");
    const std::int64_t steps = desk.battle().simulation().now().number;
    desk.click_map({200, 200});
    CHECK(desk.battle().towers().empty()); // that is the road
    desk.click_map({200, 120});
    desk.click_map({200, 120});
    desk.press("u");
    CHECK(desk.tower().grade == 1);
    desk.click("Spot");
    desk.click_map({250, 200});
    CHECK(desk.tower().targeting == game::Targeting::spot);
    CHECK(desk.tower().spot.x == Approx(250).margin(1));
    desk.press("t");
    CHECK(desk.tower().targeting == game::Targeting::first);
    desk.press("s");
    CHECK(desk.battle().towers().empty());
    CHECK(desk.battle().simulation().now().number == steps);
}

TEST_CASE("A drag moves the map and builds nothing, and a finger builds only with its second tap") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("first");
    desk.click("Mortar");
    const Vec2 before = desk.session.screen().camera().origin;
    desk.drag({300, 100}, {340, 110});
    CHECK(desk.session.screen().camera().origin == before + Vec2(40, 10));
    desk.input.touch = true;
    desk.click_map({200, 120});
    CHECK(desk.battle().towers().empty());
    desk.click_map({200, 120});
    CHECK(desk.tower().kind == "mortar");
}

TEST_CASE("A replay on screen ends the same at any speed, takes no orders, and earns no stars") {
    const std::string keys = GENERATE(" -- +++", "++++");
    const Playground ground;
    const game::Orders orders{.orders = {{.build = "mortar", .at = Vec2{150, 120}}}};
    game::Battle plain(load_scene(ground.level("first"), ground.registry), ground.registry, {{.threads = 1}});
    for (game::Playback playback(orders); plain.outcome() == game::Outcome::running; plain.step()) {
        playback.give_due(plain);
    }
    Desk desk(ground);
    desk.open_level("first", orders);
    desk.press(keys + "1");
    desk.click_map({300, 120});
    desk.until("the report", [&] { return desk.sees("Levels"); });
    CHECK(desk.battle().outcome() == game::Outcome::won);
    CHECK(desk.battle().hash() == plain.hash());
    CHECK_FALSE(desk.session.profile().has_won("first"));
}

TEST_CASE("A battle that steps beside its painting ends like its replay on one thread", "[threads]") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"count": 20, "over": 1}]}, {"groups": [{"count": 2500, "over": 2}]})");
    Desk desk(ground);
    desk.session.preferences().auto_start = true;
    desk.open_level("first");
    desk.press("2");
    desk.click_map({200, 130});
    desk.press("n++");
    desk.until("the end", [&] { return desk.battle().outcome() != game::Outcome::running; });
    CHECK(desk.battle().wave() == 2);
    CHECK(desk.battle().statistics().killed > 0);

    game::Battle alone(load_scene(ground.level("first"), ground.registry), ground.registry, {{.threads = 1}});
    for (game::Playback playback(desk.battle().record()); alone.outcome() == game::Outcome::running; alone.step()) {
        playback.give_due(alone);
    }
    CHECK(alone.hash() == desk.battle().hash());
}

TEST_CASE("Auto-start calls the next wave, and a lost one can be tried again") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"count": 1, "over": 0}]}, {"groups": [{"count": 400, "over": 2}]})");
    Desk desk(ground);
    desk.open_level("first");
    desk.press("a++++");
    CHECK(desk.battle().wave() == 0);
    desk.press("n");
    desk.until("it is lost", [&] { return desk.battle().outcome() == game::Outcome::lost; });
    desk.click("Retry");
    CHECK(desk.battle().outcome() == game::Outcome::running);
    desk.wait(2);
    CHECK(desk.battle().wave() == 1);
    desk.press("n");
    desk.until("it is lost again", [&] { return desk.battle().outcome() == game::Outcome::lost; });
}

TEST_CASE("Closing the window in a battle saves it") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("second");
    desk.press("n");
    desk.input.quit = true;
    desk.frame();
    CHECK(desk.session.ended());
    CHECK(game::Profile(ground.home()).saved_battles().at(0).level == "second");
}

TEST_CASE("A battle in which the player has done nothing is not saved, though the level has towers standing") {
    const Playground ground;
    std::ofstream(ground.level("first")) << R"({"paths": {"road": {"points": [[0, 200], [400, 200]]}},
        "level": {"standing": [{"tower": "gun", "at": [200, 100]}], "waves": [{"groups": [{"count": 1}]}]}})";
    Desk desk(ground);
    desk.open_level("first");
    REQUIRE(desk.battle().towers().size() == 1);
    desk.session.quit();
    CHECK(game::Profile(ground.home()).saved_battles().empty());
}

TEST_CASE("The player is asked before a new battle replaces the saved one of its level") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("first");
    desk.press("n");
    if (GENERATE(true, false)) {
        for (const char* button : {"Menu", "Leave", "Play", "first"}) {
            desk.click(button);
        }
    } else { // as `throng play FILE` does
        desk.session.open([&](Session& session) {
            return view::new_battle_screen(session, {"first", ground.level("first"), {session.settings()}});
        });
        desk.frame();
    }
    CHECK(desk.sees("Start the new one"));
    desk.click("Continue the saved battle");
    REQUIRE(desk.session.screen().battle() != nullptr);
    CHECK(desk.session.screen().battle()->fighting());
}

TEST_CASE("A battle under way is started again only if the player gives it up, which a double click does not") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("second");
    desk.press("n");
    desk.click("Menu");
    desk.until("the menu", [&] { return desk.sees("Start again"); });
    const Vec2 start_again = *desk.session.ui().find("Start again");
    desk.click_pixel(start_again);
    desk.until("the question", [&] { return desk.sees("Give it up"); });
    desk.click_pixel(start_again);
    desk.click("Start again");
    CHECK(desk.battle().wave() == 1);
    desk.click("Give it up");
    desk.until("a new battle", [&] { return desk.battle().wave() == 0; });
}

TEST_CASE("The menu keeps its settings, and stays open when a level is broken") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"creep": "unheard of"}]})");
    Desk desk(ground);
    desk.session.open([](Session& session) { return view::menu_screen(session); });
    for (const char* button :
         {"Settings", "Shake the screen at big blasts", "125%", "Sounds", "Done", "Play", "Hard", "first"}) {
        desk.click(button);
    }
    CHECK(desk.sees("first"));
    const game::Preferences stored = game::Profile(ground.home()).preferences();
    CHECK_FALSE(stored.shake);
    CHECK(stored.ui_scale == 1.25F);
    CHECK(stored.volume == Approx(0.5).margin(0.02));
    CHECK(stored.difficulty == game::Difficulty::hard);
}

TEST_CASE("The sandbox's slider sets the size of the crowd") {
    const Playground ground;
    Desk desk(ground);
    desk.session.open([](Session& session) { return view::menu_screen(session); });
    desk.click("Sandbox");
    desk.click("Start");
    desk.press(" ");
    const Vec2 slider = desk.session.ui().find("Crowd").value();
    desk.drag(slider, {639, slider.y});
    CHECK(desk.battle().sandbox_crowd() == 1'000'000);
    desk.drag(slider, {0, slider.y});
    CHECK(desk.battle().sandbox_crowd() == 100);
}

TEST_CASE("In a plain scene the pointer is passed on, and a click throws particles") {
    const Playground ground;
    const Scene scene = parse_scene(R"({"emitters": [{"name": "one", "counter": {"type": "blast", "count": 1},
        "initializers": [{"type": "position", "zone": {"type": "point", "at": [400, 300]}}]}]})",
                                    ground.registry);
    Desk desk(ground);
    desk.session.open([&](Session& session) { return view::scene_screen(session, scene); });
    desk.frame();
    desk.click_map({380, 300});
    const Simulation& simulation = *desk.session.screen().simulation();
    CHECK(simulation.now().pointer.x == Approx(380));
    Vec2 thrown{0, 0};
    simulation.world().each([&](const Velocity& velocity) { thrown = velocity.value; });
    CHECK(thrown.x > 100);
}

TEST_CASE("A recorded clip plays in another decoder, and ends like the screenshot") {
    const Playground ground;
    std::filesystem::create_directories(ground.home());
    const view::Recording recording{ground.home() + "/end.png", ground.home() + "/clip.gif", 1, 200, 100};
    const Scene scene = load_scene(ground.level("first"), ground.registry);
    game::Battle battle(scene, ground.registry, {{.threads = 1}});
    battle.give({.call = true});
    view::Recorder recorder(recording, scene, battle.simulation(), &battle);
    for (int step = 0; step < 118; ++step) {
        battle.step();
        recorder.after_step();
    }
    recorder.finish();

    const std::unique_ptr<IMG_Animation, decltype(&IMG_FreeAnimation)> clip(IMG_LoadAnimation(recording.gif.c_str()),
                                                                            IMG_FreeAnimation);
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> still(IMG_Load(recording.screenshot.c_str()),
                                                                         SDL_FreeSurface);
    REQUIRE((clip && still));
    CHECK(clip->count == 20);
    CHECK(clip->delays[0] == 50);
    const auto greens = [](const SDL_Surface* surface) {
        std::vector<Pixel> pixels(static_cast<std::size_t>(surface->w) * surface->h);
        SDL_ConvertPixels(surface->w, surface->h, surface->format->format, surface->pixels, surface->pitch,
                          SDL_PIXELFORMAT_ARGB8888, pixels.data(), 4 * surface->w);
        std::vector<int> levels(pixels.size());
        std::transform(pixels.begin(), pixels.end(), levels.begin(), [](Pixel pixel) { return (pixel >> 8U) & 0xffU; });
        return levels;
    };
    const auto alike = [](int a, int b) { return std::abs(a - b) < 32; };
    const std::vector<int> end = greens(still.get());
    CHECK(std::equal(end.begin(), end.end(), greens(clip->frames[clip->count - 1]).begin(), alike));
    CHECK_FALSE(std::equal(end.begin(), end.end(), greens(clip->frames[0]).begin(), alike));
}

TEST_CASE("Every sound can be heard, and starts and ends without a click") {
    for (int sound = 0; sound < view::sound_count; ++sound) {
        const std::vector<std::int16_t> samples = view::synthesise(static_cast<view::Sound>(sound));
        INFO("sound " << sound);
        REQUIRE(samples.size() > 1000);
        CHECK(*std::max_element(samples.begin(), samples.end()) > 1000);
        CHECK(std::abs(samples.front()) + std::abs(samples.back()) < 50);
    }
}

TEST_CASE("With no audio device the speaker is silent, and with one it plays") {
    setenv("SDL_AUDIODRIVER", "no such driver", 1);
    CHECK_FALSE(view::Speaker().play(view::Sound::blast));
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    CHECK(view::Speaker().play(view::Sound::blast));
}
