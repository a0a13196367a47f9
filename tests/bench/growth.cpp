// How the program's time and work grow when one thing in a scene is made ten times as large. In proportion is 10.
// It needs valgrind.
#include <bench/timing.hpp>
#include <support/growth.hpp>

namespace {

using namespace throng::test;

/// In milliseconds of the processor.
struct Times {
    double load;
    double check;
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
    return {load - idle, milliseconds_of(folder, "check a.json") - idle,
            (milliseconds_of(folder, "sim a.json --threads 1 --seconds 1") - load) / steps};
}

std::string ratio_of(double small, double large) {
    return "×" + text(std::lround(large / small));
}

/// No ratio where the smaller time is lost in the clock's grain.
std::string cell_of(double small, double large, double grain) {
    const std::string time = large < grain ? "-" : text(std::max(std::lround(large), 1L)) + " ms";
    return small < grain ? time : time + ", " + ratio_of(small, large);
}

void measure(std::string_view only) {
    constexpr double grain = 8;
    const Scratch folder;
    folder.write("a.json", "{}");
    const double idle = milliseconds_of(folder, "check a.json");
    const double start = work_of("{}").load;
    std::puts("| N | of | instructions: load | steps | time: load | `check` | a step |\n|---|---|---|---|---|---|---|");
    for (const Subject& subject : growing_subjects()) {
        if (subject.name.starts_with(only)) {
            const Times small = times_of(subject.scene(subject.count / 10), idle);
            const Times large = times_of(subject.scene(subject.count), idle);
            const Work less = work_of(subject.scene(subject.count / 10));
            const Work more = work_of(subject.scene(subject.count));
            const std::string loading = large.load < grain ? "-" : ratio_of(less.load - start, more.load - start);
            std::printf("| %s,000 | %s | %s | %s | %s | %s | %s |\n", text(subject.count / 1000).c_str(),
                        subject.name.c_str(), loading.c_str(), ratio_of(less.steps, more.steps).c_str(),
                        cell_of(small.load, large.load, grain).c_str(),
                        cell_of(small.check, large.check, grain).c_str(),
                        cell_of(small.step, large.step, grain / 60).c_str());
        }
    }
}

} // namespace

/// An argument picks the subjects whose names start with it.
int main(int argc, char** argv) {
    return report_errors([&] { measure(argc > 1 ? argv[1] : ""); });
}
