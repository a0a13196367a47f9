// Places in which a walker could be held for ever.
#include <crowd/yard.hpp>
#include <support/catch.hpp>

#include <throng/crowd/way_map.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>

using namespace throng;
using namespace throng::test;

namespace {

/// Two crowds that change sides through a passage.
Simulation counterflow(Vec2 passage, std::int64_t count, int threads = 1) {
    const Box gap{Vec2{300, 200} - passage / 2.F, Vec2{300, 200} + passage / 2.F};
    Simulation simulation = yard_with(
        {Rectangle{{gap.min.x, 0}, {gap.max.x, gap.min.y}}, Rectangle{{gap.min.x, gap.max.y}, {gap.max.x, 400}}},
        {.threads = threads});
    add_goers(simulation, {.name = "east", .count = count, .zone = Disc{{110, 200}, 85}},
              {.zone = Disc{{550, 200}, 30}});
    add_goers(simulation, {.name = "west", .count = count, .zone = Disc{{490, 200}, 85}},
              {.zone = Disc{{50, 200}, 30}});
    return simulation;
}

bool all_arrive(Simulation& simulation, std::int64_t count, double seconds) {
    while (simulation.census().arrived < count && simulation.now().time < seconds) {
        simulation.step();
    }
    return simulation.census().arrived == count;
}

/// Walls of no thickness, in rooms of this size, turned about the origin.
std::vector<Zone> maze_of_lines(float room, float degrees, std::uint64_t seed) {
    std::vector<Zone> walls;
    for (const Zone& wall : maze_of(8, room, 0, 0, seed)) {
        walls.emplace_back(
            Line{rotated(wall.bounds().min, direction_of(degrees)), rotated(wall.bounds().max, direction_of(degrees))});
    }
    return walls;
}

} // namespace

TEST_CASE("Two crowds that meet in a door or a corridor two bodies wide both get through", "[long]") {
    const auto [length, count, seconds] = GENERATE(std::tuple{200.F, 80, 90}, std::tuple{20.F, 300, 120});
    Simulation simulation = counterflow({length, 16}, count);
    CHECK(all_arrive(simulation, 2 * count, seconds));
}

TEST_CASE("Crowds that are taking turns go on alike from a save, on any threads") {
    Simulation whole = counterflow({20, 16}, 100);
    run_for(whole, 9);
    Simulation restored = counterflow({20, 16}, 100, 3);
    int backing = 0;
    whole.world().each([&](const Position& at, const Velocity& velocity) {
        backing += std::abs(at.value.x - 300) > 50 && dot(velocity.value, unit(at.value - Vec2{300, 200})) > 30 ? 1 : 0;
    });
    CHECK(backing > 10);
    CHECK(restore_state(restored, parse_json(to_json(save_state(whole)))).empty());
    run_for(whole, 2);
    run_for(restored, 2);
    CHECK(restored.hash() == whole.hash());
}

TEST_CASE("A horde on a quickest path comes back through the door by which it went", "[long]") {
    const float door = GENERATE(16.F, 40.F);
    Simulation simulation =
        yard_with({Rectangle{{290, 0}, {310, 200 - door / 2}}, Rectangle{{290, 200 + door / 2}, {310, 400}}});
    const PathRef path = simulation.add_path(
        {.name = "open", .points = {{{40, 200}}, {{520, 200}}, {{60, 60}}}, .width = 60, .route = Routing::quickest});
    add_walkers(simulation, path, {.rate = 25, .count = 400});
    CHECK(all_arrive(simulation, 400, 200));
}

TEST_CASE("Walkers who are within what they avoid walk out, but not through a wall") {
    Simulation simulation = yard_with({Rectangle{{190, 100}, {195, 300}}});
    simulation.add(Avoid{Rectangle{{195, 100}, {300, 300}}});
    simulation.add(Avoid{Rectangle{{300, 100}, {400, 300}}});
    add_goers(simulation, {.count = 60, .zone = Rectangle{{200, 110}, {390, 290}}}, {.zone = Disc{{550, 200}, 20}});
    CHECK(all_arrive(simulation, 60, 15));
}

