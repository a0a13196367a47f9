// Rows of walls, laid and sold by dragging.
#include <support/desk.hpp>

#include <game/view/hud/scout.hpp>
#include <game/view/hud/wall_row.hpp>

#include <thread>

using namespace throng;
using namespace throng::testing;

namespace {

/// Open ground between rocks, from y = 40 to 360, with a boulder in it. A wall costs 5, and is 24 across.
void write_meadow(const Playground& ground, int gold, const std::string& more = "") {
    std::ofstream(ground.level("first"))
        << R"({"size": [800, 400],
        "paths": {"way": {"route": "quickest", "points": [[40, 200], [760, 200]], "width": 40}},
        "level": {)"
        << more << R"("gold": )" << gold
        << R"(, "waves": [{"groups": [{"creep": "swarmling", "count": 5}]}], "obstacles": [
            {"type": "rectangle", "min": [-40, 0], "max": [840, 40]}, {"type": "rectangle", "min": [-40, 360], "max": [840, 400]},
            {"type": "rectangle", "min": [-40, 0], "max": [0, 400]}, {"type": "rectangle", "min": [800, 0], "max": [840, 400]},
            {"type": "disc", "center": [400, 200], "radius": 33}]}})";
}

struct Meadow {
    explicit Meadow(int gold = 500) {
        write_meadow(ground, gold);
        desk.open_level("first");
        desk.click("Wall");
    }
    void move(Vec2 place, bool down) {
        desk.input.pointer = desk.session.screen().camera().to_screen(place);
        desk.input.down = down;
        desk.frame();
    }
    void hold(Vec2 from, Vec2 to) {
        move(from, false);
        move(from, true);
        move(to, true);
    }
    void drag(Vec2 from, Vec2 to) {
        hold(from, to);
        move(to, false);
    }
    std::size_t built() const { return desk.battle().towers().size(); }

    Playground ground;
    Desk desk{ground};
};

} // namespace

TEST_CASE("A row from rock to rock can all be built, and not even a swarmling slips through it") {
    const Playground ground;
    write_meadow(ground, 500);
    const Scene scene = load_scene(ground.level("first"), ground.registry);
    for (int trial = 0; trial < 12; ++trial) { // some cross the boulder, and some stop short of the rocks
        const auto step = static_cast<float>(trial);
        const Vec2 from{250 + 23 * step, 30 + 2.5F * step};
        const Vec2 to{520 - 17 * step, 366 - 1.7F * step};
        INFO("trial " << trial);
        game::Battle battle(scene, ground.registry, {{.threads = 1}});
        for (const Vec2 at : view::wall_row(battle, *battle.rulebook().towers.find("wall"), from, to)) {
            REQUIRE(battle.give({.build = "wall", .at = at}).value_or("").empty());
        }
        CHECK(game::Tracks().present(battle).at(0).breaks);
    }
}

