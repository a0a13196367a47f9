// Times the ECS at a million entities beside plain arrays, and beside EnTT if it was found.
//
// usage: bench_ecs [snapshots]      with that word, it times snapshots beside steps instead
#include <bench/timing.hpp>
#include <support/crowds.hpp>
#include <throng/throng.hpp>

#ifdef THRONG_WITH_ENTT
#include <entt/entity/registry.hpp>
#endif

#include <cstdio>
#include <map>
#include <numeric>

namespace {

using namespace throng;
using throng::test::nanoseconds_of;

constexpr std::size_t count = 1'000'000;
constexpr int rounds = 7;
constexpr float dt = 1.F / 60;

struct Mark {
    int value = 0;
};

/// The best time of each operation, in nanoseconds an entity.
struct Times {
    std::map<std::string, double> best;
    float sum = 0; ///< Of what was read. It must come out the same for all.

    template <class F>
    void take(const std::string& operation, const F& work, int repeats = 1) {
        for (int repeat = 0; repeat < repeats; ++repeat) {
            const double time = nanoseconds_of(work) / count;
            double& least = best.try_emplace(operation, time).first->second;
            least = std::min(least, time);
        }
    }

    template <class Handle, class F>
    void take_for_each(const std::string& operation, const std::vector<Handle>& handles, const F& work) {
        take(operation, [&] { std::for_each(handles.begin(), handles.end(), work); });
    }

    template <class Handle, class F>
    void take_reading(const std::string& operation, const std::vector<Handle>& handles, const F& position_of) {
        take(
            operation,
            [&] {
                float total = 0;
                for (const Handle handle : handles) {
                    total += position_of(handle).value.x;
                }
                sum = total;
            },
            3);
    }
};

template <class T>
std::vector<T> shuffled(std::vector<T> items) {
    Random random(1);
    for (std::size_t i = items.size(); i > 1; --i) {
        std::swap(items[i - 1], items[random.below(static_cast<std::uint32_t>(i))]);
    }
    return items;
}

constexpr auto advance = [](Position& position, const Velocity& velocity) { position.value += velocity.value * dt; };
const Velocity start{{3, 4}};

void time_arrays(Times& times) {
    std::vector<Position> positions(count);
    const std::vector<Velocity> velocities(count, start);
    const auto iterate = [&] {
        for (std::size_t i = 0; i < count; ++i) {
            advance(positions[i], velocities[i]);
        }
    };
    times.take("iterate", iterate, 5);
    std::vector<std::uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    times.take_reading("random get", shuffled(indices), [&](std::uint32_t index) { return positions[index]; });
}

void time_throng(Times& times) {
    World bulk;
    times.take("create in bulk", [&] { bulk.create_many(count, Position{}, start); });
    World world;
    std::vector<Entity> entities(count);
    times.take("create",
               [&] { std::generate_n(entities.begin(), count, [&] { return world.create(Position{}, start); }); });
    times.take(
        "iterate", [&] { world.each(advance); }, 5);
    const std::vector<Entity> mixed = shuffled(entities);
    times.take_reading("random get", mixed, [&](Entity entity) { return world.get<Position>(entity); });
    times.take_reading("random try_get", mixed, [&](Entity entity) {
        const auto* position = world.try_get<Position>(entity);
        return position != nullptr ? *position : Position{};
    });
    times.take_for_each("add", entities, [&](Entity entity) { world.add(entity, Mark{1}); });
    times.take_for_each("remove", entities, [&](Entity entity) { world.remove<Mark>(entity); });
    times.take_for_each("destroy", entities, [&](Entity entity) { world.destroy(entity); });
}

#ifdef THRONG_WITH_ENTT
void time_entt(Times& times) {
    entt::registry bulk;
    times.take("create in bulk", [&] {
        std::vector<entt::entity> made(count);
        bulk.create(made.begin(), made.end());
        bulk.insert(made.begin(), made.end(), Position{});
        bulk.insert(made.begin(), made.end(), start);
    });
    entt::registry world;
    std::vector<entt::entity> entities(count);
    times.take("create", [&] {
        for (entt::entity& entity : entities) {
            entity = world.create();
            world.emplace<Position>(entity);
            world.emplace<Velocity>(entity, start);
        }
    });
    const auto view = world.view<Position, const Velocity>();
    times.take(
        "iterate", [&] { view.each(advance); }, 5);
    const std::vector<entt::entity> mixed = shuffled(entities);
    // A view's `get` checks neither the handle nor the component. Throng's checks both.
    times.take_reading("random get", mixed, [&](entt::entity entity) { return view.get<Position>(entity); });
    times.take_reading("random try_get", mixed, [&](entt::entity entity) {
        return view.contains(entity) ? view.get<Position>(entity) : Position{};
    });
    times.take_for_each("add", entities, [&](entt::entity entity) { world.emplace<Mark>(entity, 1); });
    times.take_for_each("remove", entities, [&](entt::entity entity) { world.remove<Mark>(entity); });
    times.take_for_each("destroy", entities, [&](entt::entity entity) { world.destroy(entity); });
}
#else
void time_entt(Times& /*times*/) {}
#endif

struct Swirl {
    static constexpr auto name = "swirl";
    static constexpr auto phase = Phase::steer;
    float pull = 30;
    void operator()(Velocity& velocity, const Position& position, const Step& step) const {
        velocity.value += perpendicular(position.value) * (pull * step.dt / (length_squared(position.value) + 1));
    }
};

/// A whole step with one action, beside a loop written by hand over the same columns.
void compare_action() {
    Simulation simulation({.threads = 1});
    simulation.add_emitter({.actions = {Swirl{}}}).spawn({.count = count, .at = Vec2{3, 4}});
    const auto by_hand = [](const Rows& rows) {
        const std::span<Velocity> velocities = rows.column<Velocity>();
        const std::span<const Position> positions = rows.column<const Position>();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Vec2 at = positions[i].value;
            velocities[i].value += perpendicular(at) * (30 * dt / (length_squared(at) + 1));
        }
    };
    Times times;
    for (int round = 0; round < 10 * rounds; ++round) {
        times.take("step", [&] { simulation.step(); });
        times.take("hand", [&] { simulation.world().each_table(by_hand); });
    }
    std::printf("\nA step with one action takes %.2f ns a particle, and a loop by hand %.2f: %.2f times.\n",
                times.best["step"], times.best["hand"], times.best["step"] / times.best["hand"]);
}

