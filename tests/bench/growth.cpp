// How the program's work and time grow when one thing in a scene is made ten times as large. In proportion is 10.
// It needs valgrind.
#include <bench/timing.hpp>
#include <support/growth.hpp>

namespace {

using namespace throng::test;

/// In milliseconds: the least of the runs so far.
struct Times {
    double load = 1e9;
    double check = 1e9;
    double step = 1e9;

    void run(const std::string& scene) {
        const Scratch folder;
        folder.write("a.json", scene);
        const auto ending_of = [&](const std::string& arguments) {
            Ending ending = run_throng(folder, {.mebibytes = 4096, .seconds = 300}, arguments);
            if (ending.status != 0) {
                throw std::runtime_error("throng " + arguments + " failed: " + ending.errors);
            }
            return ending;
        };
        load = std::min(load, 1000 * ending_of("sim a.json --threads 1 --seconds 0").seconds);
        check = std::min(check, 1000 * ending_of("check a.json").seconds);
        const std::string results = ending_of("sim a.json --threads 1 --seconds 1 --json").out;
        const std::string_view key = "\"step_ms\":";
        step = std::min(step, std::stod(results.substr(results.find(key) + key.size())));
    }
};

void measure(const Subject& subject, double start) {
    const std::string smaller = subject.scene(subject.count / 10);
    const std::string larger = subject.scene(subject.count);
    Times small;
    Times large;
    for (int turn = 0; turn < 3; ++turn) {
        small.run(smaller);
        large.run(larger);
    }
    const Work less = work_of(smaller);
    const Work more = work_of(larger);
    const std::string loading =
        subject.file_grows() ? "×" + text(std::lround((more.load - start) / (less.load - start))) : "-";
    std::printf("| %s,000 | %s | %s | ×%.0f | %.0f ms | %.0f ms | %.1f ms, ×%.0f |\n",
                text(subject.count / 1000).c_str(), subject.name.c_str(), loading.c_str(), more.steps / less.steps,
                large.load, large.check, large.step, large.step / small.step);
}

} // namespace

/// An argument picks the subjects whose names start with it.
int main(int argc, char** argv) {
    return report_errors([&] {
        const double start = work_of("{}").load;
        std::puts("| N | of | instructions: load | steps | time: load | `check` | a step |");
        std::puts("|---|---|---|---|---|---|---|");
        for (const Subject& subject : growing_subjects()) {
            if (subject.name.starts_with(argc > 1 ? argv[1] : "")) {
                measure(subject, start);
            }
        }
    });
}
