#include <support/catch.hpp>

#include <ecs/things.hpp>

using namespace throng;
using namespace throng::test;

namespace {

struct Owned {
    std::shared_ptr<int> token;
};

struct Needy {
    explicit Needy(int /*anything*/) {}
};

struct Demanding {
    using Requires = Needy;
};

template <int Number>
struct Numbered {
    int value = Number;
};

struct Soldier : Aspect<Health, const Place, Enemy> {
    void hurt() const { get<Health>().value -= static_cast<int>(get<Place>().at.x); }
};

} // namespace

TEST_CASE("The rows of a const world can be read, and refuse to be written") {
    World world;
    const Entity entity = world.create(Health{7});
    int seen = 0;
    const auto look = [&](const Rows& rows) {
        seen += rows.column<const Health>()[0].value + rows.column<const Health>(component_type<Health>())->value;
        CHECK_THROWS_WITH(rows.part(0, 1).column<Health>(), ContainsSubstring("'health' as `const`"));
        CHECK_THROWS_AS(rows.column(component_type<Health>()), Error);
    };
    std::as_const(world).each_table(look);
    world.for_tables(look);
    CHECK(seen == 28);
    world.each_table([](const Rows& rows) { rows.column<Health>(component_type<Health>())->value = 1; });
    CHECK(world.get<Health>(entity).value == 1);
}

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

TEST_CASE("A slot that has used up its generations is never used again") {
    World world;
    Entity last;
    for (Entity entity = world.create(); entity.index == 0; entity = world.create()) {
        world.destroy(last = entity);
    }
    CHECK(last.generation == 16'777'215);
    CHECK_FALSE(world.alive({0, 1}));
    CHECK_FALSE(world.alive(Entity{}));
    CHECK(world.try_get<Health>(Entity{}) == nullptr);
}

TEST_CASE("A loop visits those that have its components, and none of the excluded") {
    World world;
    world.create(Health{1});
    world.create(Health{2}, Label{"b"});
    world.create(Label{"c"});
    world.create(Health{7}, Enemy{});
    std::string seen;
    world.each([&](Health& health, const Label* label, Without<Enemy, Place> /*friends*/) {
        seen += std::to_string(++health.value) + (label != nullptr ? label->text : "-");
    });
    std::as_const(world).each([&](const Health& health, Enemy /*tag*/) { seen += std::to_string(health.value); });
    CHECK(seen == "2-3b7");
}

TEST_CASE("A component brings those that it requires, which then cannot be taken away") {
    World world;
    const Entity knight = world.create(Knight{}, Health{99});
    CHECK(listing(world, knight) == "armour health knight place");
    CHECK(world.get<Health>(knight).value == 99);
    CHECK(world.get<Armour>(knight).plates == 3);
    CHECK_THROWS_WITH(world.remove<Health>(knight), "cannot remove 'health': 'armour' requires it");
    CHECK(world.remove<Aspect<Knight, Armour, Health>>(knight));
    CHECK(listing(world, knight) == "place");

    const Entity squire = world.create(Place{{5, 5}});
    world.add<Knight>(squire);
    CHECK(world.get<Health>(squire).value == 10);
    CHECK(world.get<Place>(squire).at == Vec2{5, 5});
}

TEST_CASE("A required component with no default must be given") {
    World world;
    CHECK_THROWS_WITH(world.create(Demanding{}), ContainsSubstring("Needy', which has no default"));
    CHECK(world.size() == 0);
    CHECK(world.has<Needy>(world.create(Demanding{}, Needy(1))));
}

TEST_CASE("An aspect is created, found, added and removed as one") {
    World world;
    const Entity soldier = world.create(Soldier::of(Place{{4, 0}}), Label{"first"});
    const Entity recruit = world.create(Health{1}, Place{});
    CHECK(listing(world, soldier) == "enemy health label place");
    CHECK_FALSE(world.has<Soldier>(recruit));
    CHECK_THROWS_WITH(world.get<Soldier>(recruit), ContainsSubstring("no component 'enemy'"));

    world.each([](Soldier one) { one.hurt(); });
    CHECK(world.get<Health>(soldier).value == 6);
    CHECK(world.get<Health>(recruit).value == 1);

    world.add(recruit, Soldier::of(Health{20}));
    auto [health, place, tag] = world.get<Soldier>(recruit);
    STATIC_REQUIRE(std::is_same_v<decltype(place), const Place&>);
    ++health.value;
    CHECK(world.get<Health>(recruit).value == 21);
    CHECK(world.remove<Soldier>(soldier));
    CHECK(listing(world, soldier) == "label");
}

