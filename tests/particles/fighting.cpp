// Finding others, affecting them, and reading the dead.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/initializers/position.hpp>
#include <throng/behaviours/initializers/team.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/neighbours.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/simd/vector_width.hpp>

using namespace throng;
using namespace throng::test;

namespace {

/// An action of one function.
template <class F>
struct Doing {
    static constexpr auto name = "doing";
    F function;
    Phase when = Phase::interact;
    void plan(Plan& plan) const { plan.rows(when, function); }
};

template <class F>
Action doing(const F& function, Phase when = Phase::interact) {
    return Doing<F>{function, when};
}

struct Life {
    static constexpr auto name = "life";
    float value = 10;
    int kills = 0;
    Entity foe;
    void describe(Parameters& p) {
        p("value", value);
        p("kills", kills);
        p("foe", foe);
    }
};

struct Chosen {
    static constexpr auto name = "chosen";
};

struct Answers {
    float any = -1;
    float enemy = -1;
    float rare = -1;
    int allies = 0;
    Entity nearest;
};

Emitter& add_team(Simulation& simulation, int team, const Zone& zone, std::int64_t count) {
    Emitter& emitter = simulation.add_emitter({.initializers = {SetTeam{team}, SetPosition{zone}}});
    emitter.spawn({.count = count});
    return emitter;
}

bool is_rare(std::uint64_t id) {
    return id % 97 == 0;
}

Action answering(float radius) {
    return doing([radius](Answers& answers, const Neighbours<Id>& near) {
        const auto square = [](const auto& found) { return found ? length_squared(found->offset) : -1; };
        const auto enemy = near.enemies().nearest(radius);
        answers = {square(near.nearest(radius)), square(enemy),
                   square(near.nearest(radius, [](const Neighbour&, const Id& id) { return is_rare(id.value); })), 0,
                   enemy ? enemy->entity : Entity{}};
        near.allies().each(radius, [&](const Neighbour& /*other*/, const Id& /*id*/) { ++answers.allies; });
    });
}

/// Everyone strikes the nearest enemy.
void strike(Life& life, const Neighbours<>& near, const Particle& particle) {
    const auto foe = near.enemies().nearest(30);
    life.foe = foe ? foe->entity : Entity{};
    const float harm = particle.random().uniform(Range{1, 3});
    particle.affect(life.foe, [harm, by = particle.entity()](Life& hit, const Particle& victim) {
        hit.value = hit.value * 0.99F - harm - victim.random().uniform();
        if (hit.value <= 0) {
            victim.kill();
            victim.emit(by);
            victim.affect(by, [](Life& killer) { ++killer.kills; });
        }
    });
}

struct Passing {
    static constexpr bool transient = true;
    int value = 0;
};

struct Mourn {
    static constexpr auto name = "mourn";
    std::vector<int>* heard;
    void plan(Plan& plan) const {
        plan.on_death(
            [this](Simulation& /*simulation*/, const Died& died) { heard->push_back(-died.get<Life>().kills); });
    }
};

struct Relay {
    void operator()(const Particle& particle) const { particle.affect(particle.entity(), *this); }
};

struct Reward {
    static constexpr auto name = "reward";
    static constexpr auto phase = Phase::interact;
    int kills = 0;
    void operator()(const Life& /*life*/, const Particle& particle) const {
        particle.affect(particle.entity(), [this](Life& life) { life.kills += kills; });
    }
};

} // namespace

