// What is made ten times as large, to see how the work grows, and a count of that work.
#pragma once

#include <support/capped.hpp>
#include <support/large_scenes.hpp>

namespace throng::test {

struct Subject {
    std::string name;
    Count count; ///< The larger of the two.
    std::function<std::string(Count)> scene;

    /// If not, loading is lost in the start of the program.
    bool file_grows() const { return scene(count).size() > 2 * scene(count / 10).size(); }
};

inline std::vector<Subject> growing_subjects() {
    return {
        {"points of a path, with as many walkers born anywhere on it", 100'000,
         [](Count count) { return long_road(count, count); }},
        {"creeps on one point", 100'000, pile},
        {"emitters of ten walkers each", 4000, many_emitters},
        {"paths with forks, each with an emitter", 4000, network},
        {"kinds of creep in a level", 4000, many_kinds},
        {"bodies, of which one in twenty is a giant", 200'000, [](Count count) { return giants(count, 15); }},
    };
}

/// In instructions, which no cache and no other program changes.
struct Work {
    double load = 0;  ///< With the start of the program.
    double steps = 0; ///< The first six, with their births.
};

/// Needs valgrind.
inline Work work_of(const std::string& scene) {
    const Scratch folder;
    folder.write("a.json", scene);
    const auto instructions = [&](const std::string& seconds) {
        const Ending ending =
            run_throng(folder, {.mebibytes = 16'384, .seconds = 300}, "sim a.json --threads 1 --seconds " + seconds,
                       {"valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"});
        if (ending.status != 0) {
            throw std::runtime_error("valgrind is missing, or the program failed under it: " + ending.errors);
        }
        const std::string counts = text_of(folder / "counts");
        const std::string_view label = "summary:";
        return std::stod(counts.substr(counts.rfind(label) + label.size()));
    };
    const double load = instructions("0");
    return {load, instructions("0.1") - load};
}

} // namespace throng::test