TEST_CASE("A row shuts a cleft between rocks that is narrower than a wall") {
    const int width = GENERATE(7, 13, 18, 23, 30);
    const Playground ground;
    std::ofstream(ground.level("first")) << R"({"size": [800, 400],
        "paths": {"way": {"route": "quickest", "points": [[300, 200], [500, 200]], "width": 40}},
        "level": {"waves": [{"groups": [{"creep": "swarmling"}]}], "obstacles": [
            {"type": "rectangle", "min": [200, 0], "max": [420, 100]}, {"type": "rectangle", "min": [200, 300], "max": [420, 400]},
            {"type": "rectangle", "min": [200, 0], "max": [240, 400]}, {"type": "rectangle", "min": [380, 0], "max": [420, 200]},
            {"type": "rectangle", "min": [380, )"
                                         << 200 + width << R"(], "max": [420, 400]}]}})";
    game::Battle battle(load_scene(ground.level("first"), ground.registry), ground.registry, {{.threads = 1}});
    REQUIRE(game::Tracks().present(battle).at(0).length() > 150);
    for (const Vec2 at : view::wall_row(battle, *battle.rulebook().towers.find("wall"), {400, 150}, {400, 280})) {
        REQUIRE(battle.give({.build = "wall", .at = at}).value_or("").empty());
    }
    CHECK(battle.towers().size() <= 2);
    CHECK(game::Tracks().present(battle).at(0).breaks);
}

TEST_CASE("A dragged row shows before it is paid for, and leaves the map where it is") {
    Meadow meadow;
    Desk& desk = meadow.desk;
    const Camera camera = desk.session.screen().camera();
    const Pixel bare = desk.pixel_at({200, 148});
    meadow.hold({200, 100}, {203, 220});
    CHECK(desk.pixel_at({200, 148}) != bare);
    CHECK(desk.battle().gold() == 500);
    meadow.move({203, 220}, false);
    CHECK(meadow.built() == 6);
    CHECK(desk.battle().gold() == 470);
    CHECK(desk.battle().tower(desk.battle().towers().back()).at.x == desk.tower().at.x);
    CHECK(desk.session.screen().camera() == camera);
}

TEST_CASE("A level's own tower whose shots do nothing is dragged as a wall is") {
    Meadow meadow;
    write_meadow(meadow.ground, 500, R"("towers": {"wall": {"cost": 10, "radius": 20, "effects": []}},)");
    meadow.desk.open_level("first");
    meadow.desk.click("Wall");
    meadow.drag({200, 100}, {200, 220});
    CHECK(meadow.built() == 4);
}

TEST_CASE("A row is as long as the gold allows") {
    Meadow meadow(17);
    meadow.drag({200, 100}, {200, 300});
    CHECK(meadow.built() == 3);
    CHECK(meadow.desk.battle().gold() == 2);
}

TEST_CASE("Esc or the right button undoes a drag, and the wall stays in hand") {
    Meadow meadow;
    meadow.hold({200, 100}, {200, 220});
    if (GENERATE(true, false)) {
        meadow.desk.press("\x1b");
    } else {
        meadow.desk.input.dragging = true;
        meadow.desk.frame();
        meadow.desk.input.dragging = false;
    }
    meadow.move({200, 260}, true);
    meadow.move({200, 260}, false);
    CHECK(meadow.built() == 0);
    meadow.drag({200, 100}, {200, 220});
    CHECK(meadow.built() == 6);
}

TEST_CASE("A finger's row waits for a tap on it, and a tap elsewhere drops it") {
    Meadow meadow;
    meadow.desk.input.touch = true;
    meadow.drag({200, 100}, {200, 220});
    meadow.desk.click_map({500, 100});
    CHECK_FALSE(meadow.desk.sees("Confirm"));
    meadow.drag({200, 100}, {200, 220});
    CHECK(meadow.built() == 0);
    meadow.desk.click_map({200, 160});
    CHECK(meadow.built() == 6);
}

TEST_CASE("One drag sells the walls under it, and spares a gun") {
    Meadow meadow;
    meadow.drag({200, 100}, {200, 220});
    meadow.drag({300, 100}, {300, 150});
    meadow.desk.press("1");
    meadow.desk.click_map({240, 160});
    meadow.desk.press("d");
    meadow.drag({170, 80}, {260, 250});
    CHECK(meadow.built() == 4);
    CHECK(meadow.desk.battle().tower_at({240, 160}));
    meadow.desk.click_map({300, 100});
    CHECK(meadow.built() == 3);
}

TEST_CASE("The scout's way round walls that are only thought of is the way once they stand") {
    const Playground ground;
    write_meadow(ground, 500);
    game::Battle battle(load_scene(ground.level("first"), ground.registry), ground.registry, {{.threads = 1}});
    const game::TowerKind wall = *battle.rulebook().towers.find("wall");
    const std::vector<Vec2> row = view::wall_row(battle, wall, {200, 30}, {200, 300});
    std::vector<Block> blocks(row.size());
    std::ranges::transform(row, blocks.begin(), [&](Vec2 at) { return battle.wall_of(wall, at); });
    view::Scout scout;
    for (scout.ask(battle, 1, blocks); scout.is_behind(); scout.ask(battle, 1, blocks)) {
        std::this_thread::yield();
    }
    const view::Scout::Findings found = scout.ask(battle, 1, blocks);
    for (const Vec2 at : row) {
        battle.give({.build = "wall", .at = at});
    }
    CHECK(found.after.at(0).length() > found.before.at(0).length() + 30);
    CHECK(found.after.at(0).length() == Approx(game::Tracks().present(battle).at(0).length()).epsilon(0.01));
}
