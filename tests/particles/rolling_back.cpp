// Snapshots, what the hash tells apart, and where two simulations differ.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/throng.hpp>

using namespace throng;
using namespace throng::test;

namespace {

struct Diary {
    static constexpr auto name = "diary";
    std::vector<std::string> lines;
    void describe(Parameters& p) { p("lines", lines); }
};

struct Treasury {
    static constexpr auto name = "treasury";
    int gold = 0;
    void describe(Parameters& p) { p("gold", gold); }
};

struct Outbox {
    static constexpr bool transient = true;
    int sent = 0;
};

struct Deed {
    static constexpr bool copyable = false;
    std::unique_ptr<int> number;
};

struct Portrait {
    static constexpr bool transient = true;
    static constexpr bool copyable = false;
    std::unique_ptr<int> texture;
};

/// A system whose state has every sort of member.
struct Chronicler {
    std::vector<Treasury> years;
    std::string last;
    std::optional<Vec2> capital;
    Zone realm;

    void state(Parameters& p) {
        p("years", years);
        p("last", last);
        p("capital", capital);
        p("realm", realm);
    }
    void operator()(const Step& step) {
        years.push_back({static_cast<int>(step.number)});
        last = "step " + std::to_string(step.number);
        capital = step.number % 2 == 0 ? std::optional(Vec2{step.number, 1}) : std::nullopt;
        realm = Disc{.radius = static_cast<float>(step.number + 1)};
    }
};

struct Jostle {
    static constexpr auto name = "jostle";
    static void plan(Plan& plan) {
        const auto hurry = [](const Pairs& pairs) {
            for (const Pair pair : pairs) {
                pairs.column<Speed>()[pair.a].value += 1;
            }
        };
        plan.pairs(hurry).writes<Speed>();
    }
};

struct Cull {
    static constexpr auto name = "cull";
    static constexpr auto phase = Phase::finish;
    void operator()(const Particle& particle) const {
        if (particle.id() % 1000 == 7) {
            particle.kill();
        } else if (particle.id() % 1000 == 8) {
            particle.affect(particle.entity(), [](Speed& speed) { speed.value += 1; });
        }
    }
};

struct Stumble {
    static constexpr auto name = "stumble";
    static constexpr auto phase = Phase::finish;
    void operator()(const Position& /*position*/, const Step& step, Resource<const Outbox> outbox) const {
        if (outbox->sent == step.number) {
            throw Error("it stumbled");
        }
    }
};

/// Walkers who find their way round a wall, and others on a road.
Simulation village(const Settings& settings = {.threads = 1}) {
    Simulation simulation(settings);
    add_walkers(simulation, simulation.add_path(road_through({{0, 300}, {600, 300}}, 60)), {.rate = 120, .count = 999});
    simulation.add_emitter({.name = "folk",
                            .counter = Steady{.rate = 90},
                            .initializers = {SetPosition{Disc{.radius = 30}}, SetBody{.radius = 3}, SetSpeed{60}},
                            .actions = {GoTo{Disc{.center = {200, 0}, .radius = 20}}, Resistance{}, Move{},
                                        MinimumDistance{}, RandomDrift{}}});
    simulation.world().create(Block{.at = {60, 0}, .size = {10, 80}});
    simulation.world().set_resource(Treasury{5});
    return simulation;
}

std::vector<std::uint64_t> hashes_of_next(Simulation& simulation, int steps) {
    std::vector<std::uint64_t> hashes{simulation.hash()};
    while (std::ssize(hashes) <= steps) {
        simulation.step();
        hashes.push_back(simulation.hash());
    }
    return hashes;
}

using Upheaval = std::pair<std::string, void (*)(Simulation&)>;

const std::vector<Upheaval> upheavals{
    {"an obstacle",
     [](Simulation& s) {
         s.add(Obstacle{Disc{.center = {30, 0}, .radius = 9}});
     }},
    {"an action removed",
     [](Simulation& s) { s.emitter("folk").actions().remove(s.emitter("folk").actions().all()[4].id); }},
    {"a goal moved",
     [](Simulation& s) {
         s.emitter("folk").actions().edit<GoTo>().zone = Disc{.center = {0, 99}, .radius = 9};
     }},
    {"a parameter", [](Simulation& s) { s.emitter("folk").actions().edit<GoTo>().strength = 90; }},
    {"a counter", [](Simulation& s) { s.emitter("folk").set_counter(Steady{.rate = 3}); }},
    {"an initializer", [](Simulation& s) { s.emitter("folk").add(SetLifetime{1}); }},
    {"a placement",
     [](Simulation& s) {
         s.emitter("folk").placement().velocity = {9, 0};
     }},
    {"an emitter", [](Simulation& s) { s.add_emitter({.name = "new", .counter = Steady{.rate = 60}}); }},
    {"an emitter removed", [](Simulation& s) { s.remove_emitter("creeps"); }},
    {"an emitter replaced",
     [](Simulation& s) { s.remove_emitter("creeps"), s.add_emitter({.name = "new"}).spawn({.count = 3}); }},
    {"a path moved",
     [](Simulation& s) {
         s.add_path(road_through({{0, 300}, {600, 350}}, 60));
     }},
    {"a path",
     [](Simulation& s) {
         s.add_path({.name = "lane", .points = {{{0, 0}}, {{9, 9}}}});
     }},
    {"a system", [](Simulation& s) { s.systems().add("chronicle", Chronicler{}); }},
    {"a block",
     [](Simulation& s) {
         s.world().create(Block{.at = {40, 20}, .radius = 8});
     }},
    {"a block removed", [](Simulation& s) { s.world().each([&](Entity e, const Block&) { s.world().destroy(e); }); }},
    {"a host's body",
     [](Simulation& s) {
         s.world().create(Position{{20, 0}}, Body{.radius = 10});
     }},
    {"a source", [](Simulation& s) { s.add(Fear{}), s.world().create(Position{}, Source{.radius = 50}); }},
    {"a resource", [](Simulation& s) { s.world().set_resource(Diary{{"founded"}}); }},
    {"a resource removed", [](Simulation& s) { s.world().remove_resource<Treasury>(); }},
    {"a component", [](Simulation& s) { s.world().add(look(s).front().entity, Diary{{"born"}}); }},
    {"a kill", [](Simulation& s) { s.kill(look(s).back().entity); }},
    {"a burst", [](Simulation& s) { s.emitter("folk").burst({.count = 5}); }},
    {"a handle used up", [](Simulation& s) { s.world().destroy(s.world().create(Treasury{})); }},
};

} // namespace

