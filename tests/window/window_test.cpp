#include "window_player.hpp"

#include <SDL.h>

using namespace throng;
using namespace throng::testing;

namespace {

void build_and_fight(WindowPlayer& player) {
    player.click("Gun");
    player.click_map({150, 120});
    REQUIRE(player.battle().towers().size() == 1);
    player.click("Start wave");
    player.until("creeps die", [&] { return player.battle().statistics().killed >= 2; });
}

} // namespace

TEST_CASE("With the mouse, a player wins a level, quits in the next, and resumes it") {
    const Playground ground;
    const Display display;
    std::uint64_t left_at = 0;
    {
        WindowPlayer player(ground);
        player.click("Play");
        CHECK_FALSE(player.sees("second"));
        player.click("first");
        for (int notch = 0; notch < 3; ++notch) {
            player.click("Faster");
        }
        build_and_fight(player);
        CHECK(player.battle().tower(player.battle().towers().front()).kills >= 2);
        player.click("Next level");
        CHECK(player.session.profile().has_won("first"));

        player.click("Faster");
        build_and_fight(player);
        player.click("Menu");
        REQUIRE(player.battle().fighting());
        left_at = player.battle().hash();
        player.click("Leave");
        player.click("Quit");
        CHECK(player.session.ended());
    }
    WindowPlayer player(ground);
    player.click("Continue");
    CHECK(player.battle().hash() == left_at);
    const std::int64_t killed = player.battle().statistics().killed;
    player.click("Go on");
    player.until("the battle goes on", [&] { return player.battle().statistics().killed > killed; });
}

TEST_CASE("The window follows the wheel, the keys and a new size") {
    const Playground ground;
    const Display display;
    WindowPlayer player(ground);
    player.click("Play");
    player.click("first");
    const float whole = player.session.screen().camera().scale;
    player.point_at({400, 300});
    xdotool({"click", "4"});
    player.until("it zooms in", [&] { return player.session.screen().camera().scale > whole; });
    xdotool({"key", "n"});
    player.until("a wave starts", [&] { return player.battle().wave() == 1; });
    xdotool({"search", "--name", "Throng", "windowsize", "700", "400"});
    player.until("the map fits the smaller window",
                 [&] { return player.session.screen().camera().scale < 0.8F * whole; });
}

TEST_CASE("Two fingers on the window pinch the map") {
    const Playground ground;
    const Display display;
    WindowPlayer player(ground, [&](view::Session& session) {
        return view::battle_screen(session, {"second", ground.level("second"), {session.settings()}});
    });
    player.frame();
    const auto touch = [&](SDL_EventType type, SDL_FingerID finger, float across) {
        SDL_Event event{};
        event.tfinger = {.type = type, .touchId = 1, .fingerId = finger, .x = across, .y = 0.3F};
        REQUIRE(SDL_PushEvent(&event) == 1);
    };
    const std::vector<Vec2>& fingers = player.session.ui().input().fingers;
    const float whole = player.session.screen().camera().scale;
    touch(SDL_FINGERDOWN, 7, 0.4F);
    touch(SDL_FINGERDOWN, 3, 0.6F);
    player.until("both are down", [&] { return fingers.size() == 2; });
    touch(SDL_FINGERMOTION, 3, 0.8F);
    player.until("it zooms in", [&] { return player.session.screen().camera().scale > whole; });
    CHECK(player.session.screen().camera().scale == Approx(2 * whole));
    touch(SDL_FINGERUP, 7, 0.4F);
    player.until("one is left", [&] { return fingers.size() == 1; });
    CHECK(fingers[0].x == Approx(0.8 * Display::width));
}

TEST_CASE("A window that is taken off the screen in a wave comes back paused") {
    const Playground ground;
    const Display display;
    WindowPlayer player(ground, [&](view::Session& session) {
        return view::battle_screen(session, {"second", ground.level("second"), {session.settings()}});
    });
    player.click("Start wave");
    const view::Input& input = player.session.ui().input();
    xdotool({"search", "--name", "Throng", "windowunmap"}); // as a window manager minimises it
    player.until("it is hidden", [&] { return input.hidden; });
    const std::int64_t steps = player.battle().simulation().now().number;
    xdotool({"search", "--name", "Throng", "windowmap"});
    player.until("it is back", [&] { return !input.hidden; });
    CHECK(player.sees("Go on"));
    CHECK(player.battle().simulation().now().number == steps);
}

TEST_CASE("A window that cannot be opened gives SDL's reason") {
    setenv("SDL_VIDEODRIVER", "nonesuch", 1);
    CHECK_THROWS_WITH(view::Window(640, 360), ContainsSubstring("nonesuch not available"));
}

TEST_CASE("With no display there is no window, and the message points to sim") {
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "none", 1);
    CHECK_THROWS_WITH(view::Window(640, 360), ContainsSubstring("no display") && ContainsSubstring("throng sim"));
}
