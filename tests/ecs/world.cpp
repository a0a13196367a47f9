#include <support/catch.hpp>

#include <throng/ecs/world.hpp>

using namespace throng;

namespace {

struct Health {
    static constexpr auto name = "health";
    int value = 10;
    void describe(Parameters& p) { p("value", value); }
};

struct Label {
    std::string text;
};

struct Owned {
    std::shared_ptr<int> token;
};

} // namespace

TEST_CASE("A dead handle or a missing component is refused by name") {
    World world;
    const Entity entity = world.create(Label{"tower"});
    CHECK(world.try_get<Health>(entity) == nullptr);
    CHECK_THROWS_WITH(world.get<Health>(entity), ContainsSubstring("has no component 'health'"));
    world.destroy(entity);
    CHECK_THROWS_WITH(world.get<Label>(entity), ContainsSubstring("is not alive"));
    CHECK_THROWS_WITH(world.destroy(entity), ContainsSubstring("is not alive"));
    CHECK_FALSE(world.alive(Entity{}));
    CHECK_THROWS_WITH(world.create(Health{}, Health{}), ContainsSubstring("two of 'health'"));
}

TEST_CASE("An old handle never names a newcomer, however often its slot is used") {
    World world;
    const Entity old = world.create(Health{});
    world.destroy(old);
    int revived = 0;
    int reused = 0;
    for (int i = 0; i < 70'000; ++i) {
        const Entity newcomer = world.create(Health{});
        reused += newcomer.index == old.index ? 1 : 0;
        revived += world.alive(old) ? 1 : 0;
        world.destroy(newcomer);
    }
    CHECK(reused == 70'000);
    CHECK(revived == 0);
}

TEST_CASE("A loop visits those that have its components, and may not change the world's shape") {
    World world;
    world.create(Health{1});
    world.create(Health{2}, Label{"b"});
    world.create(Label{"c"});
    std::string seen;
    world.each([&](Health& health, const Label* label) {
        seen += std::to_string(++health.value) + (label != nullptr ? label->text : "-");
    });
    CHECK(seen == "2-3b");
    CHECK_THROWS_WITH(world.each([&](Entity entity) { world.destroy(entity); }), ContainsSubstring("during a loop"));
    CHECK(world.size() == 3);
    CHECK(world.alive(world.create()));
}

TEST_CASE("Components are destroyed exactly once") {
    const auto token = std::make_shared<int>();
    {
        World world;
        std::vector<Entity> entities(100);
        for (Entity& entity : entities) {
            entity = world.create(Owned{token}, std::make_unique<int>(1));
        }
        world.add(entities[0], Health{});
        world.add(entities[1], Owned{token});
        world.remove<Owned>(entities[2]);
        world.destroy(entities[3]);
        CHECK(token.use_count() == 1 + 98);
    }
    CHECK(token.use_count() == 1);
}

TEST_CASE("Random operations leave a world as they leave a plain list") {
    struct Model {
        Entity entity;
        std::optional<int> health;
        std::optional<std::string> label;
    };
    World world;
    std::vector<Model> models;
    Random random(GENERATE(1, 2, 3));
    for (int turn = 0; turn < 5000; ++turn) {
        const std::uint32_t operation = random.below(7);
        if (models.empty() || operation < 2) {
            models.push_back({world.create(Health{turn}), turn});
            continue;
        }
        Model& model = models[random.below(static_cast<std::uint32_t>(models.size()))];
        if (operation == 2) {
            world.destroy(model.entity);
            std::swap(model, models.back());
            models.pop_back();
        } else if (operation == 3) {
            model.health = world.add(model.entity, Health{turn}).value;
        } else if (operation == 4) {
            model.label = std::string(turn % 40, 'x');
            world.add(model.entity, Label{*model.label});
        } else if (operation == 5) {
            REQUIRE(world.remove<Health>(model.entity) == std::exchange(model.health, {}).has_value());
        } else {
            REQUIRE(world.remove<Label>(model.entity) == std::exchange(model.label, {}).has_value());
        }
    }
    CHECK(world.size() == models.size());
    for (const Model& model : models) {
        const auto* health = world.try_get<Health>(model.entity);
        const auto* label = world.try_get<Label>(model.entity);
        REQUIRE((health != nullptr ? std::optional(health->value) : std::nullopt) == model.health);
        REQUIRE((label != nullptr ? std::optional(label->text) : std::nullopt) == model.label);
    }
}
