// What a creep costs in other crowds than the ring, and in larger ones, and on two threads. Run it from the project's
// root.
//
// usage: bench_shapes [shapes | scaling]      both, unless one is given
#include <bench/timing.hpp>
#include <support/crowds.hpp>

#include <game/rules/battle.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/scene/scene.hpp>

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

/// The game's own rules: five kinds of creep, from 2.2 to 10 in radius, that are replaced as they die or arrive, and
/// 50 towers of all kinds at their highest grade.
Crowd battle(const Settings& settings) {
    Registry registry = stock_registry();
    game::add_rules(registry);
    const Scene scene = parse_scene(R"({
      "size": [9000, 4000],
      "paths": {"road": {"points": [[0, 700], [8000, 700], [8000, 3300], [0, 3300]], "width": 600, "smoothing": "rounded"}},
      "level": {"sandbox": 100000, "waves": [{"groups": [
        {"creep": "grunt", "count": 40}, {"creep": "runner", "count": 25}, {"creep": "swarmling", "count": 30},
        {"creep": "deaf", "count": 4}, {"creep": "brute", "count": 1}
      ]}]}
    })",
                                    registry);
    const auto fight = std::make_shared<game::Battle>(scene, registry, game::BattleSettings{settings});
    const std::array kinds{"mortar", "gun", "mortar", "frost", "mortar", "flame", "vortex", "mortar", "press", "horn"};
    for (int tower = 0; tower < 50; ++tower) {
        const Vec2 at{400 + 130 * static_cast<float>(tower), tower % 2 == 0 ? 1030 : 2970};
        for (const game::Order& order :
             {game::Order{.build = kinds[tower % kinds.size()], .at = at}, {.upgrade = at}, {.upgrade = at}}) {
            if (const std::optional<std::string> refusal = fight->give(order)) {
                throw Error(*refusal);
            }
        }
    }
    return {"a battle", [fight] { fight->step(); }, [fight] { return fight->census(); }};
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
    compare({crowd_of("the ring, on one thread", ring_of(usual, one)), battle(one),
             crowd_of("with a giant", with_a_giant(one)), crowd_of("a vertical road", straight_road({0, 1}, 200, one)),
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
    if (argc > 2 || (argc == 2 && only != "shapes" && only != "scaling")) {
        std::fputs("usage: bench_shapes [shapes | scaling]\n", stderr);
        return 2;
    }
    return report_errors([&] {
        if (only != "scaling") {
            compare_shapes();
        }
        if (only != "shapes") {
            compare_scaling();
        }
    });
}
