// Walkers who find their own way.
#include <crowd/yard.hpp>
#include <support/catch.hpp>

#include <throng/behaviours/all.hpp>
#include <throng/crowd/way_map.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>

using namespace throng;
using namespace throng::test;

namespace {

Entity lone_goer(Simulation& simulation, Vec2 from, const Zone& goal, float radius = 3.5F) {
    return spawn_at(add_goers(simulation, {.count = 0, .radius = radius, .jostling = false}, {.zone = goal}), from);
}

/// The box round the way that a walker takes, until it arrives or the time is up.
Box trail_of(Simulation& simulation, Entity walker, double seconds) {
    Box trail{position_of(simulation, walker), position_of(simulation, walker)};
    for (const double end = simulation.now().time + seconds; simulation.alive(walker) && simulation.now().time < end;) {
        trail = trail.joined({position_of(simulation, walker), position_of(simulation, walker)});
        simulation.step();
    }
    return trail;
}

/// A wall of breakable posts across the yard.
std::vector<Entity> palisade(Simulation& simulation, float until) {
    std::vector<Entity> posts;
    for (int post = 0; 40 * static_cast<float>(post) < until; ++post) {
        posts.push_back(simulation.world().create(Block{.at = {300, 20 + 40 * post}, .radius = 20, .toll = 5000}));
    }
    return posts;
}

} // namespace

TEST_CASE("A lone walker gets through rubble of any shape if it fits, and waits if it does not") {
    int with_way = 0;
    int without = 0;
    for (int seed = 1; seed <= 16; ++seed) {
        const float radius = 3 + static_cast<float>(seed % 7);
        std::vector<Zone> rubble =
            rubble_in({{100, -10}, {480, 410}}, (seed % 2 == 0 ? 700 : 1100) / (5 + seed % 7), 24, seed);
        std::erase_if(rubble, [](const Zone& zone) { return zone.bounds().min.x < 45 || zone.bounds().max.x > 555; });
        Simulation simulation = yard_with(rubble);
        const Entity walker = lone_goer(simulation, {20, 200}, Point{{580, 200}}, radius);
        trail_of(simulation, walker, 40);
        const Box within = yard_box.grown(-radius);
        CAPTURE(seed, simulation.alive(walker) ? position_of(simulation, walker) : Vec2{0, 0});
        if (can_get(rubble, within, {20, 200}, {580, 200}, 1.03F * radius, 1)) {
            ++with_way;
            CHECK(simulation.census().arrived == 1);
        } else if (!can_get(rubble, within, {20, 200}, {580, 200}, 0.95F * radius - 0.5F, 1)) {
            ++without;
            CHECK(count_plights(simulation, &Plight::stranded) == 1);
            CHECK(count_plights(simulation, &Plight::resting) == 1);
        }
    }
    CHECK(with_way >= 4);
    CHECK(without >= 1);
}

TEST_CASE("No way slips between two walls that touch at a corner") {
    Simulation simulation = yard_with({Rectangle{{200, 0}, {300, 150}}, Rectangle{{300, 150}, {400, 340}}});
    CHECK(trail_of(simulation, lone_goer(simulation, {250, 200}, Disc{{350, 100}, 10}), 12).max.y > 340);
    CHECK(simulation.census().arrived == 1);
}

TEST_CASE("A walker passes by a gap of 1.9 radii for one of 2.2, wherever the cells fall") {
    const float shift = GENERATE(0.F, 1.3F, 2.9F, 4.4F, 5.8F);
    const float thickness = GENERATE(0.F, 30.F);
    const auto wall = [&](float from, float to) -> Zone {
        return Rectangle{{300 + shift, from + shift}, {300 + shift + thickness, to + shift}};
    };
    Simulation simulation = yard_with({wall(-10, 100), wall(100 + 1.9F * 3.5F, 300), wall(300 + 2.2F * 3.5F, 410)});
    CAPTURE(shift, thickness);
    CHECK(trail_of(simulation, lone_goer(simulation, {200, 103}, Disc{{420, 103}, 10}), 8.5).max.y > 300);
    CHECK(simulation.census().arrived == 1);
}

