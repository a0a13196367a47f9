// Being thrown, and what is in the way.
#include <support/catch.hpp>
#include <support/crowds.hpp>
#include <support/near.hpp>

#include <throng/behaviours/actions/bounce.hpp>
#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/actions/fly.hpp>
#include <throng/behaviours/actions/in_zone.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/initializers/body.hpp>

using namespace throng;
using namespace throng::test;

namespace {

Emitter& add_pebbles(Simulation& simulation, const std::string& name, float mass) {
    return simulation.add_emitter({.name = name, .initializers = {SetBody{.mass = mass}}, .actions = {Move{}}});
}

Emitter& add_straight_road(Simulation& simulation, const Walkers& walkers, float width = 60) {
    return add_walkers(simulation, simulation.add_path(road_through({{0, 0}, {800, 0}}, width)), walkers);
}

} // namespace

TEST_CASE("An explosion throws by distance and mass, once, in the first step from its time") {
    Simulation simulation({.hz = GENERATE(30, 60)});
    Emitter& light = add_pebbles(simulation, "light", 1);
    const Entity near = spawn_at(light, {25, 0});
    const Entity outside = spawn_at(light, {0, 100});
    const Entity centre = spawn_at(light, {0, 0});
    const Entity heavy = spawn_at(add_pebbles(simulation, "heavy", 4), {0, -50});
    simulation.add(Explosion{.at = {0, 0}, .time = 0.1, .radius = 100, .speed = 400});
    run_for(simulation, 0.1);
    CHECK(velocity_of(simulation, near) == Vec2{0, 0});
    for (int step = 0; step < 3; ++step) {
        simulation.step();
        CHECK(velocity_of(simulation, near) == Vec2{300, 0});
        CHECK(velocity_of(simulation, heavy) == Vec2{0, -50});
        CHECK(velocity_of(simulation, outside) == Vec2{0, 0});
        CHECK(length(velocity_of(simulation, centre)) == Approx(400));
    }
}

TEST_CASE("An expanding ring reaches each particle once, when its front does") {
    Simulation simulation({.hz = GENERATE(30, 120)});
    Emitter& pebbles = add_pebbles(simulation, "pebbles", 1);
    const Entity inner = spawn_at(pebbles, {20, 0});
    const Entity outer = spawn_at(pebbles, {0, 80});
    simulation.add(Explosion{.at = {0, 0}, .radius = 100, .speed = 400, .expansion = 100});
    run_for(simulation, 0.7);
    CHECK(velocity_of(simulation, inner).x == Approx(320));
    CHECK(velocity_of(simulation, outer).y == 0);
    run_for(simulation, 1);
    CHECK(velocity_of(simulation, inner).x == Approx(320));
    CHECK(velocity_of(simulation, outer).y == Approx(80));
}

TEST_CASE("Resistance halves a thrown walker's speed above its walking speed, and leaves that alone") {
    Simulation simulation({.hz = GENERATE(30, 60, 240)});
    const Entity walker = spawn_at(add_straight_road(simulation, {.count = 0, .strength = 0}), {0, 0});
    run_for(simulation, 0.5);
    CHECK(length(velocity_of(simulation, walker)) == Approx(70));
    shove(simulation, walker, {400, 0});
    run_for(simulation, 0.4);
    CHECK(length(velocity_of(simulation, walker)) == Approx(70 + 200).epsilon(1e-4));
    run_for(simulation, 0.8);
    CHECK(length(velocity_of(simulation, walker)) == Approx(70 + 50).epsilon(1e-4));
}

TEST_CASE("A blast throws creeps off the road, and they all come back and arrive") {
    Simulation simulation({.threads = 1});
    Emitter& creeps = add_straight_road(simulation, {.rate = 50, .count = 400}, 80);
    if (GENERATE(false, true)) {
        creeps.add(Fly{});
    }
    const auto off_the_road = [&] {
        const std::vector<Seen> crowd = look(simulation);
        return std::count_if(crowd.begin(), crowd.end(),
                             [](const Seen& creep) { return std::abs(creep.position.y) > 60; });
    };
    run_for(simulation, 7);
    CHECK(explode(simulation, {.at = {300, 0}, .radius = 120, .speed = 600}).size() > 100);
    run_for(simulation, 0.5);
    CHECK(off_the_road() >= 15);
    run_for(simulation, 12);
    CHECK(off_the_road() == 0);
    run_for(simulation, 20);
    CHECK(simulation.census().arrived == 400);
}