TEST_CASE("Whatever changes the future changes the hash, and a restore undoes it and does it again") {
    constexpr int steps = 6;
    Simulation simulation = village();
    Simulation control = village();
    run_for(simulation, 0.5);
    run_for(control, 0.5);
    Snapshot before;
    Snapshot after;
    Snapshot of_control;
    simulation.save(before);
    control.save(of_control);
    const std::vector<std::uint64_t> untouched = hashes_of_next(control, steps);
    control.restore(of_control);
    for (const auto& [what, happen] : upheavals) {
        CAPTURE(what);
        happen(simulation);
        CHECK(simulation.hash() != untouched.front());
        CHECK_FALSE(differences(simulation, control).empty());
        simulation.step();
        simulation.save(after);
        const std::vector<std::uint64_t> changed = hashes_of_next(simulation, steps);
        simulation.restore(before);
        CHECK(hashes_of_next(simulation, steps) == untouched);
        simulation.restore(after);
        CHECK(hashes_of_next(simulation, steps) == changed);
        simulation.restore(before);
    }
    CHECK(differences(simulation, control).empty());
}

TEST_CASE("What a system does at the end of a step is as if it were done after that step") {
    for (const auto& [what, happen] : upheavals) {
        CAPTURE(what);
        Simulation inside = village();
        Simulation outside = village();
        const auto act = [happen = happen](Simulation& simulation, const Step& step) {
            if (step.number == 11) {
                happen(simulation);
                simulation.emitter("folk").spawn({.count = 2});
            }
        };
        inside.systems().add("act", act);
        outside.systems().add("act", [] {});
        run_for(inside, 0.2);
        run_for(outside, 0.2);
        happen(outside);
        outside.emitter("folk").spawn({.count = 2});
        if (what != "a system") { // one that is added has its turn in the same step
            CHECK(hashes_of_next(inside, 2) == hashes_of_next(outside, 2));
        }
    }
}