TEST_CASE("A walker that shares a field with a larger one still takes a gap that only it fits") {
    Simulation simulation = yard_with({Rectangle{{300, 0}, {310, 200}}, Rectangle{{300, 208.6F}, {310, 400}}});
    Emitter& goers = add_goers(simulation, {.count = 0, .radius = 4}, {.zone = Disc{{400, 200}, 10}});
    spawn_at(goers, {200, 200});
    simulation.world().get<Body>(spawn_at(goers, {20, 20})).radius = 4.45F;
    run_for(simulation, 4);
    CHECK(simulation.census().arrived == 1);
    CHECK(count_plights(simulation, &Plight::stranded) == 1);
}

TEST_CASE("One that is too big for a door waits clear of it") {
    Simulation simulation = yard_with({Rectangle{{300, 0}, {310, 200}}, Rectangle{{300, 215}, {310, 400}}});
    const GoTo motive{.zone = Disc{{500, 207}, 30}};
    add_goers(simulation, {.name = "big", .zone = Point{{250, 207}}, .radius = 10, .mass = 8}, motive);
    add_goers(simulation, {.rate = 4, .count = 30, .zone = Disc{{60, 207}, 40}, .radius = 4}, motive);
    run_for(simulation, 20);
    CHECK(simulation.census().arrived == 30);
}

TEST_CASE("A goal that can be seen between blocks, but not reached, is broken open") {
    Simulation simulation = yard_with({});
    for (const Vec2 side : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        simulation.world().create(Block{.at = Vec2{300, 200} + side * 22.F, .radius = 14, .toll = 1000});
    }
    const Entity walker = lone_goer(simulation, {200, 100}, Disc{{300, 200}, GENERATE(10.F, 14.F, 18.F)});
    run_for(simulation, 4);
    REQUIRE(simulation.alive(walker));
    CHECK(simulation.world().get<Plight>(walker).breaking);
}

TEST_CASE("Walkers keep clear of the edge of a bog") {
    Simulation simulation = yard_with({});
    simulation.add(RoughGround{.zone = Disc{{300, 200}, 80}, .pace = 0.01F});
    add_goers(simulation, {.count = 40, .zone = Rectangle{{20, 120}, {100, 280}}, .jostling = false},
              {.zone = Disc{{550, 200}, 20}});
    run_for(simulation, 9);
    CHECK(simulation.census().arrived == 40);
}

TEST_CASE("A body gets along a wall where the next node lies in its own cell") {
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{fence_round({{-50, 0}, {650, 190}})}});
    const std::array posts{simulation.world().create(Block{.at = {300, 58}, .radius = 20, .toll = 5000}),
                           simulation.world().create(Block{.at = {300, 140}, .radius = 20, .toll = 5000})};
    const Entity walker = lone_goer(simulation, {0, 100}, Line{{600, 70}, {600, 130}}, 22);
    run_for(simulation, 10);
    const auto gap = [&](Entity post) {
        return length(simulation.world().get<Block>(post).at - position_of(simulation, walker));
    };
    CHECK(std::min(gap(posts[0]), gap(posts[1])) == Approx(42).margin(1));
}

TEST_CASE("Emitters whose obstacles differ only in a notch each have their own") {
    Simulation simulation({.threads = 1});
    for (const float x : {256.F, 768.F}) {
        Emitter& goers = add_goers(simulation, {.name = x < 500 ? "west" : "east", .zone = Point{{x, -50}}},
                                   {.zone = Point{{x, 10}}});
        goers.add(Obstacle{
            Polygon{{{0, 0}, {x - 8, 0}, {x - 8, 16}, {x + 8, 16}, {x + 8, 0}, {1024, 0}, {1024, 1024}, {0, 1024}}}});
    }
    run_for(simulation, 2);
    CHECK(simulation.census().arrived == 2);
}

