// How the program's time grows when one thing in a scene is made ten times as large. In proportion is 10.
#include <bench/timing.hpp>
#include <support/capped.hpp>
#include <support/large_scenes.hpp>

namespace {

using namespace throng::test;

struct Subject {
    std::string name;
    Count count; ///< The larger of the two.
    std::function<std::string(Count)> scene;
};

/// In milliseconds of the processor.
struct Times {
    double load;
    double check;
    double path;
    double step;
};

/// The least of three runs.
double milliseconds_of(const Scratch& folder, const std::string& arguments) {
    double least = 1e9;
    for (int run = 0; run < 3; ++run) {
        const Ending ending = run_throng(folder, {.mebibytes = 4096, .seconds = 300}, arguments);
        if (ending.status != 0) {
            throw std::runtime_error("throng " + arguments + " failed: " + ending.errors);
        }
        least = std::min(least, 1000 * ending.seconds);
    }
    return least;
}

/// `idle` is what the program takes to start. The steps include the births.
Times times_of(const std::string& scene, double idle) {
    constexpr int steps = 60;
    const Scratch folder;
    folder.write("a.json", scene);
    const double load = milliseconds_of(folder, "sim a.json --threads 1 --seconds 0");
    return {load - idle, milliseconds_of(folder, "check a.json") - idle, milliseconds_of(folder, "path a.json") - idle,
            (milliseconds_of(folder, "sim a.json --threads 1 --seconds 1") - load) / steps};
}

/// No ratio where the smaller time is lost in the clock's grain.
std::string cell_of(double small, double large, double grain) {
    const std::string time = large < grain ? "-" : text(std::max(std::lround(large), 1L)) + " ms";
    return small < grain ? time : time + ", ×" + text(std::lround(large / small));
}

void measure(std::string_view only) {
    constexpr double grain = 8;
    const std::vector<Subject> subjects{
        {"points of a path, with as many walkers born anywhere on it", 100'000,
         [](Count count) { return long_road(count, count); }},
        {"creeps on one point", 100'000, pile},
        {"emitters of ten walkers each", 4000, many_emitters},
        {"paths with forks, each with an emitter", 4000, network},
        {"kinds of creep in a level", 4000, many_kinds},
        {"bodies, of which one in twenty is a giant", 200'000, [](Count count) { return giants(count, 15); }},
    };
    const Scratch folder;
    folder.write("a.json", "{}");
    const double idle = milliseconds_of(folder, "check a.json");
    std::puts("| N | of | load | `check` | `path` | a step |\n|---|---|---|---|---|---|");
    for (const Subject& subject : subjects) {
        if (subject.name.starts_with(only)) {
            const Times small = times_of(subject.scene(subject.count / 10), idle);
            const Times large = times_of(subject.scene(subject.count), idle);
            std::printf(
                "| %s,000 | %s | %s | %s | %s | %s |\n", text(subject.count / 1000).c_str(), subject.name.c_str(),
                cell_of(small.load, large.load, grain).c_str(), cell_of(small.check, large.check, grain).c_str(),
                cell_of(small.path, large.path, grain).c_str(), cell_of(small.step, large.step, grain / 60).c_str());
        }
    }
}

} // namespace

/// An argument picks the subjects whose names start with it.
int main(int argc, char** argv) {
    return report_errors([&] { measure(argc > 1 ? argv[1] : ""); });
}
