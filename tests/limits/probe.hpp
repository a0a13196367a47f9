// A probe tries the product at one row of docs/limits.md.
#pragma once

#include <support/capped.hpp>
#include <support/large_scenes.hpp>

namespace throng::test {

/// An empty folder, and the caps on whatever runs in it.
struct Cell : Scratch {
    Caps caps;

    Ending throng(const std::string& arguments) const { return run_throng(*this, caps, arguments); }
    Ending check(const std::string& scene) const {
        write("a.json", scene);
        return throng("check a.json");
    }
    Ending check(std::string_view pattern, std::string_view part) const { return check(filled(pattern, part)); }
    Ending sim(const std::string& scene, const std::string& flags) const {
        write("a.json", scene);
        return throng("sim a.json --threads 1 " + flags);
    }
    Ending call(const std::function<void()>& work) const { return run_capped(*this, caps, work); }
};

/// How the product answers what is past a limit.
enum class Answer {
    located, ///< The status is 1, and the message has a line and a column.
    error,   ///< The status is 1.
    usage,   ///< The status is 2.
    notice,  ///< It goes on, and says so.
};

struct Probe {
    std::string row; ///< The first cell of the page's row.
    /// Tries the product with so many of what the row counts.
    std::function<Ending(const Cell&, Count)> attempt;
    std::string refusal; ///< A part of what is said past the limit, and not at it. `%` stands for the page's number.
    Answer answer = Answer::located;
    bool heavy = false;
    int status_at_limit = 0;
    Count margin = 0; ///< For a budget that is spent in lumps: it is tried this far to each side.
};

using Probes = std::vector<Probe>;

Probes file_probes();
Probes scene_probes();
Probes drawing_probes();
Probes level_probes();
Probes script_probes();
Probes world_probes();

inline constexpr std::string_view short_road = R"("paths": {"road": {"points": [[0, 0], [900, 0]]}})";

} // namespace throng::test
