// What becomes of a step whose actions throw, write no numbers, or ask for what cannot work.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/actions/minimum_distance.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/carry_over.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/queries.hpp>
#include <throng/particles/snapshot.hpp>

using namespace throng;
using namespace throng::test;

namespace {

struct Mood {
    static constexpr auto name = "mood";
    bool calm = true;
    double anger = 0;
    float nearest_foe = INFINITY;
    void describe(Parameters& p) {
        p("calm", calm);
        p("anger", anger);
        p("nearest_foe", nearest_foe);
    }
};

/// Plans whatever a test gives it.
struct Rogue {
    static constexpr auto name = "rogue";
    std::function<void(Plan&)> planner;
    void plan(Plan& plan) const { planner(plan); }
};

template <class F>
Rogue rogue(Phase phase, const F& function) {
    return {[=](Plan& plan) { plan.rows(phase, function); }};
}

struct Sulk {
    static constexpr auto name = "rogue";
    static void prepare(Simulation& /*simulation*/) { throw std::out_of_range("no"); }
    static void plan(Plan& /*plan*/) {}
};

struct Miscount {
    static constexpr auto name = "rogue";
    static std::int64_t due(Tick /*tick*/) { throw std::out_of_range("no"); }
};

struct Bylaws {
    static constexpr auto name = "bylaws";
    float wind = 1;
    void describe(Parameters& p) { p("wind", wind); }
};

Simulation heap_of(std::int64_t count, int threads = 1) {
    Simulation simulation({.threads = threads});
    add_bodies(simulation, "balls", 2).burst({.count = count});
    return simulation;
}

} // namespace

TEST_CASE("NaN or infinity from an action stops the step, and names the action and the first particle", "[threads]") {
    const float bad = GENERATE(NAN, INFINITY, -INFINITY);
    Simulation simulation = heap_of(3000, GENERATE(1, 4));
    const auto spoil = [bad](Velocity& velocity, const Id& id) {
        velocity.value.y = id.birth() % 1100 == 1099 ? bad : 0;
    };
    simulation.add(rogue(Phase::steer, spoil));
    CHECK_THROWS_WITH(simulation.step(),
                      ContainsSubstring("'rogue' on emitter 'balls'") &&
                          ContainsSubstring(std::isnan(bad) ? "NaN in 'velocity' of particle 1099 " : "infinity in"));
    for (const Seen& seen : look(simulation)) {
        REQUIRE(std::isfinite(length(seen.position) + length(seen.velocity)));
    }
}

TEST_CASE("NaN is found in every kind of pass, and in a component of the user's") {
    const std::vector<std::pair<std::string, Rogue>> cases{
        {"'mood.anger'", rogue(Phase::finish, [](Mood& mood) { mood.anger = NAN; })},
        {"'body.radius'", rogue(Phase::spawn, [](Body* body) { body->radius = NAN; })},
        {"'desire'", rogue(Phase::want, [](Desire& desire) { desire.value.x = NAN; })},
        {"'position'", {[](Plan& plan) {
             plan.pairs([](const Pairs& pairs) { pairs.column<Position>()[pairs.begin()->a].value.x = NAN; });
         }}},
        {"'scale'", {[](Plan& plan) {
             const auto spoil = [](std::span<const Batch> all) { all[0].column<Scale>()[1].value = NAN; };
             plan.crowd(Phase::finish, spoil).writes<Scale>();
         }}}};
    for (const auto& [field, action] : cases) {
        Simulation simulation = heap_of(2);
        simulation.add(action);
        CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("'rogue'") && ContainsSubstring("NaN in " + field));
    }
}

TEST_CASE("Vast numbers, and a field whose default is infinite, are no fault") {
    Simulation simulation = heap_of(100);
    simulation.add(rogue(Phase::finish, [](Mood& mood, Scale& scale) {
        mood.anger = 1e308;
        scale.value = 3e38F;
    }));
    run_for(simulation, 0.1);
    CHECK(simulation.census().alive == 100);
}

TEST_CASE("NaN from the host is refused, or stops at the first move") {
    Simulation simulation;
    Emitter& emitter = simulation.add_emitter({.actions = {Move{}}});
    const Entity particle = spawn_at(emitter, {0, 0});
    CHECK_THROWS_WITH(simulation.place(particle, {NAN, 0}), ContainsSubstring("NaN or infinite"));
    CHECK_THROWS_WITH(simulation.set_pointer({0, INFINITY}), ContainsSubstring("NaN or infinite"));
    simulation.world().get<Velocity>(particle).value.x = NAN;
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("came to it with NaN in 'velocity'"));
}