TEST_CASE("A system's loop may edit actions, but not spawn") {
    Simulation simulation = village();
    simulation.systems().add(
        "wall", [](const Block& block, Simulation& own) { own.add(Obstacle{Disc{.center = block.at, .radius = 1}}); });
    run_for(simulation, 0.05);
    CHECK(simulation.actions().all().size() == 3);
    simulation.systems().add("breed", [](const Block& /*block*/, Simulation& own) { own.emitter("folk").spawn({}); });
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("cannot spawn at once during a loop"));
}

TEST_CASE("A run that is rolled back again and again ends as one that never was", "[threads]") {
    const std::string scene = GENERATE(as<std::string>{}, "effects", "forces", "heaps", "roads", "ways");
    CAPTURE(scene);
    const Scene design = load_scene("tests/golden/" + scene + ".json", stock_registry());
    Simulation straight = make_simulation(design, {.threads = 1});
    Simulation rolled = make_simulation(design, {.threads = 2});
    Snapshot snapshot;
    for (int round = 0; round < 12; ++round) {
        rolled.save(snapshot);
        rolled.set_pointer({round, 50});
        if (round % 4 == 3) {
            rolled.world().create(Position{{300, 300}}, Body{.radius = 30}, Block{.at = {200, 200}, .radius = 40});
        }
        run_for(rolled, (1 + round % 3) / 60.0);
        rolled.restore(snapshot);
        run_for(rolled, 0.1);
        run_for(straight, 0.1);
    }
    CHECK(rolled.hash() == straight.hash());
}

TEST_CASE("A snapshot that leaves out the rows that nobody wrote to misses no way of writing", "[threads]") {
    Simulation simulation = ring_of(5000, {.threads = 2});
    World& world = simulation.world();
    simulation.step();
    Random random(7);
    const auto anyone = [&] {
        return look(simulation).at(random.below(static_cast<std::uint32_t>(simulation.census().alive))).entity;
    };
    const auto during_a_step = [&](const Action& action) {
        const ActionId id = simulation.actions().add(action);
        simulation.step();
        simulation.actions().remove(id);
    };
    std::array<Snapshot, 3> ring;
    std::array<std::uint64_t, 3> hashes{};
    std::size_t saves = 0;
    const auto save = [&] {
        simulation.save(ring.at(saves % ring.size()));
        hashes.at(saves++ % ring.size()) = simulation.hash();
    };
    const std::vector<std::function<void()>> writes{
        [&] { world.get<Speed>(anyone()).value += 1; },
        [&] { world.each([](Speed& speed) { speed.value += 1; }); },
        [&] { world.add(anyone(), Treasury{3}); },
        [&] { world.add(anyone(), Outbox{3}); },
        [&] { world.destroy(world.create(Treasury{})); },
        [&] { simulation.kill(anyone()); },
        [&] { simulation.emitter(Walkers().name).spawn({.count = 300}); },
        [&] { during_a_step(Jostle{}); },
        [&] { during_a_step(Cull{}); },
        [&] { restore_state(simulation, save_state(simulation)); },
        [&] {
            float& kept = world.get<Speed>(anyone()).value;
            float* from_a_loop = nullptr;
            world.each([&](Body& body) { from_a_loop = from_a_loop != nullptr ? from_a_loop : &body.inverse_mass; });
            for (int step = 0; step < 3 && simulation.now().number % 64 > 3; ++step) { // rows are sorted at the third
                simulation.step();
                kept += 1;
                *from_a_loop += 1;
                save();
            }
        }};
    for (std::size_t round = 0; round < 2 * writes.size(); ++round) {
        CAPTURE(round);
        for (std::size_t step = 0; step < ring.size(); ++step) {
            simulation.step();
            save();
        }
        writes[round % writes.size()]();
        simulation.step();
        save();
        for (std::size_t back = ring.size(); back > 0; --back) {
            simulation.restore(ring.at((saves - back) % ring.size()));
            REQUIRE(simulation.hash() == hashes.at((saves - back) % ring.size()));
        }
    }
}

