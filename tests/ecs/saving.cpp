#include <support/catch.hpp>

#include <ecs/things.hpp>
#include <throng/ecs/saving.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/queries.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>

using namespace throng;
using namespace throng::test;

namespace {

struct Secret {
    int value = 0;
};

struct Cache {
    static constexpr bool transient = true;
    int value = 0;
};

struct Pointing {
    static constexpr auto name = "pointing";
    std::unique_ptr<int> value = std::make_unique<int>();
    void describe(Parameters& p) const { p("value", *value); }
};

struct Wind {
    static constexpr auto name = "wind";
    static constexpr auto phase = Phase::move;
    void operator()(Position& position, Knight& /*brings armour*/, Resource<const Score> strength,
                    Without<Enemy> /*friends*/) const {
        position.value.x += static_cast<float>(strength->points);
    }
};

/// Every third step it kills the particle nearest to the origin, and scores.
struct Sniper {
    int reload = 0;
    void state(Parameters& p) { p("reload", reload); }
    void operator()(Simulation& simulation, Resource<Score> score, const Step& step) {
        if (++reload == 3 && simulation.kill(find_nearest(simulation, {0, 0}, 1e6F)->entity)) {
            score->points += static_cast<int>(step.number);
            reload = 0;
        }
    }
};

Simulation shooting_range() {
    Simulation simulation;
    simulation.add_emitter({.actions = {Wind{}}}).spawn({.count = 10});
    simulation.world().set_resource(Score{1});
    simulation.systems().add("sniper", Sniper{});
    return simulation;
}

} // namespace

TEST_CASE("An entity is made from JSON, with defaults for what is left out") {
    World world;
    world.declare<Knight, Aspect<Label, Enemy>>();
    const Entity entity = create_entity(
        world, parse_json(R"({"Knight": {}, "armour": {"rust": 2}, "place": {"x": 3, "y": 4}, "label": "Kay"})"));
    CHECK(listing(world, entity) == "armour health knight label place");
    CHECK(world.get<Armour>(entity).plates == 3);
    CHECK(world.get<Armour>(entity).rust == 2);
    CHECK(world.get<Place>(entity).at == Vec2{3, 4});

    const Entity twin = create_entity(world, parse_json(to_json(describe_entity(world, entity))));
    CHECK(world.get<Label>(twin).text == "Kay");
    CHECK(world.has<Knight>(twin));
}

TEST_CASE("Every fault of an entity's JSON is reported at its place, and nothing is made") {
    World world;
    world.declare<Armour>();
    const Value description =
        parse_json("{\"helth\": 1,\n\"armour\": {\"plats\": 1},\n\"health\": -1, \"wings\": 2}", "e");
    CHECK_THROWS_WITH(create_entity(world, description),
                      ContainsSubstring("e:1:2: error: there is no component \"helth\"") &&
                          ContainsSubstring("e:2:12") && ContainsSubstring("e:3:11") &&
                          ContainsSubstring("World::declare"));
    CHECK_THROWS_WITH(create_entity(world, parse_json("[]")), ContainsSubstring("an object of components"));
    CHECK(world.size() == 0);
}

TEST_CASE("A restored world has the same entities and resources, and hands out the same handles") {
    World world;
    const Entity kept = world.create(Knight{}, Label{"Kay"}, Cache{5});
    world.destroy(world.create(Health{}));
    world.set_resource(Score{7});
    const std::string saved = to_json(save_world(world));

    World other;
    other.declare<Knight>();
    const Score& score = other.set_resource<Score>();
    other.set_resource(Cache{9});
    CHECK_THROWS_WITH(restore_world(other, parse_json(saved)), ContainsSubstring("has 'label', which this world"));
    CHECK(other.size() == 0);
    restore_world(other, parse_json(saved), Unknown::drop);
    CHECK_FALSE(other.has<Label>(kept));

    other.declare<Label>();
    restore_world(other, parse_json(saved));
    CHECK(other.get<Label>(kept).text == "Kay");
    CHECK(other.get<Cache>(kept).value == 0);
    CHECK(score.points == 7);
    CHECK(other.resource<Cache>().value == 9);
    CHECK(other.create() == world.create());
}

TEST_CASE("What is neither described nor transient is refused by name") {
    World world;
    const Entity entity = world.create(Secret{});
    CHECK_THROWS_WITH(save_world(world), ContainsSubstring("the component") && ContainsSubstring("Secret"));
    world.destroy(entity);
    world.set_resource<Secret>();
    CHECK_THROWS_WITH(save_world(world), ContainsSubstring("the resource") && ContainsSubstring("Secret"));
    CHECK_THROWS_WITH(save_world(shooting_range().world()), ContainsSubstring("use save_state"));
}

TEST_CASE("A component that describes memory outside itself is refused by name") {
    World world;
    world.create(Pointing{});
    CHECK_THROWS_WITH(save_world(world), ContainsSubstring("'pointing' describes 'value'"));
}

TEST_CASE("A system sees the events of its own step, so none is lost to a save") {
    Simulation simulation = shooting_range();
    std::vector<std::int64_t> deaths;
    simulation.systems().add("bounty", [&](const Simulation& own, const Step& step) {
        deaths.insert(deaths.end(), own.events<Died>().size(), step.number);
    });
    for (int step = 0; step < 7; ++step) {
        simulation.step();
        restore_state(simulation, save_state(simulation));
    }
    CHECK(deaths == std::vector<std::int64_t>{3, 6});
}

TEST_CASE("An action takes resources and exclusions, and its components bring those they require") {
    Simulation simulation = shooting_range();
    const std::span<const Entity> born = simulation.emitter(0).spawn({.count = 2});
    simulation.world().add<Enemy>(born[1]);
    simulation.step();
    CHECK(simulation.world().get<Position>(born[0]).value.x == 1);
    CHECK(simulation.world().get<Position>(born[1]).value.x == 0);
    CHECK(simulation.world().get<Health>(born[0]).value == 10);
}

TEST_CASE("A simulation's systems and resources are saved and hashed with it") {
    Simulation first = shooting_range();
    for (int step = 0; step < 4; ++step) {
        first.step();
    }
    Simulation second = shooting_range();
    second.systems().disable("sniper");
    restore_state(second, parse_json(to_json(save_state(first))));
    for (int step = 0; step < 3; ++step) {
        first.step();
        second.step();
    }
    CHECK(second.world().resource<Score>().points == 1 + 2 + 5);
    CHECK(second.census().killed == 2);
    CHECK(second.hash() == first.hash());
    ++second.world().resource<Score>().points;
    CHECK(second.hash() != first.hash());
}
