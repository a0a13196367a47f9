// Times the ring beside DetourCrowd and Box2D.
//
// usage: bench_ring [CREEPS [THREADS]]      10,000 creeps on one thread, unless given
#include <bench/ring_peer.hpp>
#include <bench/timing.hpp>

#include <cstdio>

namespace {

using namespace throng;
using namespace throng::test;

/// Detour's grid counts its entries, four for each agent, in 16 bits.
constexpr std::int64_t detour_limit = 16'000;

struct Contestant {
    const char* name;
    std::unique_ptr<RingPeer> peer; ///< Null for Throng.
};

double mean_pace(const std::vector<Seen>& crowd, Vec2 centre) {
    std::vector<float> paces;
    paces.reserve(crowd.size());
    for (const Seen& creep : crowd) {
        paces.push_back(cross(unit(creep.position - centre), creep.velocity));
    }
    return mean(paces);
}

void compare(std::int64_t count, int threads) {
    const Vec2 centre = ring_centre(count);
    Simulation simulation = ring_of(count, {.threads = threads});
    simulation.step();
    std::vector<Contestant> all;
    all.push_back({"Throng"});
    if (count <= detour_limit) {
        all.push_back({"DetourCrowd", detour_ring(simulation, centre)});
    }
    all.push_back({"Box2D", box2d_ring(simulation, centre)});

    const float dt = simulation.now().dt;
    const std::vector<double> times = time_in_turns(all.size(), [&](std::size_t who) {
        RingPeer* peer = all[who].peer.get();
        if (peer == nullptr) {
            return nanoseconds_of([&] { simulation.step(); });
        }
        peer->steer(dt);
        return nanoseconds_of([&] { peer->step(dt); });
    });

    std::printf("The ring: %lld creeps, Throng on %d thread(s)\n", static_cast<long long>(count), threads);
    std::printf("%-12s %10s %11s %14s %10s %13s\n", "", "ms a step", "ns a creep", "% overlapping", "mean pace",
                "times Throng");
    for (std::size_t who = 0; who < all.size(); ++who) {
        const std::vector<Seen> crowd = all[who].peer ? all[who].peer->look() : look(simulation);
        std::printf("%-12s %10.2f %11.1f %14.2f %10.1f %13.1f\n", all[who].name, times[who] / 1e6,
                    times[who] / static_cast<double>(count), percent_closer_than(crowd, 0.9F), mean_pace(crowd, centre),
                    times[who] / times[0]);
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::int64_t count = argc > 1 ? std::strtoll(argv[1], nullptr, 10) : 10'000;
    const int threads = argc > 2 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 1;
    if (argc > 3 || count < 1 || threads < 1) {
        std::fputs("usage: bench_ring [CREEPS [THREADS]]\n", stderr);
        return 2;
    }
    return report_errors([&] { compare(count, threads); });
}