TEST_CASE("Entities made in bulk are distinct, and each has its own copies") {
    World world;
    world.destroy(world.create());
    const std::vector<Entity> plain = world.create_many(1000, Armour{.plates = 5}, Place{});
    const std::vector<Entity> named = world.create_many(3, Soldier::of(), Label{std::string(40, 'x')});
    world.get<Armour>(plain[0]).plates = 0;
    int plates = 0;
    world.each([&](const Armour& armour, const Health& health) { plates += armour.plates * health.value; });
    CHECK(plates == 999 * 5 * 10);
    CHECK(world.get<Label>(named[2]).text.size() == 40);
    CHECK(world.create_many(0, Health{}).empty());
    CHECK(world.size() == 1003);
    CHECK(world.get<Label>(world.create_many(100, Soldier::of(), world.get<Label>(named[0])).back()).text.size() == 40);
}

TEST_CASE("A copy shares nothing with its original, and what cannot be copied is named") {
    World world;
    const Entity original = world.create(Label{"tower"}, Health{4});
    const Entity copy = world.copy(original);
    world.get<Label>(original).text = "ruin";
    CHECK(world.get<Label>(copy).text == "tower");
    CHECK(world.get<Health>(copy).value == 4);
    world.add(original, std::vector<std::unique_ptr<int>>());
    CHECK_THROWS_WITH(world.copy(original), ContainsSubstring("unique_ptr") && ContainsSubstring("cannot be copied"));
    CHECK(world.size() == 2);
}

TEST_CASE("Worlds side by side share no entity and no resource") {
    World first;
    World second;
    const Entity entity = first.create(Health{1});
    const Score& score = first.set_resource(Score{5});
    CHECK_FALSE(second.alive(entity));
    CHECK_FALSE(second.has_resource<Score>());
    CHECK_THROWS_WITH(second.resource<Score>(), ContainsSubstring("no resource 'score'"));
    first.set_resource(Score{6});
    CHECK(score.points == 6);
    CHECK(first.remove_resource<Score>());
    CHECK_FALSE(first.has_resource<Score>());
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
        world.each([&](Entity entity, const Health& /*only the first*/) {
            world.add(entity, Owned{token});
            world.destroy(entity);
            world.add(entity, Owned{token});
        });
        CHECK(token.use_count() == 1 + 97);
    }
    CHECK(token.use_count() == 1);
}

namespace {

struct Glint {
    static constexpr bool transient = true;
    int value = 0;
};

} // namespace

TEST_CASE("Many entities keep their values as a component comes and goes, while tables grow and gain columns") {
    struct Odd {
        std::array<char, 5> letters;
    };
    World world;
    std::vector<Entity> entities;
    std::vector<bool> marked;
    Random random(3);
    for (int turn = 0; turn < 4000; ++turn) {
        if (turn % 8 == 0) {
            const auto number = static_cast<int>(entities.size());
            entities.push_back(world.create(static_cast<double>(number), Odd{{1, 2, 3, 4, static_cast<char>(number)}}));
            marked.push_back(false);
        }
        if (turn == 3000) {
            world.add(entities[0], Glint{7});
        }
        const std::uint32_t number = random.below(static_cast<std::uint32_t>(entities.size()));
        if (random.below(3) > 0) {
            world.add(entities[number], number);
            marked[number] = true;
        } else {
            REQUIRE(world.remove<std::uint32_t>(entities[number]) == marked[number]);
            marked[number] = false;
        }
    }
    for (std::uint32_t number = 0; number < entities.size(); ++number) {
        const auto* const mark = world.try_get<std::uint32_t>(entities[number]);
        REQUIRE(world.get<double>(entities[number]) == number);
        REQUIRE(world.get<Odd>(entities[number]).letters[4] == static_cast<char>(number));
        REQUIRE((marked[number] ? mark != nullptr && *mark == number : mark == nullptr));
    }
    CHECK(world.get<Glint>(entities[0]).value == 7);
}

TEST_CASE("An entity may have more components than a table has buckets") {
    World world;
    [&]<int... Numbers>(std::integer_sequence<int, Numbers...> /*numbers*/) {
        const Entity entity = world.create(Numbered<Numbers>{}...);
        CHECK(world.try_get<Health>(entity) == nullptr);
        world.add(entity, Health{7});
        CHECK(world.get<Health>(entity).value == 7);
        CHECK(std::vector{world.get<Numbered<Numbers>>(entity).value...} == std::vector{Numbers...});
    }(std::make_integer_sequence<int, detail::type_buckets + 2>());
}
