// Bodies among bodies, and between walls.
#include <support/catch.hpp>
#include <support/crowds.hpp>
#include <support/near.hpp>

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/actions/minimum_distance.hpp>
#include <throng/behaviours/actions/rotate_to_direction.hpp>
#include <throng/particles/differences.hpp>

#include <map>

using namespace throng;
using namespace throng::test;

namespace {

/// How far each particle that lives through the next seconds goes, by emitter and by `measure(from, to)`.
template <class Measure>
std::map<std::uint32_t, std::vector<float>> trips_over(Simulation& simulation, double seconds, const Measure& measure) {
    const std::vector<Seen> before = look(simulation);
    run_for(simulation, seconds);
    std::map<std::uint32_t, std::vector<float>> trips;
    for (const Seen& creep : before) {
        if (simulation.alive(creep.entity)) {
            trips[creep.emitter].push_back(measure(creep.position, position_of(simulation, creep.entity)));
        }
    }
    return trips;
}

std::vector<Seen> beyond_x(std::vector<Seen> crowd, float x) {
    std::erase_if(crowd, [x](const Seen& creep) { return creep.position.x <= x; });
    return crowd;
}

Simulation funnel(int hz) {
    Simulation simulation({.hz = hz, .threads = 1});
    add_walkers(simulation, simulation.add_path(funnel_road(35)), {.rate = 120, .count = 1500});
    return simulation;
}

float farthest_beyond_a_wall(const Simulation& simulation) {
    float farthest = -1e9F;
    for (const Seen& creep : look(simulation)) {
        const float half_width = 17.5F + 62.5F * std::clamp((std::abs(creep.position.x - 600) - 50) / 150, 0.F, 1.F);
        farthest = std::max(farthest, std::abs(creep.position.y - 300) - half_width);
    }
    return farthest;
}

} // namespace

TEST_CASE("Bodies born on one point part, at a bounded speed") {
    const auto [count, seconds] = GENERATE(std::pair(2, 3.0), std::pair(200, 3.0), std::pair(1000, 10.0));
    Simulation simulation({.threads = 1});
    add_bodies(simulation, "heap", 3.5F).burst({.count = count, .at = Vec2{400, 300}});
    float fastest = 0;
    while (simulation.now().time < seconds) {
        run_for(simulation, 0.1);
        simulation.world().each([&](const Velocity& velocity) { fastest = std::max(fastest, length(velocity.value)); });
    }
    const std::vector<Seen> crowd = look(simulation);
    CHECK(fastest < 600);
    CHECK(percent_closer_than(crowd, 0.9F) == 0);
    CHECK(std::all_of(crowd.begin(), crowd.end(), [](const Seen& body) {
        return length(body.position - Vec2{400, 300}) < 600;
    }));
}

TEST_CASE("Two bodies share their overlap by inverse mass, and one that lists no minimum_distance is not touched") {
    Simulation simulation;
    const Entity light = spawn_at(add_bodies(simulation, "light", 5, 1), {0, 0});
    const Entity heavy = spawn_at(add_bodies(simulation, "heavy", 5, 3), {6, 0});
    Emitter& ghosts = add_bodies(simulation, "ghosts", 5);
    ghosts.actions().remove(ghosts.actions().all().back().id);
    const Entity ghost = spawn_at(ghosts, {3, 1});
    simulation.step();
    CHECK(position_of(simulation, light).x == Approx(-3));
    CHECK(position_of(simulation, heavy).x == Approx(7));
    CHECK(position_of(simulation, ghost) == Vec2{3, 1});
}

TEST_CASE("`distance` is the diameter of particles with no body, and can be retuned") {
    Simulation simulation;
    Emitter& dots = simulation.add_emitter({.actions = {MinimumDistance{.distance = 7}}});
    const Entity a = spawn_at(dots, {0, 0});
    const Entity b = spawn_at(dots, {1, 0});
    for (const float distance : {7.F, 20.F}) {
        dots.actions().edit<MinimumDistance>().distance = distance;
        simulation.step();
        CHECK(length(position_of(simulation, a) - position_of(simulation, b)) == Approx(distance));
    }
}