TEST_CASE("A squad that is sent somewhere else in every step goes round a wall") {
    Simulation simulation = yard_with({Rectangle{{280, 100}, {300, 400}}});
    add_goers(simulation, {.count = 5, .zone = Disc{{200, 300}, 20}}, {});
    Vec2 quarry{340, 300};
    for (; simulation.now().time < 12; quarry.x += 0.1F) {
        send(simulation.world(), everyone_in(simulation), quarry);
        simulation.step();
    }
    CHECK(farthest_from(simulation, quarry) < 30);
}

TEST_CASE("One that is born in a wall, or exactly in line with its middle, picks a side and walks on") {
    const float x = GENERATE(100.F, 296.5F, 301.F);
    Simulation simulation = yard_with({Rectangle{{300, 103}, {320, 303}}});
    const Box trail = trail_of(simulation, lone_goer(simulation, {x, 203}, Disc{{500, 203}, 10}), (500 - x) / 70 + 2.2);
    CHECK(simulation.census().arrived == 1);
    CHECK(std::min(trail.max.y - 203, 203 - trail.min.y) < 3);
}

TEST_CASE("Walkers turn within a second when a wall is taken away, or built") {
    Simulation simulation = yard_with({Rectangle{{300, 0}, {310, 60}}, Rectangle{{300, 100}, {310, 360}}});
    const Rectangle door{{300, 60}, {310, 100}};
    const Entity walker = lone_goer(simulation, {20, 80}, Disc{{500, 80}, 10});
    const bool by_block = GENERATE(false, true);
    run_for(simulation, 0.5);
    CHECK(std::abs(velocity_of(simulation, walker).y) < 5);
    const Entity block = by_block ? simulation.world().create(Block{.at = {305, 80}, .size = {10, 40}}) : Entity{};
    const ActionId obstacle = by_block ? ActionId{} : simulation.add(Obstacle{door});
    run_for(simulation, 1);
    CHECK(velocity_of(simulation, walker).y > 40);
    by_block ? simulation.world().destroy(block) : simulation.actions().remove(obstacle);
    run_for(simulation, 1);
    CHECK(velocity_of(simulation, walker).y < 0);
}

TEST_CASE("With no way walkers wait, the host is told once, and they go on when there is one") {
    Simulation simulation = yard_with({});
    const ActionId wall = simulation.add(Obstacle{Rectangle{{300, 0}, {304, 400}}});
    add_goers(simulation, {.count = 60, .zone = Rectangle{{50, 100}, {200, 300}}}, {.zone = Disc{{500, 200}, 30}});
    std::size_t told = 0;
    while (simulation.now().time < 14) {
        simulation.step();
        told += simulation.events<Stranded>().size();
    }
    CHECK(told == 60);
    CHECK(count_plights(simulation, &Plight::resting) == 60);
    CHECK(farthest_from(simulation, {296, 200}) < 90);
    simulation.actions().remove(wall);
    run_for(simulation, 6);
    CHECK(simulation.census().arrived == 60);
}

TEST_CASE("Walkers who each have a place of their own share a few fields, and get there") {
    Simulation simulation = yard_with({Rectangle{{280, 100}, {300, 400}}});
    add_goers(simulation, {.count = 200, .zone = Rectangle{{20, 100}, {240, 380}}, .jostling = false}, {});
    simulation.step();
    int number = 0;
    simulation.world().each([&](Destination& destination) {
        destination = {Vec2{340 + 16 * (number % 15), 120 + 16 * (number / 15)}, true};
        ++number;
    });
    run_for(simulation, 5);
    CHECK(fields_of(simulation).size() <= 60);
    run_for(simulation, 11);
    simulation.world().each([](const Position& at, const Destination& goal) { CHECK(length(at.value - goal.at) < 7); });
}