TEST_CASE("Searches give what looking at everyone gives, whatever the crowd's shape and the radius") {
    const int shape = GENERATE(0, 1, 2, 3, 4);
    const float radius = GENERATE(0.F, 9.F, 70.F, INFINITY);
    const Zone disc = Disc{{0, 0}, 100};
    const std::array<std::array<Zone, 2>, 5> zones{{
        {disc, disc},
        {disc, Disc{{190, 150}, 100}},
        {Rectangle{{0, -900}, {3, 900}}, Line{{-900, 5}, {900, 5}}},
        {Union{{Disc{{-3e4, 2e4}, 40}, Disc{{9e5, -7e5}, 40}, disc}}, Union{{disc, Disc{{9e5, -7e5}, 60}}}},
        {Point{{5, 5}}, Union{{Disc{{5, 5}, 0.01F}, Disc{{50, 5}, 0.01F}}}},
    }};
    Simulation simulation({.threads = 1});
    simulation.add(answering(radius));
    add_team(simulation, 0, zones[shape][0], 300);
    add_team(simulation, 31, zones[shape][1], 200);
    add_team(simulation, 7, Point{{-1e9, 1e9}}, shape % 2);
    simulation.step();

    const World& world = simulation.world();
    const std::vector<Seen> crowd = look(simulation);
    int wrong = 0;
    for (std::size_t index = 0; index < crowd.size(); index += 3) {
        const Seen& one = crowd[index];
        Answers expected;
        for (const Seen& other : crowd) {
            const float square = length_squared(other.position - one.position);
            const auto take = [&](float& least) { least = least < 0 ? square : std::min(least, square); };
            if (&other != &one && square <= radius * radius) {
                take(expected.any);
                other.emitter != one.emitter ? take(expected.enemy) : void(++expected.allies);
                is_rare(other.id) ? take(expected.rare) : void();
            }
        }
        const Answers& given = world.get<Answers>(one.entity);
        const float to_named =
            given.nearest ? length_squared(position_of(simulation, given.nearest) - one.position) : -1;
        wrong += static_cast<int>(given.any != expected.any || given.enemy != expected.enemy ||
                                  given.rare != expected.rare || given.allies != expected.allies ||
                                  to_named != expected.enemy);
    }
    CAPTURE(shape, radius);
    CHECK(wrong == 0);
}

TEST_CASE("One stranger in a heap of 2,000 is seen by all, and only a sample is bounded") {
    struct Tally {
        int by_test = 0, by_component = 0, by_each = 0, sampled = 0;
    };
    Simulation simulation({.threads = 1});
    add_team(simulation, 0, Disc{{0, 0}, 10}, 2000)
        .add(doing([](Tally& tally, const Neighbours<>& near, const Neighbours<Chosen>& chosen, const Id& id) {
            if (id.birth() % 20 == 0) {
                tally.by_test = near.nearest(25, [](const Neighbour& other) { return !other.kin; }) ? 1 : 0;
                tally.by_component = chosen.nearest(25) ? 1 : 0;
                near.each(25, [&](const Neighbour& other) { tally.by_each += other.kin ? 0 : 1; });
                near.sample(25, [&](const Neighbour& /*other*/) { ++tally.sampled; });
            }
        }));
    simulation.world().add<Chosen>(spawn_at(simulation.add_emitter({}), {9, 9}));
    simulation.step();
    std::array<int, 4> sums{};
    simulation.world().each([&](const Tally& one) {
        sums = {sums[0] + one.by_test, sums[1] + one.by_component, sums[2] + one.by_each, sums[3] + one.sampled};
    });
    CHECK(sums == std::array{100, 100, 100, 100 * 128});
}

TEST_CASE("A kept target is found at any distance until it dies, and the killed are no neighbours") {
    struct Watch {
        Entity target;
        float life = -1;
        Vec2 offset{0, 0};
        Entity nearest;
    };
    Simulation simulation({.threads = 1});
    World& world = simulation.world();
    Emitter& watchers = simulation.add_emitter({.actions = {doing([](Watch& watch, const Neighbours<Life>& near) {
                                                    const auto seen = near.find(watch.target);
                                                    watch.life = seen ? seen->get<Life>().value : -1;
                                                    watch.offset = seen ? seen->offset : Vec2{0, 0};
                                                    watch.nearest = near.nearest(INFINITY).value().entity;
                                                })}});
    Emitter& others = simulation.add_emitter({.actions = {doing([](const Life& /*only to have one*/) {})}});
    const Entity watcher = spawn_at(watchers, {0, 0});
    const Entity target = spawn_at(others, {5000, 0});
    const Entity farther = spawn_at(others, {0, 6000});
    const Entity lifeless = spawn_at(watchers, {1, 0});
    const auto seen = [&](Entity whom) {
        world.get<Watch>(watcher).target = whom;
        simulation.step();
        return world.get<Watch>(watcher);
    };
    world.get<Life>(target).value = 7;
    CHECK(seen(target).life == 7);
    CHECK(seen(target).offset == Vec2{5000, 0});
    CHECK(seen(lifeless).life == -1);
    CHECK(seen(world.create(Life{})).life == -1);
    CHECK(seen({}).nearest == target);
    simulation.kill(target);
    const Watch doomed = seen(target);
    CHECK(doomed.life == -1);
    CHECK(doomed.nearest == farther);
    spawn_at(others, {5000, 0}); // takes the dead one's slot
    CHECK(seen(target).life == -1);
}

