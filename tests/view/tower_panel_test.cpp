#include <support/desk.hpp>

#include <game/view/hud/entries.hpp>

namespace throng::testing {
namespace {

void pick_new_gun(Desk& desk, Vec2 at) {
    desk.press("1");
    desk.click_map(at);
    desk.click_map(at);
}

} // namespace

TEST_CASE("A change of a figure is a loss or a gain by what the figure means") {
    const game::Weapon single{.reload = 1};
    const game::Weapon triple{.reload = 2, .volley = 3};
    const auto change = [](const game::Weapon& from, const game::Weapon& to, const std::string& label) {
        const std::vector<view::TipRow> rows = view::rows_of(game::stats_of(from), game::stats_of(to));
        const auto row = std::ranges::find(rows, label, &view::TipRow::label);
        return row == rows.end() ? "" : row->value + (row->worse ? ", worse: " : ", better: ") + row->next;
    };
    CHECK(change(single, triple, "Reload") == "1 s, worse: 2 s");
    CHECK(change(triple, single, "Reload") == "2 s, better: 1 s");
    CHECK(change(single, triple, "Shots") == "1, better: 3");
    CHECK(change(triple, single, "Shots") == "3, worse: 1");
    CHECK(change(single, single, "Shots").empty());
}

TEST_CASE("A tower's buttons stay where they are through its upgrades, and one that costs too much is not live") {
    const Playground ground;
    std::ofstream(ground.level("own")) << R"({"size": [800, 400], "paths": {"road": {"points": [[0, 200], [800, 200]]}},
        "level": {"gold": 100, "waves": {"groups": {}}, "offer": ["pea"], "towers": {"pea": {"cost": 10, "effects": [],
            "upgrades": {"cost": 10, "range": 200, "effects": {"slow": 0.5, "for": 1}},
            "ends": {"dear": {"cost": 500}, "cheap": {"cost": 75}}}}}})";
    Desk desk(ground);
    desk.open_level("own");
    pick_new_gun(desk, {700, 120});
    const std::optional<Vec2> sell = desk.session.ui().find("Sell");
    REQUIRE(sell);
    CHECK(sell->x < desk.session.screen().camera().to_screen({400, 0}).x); // clear of its range
    desk.click("Upgrade");
    desk.click("End: dear");
    CHECK(desk.tower().end.empty());
    CHECK(desk.session.ui().find("Sell") == sell);
    desk.press("uk");
    desk.frame();
    CHECK(desk.tower().end == "cheap");
    CHECK(desk.session.ui().find("Sell") == sell);

    desk.press("s");
    for (int built = 0; built < 10; ++built) { // all the gold
        desk.press(built == 0 ? "1" : "");
        desk.click_map({300 + 40 * static_cast<float>(built), 120});
    }
    desk.click_map({300, 120});
    REQUIRE(desk.sees("Sell"));
    CHECK_FALSE(desk.sees("Upgrade"));
}

TEST_CASE("T goes through every way of aiming, the spot among them") {
    const Playground ground;
    Desk desk(ground);
    desk.open_level("second");
    pick_new_gun(desk, {200, 120});
    std::set<game::Targeting> seen;
    for (std::size_t press = 0; press < choices_of(game::Targeting{}).size(); ++press) {
        desk.press("t");
        seen.insert(desk.tower().targeting);
    }
    CHECK(seen.size() == choices_of(game::Targeting{}).size());
}

} // namespace throng::testing