TEST_CASE("Walkers follow a goal that moves to the other side of a wall") {
    Simulation simulation = yard_with({Rectangle{{280, 100}, {300, 400}}});
    const bool by_pointer = GENERATE(false, true);
    Emitter& goers = add_goers(simulation, {.count = 20, .zone = Disc{{100, 300}, 60}},
                               {.zone = Disc{{0, 0}, 5}, .stay = true, .follow_pointer = by_pointer});
    while (simulation.now().time < 16) {
        const Vec2 goal{std::min(200 + 50 * static_cast<float>(simulation.now().time), 400.F), 300};
        simulation.set_pointer(goal);
        if (!by_pointer) {
            goers.actions().edit<GoTo>().zone = Disc{goal, 5};
        }
        simulation.step();
    }
    CHECK(farthest_from(simulation, {400, 300}) < 45);
}

TEST_CASE("A horde walks round a wall that it could break, and presses on the weakest post of one that seals its way") {
    Simulation simulation = yard_with({});
    const bool sealed = GENERATE(false, true);
    const std::vector<Entity> posts = palisade(simulation, sealed ? 400 : 360);
    simulation.world().get<Block>(posts[6]).toll = 500;
    const Entity walker = lone_goer(simulation, {200, 40}, Disc{{400, 40}, 10});
    const Box trail = trail_of(simulation, walker, 14);
    CHECK(simulation.census().arrived == (sealed ? 0 : 1));
    if (sealed) {
        CHECK(simulation.world().get<Plight>(walker).breaking);
        CHECK(length(position_of(simulation, walker) - Vec2{300, 260}) == Approx(23.5).margin(0.5));
    } else {
        CHECK(trail.max.y > 360);
    }
}

TEST_CASE("A gap that is slightly too narrow does not draw a horde from the weakest post") {
    Simulation simulation = yard_with({});
    const std::vector<Entity> posts = palisade(simulation, 400);
    const float shift = GENERATE(0.F, 1.5F, 3.F, 4.5F);
    for (const std::size_t post : {1U, 2U}) {
        simulation.world().get<Block>(posts[post]) = {
            .at = {300 + shift, post == 1 ? 58 : 102}, .radius = 18.6F, .toll = 5000};
    }
    simulation.world().get<Block>(posts[6]).toll = 1500;
    const Entity walker = lone_goer(simulation, {200, 80}, Disc{{400, 80}, 10});
    run_for(simulation, 6);
    CHECK(length(position_of(simulation, walker) - Vec2{300, 260}) == Approx(23.5).margin(0.5));
}

TEST_CASE("A crowd whose rows are sorted gets through a field of stones, and into none", "[long]") {
    std::vector<Zone> stones;
    Random random(1);
    std::generate_n(std::back_inserter(stones), 150, [&] {
        return Disc{Rectangle{{0, 0}, {600, 800}}.sample(random), 4};
    });
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{stones}});
    const Walkers walkers{.count = 4200, .zone = Rectangle{{-300, 0}, {300, 800}}, .speed = {55, 65}};
    if (GENERATE(false, true)) {
        add_walkers(simulation, simulation.add_path(road_through({{-300, 400}, {2000, 400}}, 800)), walkers);
    } else {
        add_goers(simulation, walkers, {.zone = Rectangle{{2000, 0}, {2010, 800}}});
    }
    run_for(simulation, 3);
    float least = 100;
    float speeds = 0;
    simulation.world().each([&](const Position& at, const Velocity& velocity) {
        speeds += velocity.value.x;
        for (const Zone& stone : stones) {
            least = std::min(least, stone.edge(at.value).distance);
        }
    });
    CHECK(least > 0.9 * 3.5);
    CHECK(speeds / 4200 > 52);
}