TEST_CASE("A later pass sees who has moved or changed sides since an earlier one") {
    Simulation simulation({.threads = 1});
    simulation.add(answering(10));
    simulation.add(doing([](Team& team, Position& position, const Id& id) {
        team.value = id.birth() == 1 ? 1 : 0;
        position.value.x += id.birth() == 2 ? 100.F : 0;
    }));
    simulation.add(doing([](Life& life, const Neighbours<>& near) {
        near.of_team(0).each(10, [&](const Neighbour& /*other*/) { ++life.kills; });
    }));
    add_team(simulation, 0, Point{{0, 0}}, 4);
    simulation.step();
    const Entity first = look(simulation).front().entity;
    CHECK(simulation.world().get<Answers>(first).allies == 3);
    CHECK(simulation.world().get<Life>(first).kills == 1);
}

TEST_CASE("A battle has the same end on any threads and vectors, and each death has one killer", "[threads]") {
    std::vector<std::uint64_t> hashes;
    for (const int threads : {1, 3}) {
        limit_vector_width(threads == 1 ? VectorWidth::widest : VectorWidth::scalar);
        Simulation simulation({.threads = threads});
        simulation.add(doing(&strike));
        add_team(simulation, 0, Disc{{0, 0}, 300}, 3000);
        add_team(simulation, 1, Disc{{100, 0}, 300}, 2000);
        add_team(simulation, 2, Point{{0, 0}}, 200);
        int credited = 0;
        int earned = 0; // by those who outlived their victims
        for (int step = 0; step < 6; ++step) {
            simulation.step();
            REQUIRE(simulation.events<Entity>().size() == simulation.events<Died>().size());
            for (const Entity killer : simulation.events<Entity>()) {
                earned += simulation.alive(killer) ? 1 : 0;
            }
            for (const Died& died : simulation.events<Died>()) {
                credited += died.get<Life>().kills;
            }
        }
        simulation.world().each([&](const Life& life) { credited += life.kills; });
        CHECK(earned > 1000);
        CHECK(credited == earned);
        hashes.push_back(simulation.hash());
    }
    limit_vector_width(VectorWidth::widest);
    CHECK(hashes[0] == hashes[1]);
}

TEST_CASE("Effects wait for all passes, so two can kill each other, with the action as the cause") {
    Simulation simulation({.threads = 1});
    simulation.add(doing(
        [](const Neighbours<>& near, const Particle& particle) {
            particle.affect(near.nearest(5).value().entity, [](const Particle& victim) { victim.kill(); });
        },
        Phase::want));
    simulation.add(
        doing([](Life& life, const Particle& particle) { life.kills = particle.alive() ? 5 : 6; }, Phase::finish));
    add_team(simulation, 0, Point{{0, 0}}, 2);
    simulation.step();
    REQUIRE(simulation.events<Died>().size() == 2);
    CHECK(simulation.events<Died>()[1].cause == "doing");
    CHECK(simulation.events<Died>()[1].get<Life>().kills == 5);
}

TEST_CASE("An effect reaches a host's entity, and is dropped for one that is gone or lacks what it takes") {
    Simulation simulation({.threads = 1});
    World& world = simulation.world();
    const Entity wall = world.create(Life{});
    const Entity bare = world.create(Chosen{});
    const Entity gone = world.create(Life{});
    world.destroy(gone);
    add_team(simulation, 0, Point{{0, 0}}, 3).add(doing([=](const Particle& particle) {
        for (const Entity target : {wall, bare, gone, Entity{}}) {
            particle.affect(target, [](Life& life) { life.value -= 1; });
            particle.affect(target, [](Life& life, With<Chosen>) { life.value = 0; });
            particle.affect(target, [](Life& life, const Particle& /*only particles*/) { life.value = 0; });
        }
    }));
    simulation.step();
    CHECK(world.get<Life>(wall).value == 7);
    CHECK_FALSE(world.has<Life>(bare));
}

