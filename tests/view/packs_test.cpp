#include "dropping.hpp"

#include <support/scratch.hpp>

#include <game/rules/pack.hpp>

using namespace throng;
using namespace throng::testing;

TEST_CASE("A pack that is dropped on the window is played, and keeps its battle and its stars through a newer one",
          "[long]") {
    const Playground ground;
    const test::Scratch folder;
    const auto pack = [&](const std::string& wave) {
        ground.write_level("gift", wave);
        return game::pack_level(ground.level("gift"), ground.registry, {folder / "gift.throng"}).file;
    };
    std::int64_t steps = 0;
    {
        Desk desk(ground);
        show_menu(desk, view::MenuPage::title);
        drop_on(desk, {folder.write("cut.throng", "PK")});
        CHECK(desk.session.screen().battle() == nullptr);
        drop_on(desk, {pack(R"({"groups": [{"count": 1, "over": 0}]})")});
        desk.press("n");
        desk.wait(0.2);
        steps = desk.battle().simulation().now().number;
        desk.session.quit();
    }
    Desk desk(ground);
    show_menu(desk, view::MenuPage::title);
    drop_on(desk, {pack(R"({"groups": [{"count": 1, "over": 0}], "reward": 77})")});
    desk.click("Continue the saved battle");
    CHECK(desk.battle().simulation().now().number >= steps);
    CHECK(desk.battle().level().waves.at(0).reward == 77);
    if (desk.sees("Go on")) {
        desk.click("Go on");
    }
    desk.press("++++");
    desk.click("Levels");
    const std::vector<game::CampaignLevel> levels = desk.session.profile().shelf().levels();
    REQUIRE(levels.size() == 1);
    CHECK(game::Profile(ground.home()).best(levels[0].name, game::Difficulty::normal).stars == 3);

    show_menu(desk, view::MenuPage::levels);
    desk.click("Packs");
    desk.click("Remove " + levels[0].name);
    desk.click("Remove it");
    CHECK(desk.session.profile().shelf().levels().empty());
}