TEST_CASE("A body slides along a lone solid to the same bits as if another lay hidden within that") {
    const auto run = [](std::initializer_list<float> sizes) {
        Union solids;
        for (int number = 0; number < 36; ++number) {
            const Vec2 at = Vec2{number % 6, number / 6} * 40.F;
            for (const float size : sizes) {
                solids.zones.push_back(number % 2 == 0 ? Zone(Disc{at, size}) : Zone(Rectangle{at - size, at + size}));
            }
        }
        Simulation simulation({.threads = 1});
        simulation.add_emitter({.name = "bodies",
                                .counter = Blast{300},
                                .initializers = {SetPosition{Rectangle{{0, 0}, {200, 200}}}, SetBody{.radius = 3.5F},
                                                 SetVelocity{Disc{{0, 0}, 250}}},
                                .actions = {Move{}, Obstacle{solids}}});
        run_for(simulation, 0.5);
        std::vector<float> numbers;
        for (const Seen& body : look(simulation)) {
            numbers.insert(numbers.end(), {body.position.x, body.position.y, body.velocity.x, body.velocity.y});
        }
        return numbers;
    };
    const bool is_the_same = run({8}) == run({8, 7.9F});
    const bool solids_matter = run({8}) != run({7.9F});
    CHECK(is_the_same);
    CHECK(solids_matter);
}

TEST_CASE("Followers of a quickest path pass its points in order, and go on along a drawn one") {
    Simulation simulation = yard_with({Rectangle{{200, 0}, {210, 300}}, Disc{{400, 60}, 45}});
    simulation.add_path({.name = "road", .points = {{{300, 340}}, {{560, 340}}}});
    const PathRef path = simulation.add_path({.name = "open",
                                              .points = {{{40, 60}}, {{400, 60}}, {{300, 340}}},
                                              .width = 40,
                                              .next = {{"road"}},
                                              .route = Routing::quickest});
    const Entity walker = spawn_at(add_walkers(simulation, path, {.count = 0}), {40, 60});
    float nearest = 1000;
    while (simulation.alive(walker) && simulation.now().time < 25) {
        nearest = std::min(nearest, length(position_of(simulation, walker) - Vec2{400, 60}));
        simulation.step();
    }
    CHECK(nearest < 55);
    REQUIRE(simulation.events<Arrived>().size() == 1);
    CHECK(simulation.events<Arrived>()[0].position.x == Approx(560).margin(2));
}

TEST_CASE("A crowd on a quickest path gets out again of a nook in which one of its points lies") {
    Simulation simulation = yard_with({Rectangle{{240, 0}, {280, 90}}, Rectangle{{320, 0}, {360, 90}}});
    const PathRef path = simulation.add_path(
        {.name = "open", .points = {{{40, 300}}, {{300, 20}}, {{560, 300}}}, .width = 30, .route = Routing::quickest});
    add_walkers(simulation, path, {.rate = 20, .count = 150});
    run_for(simulation, 40);
    CHECK(simulation.census().arrived == 150);
}

TEST_CASE("Followers of a road or of waypoints get through a maze that lies across it") {
    Simulation simulation({.threads = 1});
    std::vector<Zone> walls = maze_of(5, 50, 4, 0, GENERATE(1, 2, 3));
    walls[2] = Rectangle{{-4, -600}, {0, 100}};
    walls[3] = Rectangle{{250, 50}, {254, 254}};
    walls.emplace_back(Rectangle{{-4, 150}, {0, 850}});
    simulation.add(Obstacle{Union{walls}});
    const PathRef path = simulation.add_path(road_through({{-200, 125}, {500, 125}}, 40));
    Emitter& creeps = add_walkers(simulation, path, {.rate = 5, .count = 10});
    if (GENERATE(false, true)) {
        creeps.actions().remove(creeps.actions().all().front().id);
        creeps.add(FollowWaypoints{.path = path});
    }
    run_for(simulation, 60);
    CHECK(simulation.census().arrived == 10);
}