TEST_CASE(
    "A thrown creep flies its arc over bodies, walls and obstacles, lands with the speed it rose at, and walks back") {
    Simulation simulation({.hz = GENERATE(30, 60, 240)});
    PathDesign design = road_through({{0, 0}, {800, 0}}, 60);
    design.walls = true;
    Emitter& creeps = add_walkers(simulation, simulation.add_path(design), {.count = 0, .zone = Point{{0, 0}}});
    creeps.add(Fly{.gravity = 600, .lift = 0.6F});
    creeps.add(Obstacle{Disc{{150, 210}, 20}});
    const Entity bystander = spawn_at(add_bodies(simulation, "bystanders", 10), {122, 100});
    const Entity creep = spawn_at(creeps, {100, 0});
    shove(simulation, creep, {0, 500}); // rises at 300: 75 high, and down after 1 s
    float highest = 0;
    while (simulation.events<Landed>().empty() && simulation.now().time < 3) {
        simulation.step();
        highest = std::max(highest, simulation.world().get<Height>(creep).value);
    }
    REQUIRE(simulation.events<Landed>().size() == 1);
    CHECK(simulation.events<Landed>()[0].entity == creep);
    CHECK(simulation.events<Landed>()[0].speed == Approx(300).epsilon(1e-3));
    CHECK(simulation.now().time == Approx(1).margin(0.04));
    CHECK(highest == Approx(75).epsilon(0.01));
    CHECK(position_of(simulation, creep).y == Approx(500).margin(25));
    CHECK(position_of(simulation, bystander) == Vec2{122, 100});
    run_for(simulation, 25);
    CHECK(simulation.census().arrived == 1);
}

TEST_CASE("Nothing tunnels through a thin wall or a small immovable body") {
    const float speed = GENERATE(300.F, 6000.F);
    Simulation simulation;
    Emitter& bodies = add_bodies(simulation, "bodies", 2);
    bodies.add(Obstacle{Rectangle{{50, -50}, {51, 50}}});
    const Entity post = spawn_at(add_bodies(simulation, "posts", 3, 1, true), {50, 500});
    const Entity at_the_wall = spawn_at(bodies, {0, 0}, {speed, 0});
    const Entity at_the_post = spawn_at(bodies, {0, 500}, {speed, 0});
    run_for(simulation, 1);
    CHECK(position_of(simulation, at_the_wall).x == Approx(48).margin(0.1));
    CHECK(position_of(simulation, at_the_post).x < 45.1F);
    CHECK(position_of(simulation, at_the_post).x > 35); // it rebounds a little
    CHECK(position_of(simulation, post) == Vec2{50, 500});
}

TEST_CASE("A crowd finds its way round solid ground of any shape, and never enters it") {
    const Zone pocket =
        Polygon{{{300, -70}, {420, -70}, {420, 70}, {300, 70}, {300, 55}, {405, 55}, {405, -55}, {300, -55}}};
    const int shape = GENERATE(0, 1, 2);
    const Zone solid = std::array<Zone, 3>{Disc{{400, 0}, 90}, Rectangle{{400, -120}, {404, 120}}, pocket}[shape];
    CAPTURE(shape);
    Simulation simulation({.threads = 1});
    add_straight_road(simulation, {.rate = 30, .count = 300}).add(Obstacle{solid});
    int inside = 0;
    while (simulation.now().time < 45) {
        run_for(simulation, 0.25);
        simulation.world().each([&](const Position& position) { inside += solid.contains(position.value) ? 1 : 0; });
    }
    CHECK(inside == 0);
    CHECK(simulation.census().arrived == 300);
}

TEST_CASE("A crowd finds its way round a fence of immovable bodies") {
    Simulation simulation({.threads = 1});
    add_straight_road(simulation, {.rate = 30, .count = 300});
    Emitter& posts = add_bodies(simulation, "posts", 10, 1, true);
    for (int i = -4; i <= 4; ++i) {
        spawn_at(posts, {400, 21 * static_cast<float>(i)});
    }
    run_for(simulation, 35);
    CHECK(simulation.census().arrived == 300);
    for (const Seen& post : look(simulation)) {
        CHECK(post.position.x == 400);
    }
}

TEST_CASE("A stray behind an obstacle comes back") {
    Simulation simulation;
    Emitter& creeps = add_straight_road(simulation, {.count = 0});
    creeps.add(Obstacle{Rectangle{{100, 60}, {900, 80}}});
    creeps.add(Obstacle{Rectangle{{880, 60}, {900, 200}}});
    const Entity stray = spawn_at(creeps, {0, 0});
    run_for(simulation, 3);
    simulation.place(stray, {400, 120});
    run_for(simulation, 45);
    CHECK(simulation.census().arrived == 1);
}

