// Times, motives and components, read from a running simulation.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/actions/fear.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/particles/inspection.hpp>
#include <throng/particles/queries.hpp>

#include <chrono>
#include <thread>

using namespace throng;
using namespace throng::test;

namespace {

struct Appetite {
    static constexpr auto name = "appetite";
    float hunger = 0.25F;
    void describe(Parameters& p) { p("hunger", hunger); }
};

struct Forage {
    static constexpr auto name = "forage";
    static constexpr auto phase = Phase::want;
    void operator()(Desire& desire, const Appetite& appetite, const Id& id) const {
        desire.value.y += 100 * appetite.hunger + static_cast<float>(id.value % 7);
    }
};

struct Halve {
    static constexpr auto name = "halve";
    void plan(Plan& plan) const {
        plan.rows(Phase::want, [](Desire& desire) { desire.value /= 2; }).last();
    }
};

struct Tide {
    static constexpr auto name = "tide";
    void plan(Plan& plan) const {
        const auto pull = [](std::span<const Batch> batches) {
            for (const Batch& batch : batches) {
                batch.each([](Desire& desire) { desire.value.x -= 3; });
            }
        };
        plan.crowd(Phase::want, pull).writes<Desire>();
    }
};

struct Nap {
    static constexpr auto name = "nap";
    void plan(Plan& plan) const {
        plan.batches(Phase::finish, [](const Batch&) { std::this_thread::sleep_for(std::chrono::milliseconds(1)); });
    }
};

Vec2 motive_named(const std::vector<Motive>& motives, std::string_view name) {
    const auto found = std::find_if(motives.begin(), motives.end(), [&](const Motive& m) { return m.name == name; });
    REQUIRE(found != motives.end());
    return found->desire;
}

} // namespace

TEST_CASE("Inspection changes nothing of the state") {
    const auto hash_with = [](Inspection what) {
        Simulation simulation = ring_of(7000, {.threads = 2});
        simulation.add(Action(Forage{}).every(3));
        inspect(simulation, what);
        for (int step = 0; step < 40; ++step) {
            simulation.step();
            const Entity leader = find_nearest(simulation, {0, 0}, 1e6F)->entity;
            CHECK(motives_of(simulation, leader).empty() != what.motives);
            CHECK(take_times(simulation).steps == (what.times ? 1 : 0));
        }
        return simulation.hash();
    };
    const std::uint64_t plain = hash_with({});
    CHECK(hash_with({.times = true, .motives = true}) == plain);
    CHECK(hash_with({.motives = true}) == plain);
}

TEST_CASE("Each motive is named, custom ones too, and together they make the desire") {
    Simulation simulation({.threads = 1});
    const PathRef road = simulation.add_path(road_through({{0, 0}, {1000, 0}}, 60));
    Emitter& walkers = add_walkers(simulation, road, {.count = 1, .speed = 70});
    walkers.add(Forage{});
    walkers.add(Fear{});
    walkers.add(Halve{});
    simulation.add(Tide{});
    inspect(simulation, {.motives = true});
    simulation.step();
    const Entity walker = look(simulation).at(0).entity;

    const std::vector<Motive> motives = motives_of(simulation, walker);
    CHECK(motive_named(motives, "follow_waylines").x == Approx(70).margin(0.5));
    CHECK(motive_named(motives, "forage") == Vec2{0, 25});
    CHECK(motive_named(motives, "fear") == Vec2{0, 0});
    CHECK(motive_named(motives, "tide") == Vec2{-3, 0});
    CHECK(motive_named(motives, "halve").x == Approx(-33.5).margin(0.5));

    const Value components = components_of(simulation, walker);
    CHECK(components.find("appetite")->find("hunger")->number == 0.25);
    CHECK(components.find("speed")->find("value")->number == 70);
    CHECK(components.find("fate") == nullptr);

    simulation.kill(walker);
    simulation.step();
    CHECK(motives_of(simulation, walker).empty());
    CHECK(components_of(simulation, walker).members.empty());
}

TEST_CASE("The motives are those of the particle asked about, after its row has moved") {
    Simulation simulation = ring_of(7000, {.threads = 2});
    simulation.add(Forage{});
    simulation.add(Obstacle{Disc{{0, 0}, 50}});
    inspect(simulation, {.motives = true});
    simulation.step(); // the first step re-sorts the rows
    int wrong = 0;
    for (const Seen& seen : look(simulation)) {
        Vec2 sum{0, 0};
        for (const Motive& motive : motives_of(simulation, seen.entity)) {
            sum += motive.desire;
            const bool right = std::abs(motive.desire.y - 25 - static_cast<float>(seen.id % 7)) < 1e-3F;
            wrong += motive.name == "forage" && !right ? 1 : 0;
        }
        wrong += length(sum - simulation.world().get<Desire>(seen.entity).value) > 1e-3F ? 1 : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("The time of a step is shared out between the actions and the engine's own parts") {
    Simulation simulation = ring_of(7000, {.threads = 1});
    simulation.add(Nap{});
    inspect(simulation, {.times = true});
    const auto start = std::chrono::steady_clock::now();
    run_for(simulation, 4.0 / 60);
    const double passed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    const StepTimes times = take_times(simulation);
    CHECK(times.steps == 4);
    CHECK(times.seconds() <= passed);
    const auto seconds_of = [&](std::string_view name, bool of_engine) {
        const auto found = std::find_if(times.parts.begin(), times.parts.end(), [&](const PartTime& part) {
            return part.name == name && part.of_engine == of_engine;
        });
        return found != times.parts.end() ? found->seconds : 0;
    };
    CHECK(seconds_of("nap", false) >= 4 * 7 * 0.001); // a sleep is never shorter than asked
    for (const char* name : {"follow_waylines", "minimum_distance", "move"}) {
        CHECK(seconds_of(name, false) > 0);
    }
    for (const char* name : {"index", "steering", "births", "removal", "re-sorting"}) {
        CHECK(seconds_of(name, true) > 0);
    }
    CHECK(take_times(simulation).parts.empty());
    inspect(simulation, {});
    simulation.step();
    CHECK(take_times(simulation).parts.empty());
}