TEST_CASE("Walkers who are born in solids that touch are put outside them all") {
    std::vector<Zone> tiles;
    for (int tile = 0; tile < 16; ++tile) {
        const Vec2 corner = Vec2{100, 100} + Vec2{tile % 4, tile / 4} * 50.F;
        tiles.emplace_back(Rectangle{corner, corner + 50.F});
    }
    Simulation simulation = yard_with(tiles);
    add_goers(simulation, {.count = 100, .zone = Rectangle{{100, 100}, {300, 300}}}, {.zone = Disc{{550, 200}, 20}});
    CHECK(all_arrive(simulation, 100, 15));
}

TEST_CASE("One that is born on a seam does not jump the fence beside it") {
    Simulation simulation = yard_with(
        {Rectangle{{100, 0}, {101, 400}}, Rectangle{{104, 120}, {204, 200}}, Rectangle{{104, 200}, {204, 280}}});
    const Entity walker = spawn_at(add_goers(simulation, {.count = 0}, {.zone = Disc{{50, 200}, 20}}), {124, 200});
    run_for(simulation, 1);
    REQUIRE(simulation.alive(walker));
    CHECK(position_of(simulation, walker).x > 101);
    CHECK(std::abs(position_of(simulation, walker).y - 200) > 80);
}

TEST_CASE("People who are measured in metres get through a door, also after a save") {
    const auto make = [] {
        Simulation simulation({.threads = 1});
        simulation.add(Obstacle{Union{fence_round({{0, 0}, {10, 6}}, 0.2F)}});
        simulation.add(Obstacle{Union{{Rectangle{{5, 0}, {5.2F, 2}}, Rectangle{{5, 2.8F}, {5.2F, 6}}}}});
        add_goers(simulation,
                  {.count = 10, .zone = Rectangle{{1, 1}, {4, 5}}, .speed = 1.4F, .radius = 0.2F, .strength = 8},
                  {.zone = Disc{{9, 3}, 0.5F}});
        return simulation;
    };
    Simulation first = make();
    run_for(first, 1);
    Simulation second = make();
    CHECK(restore_state(second, parse_json(to_json(save_state(first)))).empty());
    CHECK(second.hash() == first.hash());
    CHECK(all_arrive(second, 10, 30));
}

TEST_CASE("A follower of waypoints gets to one at the back of a pocket") {
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{
        {Rectangle{{400, 200}, {410, 400}}, Rectangle{{300, 200}, {410, 210}}, Rectangle{{300, 390}, {410, 400}}}}});
    const PathRef path = simulation.add_path(road_through({{0, 300}, {GENERATE(400.F, 395.F), 300}, {800, 300}}, 60));
    Emitter& creeps = add_walkers(simulation, path, {.speed = 60, .radius = 4});
    creeps.actions().remove(creeps.actions().all().front().id);
    creeps.add(FollowWaypoints{.path = path});
    CHECK(all_arrive(simulation, 1, 40));
}

TEST_CASE("Fast walkers swing past neither a narrow door nor a small goal") {
    const float speed = GENERATE(90.F, 120.F, 400.F);
    Simulation simulation = yard_with({Rectangle{{290, 0}, {310, 194}}, Rectangle{{290, 206}, {310, 400}}});
    Emitter& runners =
        add_goers(simulation, {.count = 0, .speed = speed, .radius = 2, .strength = 700, .jostling = false},
                  {.zone = Point{{550, 200}}});
    for (int runner = 0; runner < 20; ++runner) {
        spawn_at(runners, {287, 20 + 6 * runner}, {0, 300});
    }
    CAPTURE(speed);
    CHECK(all_arrive(simulation, 20, 30));
}

TEST_CASE("A file of walkers gets through a maze of thin walls that is hardly wider than they, at any angle") {
    const auto [room, degrees] = GENERATE(std::pair{9.F, 0.F}, std::pair{10.F, 34.F}, std::pair{11.F, 45.F});
    const Land land{.obstacles = maze_of_lines(room, degrees, GENERATE(1, 2))};
    const Vec2 start = rotated(Vec2(0.5F * room), direction_of(degrees));
    const Zone goal = Disc{rotated(Vec2(7.5F * room), direction_of(degrees)), 3};
    CAPTURE(room, degrees);
    CHECK(WayMap(land, goal, 4).at(start));
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{land.obstacles}});
    add_goers(simulation, {.rate = 1, .count = 12, .zone = Point{start}, .speed = 60, .radius = 4}, {.zone = goal});
    CHECK(all_arrive(simulation, 12, 50));
}