bool compare_storage() {
    Times ours;
    Times arrays;
    Times entt;
    for (int round = 0; round < rounds; ++round) {
        time_throng(ours);
        time_arrays(arrays);
        time_entt(entt);
    }
    std::printf("%-16s %8s %19s %19s\n", "ns an entity", "Throng", "arrays (ours/theirs)", "EnTT (ours/theirs)");
    for (const auto& [operation, time] : ours.best) {
        std::printf("%-16s %8.2f", operation.c_str(), time);
        for (const Times* other : {&arrays, &entt}) {
            if (const auto theirs = other->best.find(operation); theirs != other->best.end()) {
                std::printf(" %12.2f (%4.2f)", theirs->second, time / theirs->second);
            } else {
                std::printf(" %19s", "-");
            }
        }
        std::putchar('\n');
    }
    return ours.sum == arrays.sum && (entt.best.empty() || entt.sum == ours.sum);
}

/// An army that finds its way through the doors of a wall.
Simulation army_of(std::int64_t soldiers, const Settings& settings) {
    const float reach = 3.5F * std::sqrt(static_cast<float>(soldiers));
    Simulation simulation(settings);
    simulation
        .add_emitter(
            {.initializers = {SetPosition{Disc{.radius = reach}}, SetBody{.radius = 2}, SetSpeed{{56, 64}}},
             .actions = {GoTo{Disc{.center = {3 * reach, 0}, .radius = 50}}, Resistance{}, Move{}, MinimumDistance{}}})
        .spawn({.count = soldiers});
    for (const float y : {-0.6F, 0.F, 0.6F}) {
        simulation.world().create(Block{.at = {1.2F * reach, y * reach}, .size = {20, 0.4F * reach}});
    }
    return simulation;
}

/// As a game with rollback does: it saves before each step, in a ring of snapshots, and now and then goes back.
void time_snapshots(const char* name, Simulation simulation) {
    constexpr std::size_t depth = 8;
    constexpr std::size_t timed_steps = 192;
    test::run_for(simulation, 2);
    std::array<Snapshot, depth> ring;
    std::array<double, 3> sums{}; // of steps, saves and restores
    for (std::size_t turn = 0; turn < timed_steps + depth; ++turn) {
        sums = turn == depth ? decltype(sums){} : sums;
        sums[1] += nanoseconds_of([&] { simulation.save(ring.at(turn % depth)); });
        sums[0] += nanoseconds_of([&] { simulation.step(); });
        if (turn % 4 == 3) {
            sums[2] += 4 * nanoseconds_of([&] { simulation.restore(ring.at((turn - 2) % depth)); });
        }
    }
    std::printf("%-6s %7lld %7zu %9.0f %9.0f (%4.2f) %9.0f (%4.2f)\n", name,
                static_cast<long long>(simulation.census().alive), simulation.workers().count(),
                sums[0] / timed_steps / 1000, sums[1] / timed_steps / 1000, sums[1] / sums[0],
                sums[2] / timed_steps / 1000, sums[2] / sums[0]);
}

void compare_snapshots() {
    std::printf("%-6s %7s %7s %9s %16s %16s\n", "us", "crowd", "threads", "step", "save (/step)", "restore (/step)");
    for (const std::int64_t crowd : {10'000, 100'000}) {
        for (const int threads : {1, 2}) {
            time_snapshots("ring", test::ring_of(crowd, {.threads = threads}));
            time_snapshots("army", army_of(crowd, {.threads = threads}));
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    return test::report_errors([&] {
        if (argc > 1) {
            return argv[1] == std::string_view("snapshots") ? compare_snapshots()
                                                            : throw Error("usage: bench_ecs [snapshots]");
        }
        if (!compare_storage()) {
            throw Error("the contestants did not come to the same result");
        }
        compare_action();
    });
}
