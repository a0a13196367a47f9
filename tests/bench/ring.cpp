// Times the ring beside DetourCrowd.
//
// usage: bench_ring [CREEPS [THREADS]]      10,000 creeps on one thread, unless given
#include <bench/detour_ring.hpp>

#include <chrono>
#include <cstdio>

namespace {

using namespace throng;
using namespace throng::test;

constexpr int warm_up_steps = 180;
/// The two take turns, so that a slow spell of the machine meets both. A turn has one of Throng's re-sorts of its rows.
constexpr int turns = 5;
constexpr int steps_in_a_turn = 32;
/// Detour's grid counts its entries, four for each agent, in 16 bits.
constexpr std::int64_t detour_limit = 16'000;

template <class F>
float nanoseconds_of(const F& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<float, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// Prints a row, and returns the median turn's time for a creep and step.
double report(const char* name, const std::vector<float>& turn_times, const std::vector<Seen>& crowd, Vec2 centre) {
    std::vector<float> paces;
    paces.reserve(crowd.size());
    for (const Seen& creep : crowd) {
        paces.push_back(cross(unit(creep.position - centre), creep.velocity));
    }
    const double step = static_cast<double>(quantile(turn_times, 0.5)) / steps_in_a_turn;
    const double each = step / static_cast<double>(crowd.size());
    std::printf("%-12s %10.2f %11.1f %14.2f %10.1f\n", name, step / 1e6, each, percent_closer_than(crowd, 0.9F),
                mean(paces));
    return each;
}

void compare(std::int64_t count, int threads) {
    const Vec2 centre = ring_centre(count);
    Simulation simulation = ring_of(count, {.threads = threads});
    simulation.step();
    const auto detour = count <= detour_limit ? std::make_unique<DetourRing>(simulation, centre) : nullptr;
    const auto run_throng = [&](int steps) { return nanoseconds_of([&] { run_for(simulation, steps / 60.0); }); };
    const auto run_detour = [&](int steps) {
        float time = 0;
        for (int step = 0; detour && step < steps; ++step) {
            detour->steer();
            time += nanoseconds_of([&] { detour->step(simulation.now().dt); });
        }
        return time;
    };

    run_throng(warm_up_steps);
    run_detour(warm_up_steps);
    std::vector<float> throng_times(turns);
    std::vector<float> detour_times(turns);
    for (int turn = 0; turn < turns; ++turn) {
        throng_times[turn] = run_throng(steps_in_a_turn);
        detour_times[turn] = run_detour(steps_in_a_turn);
    }

    std::printf("The ring: %lld creeps, Throng on %d thread(s)\n", static_cast<long long>(count), threads);
    std::printf("%-12s %10s %11s %14s %10s\n", "", "ms a step", "ns a creep", "% overlapping", "mean pace");
    const double ours = report("Throng", throng_times, look(simulation), centre);
    if (detour) {
        const double theirs = report("DetourCrowd", detour_times, detour->look(), centre);
        std::printf("Throng is %.1f times as fast.\n", theirs / ours);
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::int64_t count = argc > 1 ? std::atoll(argv[1]) : 10'000;
    const int threads = argc > 2 ? std::atoi(argv[2]) : 1;
    if (argc > 3 || count < 1 || threads < 1) {
        std::fputs("usage: bench_ring [CREEPS [THREADS]]\n", stderr);
        return 2;
    }
    try {
        compare(count, threads);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
