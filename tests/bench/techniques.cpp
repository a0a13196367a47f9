// What batching, SIMD and the thinning of waylines each give, for 100,000 creeps on one thread; and what
// finding enemies costs.
#include <bench/timing.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/initializers/team.hpp>
#include <throng/particles/detail/state.hpp>
#include <throng/simd/vector_width.hpp>

namespace {

using namespace throng;
using namespace throng::test;

constexpr std::int64_t count = 100'000;
const Settings one_thread{.threads = 1};

void report(const char* title, const std::vector<std::string>& names, const std::vector<double>& times) {
    std::printf("%-52s %11s %16s\n", title, "ns a creep", "times the first");
    for (std::size_t who = 0; who < names.size(); ++who) {
        std::printf("  %-50s %11.1f %16.2f\n", names[who].c_str(), times[who] / count, times[who] / times[0]);
    }
}

/// The passes that steer and move, called for so many rows at a time: each in turn on the same rows if `fused`, or
/// else each for the whole crowd.
void steer_and_move(Simulation& simulation, std::size_t rows, bool fused) {
    detail::SimulationState& state = state_of(simulation);
    const std::span<const detail::Pass* const> passes = state.plans.schedule->stages.front().passes.front();
    const detail::PassContext context = context_for(state);
    const std::size_t together = fused ? passes.size() : 1;
    for (std::size_t first = 0; first < passes.size(); first += together) {
        for (const Rows& page : state.bench.pages) {
            for (std::size_t row = 0; row < page.size(); row += rows) {
                for (const detail::Pass* pass : passes.subspan(first, together)) {
                    pass->rows(Batch(page.part(row, std::min(rows, page.size() - row)), context));
                }
            }
        }
    }
}

void compare_batching() {
    Simulation simulation = ring_of(count, one_thread);
    run_for(simulation, 1);
    const auto step = [&](std::size_t who) {
        return nanoseconds_of([&] { steer_and_move(simulation, who == 2 ? 1 : Batch::capacity, who != 1); });
    };
    report("Batching (only the passes that steer and move)",
           {"a batch goes through every pass", "a pass goes through every batch", "a call for each particle"},
           time_in_turns(3, step));
}

void compare_vectors() {
    using enum VectorWidth;
    const std::array widths{widest, bits_128, scalar};
    std::vector<Simulation> rings;
    std::vector<std::string> names;
    for (const VectorWidth width : widths) {
        limit_vector_width(width);
        names.emplace_back(instruction_set());
        rings.push_back(ring_of(count, one_thread));
    }
    const auto step = [&](std::size_t who) {
        limit_vector_width(widths[who]);
        return nanoseconds_of([&] { rings[who].step(); });
    };
    report("SIMD (the whole step)", names, time_in_turns(widths.size(), step));
    limit_vector_width(widest);
    if (rings[0].hash() != rings[1].hash() || rings[0].hash() != rings[2].hash()) {
        throw Error("the vector widths did not give the same bits");
    }
}

/// A winding road with long straights: waylines by curvature, and evenly spaced as closely as the closest of those.
void compare_waylines() {
    PathDesign design = road_through({}, 200, Smoothing::rounded);
    for (int turn = 0; turn < 20; ++turn) {
        design.points.push_back({.at = Vec2{(turn + 1) / 2 % 2 * 5000, turn / 2 * 400}});
    }
    std::vector<Simulation> roads;
    std::vector<std::string> names;
    for (const char* kind : {" waylines, by curvature", " waylines, evenly spaced"}) {
        Simulation& simulation = roads.emplace_back(one_thread);
        const PathRef road = simulation.add_path(design);
        add_walkers(simulation, road, {.count = count, .zone = PathZone{road}, .speed = {45, 75}});
        names.push_back(std::to_string(road->waylines().size()) + kind);
        float closest = road->length();
        for (std::size_t line = 1; line < road->waylines().size(); ++line) {
            closest = std::min(closest, road->waylines()[line].distance - road->waylines()[line - 1].distance);
        }
        design.waylines = static_cast<int>(road->length() / closest);
    }
    report("Thinning (the whole step)", names,
           time_in_turns(2, [&](std::size_t who) { return nanoseconds_of([&] { roads[who].step(); }); }));
}

struct Foe {
    Entity entity;
};

struct Aim {
    static constexpr auto name = "aim";
    static constexpr auto phase = Phase::interact;
    void operator()(Foe& foe, const Body& body, const Neighbours<>& near) const {
        const auto found = near.enemies().nearest(15 * body.radius);
        foe.entity = found ? found->entity : Entity{};
    }
};

/// Two armies that cover 38% of a square. Apart, each has half of it, and they march side by side
/// with their flanks touching; mixed, they march through each other.
Simulation armies_of(bool mixed, int threads) {
    constexpr float radius = 3.5F;
    const float side = radius * std::sqrt(static_cast<float>(pi * count / 0.38));
    const float width = mixed ? side : side / 2;
    Simulation simulation({.threads = threads});
    for (const int team : {0, 1}) {
        const float y = mixed ? 0 : width * static_cast<float>(team);
        const float end = mixed && team == 1 ? -2 * side : 2 * side;
        PathDesign design = road_through({{-end, y}, {end, y}}, width);
        design.name = std::to_string(team);
        const Rectangle camp{{-side / 2, y - width / 2}, {side / 2, y + width / 2}};
        add_walkers(simulation, simulation.add_path(design),
                    {.name = design.name, .count = count / 2, .zone = camp, .speed = {45, 75}, .radius = radius})
            .add(SetTeam{team});
    }
    return simulation;
}

void compare_aiming(bool mixed, int threads) {
    std::array both{armies_of(mixed, threads), armies_of(mixed, threads)};
    both[1].add(Aim{});
    const std::vector<double> times =
        time_in_turns(2, [&](std::size_t who) { return nanoseconds_of([&] { both[who].step(); }); });
    std::int64_t found = 0;
    both[1].world().each([&](const Foe& foe) { found += foe.entity ? 1 : 0; });
    const std::string title = std::string("Two armies, ") + (mixed ? "mixed" : "apart") + ", on " +
                              std::to_string(threads) + (threads == 1 ? " thread" : " threads");
    report(title.c_str(), {"the step", "with the nearest enemy in 15 radii (" + std::to_string(found) + " have one)"},
           times);
}

void compare_planning() {
    Simulation simulation(one_thread);
    const PathRef road = simulation.add_path(road_through({{0, 0}, {9000, 0}}, 100));
    for (int number = 0; number < 4000; ++number) {
        add_walkers(simulation, road, {.name = std::to_string(number), .count = 10, .zone = PathZone{road}});
    }
    simulation.step();
    const std::vector<double> times = time_in_turns(
        2,
        [&](std::size_t who) {
            ActionList& list = who == 0 ? simulation.actions() : simulation.emitter(7).actions();
            list.remove(list.add(Move{}));
            return nanoseconds_of([&] { simulation.make_plans(); });
        },
        1);
    std::printf("Planning 4,000 emitters takes %.1f ms for a top-level action, and %.1f ms for an action of one\n",
                times[0] / 1e6, times[1] / 1e6);
}

} // namespace

/// With an argument, `apart` or `mixed`, it measures only those armies, on the threads that a second gives.
int main(int argc, char** argv) {
    return report_errors([&] {
        if (argc > 1) {
            return compare_aiming(std::string_view(argv[1]) == "mixed", argc > 2 ? std::stoi(argv[2]) : 1);
        }
        compare_batching();
        compare_vectors();
        compare_waylines();
        compare_aiming(false, 1);
        compare_aiming(true, 1);
        compare_planning();
    });
}