TEST_CASE("Followers of a sealed road wait, the host is told, and they go on when it opens") {
    Simulation simulation({.threads = 1});
    PathDesign road = road_through({{0, 0}, {300, 0}, {300, 300}}, 60, Smoothing::rounded);
    road.walls = true;
    Emitter& creeps = add_walkers(simulation, simulation.add_path(road), {.rate = 10, .count = 20});
    creeps.add(Obstacle{Disc{{900, 900}, 5}});
    const ActionId plug = creeps.add(Obstacle{Rectangle{{260, 180}, {340, 190}}});
    std::size_t told = 0;
    while (simulation.now().time < 16) {
        simulation.step();
        told += simulation.events<Stranded>().size();
    }
    CHECK(told == 20);
    CHECK(count_plights(simulation, &Plight::stranded) == 20);
    creeps.actions().remove(plug);
    run_for(simulation, 6);
    CHECK(simulation.census().arrived == 20);
}

TEST_CASE("Two streams on either side of a thin fence neither slow nor swerve") {
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{{Line{{-50, 0}, {900, 0}}}}});
    add_goers(simulation, {.name = "east", .rate = 5, .count = 40, .zone = Point{{0, -4}}},
              {.zone = Rectangle{{800, -100}, {900, -1}}});
    add_goers(simulation, {.name = "west", .rate = 5, .count = 40, .zone = Point{{700, 4}}},
              {.zone = Rectangle{{-50, 1}, {-40, 100}}});
    run_for(simulation, 9);
    for (const Seen& walker : look(simulation)) {
        CHECK(std::abs(walker.velocity.x) > 66);
        CHECK(std::abs(walker.position.y) < 12);
    }
}

TEST_CASE("A state that is saved while a field is half solved or repaired goes on as if it had not been") {
    const auto make = [](int threads) {
        Simulation simulation({.threads = threads});
        simulation.add(Obstacle{Union{maze_of(6, 240, 6, 0.2F, 1)}});
        add_goers(simulation, {.count = 1500, .zone = Rectangle{{10, 10}, {230, 230}}, .radius = 2},
                  {.zone = Disc{{1320, 1320}, 20}});
        simulation.systems().add("mason", [](World& world, const Step& step) {
            if (step.number % 25 == 24) {
                world.create(Block{.at = Vec2(1300 - 3 * static_cast<float>(step.number)), .radius = 70});
            }
        });
        return simulation;
    };
    Simulation whole = make(1);
    Simulation saved = make(3);
    for (int step = 0; step < 90; ++step) {
        whole.step();
        saved.step();
        if (step == 2 || step == 25 || step == 51 || step == 76) {
            const Value state = parse_json(to_json(save_state(saved)));
            saved = make(2);
            CHECK(restore_state(saved, state).empty());
        }
    }
    CHECK(saved.hash() == whole.hash());
    CHECK(course_of(whole.world(), look(whole).front().entity).left > 1600);
}

TEST_CASE("Orders over ground that earlier ones have crossed go as they do in a state that was just loaded") {
    const auto make = [] {
        Simulation simulation = yard_with(rubble_in(yard_box, 40, 20, 1));
        add_goers(simulation, {.count = 20, .zone = Rectangle{{10, 10}, {100, 390}}}, {});
        return simulation;
    };
    const auto order = [](Simulation& simulation, Vec2 place) {
        simulation.world().each([place](Destination& destination) { destination = {place, true}; });
        run_for(simulation, 0.5);
    };
    Simulation whole = make();
    whole.step();
    order(whole, {550, 50});
    // What was plotted for the first order is now out of date in part.
    if (GENERATE(false, true)) {
        whole.world().create(Block{.at = {300, 200}, .size = {10, 300}});
    }
    Simulation loaded = make();
    CHECK(restore_state(loaded, parse_json(to_json(save_state(whole)))).empty());
    order(whole, {550, 350});
    order(loaded, {550, 350});
    CHECK(fields_of(whole).size() == 2);
    CHECK(loaded.hash() == whole.hash());
}

