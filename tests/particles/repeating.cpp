// The same bits on any threads and vectors, and after a restore.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/actions/fear.hpp>
#include <throng/behaviours/actions/fly.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>

#include <hwy/targets.h>

using namespace throng;
using namespace throng::test;

namespace {

/// Births, arrivals, mixed sizes, walls, an obstacle, panic, flight and a staggered motive.
Simulation busy_road(const Settings& settings, double rate) {
    Simulation simulation(settings);
    PathDesign design = road_through({{0, 0}, {250, 60}, {500, 0}}, static_cast<float>(rate), Smoothing::spline);
    design.walls = true;
    const PathRef road = simulation.add_path(design);
    add_walkers(simulation, road,
                {.rate = rate, .count = 1'000'000, .zone = PathZone{road}, .speed = {50, 90}, .every = 2});
    add_walkers(simulation, road, {.name = "giants", .rate = 2, .count = 1000, .speed = 30, .radius = 15, .mass = 20});
    simulation.add(Fly{});
    simulation.add(Fear{});
    simulation.add(Obstacle{Disc{{300, 60}, 20}});
    simulation.add(Explosion{.at = {200, 40}, .time = 1.9, .expansion = 200});
    simulation.world().create(Position{{400, 20}}, Source{.radius = 30});
    return simulation;
}

/// Enough walkers for their rows to be sorted, among stones that lie thinly in one half and thickly in the other.
Simulation stony_ground(const Settings& settings) {
    Simulation simulation(settings);
    Union stones;
    Random random(1);
    for (int number = 0; number < 1500; ++number) {
        stones.zones.emplace_back(Disc{Rectangle{{0, 0}, {600, number % 10 == 0 ? 800 : 200}}.sample(random), 2});
    }
    simulation.add(Obstacle{stones});
    add_walkers(simulation, simulation.add_path(road_through({{-300, 400}, {2000, 400}}, 800)),
                {.count = 4200, .zone = Rectangle{{-100, 0}, {600, 800}}, .speed = {55, 65}});
    return simulation;
}

std::uint64_t hash_after(Simulation simulation, double seconds) {
    run_for(simulation, seconds);
    return simulation.hash();
}

/// A host's scheduler that takes the tasks last to first.
class Backwards final : public Workers {
public:
    std::size_t count() const override { return 3; }
    void run(std::size_t tasks, Job job) override {
        while (tasks-- > 0) {
            job(tasks, tasks % 3);
        }
    }
};

struct Secret {
    int value = 0;
};

} // namespace

TEST_CASE("The hash is the same on any threads, and differs with the seed", "[threads]") {
    const auto hash_with = [](const Settings& settings) { return hash_after(busy_road(settings, 3000), 3); };
    const std::uint64_t alone = hash_with({.threads = 1});
    CHECK(hash_with({.threads = 2}) == alone);
    CHECK(hash_with({.threads = 7, .interpolate = true}) == alone);
    CHECK(hash_with({.workers = std::make_shared<Backwards>()}) == alone);
    CHECK(hash_after(stony_ground({.threads = 1}), 0.3) == hash_after(stony_ground({.threads = 3}), 0.3));
    CHECK(hash_with({.seed = 99, .threads = 1}) != alone);
    CHECK(hash_after(ring_of(50'000, {.threads = 1}), 0.6) == hash_after(ring_of(50'000, {.threads = 7}), 0.6));
}

TEST_CASE("The hash is the same at every vector width that this processor has") {
    const auto hashes = [] {
        return std::pair(hash_after(busy_road({.threads = 1}, 200), 4), hash_after(stony_ground({.threads = 1}), 0.3));
    };
    const auto widest = hashes();
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const auto hash = hashes();
        hwy::SetSupportedTargetsForTest(0);
        CAPTURE(hwy::TargetName(target));
        CHECK(hash == widest);
    }
}

TEST_CASE("The hash notices one bit of one particle") {
    Simulation simulation = busy_road({.threads = 1}, 100);
    run_for(simulation, 1);
    const std::uint64_t before = simulation.hash();
    float& speed = simulation.world().get<Speed>(look(simulation).at(40).entity).value;
    speed = std::nextafter(speed, 0.F);
    CHECK(simulation.hash() != before);
}

TEST_CASE("A restored state goes on with the same hash and the same handles") {
    const int saved_at = GENERATE(120, 600);
    Simulation original = busy_road({.threads = 1}, 100);
    run_for(original, saved_at / 60.0);
    original.kill(look(original).back().entity, "shot");
    original.world().remove<Progress>(look(original).front().entity);
    original.emitter("giants").burst({.count = 2});
    const std::string text = to_json(save_state(original));
    run_for(original, 10);

    Simulation restored = busy_road({.seed = 5, .threads = 2}, 100);
    run_for(restored, 0.5);
    restore_state(restored, parse_json(text));
    run_for(restored, 10);
    CHECK(restored.hash() == original.hash());
    CHECK((look(restored).back().entity == look(original).back().entity));
}

TEST_CASE("A damaged state is refused and changes nothing, and a component that cannot be saved is named") {
    Simulation simulation = busy_road({.threads = 1}, 100);
    run_for(simulation, 1);
    Value state = save_state(simulation);
    Value world = *state.find("world");
    world.set("generations", Value::of_text("AAAAAA"));
    state.set("world", world);
    run_for(simulation, 1);
    const std::uint64_t hash = simulation.hash();
    CHECK_THROWS_WITH(restore_state(simulation, state), ContainsSubstring("damaged"));
    CHECK(simulation.hash() == hash);

    simulation.world().create(Secret{});
    CHECK_THROWS_WITH(save_state(simulation), ContainsSubstring("Secret"));
}