TEST_CASE("A slip in a search or an effect stops the step, and names the action") {
    const auto fails = [](const Action& action, const std::string& message) {
        Simulation simulation({.threads = 1});
        simulation.add_emitter({.actions = {action}}).burst({.count = 2});
        CHECK_THROWS_WITH(simulation.step(), ContainsSubstring(message));
    };
    fails(doing([](const Neighbours<>& near) { near.enemies(); }), "'doing' on emitter");
    fails(doing([](const Neighbours<>& near) { near.allies(); }), "give it one with SetTeam");
    fails(doing([](const Neighbours<>& near) { near.of_team(32); }), "from 0 to 31, so there is none of 32");
    fails(doing(Relay{}), "an effect of 'doing' failed: effects have asked for further effects 100 times over");
    fails(doing(Relay{}, Phase::spawn), "nothing can be affected at birth");
    fails(doing([](const Particle& particle) {
              particle.affect(particle.entity(), [](Velocity& velocity) { velocity.value.y = NAN; });
          }),
          "an effect of 'doing' failed: it left NaN in 'velocity' of entity");

    Simulation simulation({.threads = 1});
    simulation.add(answering(1));
    add_team(simulation, 0, Point{{0, 0}}, 1);
    simulation.world().each([](Team& team) { team.value = -1; });
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("there is none of -1"));
}

TEST_CASE("An effect may read its action's parameters") {
    Simulation simulation({.threads = 1});
    simulation.add(Reward{.kills = 7});
    const Entity one = spawn_at(simulation.add_emitter({}), {0, 0});
    simulation.step();
    CHECK(simulation.world().get<Life>(one).kills == 7);
}

TEST_CASE("A save opens with a tag that only an action's choice names") {
    std::array<Simulation, 2> peers;
    for (Simulation& peer : peers) {
        peer.add(doing([](Position& /*position*/, With<Chosen>) {}));
        peer.add_emitter({});
    }
    const Entity chosen = spawn_at(peers[0].emitter(0), {0, 0});
    peers[0].world().add<Chosen>(chosen);
    restore_state(peers[1], save_state(peers[0]));
    CHECK(peers[1].world().has<Chosen>(chosen));
}

TEST_CASE("With, and a tag that is const, select those who have it and give it to nobody") {
    Simulation simulation({.threads = 1});
    World& world = simulation.world();
    simulation.add(doing([](Life& life, With<Chosen>) { life.kills += 1; }));
    simulation.add(doing([](Life& life, const Chosen& /*tag*/) { life.kills += 10; }));
    simulation.add(doing([](Life& life, Without<Chosen>) { life.kills += 100; }));
    Emitter& emitter = simulation.add_emitter({});
    const Entity chosen = spawn_at(emitter, {0, 0});
    const Entity other = spawn_at(emitter, {0, 0});
    world.add<Chosen>(chosen);
    simulation.step();
    CHECK(world.get<Life>(chosen).kills == 11);
    CHECK(world.get<Life>(other).kills == 100);
    std::vector<Entity> found;
    world.each([&](Entity entity, With<Chosen, Life>) { found.push_back(entity); });
    CHECK(found == std::vector{chosen});
}

TEST_CASE("Actions, systems and the host read any component of the dead, for one step") {
    struct Epitaph {
        std::unique_ptr<std::string> text;
    };
    Simulation simulation({.threads = 1});
    World& world = simulation.world();
    simulation.add(doing([](const Life& life, const Particle& particle) {
        life.kills == 1 ? particle.arrive() : life.kills > 1 ? particle.kill() : void();
    }));
    std::vector<int> heard;
    simulation.add(Mourn{&heard});
    simulation.systems().add("mourn", [&](Simulation& own) {
        for (const Died& died : own.events<Died>()) {
            heard.push_back(died.get<Life>().kills);
        }
    });
    Emitter& emitter = simulation.add_emitter({});
    for (int kills = 0; kills < 5; ++kills) {
        const Entity entity = spawn_at(emitter, {kills, 0});
        world.get<Life>(entity).kills = kills;
        kills == 3 ? void(world.add(entity, Passing{8})) : void();
        kills == 4 ? void(world.add(entity, Epitaph{std::make_unique<std::string>(50, 'x')})) : void();
    }
    simulation.step();
    CHECK(heard == std::vector{-2, -3, -4, 2, 3, 4});
    CHECK(simulation.events<Arrived>()[0].get<Position>().value == Vec2{1, 0});
    const std::span<const Died> dead = simulation.events<Died>();
    CHECK(dead[0].try_get<Passing>() == nullptr);
    CHECK(dead[1].get<Passing>().value == 8);
    CHECK(*dead[2].get<Epitaph>().text == std::string(50, 'x'));
    CHECK_THROWS_WITH(dead[0].get<Team>(), ContainsSubstring("had no 'team'"));
    const Died kept = dead[0];
    simulation.step();
    CHECK_THROWS_WITH(kept.try_get<Life>(), ContainsSubstring("kept for one step"));
}
