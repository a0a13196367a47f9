// What a creep costs in other crowds than the ring, and in larger ones, and on two threads. Run it from the project's
// root.
//
// usage: bench_shapes [shapes | scaling | serial]      all, unless one is given
#include <bench/timing.hpp>
#include <support/crowds.hpp>

#include <functional>

namespace {

using namespace throng;
using namespace throng::test;

constexpr std::int64_t usual = 100'000;
constexpr Range speeds{45, 75};

struct Crowd {
    std::string name;
    std::function<void()> step;
    std::function<Census()> census;
};

Crowd crowd_of(std::string name, Simulation simulation) {
    const auto held = std::make_shared<Simulation>(std::move(simulation));
    return {std::move(name), [held] { held->step(); }, [held] { return held->census(); }};
}

Simulation with_a_giant(const Settings& settings) {
    Simulation simulation = ring_of(usual, settings);
    const PathRef road = simulation.paths().all().front();
    add_walkers(simulation, road, {.name = "giant", .zone = PathZone{road}, .speed = 30, .radius = 105, .mass = 900});
    return simulation;
}

/// A straight road with the ring's area.
Simulation straight_road(Vec2 direction, float width, const Settings& settings) {
    const float length = 2 * pi * 2700 * 600 / width;
    Simulation simulation(settings);
    const PathRef road =
        simulation.add_path(road_through({direction * (-length / 2), direction * (length / 2)}, width));
    add_walkers(simulation, road, {.count = usual, .zone = PathZone{road}, .speed = speeds});
    return simulation;
}

Simulation two_rings(Vec2 apart, const Settings& settings) {
    Simulation simulation(settings);
    for (const float side : {-0.5F, 0.5F}) {
        PathDesign design = ring_of(usual / 2, {.threads = 1}).paths().all().front()->design();
        design.name = side < 0 ? "near" : "far";
        for (auto& point : design.points) {
            point.at += apart * side - ring_centre(usual / 2);
        }
        const PathRef road = simulation.add_path(design);
        add_walkers(simulation, road,
                    {.name = design.name, .count = usual / 2, .zone = PathZone{road}, .speed = speeds});
    }
    return simulation;
}

/// Runs tasks on one thread, and works out from their lengths what more workers could make of them at best.
class Reckoner final : public Workers {
public:
    static constexpr std::array<double, 3> teams{2, 8, 32};
    double shared = 0; ///< The nanoseconds spent in jobs of several tasks.
    std::array<double, teams.size()> at_best{};

    std::size_t count() const override { return 1; }
    void run(std::size_t tasks, Job job) override {
        double sum = 0;
        double longest = 0;
        for (std::size_t task = 0; task < tasks; ++task) {
            const double time = nanoseconds_of([&] { job(task, 0); });
            sum += tasks > 1 ? time : 0;
            longest = std::max(longest, tasks > 1 ? time : 0);
        }
        shared += sum;
        for (std::size_t team = 0; team < teams.size(); ++team) {
            at_best[team] += std::max(longest, sum / teams[team]);
        }
    }
};

void reckon_serial_share(std::int64_t count) {
    const auto reckoner = std::make_shared<Reckoner>();
    Simulation simulation = ring_of(count, {.workers = reckoner});
    run_for(simulation, 1);
    reckoner->shared = 0;
    reckoner->at_best = {};
    const double whole = nanoseconds_of([&] { run_for(simulation, 64.0 / 60); });
    const double serial = whole - reckoner->shared;
    std::printf("%9lld creeps: %.1f%% of a step is on one thread; at best", static_cast<long long>(count),
                100 * serial / whole);
    for (std::size_t team = 0; team < Reckoner::teams.size(); ++team) {
        std::printf(" %.1f times as fast on %.0f;", whole / (serial + reckoner->at_best[team]), Reckoner::teams[team]);
    }
    std::puts("");
}

void compare(const std::vector<Crowd>& crowds) {
    const std::vector<double> times =
        time_in_turns(crowds.size(), [&](std::size_t who) { return nanoseconds_of(crowds[who].step); });
    std::printf("%-32s %9s %8s %10s %11s %16s\n", "", "alive", "killed", "ms a step", "ns a creep", "times the first");
    const auto each = [&](std::size_t who) { return times[who] / static_cast<double>(crowds[who].census().alive); };
    for (std::size_t who = 0; who < crowds.size(); ++who) {
        const Census census = crowds[who].census();
        std::printf("%-32s %9lld %8lld %10.2f %11.1f %16.2f\n", crowds[who].name.c_str(),
                    static_cast<long long>(census.alive), static_cast<long long>(census.killed), times[who] / 1e6,
                    each(who), each(who) / each(0));
    }
}

void compare_shapes() {
    const Settings one{.threads = 1};
    compare({crowd_of("the ring, on one thread", ring_of(usual, one)), crowd_of("with a giant", with_a_giant(one)),
             crowd_of("a vertical road", straight_road({0, 1}, 200, one)),
             crowd_of("a horizontal road", straight_road({1, 0}, 200, one)),
             crowd_of("two crowds, 60,000 apart in x", two_rings({60'000, 0}, one)),
             crowd_of("two crowds, 60,000 apart in y", two_rings({0, 60'000}, one))});
}

void compare_scaling() {
    std::vector<Crowd> crowds;
    for (const std::int64_t count : {usual, 10 * usual}) {
        crowds.push_back(crowd_of("the ring, on one thread", ring_of(count, {.threads = 1})));
        crowds.push_back(crowd_of("the ring, on two", ring_of(count, {.threads = 2})));
    }
    compare(crowds);
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view only = argc > 1 ? argv[1] : "";
    if (argc > 2 || (argc == 2 && only != "shapes" && only != "scaling" && only != "serial")) {
        std::fputs("usage: bench_shapes [shapes | scaling | serial]\n", stderr);
        return 2;
    }
    return report_errors([&] {
        if (only.empty() || only == "shapes") {
            compare_shapes();
        }
        if (only.empty() || only == "scaling") {
            compare_scaling();
        }
        if (only.empty() || only == "serial") {
            reckon_serial_share(usual);
            reckon_serial_share(10 * usual);
        }
    });
}
