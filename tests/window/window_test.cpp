// The real window on an X server of its own, with real mouse events from xdotool.
#include <support/display.hpp>
#include <support/player.hpp>

#include <game/view/window.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

void xdotool(std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    int status = 0;
    waitpid(start(words), &status, 0);
    REQUIRE(status == 0);
}

class WindowPlayer final : public Player {
public:
    explicit WindowPlayer(const Playground& ground) : Player(ground), window_(Display::width, Display::height) {
        session.open([](view::Session& opened) { return view::menu_screen(opened); });
    }

    void frame() override { view::show_frame(session, window_); }

    void click_pixel(Vec2 pixel) override {
        const view::Input& input = session.ui().input();
        point_at(pixel);
        xdotool({"click", "1"});
        until("the button goes down", [&] { return input.down; });
        until("the button comes up", [&] { return !input.down; });
        if (!session.ended()) {
            frame();
        }
    }

    void point_at(Vec2 pixel) {
        const glm::vec<2, int> whole(pixel);
        xdotool({"mousemove", std::to_string(whole.x), std::to_string(whole.y)});
        until("the pointer arrives", [&] { return session.ui().input().pointer == Vec2(whole); });
    }

private:
    view::Window window_;
};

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

TEST_CASE("With no display there is no window, and the message points to sim") {
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "none", 1);
    CHECK_THROWS_WITH(view::Window(640, 360), ContainsSubstring("no display") && ContainsSubstring("throng sim"));
}