TEST_CASE("A restore brings back values, events and systems, and leaves transient resources alone") {
    Simulation simulation = village();
    World& world = simulation.world();
    simulation.systems().add("chronicle", Chronicler{});
    const Entity scribe = world.create(Diary{{std::string(50, 'a')}}, Portrait{std::make_unique<int>(7)});
    world.set_resource(Outbox{1});
    run_for(simulation, 0.25);
    const Entity victim = look(simulation).front().entity;
    world.add(victim, Diary{{std::string(50, 'z')}});
    simulation.kill(victim, "old age");
    simulation.step();
    const Treasury* const treasury = &world.resource<Treasury>();
    const Emitter* const folk = &simulation.emitter("folk");
    Snapshot snapshot;
    CHECK_FALSE(snapshot.step());
    simulation.save(snapshot);

    world.destroy(scribe);
    const Entity heir = world.create(Treasury{});
    world.resource<Outbox>().sent = 2;
    world.resource<Treasury>().gold = 0;
    simulation.add(Move{});
    run_for(simulation, 0.05);
    simulation.systems().remove("chronicle");
    simulation.restore(snapshot);

    CHECK(snapshot.step() == 16);
    CHECK(simulation.now().number == 16);
    CHECK_FALSE(world.alive(heir));
    CHECK(world.get<Diary>(scribe).lines == std::vector{std::string(50, 'a')});
    CHECK(world.get<Portrait>(scribe).texture == nullptr);
    CHECK(world.resource<Outbox>().sent == 2);
    CHECK(&world.resource<Treasury>() == treasury);
    CHECK(treasury->gold == 5);
    CHECK(&simulation.emitter("folk") == folk);
    REQUIRE(simulation.events<Died>().size() == 1);
    CHECK(simulation.events<Died>()[0].cause == "old age");
    CHECK(simulation.events<Died>()[0].get<Diary>().lines == std::vector{std::string(50, 'z')});
    const Chronicler& chronicler = simulation.systems().get<Chronicler>("chronicle");
    CHECK(chronicler.years.size() == 16);
    CHECK(chronicler.last == "step 15");
    CHECK_FALSE(chronicler.capital);
    CHECK(chronicler.realm.get<Disc>()->radius == 16);
    CHECK(find_within(simulation, {0, 0}, 1000).size() == look(simulation).size());
}

TEST_CASE("A restore undoes a step that failed") {
    const auto hash_after = [](int failing_step) {
        Simulation simulation = village();
        simulation.add(Stumble{});
        simulation.world().set_resource(Outbox{failing_step});
        run_for(simulation, 0.5);
        Snapshot snapshot;
        simulation.save(snapshot);
        if (failing_step >= 0) {
            CHECK_THROWS_WITH(run_for(simulation, 0.1), ContainsSubstring("it stumbled"));
            CHECK_THROWS_WITH(simulation.save(snapshot), ContainsSubstring("half done"));
            simulation.world().resource<Outbox>().sent = -1;
            simulation.restore(snapshot);
        }
        return hashes_of_next(simulation, 10);
    };
    CHECK(hash_after(32) == hash_after(-1));
}