TEST_CASE("A wall never bars its own road, where the inner edge of a tapering bend all but stands still") {
    PathDesign road = road_through({{-4, 255}, {248, 518}, {385, 277}, {566, 401}, {799, 348}}, 50);
    road.points[1].width = road.points[4].width = 130;
    road.points[2].width = 90;
    road.walls = true;
    Simulation simulation({.threads = 1});
    add_walkers(simulation, simulation.add_path(road), {.rate = 40, .count = 100});
    run_for(simulation, 35);
    CHECK(simulation.census().arrived == 100);
}

TEST_CASE("Walkers go round a rock at a road's wall by the open side") {
    const float side = GENERATE(-1.F, 1.F);
    Simulation simulation;
    PathDesign road = road_through({{0, 0}, {800, 0}}, 80);
    road.walls = true;
    Emitter& creeps = add_walkers(simulation, simulation.add_path(road), {.rate = 20, .count = 100});
    creeps.add(Obstacle{Disc{{400, side * 24}, 15}});
    run_for(simulation, 19); // the last is born after 5 s, and walks for 11.5
    CHECK(simulation.census().arrived == 100);
}

TEST_CASE("An explosion that is added after its time goes off in the next step, once") {
    Simulation simulation;
    const Entity pebble = spawn_at(add_pebbles(simulation, "pebbles", 1), {50, 0});
    run_for(simulation, 1);
    simulation.add(Explosion{.at = {0, 0}, .radius = 100, .speed = 2});
    run_for(simulation, 1);
    CHECK(velocity_of(simulation, pebble) == Vec2{1, 0});
}

TEST_CASE("One in the air comes down when it leaves the zone where it can fly, or loses that action") {
    Simulation simulation;
    Emitter& pebbles = add_pebbles(simulation, "pebbles", 1);
    const ActionId fly = pebbles.add(InZone{.zone = Disc{{0, 0}, 20}, .actions = {Fly{}}});
    const Entity pebble = spawn_at(pebbles, {0, 0});
    shove(simulation, pebble, {300, 0});
    run_for(simulation, 0.2);
    REQUIRE(simulation.world().get<Height>(pebble).value > 0);
    if (GENERATE(false, true)) {
        pebbles.actions().remove(fly);
    }
    run_for(simulation, 1);
    CHECK(simulation.world().get<Height>(pebble).value == 0);
}

TEST_CASE("An obstacle that is limited to a zone holds there alone, and moves nobody who enters the zone") {
    Simulation simulation;
    Emitter& pebbles = add_pebbles(simulation, "pebbles", 1);
    pebbles.add(
        InZone{.zone = Rectangle{{500, -50}, {900, 50}}, .actions = {Obstacle{Rectangle{{400, -50}, {410, 50}}}}});
    pebbles.add(Obstacle{Rectangle{{1000, -50}, {1010, 50}}});
    const Entity pebble = spawn_at(pebbles, {300, 0}, {200, 0});
    run_for(simulation, 5);
    CHECK(position_of(simulation, pebble) == Near({996.5F, 0}, 0.1));
}

TEST_CASE("Nobody on the ground gets past what plugs a walled road, however hard they are pushed") {
    const int plug = GENERATE(0, 1, 2, 3);
    const int hz = GENERATE(10, 60);
    CAPTURE(plug, hz);
    Simulation simulation({.hz = hz, .threads = 1});
    PathDesign road = road_through({{0, 0}, {215, 0}}, 60);
    road.walls = true;
    Emitter& creeps = add_walkers(simulation, simulation.add_path(road), {.rate = 60, .count = 200});
    const std::array<Action, 3> plugs{Obstacle{Rectangle{{200, -30}, {204, 30}}}, Obstacle{Line{{150, -30}, {210, 30}}},
                                      Bounce{Disc{{180, 0}, 30}}};
    if (plug < 3) {
        creeps.add(plugs.at(plug));
    } else {
        spawn_at(add_bodies(simulation, "plug", 28, 1, true), {180, 0});
    }
    simulation.add(Explosion{.at = {100, 0}, .time = 4, .radius = 300, .speed = 2000});
    run_for(simulation, 8);
    CHECK(simulation.census().arrived == 0);
    for (const Seen& creep : look(simulation)) {
        REQUIRE(std::abs(creep.position.y) < 30);
    }
}
