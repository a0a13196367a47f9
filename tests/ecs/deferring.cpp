#include <support/catch.hpp>

#include <ecs/things.hpp>
#include <throng/ecs/saving.hpp>

#include <functional>

using namespace throng;
using namespace throng::test;

TEST_CASE("A loop sees the world as it was, and its changes are made when the outermost loop ends") {
    World world;
    const std::vector<Entity> parents = world.create_many(100, Health{1});
    std::vector<Entity> children;
    world.each([&](Entity entity, Health& health) {
        children.push_back(world.create(Health{2}));
        world.each([&](Entity other) { world.add<Enemy>(other); });
        world.destroy(entity);
        REQUIRE(world.alive(entity));
        REQUIRE(&world.get<Health>(entity) == &health);
        REQUIRE_FALSE(world.has<Enemy>(entity));
    });
    CHECK(children.size() == 100);
    CHECK(world.size() == 100);
    CHECK_FALSE(world.alive(parents.back()));
    CHECK(listing(world, children.back()) == "health");
}

TEST_CASE("An entity created in a loop can be changed there, but not yet read") {
    World world;
    world.create(Place{});
    Entity made;
    world.each([&](const Place& /*once*/) {
        made = world.create(Health{2});
        world.add<Label>(made).text = "late";
        CHECK_THROWS_WITH(world.get<Health>(made), ContainsSubstring("created in this loop"));
        world.destroy(world.create(Health{3}));
    });
    CHECK(world.get<Label>(made).text == "late");
    CHECK(world.size() == 2);
}

TEST_CASE("Changes are made although the loop throws, or one of them is refused") {
    World world;
    const Entity knight = world.create(Knight{});
    const auto give_up = [&](Entity entity) {
        world.add<Enemy>(entity);
        throw Error("enough");
    };
    CHECK_THROWS_WITH(world.each(give_up), "enough");
    CHECK(world.has<Enemy>(knight));

    const auto strip = [&](Entity entity) {
        world.remove<Armour>(entity);
        world.remove<Enemy>(entity);
    };
    CHECK_THROWS_WITH(world.each(strip), ContainsSubstring("'knight' requires it"));
    CHECK(listing(world, knight) == "armour health knight place");
}

namespace {

/// What a world should hold, as a plain list.
struct Model {
    struct Thing {
        Entity entity;
        bool alive = true;
        std::optional<int> health;
        std::optional<int> plates;
        std::optional<std::string> label;
    };
    std::vector<Thing> things;
    std::vector<std::function<void()>> waiting;
    std::size_t settled = 0; ///< The things after these were made in the loop that is running.

    void catch_up() {
        settled = things.size();
        for (const auto& change : std::exchange(waiting, {})) {
            change();
        }
    }
};

/// Does one thing to the world, and notes what the model must do when that takes effect.
void operate(World& world, Model& model, Random& random, int turn) {
    const std::uint32_t operation = random.below(10);
    const std::size_t at = model.things.empty() ? 0 : random.below(static_cast<std::uint32_t>(model.things.size()));
    if (model.things.empty() || operation < 2) {
        model.things.push_back({world.create(Health{turn}), true, turn});
        return;
    }
    const Model::Thing thing = model.things[at];
    const auto later = [&](const auto& change) {
        model.waiting.emplace_back([&model, at, change] { change(model.things[at]); });
    };
    const std::string text(turn % 40, 'x');
    if (!thing.alive) {
        REQUIRE_THROWS_AS(world.add<Enemy>(thing.entity), Error);
    } else if (operation == 2) {
        world.destroy(thing.entity);
        later([](Model::Thing& it) { it.alive = false; });
    } else if (operation == 3) {
        world.add(thing.entity, Health{turn});
        later([=](Model::Thing& it) { it.health = turn; });
    } else if (operation == 4) {
        world.add(thing.entity, Label{text});
        later([=](Model::Thing& it) { it.label = text; });
    } else if (operation == 5) {
        world.add(thing.entity, Armour{.plates = turn});
        later([=](Model::Thing& it) { it = {it.entity, it.alive, it.health.value_or(10), turn, it.label}; });
    } else if (operation == 6) {
        world.remove<Aspect<Health, Armour>>(thing.entity);
        later([](Model::Thing& it) { it.health = it.plates = std::nullopt; });
    } else if (operation == 7) {
        REQUIRE(world.remove<Label>(thing.entity) == (thing.label && at < model.settled));
        later([](Model::Thing& it) { it.label.reset(); });
    } else if (operation == 8 && at < model.settled) {
        model.things.push_back({world.copy(thing.entity), true, thing.health, thing.plates, thing.label});
    }
}

template <class T, class Member>
std::optional<Member> member_of(const World& world, Entity entity, Member T::*member) {
    return world.has<T>(entity) ? std::optional(world.get<T>(entity).*member) : std::nullopt;
}

void expect_alike(const World& world, const Model& model) {
    std::size_t alive = 0;
    int unarmoured_health = 0;
    int wrong = 0;
    for (const Model::Thing& thing : model.things) {
        const Model::Thing seen{thing.entity, world.alive(thing.entity), member_of(world, thing.entity, &Health::value),
                                member_of(world, thing.entity, &Armour::plates),
                                member_of(world, thing.entity, &Label::text)};
        const Model::Thing wanted = thing.alive ? thing : Model::Thing{thing.entity, false};
        wrong += std::tie(seen.alive, seen.health, seen.plates, seen.label) !=
                 std::tie(wanted.alive, wanted.health, wanted.plates, wanted.label);
        alive += wanted.alive ? 1 : 0;
        unarmoured_health += wanted.plates ? 0 : wanted.health.value_or(0);
    }
    world.each([&](const Health& health, Without<Armour> /*bare*/) { unarmoured_health -= health.value; });
    REQUIRE(wrong == 0);
    REQUIRE(unarmoured_health == 0);
    REQUIRE(world.size() == alive + 1);
}

} // namespace

TEST_CASE("Random operations, in and out of loops and across saves, leave a world as they leave a plain list") {
    World world;
    world.create(Place{});
    Model model;
    Random random(GENERATE(1, 2, 3));
    for (int round = 0, turn = 0; round < 100; ++round) {
        for (int i = 0; i < 20; ++i) {
            operate(world, model, random, ++turn);
            model.catch_up();
        }
        world.each([&](const Place& /*once*/) {
            for (int i = 0; i < 20; ++i) {
                operate(world, model, random, ++turn);
            }
        });
        model.catch_up();
        if (round % 10 == 0) {
            restore_world(world, save_world(world));
        }
        expect_alike(world, model);
    }
}