TEST_CASE("A snapshot is refused where it could not be right, and may outlive its simulation") {
    Snapshot snapshot;
    Simulation simulation = village();
    CHECK_THROWS_WITH(simulation.restore(snapshot), ContainsSubstring("empty"));
    {
        Simulation other = village();
        other.add(Action(Fear{}).every(3)); // its memory is a type that the simulation makes
        run_for(other, 0.1);
        other.save(snapshot);
    }
    CHECK_THROWS_WITH(simulation.restore(snapshot), ContainsSubstring("another simulation"));
    simulation.save(snapshot);
    const Entity owner = simulation.world().create(Deed{});
    CHECK_THROWS_WITH(simulation.save(snapshot), ContainsSubstring("Deed") && ContainsSubstring("transient"));
    simulation.restore(snapshot);
    CHECK_FALSE(simulation.world().alive(owner));
    simulation.systems().add("undo", [&](Simulation& own) { own.restore(snapshot); });
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("during a step"));
}

TEST_CASE("Two simulations that differ are told where") {
    Simulation here = village();
    Simulation there = village();
    run_for(here, 0.5);
    run_for(there, 0.5);
    const std::vector<Seen> crowd = look(there);
    here.world().get<Speed>(crowd[7].entity).value = 61.5F;
    there.world().get<Speed>(crowd[7].entity).value = 62;
    there.world().get<Position>(crowd[1].entity).value.y += 1;
    there.world().get<Position>(crowd[2].entity).value.y += 1;
    there.world().resource<Treasury>().gold = 6;
    there.emitter("folk").actions().edit<GoTo>().strength = 90;
    const Entity stray = there.world().create(Treasury{});

    const std::vector<Difference> found = differences(here, there);
    REQUIRE(found.size() == 5);
    CHECK(found[0].text == "the set-up: emitters.folk.actions.1 go_to.strength is 400 here, and 90 there");
    CHECK(found[1].part == "speed");
    CHECK((found[1].entity == crowd[7].entity));
    CHECK_THAT(found[1].text, ContainsSubstring("(emitter 'creeps'): value is 61.5 here, and 62 there"));
    CHECK((found[2].entity == stray));
    CHECK_THAT(found[2].text, ContainsSubstring("alive only there"));
    CHECK(found[3].part == "position");
    CHECK(found[3].count == 2);
    CHECK(found[4].text == "the resource 'treasury': gold is 5 here, and 6 there");
}

TEST_CASE("A host's entity with a body is solid, queries find it, and a file keeps it") {
    const auto yard = [] {
        Simulation simulation({.threads = 1});
        add_bodies(simulation, "balls", 2);
        return simulation;
    };
    Simulation simulation = yard();
    const Entity ball = spawn_at(simulation.emitter("balls"), {0, 0}, {100, 0});
    simulation.step();
    const Entity keep = simulation.world().create(Position{{30, 0}}, Body{.radius = 10});
    run_for(simulation, 1);
    CHECK(position_of(simulation, ball).x == Approx(18).margin(0.2));

    CHECK((find_nearest(simulation, {45, 0}, 100)->entity == keep));
    CHECK(find_within(simulation, {45, 0}, 6).empty());
    CHECK(find_within(simulation, {45, 0}, SearchRange::to_bodies(6)).at(0).distance == 5);
    CHECK((find_along(simulation, {-50, 0}, {90, 0}).at(1).entity == keep));
    CHECK(explode(simulation, {.at = {30, 0}, .radius = 5}).size() == 1);

    Simulation loaded = yard();
    CHECK(restore_state(loaded, parse_json(to_json(save_state(simulation)))).empty());
    CHECK(hashes_of_next(loaded, 3) == hashes_of_next(simulation, 3));

    simulation.world().destroy(keep);
    simulation.world().get<Velocity>(ball).value = {100, 0};
    run_for(simulation, 1);
    CHECK(position_of(simulation, ball).x > 40);
}
