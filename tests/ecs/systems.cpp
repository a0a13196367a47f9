#include <support/catch.hpp>

#include <ecs/things.hpp>
#include <throng/ecs/systems.hpp>

using namespace throng;
using namespace throng::test;

namespace {

auto note(std::string& log, char letter) {
    return [&log, letter] { log += letter; };
}

void heal(Health& health, Resource<const Score> score) {
    health.value += score->points;
}

struct Reaper {
    int least = 1;
    int reaped = 0;
    std::size_t left = 0;

    void before() { reaped = 0; }
    void operator()(Entity entity, const Health& health, World& world) {
        if (health.value < least) {
            world.destroy(entity);
            ++reaped;
        }
    }
    void after(const World& world, Resource<Score> score) {
        score->points += reaped;
        left = world.size();
    }
};

struct Double {
    static constexpr bool parallel = true;
    void operator()(Health& health, Without<Enemy> /*friends*/) const { health.value *= 2; }
};

struct Meddle {
    static constexpr bool parallel = true;
    World* world;
    void operator()(Entity entity) const { world->destroy(entity); }
};

} // namespace

TEST_CASE("Systems run in the order given, and a disabled or replaced one keeps its place") {
    World world;
    Systems systems;
    std::string log;
    systems.add("b", note(log, 'b'));
    systems.add("d", note(log, 'd'));
    systems.add_before("b", "a", note(log, 'a'));
    systems.add_after("b", "c", note(log, 'c'));
    systems.run(world);
    systems.disable("b");
    systems.replace("b", note(log, 'B'));
    systems.run(world);
    systems.enable("b");
    systems.remove("d");
    systems.run(world);
    CHECK(log == "abcd"
                 "acd"
                 "aBc");
    std::vector<std::string> names;
    for (const Systems::Entry& entry : systems.entries()) {
        names.push_back(entry.name);
    }
    CHECK(names == std::vector<std::string>{"a", "b", "c"});
}

TEST_CASE("A system may change the list, itself included, while it runs") {
    World world;
    Systems systems;
    std::string log;
    systems.add("first", note(log, '1'));
    systems.add("once", [&, mark = std::string(40, 'o')] {
        systems.remove("once");
        systems.add_before("first", "early", note(log, 'e'));
        systems.add("late", note(log, 'l'));
        systems.disable("skipped");
        log += mark.back();
    });
    systems.add("skipped", note(log, 's'));
    systems.add("next", note(log, 'n'));
    systems.run(world);
    systems.run(world);
    CHECK(log == "1onl"
                 "e1nl");
}

TEST_CASE("A system's hooks run around its loop, whose changes are made before the second") {
    World world;
    Systems systems;
    world.set_resource(Score{1});
    for (const int health : {0, 2, 5}) {
        world.create(Health{health});
    }
    systems.add("reaper", Reaper{});
    systems.add("heal", heal);
    systems.run(world);
    CHECK(world.resource<Score>().points == 2);
    CHECK(systems.get<Reaper>("reaper").left == 2);

    systems.get<Reaper>("reaper").least = 5;
    systems.run(world);
    world.each([](const Health& health) { CHECK(health.value == 5 + 2 + 3); });
    CHECK(world.size() == 1);
}

TEST_CASE("A parallel system visits each row once, and cannot change the world's shape", "[threads]") {
    World world;
    Systems systems;
    const auto workers = make_thread_pool(3);
    world.create_many(20'000, Health{1});
    world.create_many(5, Health{1}, Enemy{});
    systems.add("double", Double{});
    systems.run(world, workers.get());
    systems.run(world);
    int total = 0;
    world.each([&](const Health& health) { total += health.value; });
    CHECK(total == 4 * 20'000 + 5);

    systems.replace("double", Meddle{&world});
    CHECK_THROWS_WITH(systems.run(world, workers.get()), ContainsSubstring("a parallel system"));
    CHECK(world.size() == 20'005);
}

TEST_CASE("Mistakes with systems are refused by name") {
    World world;
    Systems systems;
    world.create(Health{});
    systems.add("heal", heal);
    CHECK_THROWS_WITH(systems.add("heal", Double{}), "two systems are named \"heal\"");
    CHECK_THROWS_WITH(systems.disable("heel"), ContainsSubstring("did you mean \"heal\""));
    CHECK_THROWS_WITH(systems.get<Double>("heal"), ContainsSubstring("another type"));
    CHECK_THROWS_WITH(systems.run(world), ContainsSubstring("no resource 'score'"));
    systems.replace("heal", [&](World& own) { systems.run(own); });
    CHECK_THROWS_WITH(systems.run(world), ContainsSubstring("from within"));
}