TEST_CASE("Two crowds that are far apart need fields only where they are, and one may walk to the other") {
    constexpr float far = 200'000;
    Simulation simulation({.threads = 1});
    for (const float x : {0.F, far}) {
        simulation.add(Obstacle{Union{{Rectangle{{x + 100, -150}, {x + 110, 150}}, Line{{x, -150}, {x + 100, -150}},
                                       Line{{x, 150}, {x + 100, 150}}}}});
    }
    Emitter& goers = add_goers(simulation, {.count = 0}, {.zone = Disc{{far + 200, 0}, 10}});
    const Entity distant = spawn_at(goers, {80, 0});
    spawn_at(goers, {far + 80, 0});
    run_for(simulation, 12);
    CHECK(simulation.census().arrived == 1);
    CHECK(position_of(simulation, distant).x > 400);
    CHECK(to_json(save_state(simulation)).size() < 2'000'000);
}

TEST_CASE("A field that would cover too much ground is refused") {
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{fence_round({{0, 0}, {1e6, 1e6}})}});
    lone_goer(simulation, {100, 100}, Point{{9e5, 9e5}});
    CHECK_THROWS_WITH(run_for(simulation, 10), ContainsSubstring("at most 16777216 cells"));
}

TEST_CASE("One in a closed pen on vast ground is stranded, and walks on when the pen opens", "[long]") {
    Simulation simulation({.threads = 1});
    simulation.add(Obstacle{Union{fence_round({{0, 0}, {1e5, 1e5}})}});
    simulation.add(Obstacle{Line{{0, 49'000}, {9e4, 49'000}}});
    const Vec2 goal{50'000, 50'000};
    const Vec2 pen = goal + Vec2{2000, 0};
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        simulation.world().create(Block{.at = pen + side * 150.F, .size = side.x != 0 ? Vec2{10, 310} : Vec2{310, 10}});
    }
    const Entity gate = simulation.world().create(Block{.at = pen - Vec2{150, 0}, .size = {10, 310}});
    const Entity walker = lone_goer(simulation, pen, Disc{goal, 10});
    run_for(simulation, 5);
    CHECK(simulation.world().get<Plight>(walker).stranded);
    CHECK(position_of(simulation, walker).x - pen.x == Approx(-130).margin(12));
    const Value state = save_state(simulation);
    run_for(simulation, 1);
    const std::uint64_t hash = simulation.hash();
    CHECK(restore_state(simulation, state).empty());
    run_for(simulation, 1);
    CHECK(simulation.hash() == hash);

    simulation.world().destroy(gate);
    run_for(simulation, 2);
    CHECK_FALSE(simulation.world().get<Plight>(walker).stranded);
    CHECK(position_of(simulation, walker).x - pen.x < -180);
}

TEST_CASE("Too many goals at once are refused") {
    Simulation simulation({.threads = 1});
    Emitter& goers = add_goers(simulation, {.count = 0, .jostling = false}, {});
    for (std::size_t number = 0; number <= limits::fields; ++number) {
        const Vec2 at = Vec2{number % 64, number / 64} * 10'000.F;
        send(simulation.world(), std::array{spawn_at(goers, at)}, at + 50.F);
    }
    CHECK_THROWS_WITH(run_for(simulation, 1), ContainsSubstring("at most 4096 fields"));
}

TEST_CASE("A WayMap gives the taut line round a wall, and follows a change") {
    WayMap map({.obstacles = {Rectangle{{300, -200}, {304, 200}}}}, Point{{604, 0}}, 3.5F);
    const float taut = 2 * length({300, 203.5F}) + 4;
    CHECK(map.at({0, 0}).value().left == Approx(taut).epsilon(0.02));
    const std::vector<Vec2> route = map.route({0, 0});
    float walked = 0;
    for (std::size_t i = 1; i < route.size(); ++i) {
        walked += length(route[i] - route[i - 1]);
    }
    CHECK(walked == Approx(taut).epsilon(0.01));
    map.set_land({.obstacles = fence_round({{-50, -50}, {50, 50}})});
    CHECK_FALSE(map.at({0, 0}));
    CHECK(map.at({104, 0}).value().left == Approx(500).epsilon(0.02));
}