TEST_CASE("Whatever throws in a step is named, and the simulation stays stopped until it is restored") {
    const auto fail = [](auto&&... /*any*/) { throw std::out_of_range("no"); };
    const std::vector<std::function<void(Simulation&)>> spoilers{
        [&](Simulation& s) { s.add(rogue(Phase::move, [=](const Id& /*id*/) { fail(); })); },
        [&](Simulation& s) { s.add(Rogue{[=](Plan& plan) { plan.pairs(fail); }}); },
        [&](Simulation& s) { s.add(Rogue{[=](Plan& plan) { plan.crowd(Phase::finish, fail); }}); },
        [&](Simulation& s) { s.add(Rogue{[=](Plan& plan) { plan.on_death(fail); }}); },
        [&](Simulation& s) { s.add(Sulk{}); },
        [&](Simulation& s) { s.emitter(0).set_counter(Miscount{}); },
        [&](Simulation& s) { s.systems().add("rogue", [=] { fail(); }); }};
    const auto kind = static_cast<std::size_t>(GENERATE(0, 1, 2, 3, 4, 5, 6));
    Simulation simulation = heap_of(50);
    simulation.step();
    simulation.kill(look(simulation).front().entity);
    const Value saved = save_state(simulation);
    spoilers[kind](simulation);
    try {
        simulation.step();
        FAIL("it went on");
    } catch (const Error& error) {
        CHECK_THAT(error.what(), ContainsSubstring("'rogue'") && ContainsSubstring("failed: no"));
        CHECK_THROWS_AS(std::rethrow_if_nested(error), std::out_of_range);
    }
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("step 1 was left half done") && ContainsSubstring("rogue"));
    CHECK_THROWS_WITH(save_state(simulation), ContainsSubstring("half done"));

    while (!simulation.actions().all().empty()) {
        simulation.actions().remove(simulation.actions().all().front().id);
    }
    simulation.emitter(0).set_counter({});
    simulation.systems() = Systems();
    restore_state(simulation, saved);
    simulation.step();
    Simulation control = heap_of(0);
    if (kind < 5) {
        control.actions().remove(control.add(Rogue{})); // the hash counts the actions that were ever added
    }
    restore_state(control, saved);
    control.step();
    CHECK(simulation.hash() == control.hash());
}

TEST_CASE("A mended design goes on without the particle that was spoilt") {
    Simulation before = heap_of(5);
    before.add(
        rogue(Phase::finish, [](Position& position, const Id& id) { position.value /= id.birth() == 2 ? 0 : 1; }));
    CHECK_THROWS_WITH(before.step(), ContainsSubstring("particle 2"));
    Simulation after = heap_of(0);
    carry_over(before, after);
    after.step();
    REQUIRE(after.events<Died>().size() == 1);
    CHECK(after.events<Died>()[0].cause == "rogue");
    CHECK(after.census().alive == 4);
}

TEST_CASE("A Desire that nothing would steer by is refused") {
    const auto wish = [](Desire& desire) { desire.value.x = 50; };
    for (const Phase phase : {Phase::spawn, Phase::steer, Phase::move, Phase::finish}) {
        Simulation simulation = heap_of(1);
        simulation.add(rogue(phase, wish));
        CHECK_THROWS_WITH(simulation.make_plans(), ContainsSubstring("'rogue'") && ContainsSubstring("Phase::want"));
    }
    Simulation simulation = heap_of(1);
    simulation.add(Rogue{[=](Plan& plan) { plan.rows(Phase::steer, wish).first(); }});
    simulation.step();
    CHECK(look(simulation).at(0).velocity.x > 0);
    simulation.systems().add("wish", wish);
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("the system 'wish' writes a Desire after steering"));
}

TEST_CASE("A resource that an action takes as a component is refused by name, whenever it was set") {
    Simulation simulation = heap_of(1);
    simulation.add(GENERATE(rogue(Phase::steer, [](const Bylaws& /*laws*/) {}),
                            rogue(Phase::steer, [](const Bylaws* /*laws*/) {})));
    simulation.make_plans();
    simulation.world().set_resource(Bylaws{5});
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("'rogue'") && ContainsSubstring("'bylaws' is a resource"));
}

TEST_CASE("A query refuses a zone that is inside out, however deep it lies") {
    Simulation simulation = heap_of(3);
    simulation.step();
    const Rectangle reversed{{50, 50}, {-50, -50}};
    CHECK_THROWS_WITH(find_in(simulation, reversed), ContainsSubstring("a rectangle's 'min'"));
    CHECK_THROWS_WITH(find_in(simulation, Union{{Disc{{0, 0}, 9}, reversed}}),
                      ContainsSubstring("a rectangle's 'min'"));
    CHECK_THROWS_WITH(find_in(simulation, Disc{{0, 0}, -9}), ContainsSubstring("radius"));
    CHECK(find_in(simulation, Rectangle{Vec2(-1e15F), Vec2(1e15F)}).size() == 3);
}
