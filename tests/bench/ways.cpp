// What finding ways costs. With the arguments `field FILE`, it also writes the maze's field for ways_peer.py.
#include <bench/timing.hpp>
#include <support/mazes.hpp>

#include <throng/behaviours/all.hpp>
#include <throng/crowd/way_map.hpp>

#include <chrono>
#include <fstream>

namespace {

using namespace throng;
using namespace throng::test;

constexpr float radius = 4;
constexpr int cells = 1024;
constexpr float side = cells * 2 * radius;
constexpr int rooms = 16;
constexpr Box whole{{1, 1}, {side - 1, side - 1}};
constexpr Vec2 maze_goal{side / rooms / 2, side / rooms / 2};
constexpr std::int64_t crowd = 100'000;

template <class F>
double milliseconds_of(const F& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::vector<Zone> maze() {
    return maze_of(rooms, side / rooms, 8, 0.1F, 1);
}

void time_field(const char* file) {
    const Land land{.obstacles = maze()};
    const Zone goal = Disc{maze_goal, 40};
    std::optional<WayMap> map;
    double least = 1e9;
    for (int turn = 0; turn < 5; ++turn) {
        least = std::min(least, milliseconds_of([&] { map.emplace(land, goal, radius).cover(whole); }));
    }
    std::printf("a whole field of %d by %d: %.1f ms\n", cells, cells, least);
    if (!map) {
        return;
    }
    if (file != nullptr) {
        // For each cell: the room at its middle, its distance from the goal, and the way left.
        std::ofstream out(file, std::ios::binary);
        std::vector<float> room(std::size_t{cells} * cells, radius);
        const auto middle = [](int number) { return (Vec2{number % cells, number / cells} + 0.5F) * (2 * radius); };
        for (const Zone& wall : land.obstacles) {
            const Box near = wall.bounds().grown(radius);
            for (int number = 0; number < cells * cells; ++number) {
                if (near.contains(middle(number))) {
                    room[number] = std::min(room[number], wall.edge(middle(number)).distance);
                }
            }
        }
        for (int number = 0; number < cells * cells; ++number) {
            const bool free = room[number] >= radius;
            out << free << ' ' << goal.edge(middle(number)).distance << ' '
                << (free ? map->at(middle(number)).value_or(Lead{}).left : 0) << '\n';
        }
    }
    std::vector<float> repairs;
    std::vector<Block> towers;
    Random random(1);
    for (int turn = 0; turn < 101; ++turn) {
        towers.push_back({.at = Rectangle{whole.min, whole.max}.sample(random), .radius = 20});
        repairs.push_back(static_cast<float>(milliseconds_of([&] {
            map->set_blocks(towers);
            map->at(whole.max - 100.F);
        })));
    }
    std::printf("repair after a tower, over that: median %.3f, nine in ten %.3f, worst %.3f\n",
                quantile(repairs, 0.5) / least, quantile(repairs, 0.9) / least, quantile(repairs, 1) / least);
}

/// Steps them in turns. Gives each one's step, and that over the first's.
void compare(std::span<Simulation> all, std::span<const char* const> names) {
    std::vector<std::vector<float>> times(all.size());
    for (int turn = 0; turn < 12; ++turn) {
        for (std::size_t number = 0; number < all.size(); ++number) {
            const double spell = milliseconds_of([&] { run_for(all[number], 64.0 / 60); });
            if (turn >= 3) {
                times[number].push_back(static_cast<float>(spell / 64));
            }
        }
    }
    for (std::size_t number = 0; number < all.size(); ++number) {
        std::printf("%s: %.2f ms, x%.2f\n", names[number], quantile(times[number], 0.5),
                    quantile(times[number], 0.5) / quantile(times[0], 0.5));
    }
}

/// A crowd that covers three tenths of its ground, and marches east.
void time_marches(int threads) {
    constexpr Rectangle camp{{0, 0}, {3600, 3600}};
    const Walkers walkers{.count = crowd, .zone = camp, .speed = {55, 65}};
    Union stones;
    Random random(1);
    for (int stone = 0; stone < 10'000; ++stone) {
        stones.zones.emplace_back(Disc{Rectangle{{0, 0}, {7000, 3600}}.sample(random), 4});
    }
    const Zone rock = Disc{{-50, -50}, 4};
    const auto make = [&](bool on_road, const Zone& solid) {
        Simulation simulation({.threads = threads});
        if (on_road) {
            add_walkers(simulation, simulation.add_path(road_through({{0, 1800}, {7000, 1800}}, 3600)), walkers);
        } else {
            add_goers(simulation, walkers, {.zone = Rectangle{{7000, 0}, {7010, 3600}}});
        }
        if (solid) {
            simulation.add(Obstacle{solid});
        }
        return simulation;
    };
    // With nothing solid near, those who are far from the goal would need no field.
    std::array all{make(true, {}), make(true, rock), make(false, rock), make(true, stones), make(false, stones)};
    compare(all, std::array{"a step on a road", "on a road, beside one rock", "on a field, beside that rock",
                            "on a road among 10,000 stones", "on a field among them"});
}

/// The same crowd all over the maze, while 50 walls are built, one in each step. It is run three times, and each step
/// counts with its least time, which leaves out what else the machine was doing.
void time_building(int threads) {
    std::array<std::vector<float>, 2> steps; // without the walls, and with
    for (int turn = 0; turn < 6; ++turn) {
        Simulation simulation({.threads = threads});
        simulation.add(Obstacle{Union{maze()}});
        add_goers(simulation,
                  {.count = crowd, .zone = Rectangle{whole.min, whole.max}, .speed = {55, 65}, .radius = radius},
                  {.zone = Disc{maze_goal, 200}});
        run_for(simulation, 2);
        std::vector<float>& least = steps.at(turn % 2);
        least.resize(180, 1e9F);
        for (std::size_t step = 0; step < least.size(); ++step) {
            if (turn % 2 == 1 && step < 50) {
                simulation.world().create(Block{.at = {800, 100 + 16 * step}, .size = {16, 16}});
            }
            least[step] = std::min(least[step], static_cast<float>(milliseconds_of([&] { simulation.step(); })));
        }
    }
    const float usual = quantile(steps[0], 0.5);
    // One step in 64 re-sorts the rows, with or without fields.
    std::array<float, 2> worst{};
    for (std::size_t step = 0; step < steps[1].size(); ++step) {
        float& most = worst.at((step + 120) % 64 == 3 ? 1 : 0);
        most = std::max(most, steps[1][step] / usual);
    }
    std::printf("a usual step in the maze: %.2f ms; the worst while walls are built: x%.2f, or if it re-sorts the rows "
                "x%.2f (x%.2f with no walls)\n",
                usual, worst[0], worst[1], quantile(steps[0], 1) / usual);
}

} // namespace

/// The first argument picks `field`, `marches` or `building`; for the last two, a second gives the threads.
int main(int argc, char** argv) {
    return report_errors([&] {
        const std::string_view part = argc > 1 ? argv[1] : "";
        const int threads = argc > 2 && part != "field" ? std::stoi(argv[2]) : 0;
        if (part.empty() || part == "field") {
            time_field(argc > 2 ? argv[2] : nullptr);
        }
        if (part.empty() || part == "marches") {
            time_marches(threads);
        }
        if (part.empty() || part == "building") {
            time_building(threads);
        }
    });
}
