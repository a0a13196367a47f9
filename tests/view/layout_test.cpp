// What lies over what on the screen.
#include <support/targets.hpp>

using namespace throng;
using namespace throng::testing;

TEST_CASE("The fill of the report's chart reaches its line everywhere, with no steps") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"count": 15, "over": 3}]})");
    Desk desk(ground, 1000, 560);
    desk.open_level("first");
    desk.press("n++++");
    desk.until("the report", [&] { return desk.sees("Levels"); });
    const Pixel well = premultiplied(view::theme::well);
    const auto is_fill = [](Pixel pixel) { // a fifth of the horde's colour over the well's is 0x312549
        const auto channel = [&](unsigned shift) { return static_cast<int>(pixel >> shift & 0xFFU); };
        return std::abs(channel(16) - 0x31) + std::abs(channel(8) - 0x25) + std::abs(channel(0) - 0x49) <= 4;
    };
    int filled = 0;
    int bare_edges = 0;
    for (int y = 221; y < 305; ++y) { // the strip of the creeps, but for its ends
        const Pixel* const row = desk.picture().row(y);
        for (int x = 220; x < 570; ++x) {
            filled += is_fill(row[x]) ? 1 : 0;
            // Two, as one may be the faint rim of the line.
            bare_edges += is_fill(row[x]) && is_fill(row[x + 1]) && (row[x - 1] == well || row[x + 2] == well) ? 1 : 0;
        }
    }
    CHECK(filled > 5000);
    CHECK(bare_edges == 0);
}

TEST_CASE("A creep's card and a tower's panel take turns, and a notice keeps off them and the overlay's panel") {
    const Playground ground;
    Desk desk(ground, 1000, 560);
    desk.open_level("second");
    desk.press("n");
    desk.wait(1.5);
    desk.press(" o1");
    desk.click_map({200, 330});
    desk.press("\x1b");
    Vec2 creep{0, 0};
    desk.battle().simulation().world().each([&](const Position& at, const game::Health&) { creep = at.value; });
    desk.click_map(creep);
    REQUIRE(desk.sees("Let go"));
    const bool of_tower = GENERATE(false, true);
    if (of_tower) {
        desk.click_map({200, 330});
        REQUIRE(desk.sees("Sell"));
        CHECK_FALSE(desk.sees("Let go"));
    }
    desk.wait(1);
    const Vec2 cross = *desk.session.ui().find(of_tower ? "Close" : "Let go");
    const std::array parts{Box{cross - Vec2(230, 0), cross + Vec2(10, 200)}, Box{{745, 70}, {980, 185}},
                           Box{{0, 60}, {1000, 460}}};
    const std::array before{desk.pixels_in(parts[0]), desk.pixels_in(parts[1]), desk.pixels_in(parts[2])};
    desk.session.notify("The battle is not saved. Leave again to give it up. This sentence fills a whole line.");
    desk.frame();
    CHECK((desk.pixels_in(parts[0]) == before[0]));
    CHECK((desk.pixels_in(parts[1]) == before[1]));
    CHECK((desk.pixels_in(parts[2]) != before[2]));
}

TEST_CASE("A tower's panel keeps off both its range and the gate, and an end's tip off its range") {
    const Playground ground;
    std::ofstream(ground.level("own"))
        << R"({"size": [1600, 760], "paths": {"road": {"points": [[0, 200], [1520, 200]]}},
        "level": {"gold": 500, "waves": {"groups": {}}}})";
    Desk desk(ground, 1280, 720);
    desk.open_level("own");
    desk.press("2");
    desk.click_map({620, 300});
    desk.click_map({620, 300});
    REQUIRE(desk.sees("Sell"));
    const Camera camera = desk.session.screen().camera();
    for (const Vec2 place : {Vec2{1520, 200}, {1500, 200}, {620, 300}, {400, 300}, {840, 300}}) {
        CHECK_FALSE(desk.session.ui().covers(camera.to_screen(place)));
    }
    const Box strip{camera.to_screen({500, 190}), camera.to_screen({740, 200})};
    const auto darkest = [&] { return std::ranges::count(desk.pixels_in(strip), premultiplied(view::theme::panel)); };
    desk.point(*desk.session.ui().find("Ahead: " + desk.battle().kind_of(desk.tower()).forms.at(0).name), false);
    CHECK(darkest() == 0);
    CHECK(std::ranges::count(desk.pixels_in({{0, 56}, {330, 620}}), premultiplied(view::theme::panel)) > 20'000);
}

TEST_CASE("A newcomer gets three cards before a wave, and the next ones after it") {
    const Playground ground;
    ground.write_level("first", R"({"groups": [{"count": 1, "creep": "runner"}]}, {"groups": [{"count": 1}]})");
    Desk desk(ground);
    desk.open_level("first");
    int cards = 0;
    for (; desk.sees("Got it"); ++cards) {
        desk.click("Got it");
    }
    CHECK(cards == 3);
    desk.press("n++++");
    desk.until("more cards", [&] { return desk.sees("Skip all"); });
}

TEST_CASE("The ring of a hint that waits for the wave goes once its place is built on") {
    const Playground ground;
    std::ofstream(ground.level("own")) << R"({"size": [800, 400], "paths": {"road": {"points": [[0, 300], [800, 300]]}},
        "level": {"gold": 500, "waves": {"groups": {}}, "hints": [{"text": "Here", "until": "call", "at": [200, 150]}]}})";
    Desk desk(ground, 1000, 560);
    desk.open_level("own");
    const Vec2 place = desk.session.screen().camera().to_screen({200, 150});
    const auto ring = [&] {
        return std::ranges::count(desk.pixels_in(Box{place, place}.grown(18)), premultiplied(view::theme::text));
    };
    CHECK(ring() > 50);
    desk.press("1");
    desk.click_map({245, 150});
    desk.press("\x1b");
    CHECK(ring() == 0);
}
