// Emitters and actions that come and go.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/throng.hpp>

using namespace throng;
using namespace throng::test;

namespace {

struct CountPlans {
    static constexpr auto name = "count_plans";
    int* count = nullptr;
    bool shares = false;
    void plan(Plan& plan) const {
        ++*count;
        if (shares) {
            plan.shared<int>();
        }
    }
};

struct NeverContent {
    static constexpr auto name = "never_content";
    static void plan(Plan& plan) {
        plan.again_if([] { return true; });
    }
};

/// Three emitters of walkers who fear each other.
Simulation three_troops() {
    Simulation simulation({.threads = 1});
    const PathRef road = simulation.add_path(road_through({{0, 0}, {2000, 0}}, 60));
    for (const char* name : {"a", "b", "c"}) {
        Emitter& troop = add_walkers(simulation, road, {.name = name, .rate = 30, .count = 999});
        troop.add(Fear{});
        troop.add(Obstacle{Disc{{100, 0}, 10}});
    }
    simulation.world().create(Position{{60, 20}}, Source{.radius = 30});
    run_for(simulation, 1);
    return simulation;
}

} // namespace

TEST_CASE("A change to one emitter plans only that, unless it shares something with the rest") {
    Simulation simulation = three_troops();
    int plans = 0;
    int shared_plans = 0;
    simulation.emitter("a").add(CountPlans{&plans});
    simulation.emitter("c").add(CountPlans{&shared_plans, true});
    simulation.step();
    plans = shared_plans = 0;

    simulation.emitter("b").actions().edit<Fear>().weight = 2;
    simulation.add_emitter({.name = "d", .actions = {MinimumDistance{4}}});
    simulation.step();
    simulation.remove_emitter("b");
    simulation.step();
    CHECK(plans == 0);
    CHECK(shared_plans == 0);

    simulation.emitter("c").add(Drag{});
    simulation.step();
    CHECK(plans == 1);
    simulation.add(Drag{});
    simulation.step();
    CHECK(plans == 2);
}

TEST_CASE("Planning some emitters gives the same run as planning all") {
    const auto hash_after = [](bool all) {
        Simulation simulation = three_troops();
        simulation.add(Drag{});
        const std::vector<std::function<void()>> changes{
            [&] { simulation.emitter("b").actions().edit<Fear>().earshot = 90; },
            [&] {
                spawn_at(add_bodies(simulation, "rocks", 12, 1, true), {220, 5});
            },
            [&] { simulation.emitter("b").actions().edit<Fear>().earshot = 5; },
            [&] { simulation.remove_emitter("rocks"); }, [&] { simulation.remove_emitter("a"); }};
        for (const auto& change : changes) {
            change();
            if (all) {
                simulation.actions().edit<Drag>();
            }
            run_for(simulation, 1);
        }
        return simulation.hash();
    };
    CHECK(hash_after(false) == hash_after(true));
}

TEST_CASE("A removed emitter takes its particles with it, and leaves the others and their handles alone") {
    Simulation simulation = three_troops();
    const std::vector<Seen> before = look(simulation);
    simulation.remove_emitter("b");
    for (const Seen& seen : before) {
        REQUIRE(simulation.alive(seen.entity) == (seen.emitter != 1));
        REQUIRE((seen.emitter == 1 || position_of(simulation, seen.entity) == seen.position));
    }
    CHECK(simulation.census().killed == 30);
    CHECK_THROWS_WITH(simulation.emitter("b"), ContainsSubstring("no emitter named 'b'"));
    CHECK_THROWS_WITH(simulation.emitter(1).burst({}), ContainsSubstring("was removed"));
    run_for(simulation, 1);
    CHECK(simulation.census().alive == 120);

    Simulation restored = three_troops();
    restored.remove_emitter("b");
    CHECK(restore_state(restored, save_state(simulation)).empty());
    for (Simulation* each : {&simulation, &restored}) {
        CHECK(add_walkers(*each, each->paths().all().front(), {.name = "new", .count = 5}).index() == 1);
        run_for(*each, 1);
    }
    CHECK(simulation.emitter("new").alive() == 5);
    CHECK(restored.hash() == simulation.hash());
}

TEST_CASE("Emitters may come and go more often than there may be emitters or tables") {
    Simulation simulation({.threads = 1});
    for (std::size_t round = 0; round < std::max<std::size_t>(limits::emitters, limits::tables) + 2; ++round) {
        simulation.add_emitter({.name = "puff"}).spawn({.count = 2});
        simulation.remove_emitter("puff");
    }
    CHECK(simulation.emitter_count() == 0);
    CHECK(simulation.census().killed == simulation.census().spawned);
}

TEST_CASE("An emitter that another asks for bursts stays, and one that cannot be planned can go") {
    Simulation simulation({.threads = 1});
    simulation.add_emitter({.name = "sparks"});
    simulation.add_emitter({.name = "rocket", .actions = {Trail{"sparks"}}});
    simulation.step();
    CHECK_THROWS_WITH(simulation.remove_emitter("sparks"), ContainsSubstring("an action on 'rocket'"));
    simulation.add_emitter({.name = "restless", .actions = {NeverContent{}}});
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("never settle"));
    for (const char* name : {"restless", "rocket", "sparks"}) {
        simulation.remove_emitter(name);
        simulation.step();
    }
    CHECK(simulation.emitter_count() == 0);
}

TEST_CASE("A walker's course says which way it goes, and how far is left") {
    Simulation simulation({.threads = 1});
    const PathRef road = simulation.add_path(road_through({{0, 0}, {0, 500}}, 20));
    const Entity walker = spawn_at(add_walkers(simulation, road, {.count = 0, .zone = Point{{0, 0}}}), {0, 100});
    const Entity stone = simulation.world().create(Position{{0, 0}});
    CHECK(course_of(simulation.world(), walker).left == Approx(400));
    CHECK_FALSE(course_of(simulation.world(), stone));
    simulation.world().each([&](Entity entity, const Position& /*position*/, const Course& course) {
        CHECK(course.direction.y == Approx(entity == walker ? 1 : 0));
    });
}