TEST_CASE("A ring of mixed speeds keeps its pace, its lanes and its distance") {
    Simulation simulation = ring_of(10'000, {.threads = 1});
    const Vec2 centre = ring_centre(10'000);
    run_for(simulation, 4);
    std::vector<float> drifts;
    const std::vector<float> paces = trips_over(simulation, 4, [&](Vec2 from, Vec2 to) {
        drifts.push_back(std::abs(length(from - centre) - length(to - centre)));
        return length(to - centre) * std::atan2(cross(from - centre, to - centre), dot(from - centre, to - centre)) / 4;
    })[0];
    CHECK(paces.size() == 10'000);
    CHECK(mean(paces) == Approx(60).margin(3));
    CHECK(quantile(paces, 0.84) - quantile(paces, 0.16) >= 6);
    CHECK(quantile(drifts, 0.5) <= 7);
    CHECK(percent_closer_than(look(simulation), 0.9F) <= 0.5);
}

TEST_CASE("Headings in a jostling crowd do not twitch") {
    const bool queueing = GENERATE(false, true);
    Simulation simulation = queueing ? funnel(60) : ring_of(1000, {.threads = 1});
    run_for(simulation, 13);
    // A twitch is a turn that is taken back in the next step.
    std::vector<float> twitches;
    std::vector<Seen> before = look(simulation);
    std::vector<float> turns(before.size());
    for (int step = 0; step < 30; ++step) {
        simulation.step();
        for (std::size_t i = 0; i < before.size(); ++i) {
            const float heading = simulation.world().get<Heading>(before[i].entity).degrees;
            const float turn = wrapped_degrees(heading - std::exchange(before[i].heading, heading));
            twitches.push_back(turn * turns[i] < 0 ? std::min(std::abs(turn), std::abs(turns[i])) : 0);
            turns[i] = turn;
        }
    }
    CHECK(quantile(twitches, 0.99) < 1);
}

TEST_CASE("A particle turns to its velocity by half in a half-life, and keeps its heading at rest") {
    Simulation simulation({.hz = GENERATE(30, 120)});
    const Entity arrow =
        spawn_at(simulation.add_emitter({.actions = {RotateToDirection{.half_life = 0.1F}}}), {0, 0}, {0, 50});
    const auto heading = [&] { return simulation.world().get<Heading>(arrow).degrees; };
    CHECK(heading() == Approx(90).margin(0.01));
    simulation.world().get<Velocity>(arrow).value = {-50, -50}; // the short way round passes 180
    run_for(simulation, 0.1);
    CHECK(heading() == Approx(157.5).margin(0.05));
    simulation.world().get<Velocity>(arrow).value = {0, 0};
    run_for(simulation, 1);
    CHECK(heading() == Approx(157.5).margin(0.05));
}

TEST_CASE("Runners flow round slow giants, which keep their pace") {
    Simulation simulation({.hz = GENERATE(30, 60), .threads = 1});
    const PathRef road = simulation.add_path(road_through({{0, 300}, {1600, 300}}, 100));
    add_walkers(simulation, road, {.name = "brutes", .rate = 0.5, .count = 99, .speed = 25, .radius = 14, .mass = 16});
    add_walkers(simulation, road, {.name = "runners", .rate = 40, .count = 9999, .speed = {85, 95}});
    run_for(simulation, 55);
    auto paces = trips_over(simulation, 5, [](Vec2 from, Vec2 to) { return (to.x - from.x) / 5; });
    CHECK(mean(paces[0]) == Approx(26).margin(4));
    CHECK(mean(paces[1]) == Approx(88).margin(8));
    CHECK(quantile(paces[1], 0.01) >= 45);
    CHECK(percent_closer_than(beyond_x(look(simulation), 100), 0.9F) <= 2.5); // seeds give up to that at 30 Hz
}

TEST_CASE("A runner exactly behind a heavy creep picks a side and passes") {
    const float radius = GENERATE(3.5F, 14.F, 60.F);
    Simulation simulation;
    const PathRef road = simulation.add_path(road_through({{0, 0}, {2000, 0}}, 200));
    const Zone point = Point{{0, 0}};
    const Entity heavy =
        spawn_at(add_walkers(simulation, road,
                             {.name = "heavy", .count = 0, .zone = point, .speed = 20, .radius = radius, .mass = 50}),
                 {100 + radius, 0});
    const Entity runner = spawn_at(add_walkers(simulation, road, {.count = 0, .zone = point, .speed = 120}), {0, 0});
    run_for(simulation, 1 + 3);
    CHECK(position_of(simulation, runner).x > position_of(simulation, heavy).x + radius);
}

TEST_CASE("Opposing and crossing streams get through each other") {
    const std::vector<Vec2> other =
        GENERATE(std::vector<Vec2>{{600, 0}, {0, 0}}, std::vector<Vec2>{{300, -300}, {300, 300}});
    Simulation simulation({.threads = 1});
    PathDesign first = road_through({{0, 0}, {600, 0}}, 80);
    PathDesign second = road_through(other, 80);
    second.name = "other";
    first.walls = second.walls = GENERATE(false, true);
    add_walkers(simulation, simulation.add_path(first), {.name = "reds", .rate = 25, .count = 400});
    add_walkers(simulation, simulation.add_path(second), {.name = "blues", .rate = 25, .count = 400});
    run_for(simulation, 16 + 2 * 600.0 / 70);
    CHECK(simulation.census().arrived == 800);
}

TEST_CASE("Between walls a crowd queues at a narrowing, feels the pressure there, and gets through") {
    Simulation simulation = funnel(GENERATE(30, 60, 144));
    run_for(simulation, 16);
    std::vector<float> in_the_queue;
    std::vector<float> beyond_the_neck;
    simulation.world().each([&](const Position& position, const Pressure& pressure) {
        if (position.value.x > 480 && position.value.x < 560) {
            in_the_queue.push_back(pressure.value);
        } else if (position.value.x > 850) {
            beyond_the_neck.push_back(pressure.value);
        }
    });
    CHECK(quantile(in_the_queue, 0.5) > 200);
    CHECK(quantile(beyond_the_neck, 0.9) < 100);
    if (simulation.settings().hz >= 60) {
        CHECK(percent_closer_than(beyond_x(look(simulation), 50), 0.9F) <= 15);
    }
    CHECK(percent_closer_than(beyond_x(look(simulation), 50), 0.5F) <= 0.5);

    explode(simulation, {.at = {450, 300}, .radius = 100, .speed = 2000});
    for (int look = 0; look < 30; ++look) {
        run_for(simulation, 0.1);
        REQUIRE(farthest_beyond_a_wall(simulation) <= 0.5F);
    }
    run_for(simulation, 50);
    CHECK(simulation.census().arrived == 1500);
}

TEST_CASE("A wave that is far too large for its entrance is all accounted for") {
    Simulation simulation({.threads = 1});
    add_walkers(simulation, simulation.add_path(road_through({{0, 0}, {400, 0}}, 8)), {.rate = 5000, .count = 5000});
    run_for(simulation, 15);
    const std::int64_t early = simulation.census().arrived;
    run_for(simulation, 10);
    CHECK(simulation.census().spawned == 5000);
    CHECK(simulation.census().arrived + simulation.census().alive == 5000);
    CHECK(simulation.census().arrived - early > 10 * 10); // single file would be 10 a second
}

TEST_CASE("Listing minimum_distance twice is listing it once") {
    Simulation once = ring_of(500, {.threads = 1});
    Simulation twice = ring_of(500, {.threads = 1});
    twice.add(MinimumDistance{});
    run_for(once, 1);
    run_for(twice, 1);
    const std::vector<Difference> found = differences(once, twice);
    REQUIRE(found.size() == 1);
    CHECK(found[0].part == "set-up");
}

TEST_CASE("Bodies part amid a cloud of sparks") {
    Simulation simulation({.threads = 1});
    simulation.add_emitter({}).burst({.count = 20'000, .at = Vec2{3, 20}});
    Emitter& bodies = add_bodies(simulation, "bodies", 5);
    const Entity left = spawn_at(bodies, {0, 20});
    const Entity right = spawn_at(bodies, {6, 20});
    simulation.step();
    CHECK(position_of(simulation, right).x - position_of(simulation, left).x == Approx(10));
}
