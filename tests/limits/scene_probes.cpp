// Paths, zones and behaviours.
#include <limits/probe.hpp>

namespace throng::test {
namespace {

Ending points(const Cell& cell, Count count) {
    return cell.sim(long_road(count, 1000), "--seconds 0.1");
}

Ending waylines(const Cell& cell, Count count) {
    // The first path is cut by curvature, into two legs: only the finished paths can tell.
    return cell.sim(
        filled(R"({"paths": {"bent": {"points": [[0, 0], [100, 0], [0, 10]], "smoothing": "none", "width": 1000},
        "road": {"points": [[0, 0], [30000, 0]], "waylines": %}}, "emitters": [{"walkers": "road"}]})",
               text(count - 2)),
        "--seconds 0.1");
}

Ending branches(const Cell& cell, Count count) {
    return cell.check(R"({"paths": {"a": {"points": [[0, 0], [9, 0]], "next": ["b"]},
        "b": {"points": [[9, 0], [20, 0]], "next": [%]}, "c": {"points": [[20, 0], [30, 0]]}}})",
                      copies(count - 1, R"("c")"));
}

Ending corners(const Cell& cell, Count count) {
    const auto corner = [](Count x) { return "[" + text(x) + "," + text(x * x) + "]"; };
    return cell.check(R"({"actions": [{"type": "death_zone", "zone": {"type": "polygon", "points": [%]}}]})",
                      listed(count, corner));
}

Ending in_a_file(const Cell& cell, Count count) {
    const auto emitter = [&](Count index) {
        return R"({"actions": [)" + copies(std::min<Count>(count - 1000 * index, 1000), R"("move")") + "]}";
    };
    cell.write("a.json", filled(R"({"emitters": [%]})", listed((count + 999) / 1000, emitter)));
    return cell.throng("path a.json");
}

Ending of_an_emitter(const Cell& cell, Count count) {
    return cell.check(R"({"actions": [)" + copies(1000, R"("move")") + R"(], "emitters": [{"actions": [)" +
                      copies(500, R"("move")") + R"(], "initializers": [)" +
                      copies(count - 1500, R"({"type": "speed", "value": 1})") + "]}]}");
}

Ending of_all_emitters(const Cell& cell, Count count) {
    return cell.check(R"({"actions": [)" + copies(count / 1000, R"("move")") + R"(], "emitters": [)" +
                      copies(999, "{}") + R"(, {"actions": [)" + copies(count % 1000, R"("move")") + "]}]}");
}

} // namespace

Probes scene_probes() {
    return {
        {"points of a path", points, "at most % points", Answer::located, true},
        {"points of all paths, and their waylines after the first of each", waylines, "at most % ", Answer::located,
         true},
        {"branches in the `next` of all paths", branches, "at most % branches"},
        {"points of a `polygon`", corners, "may list at most %"},
        {"initializers, actions or zones in a list that amends one by `like`",
         [](const Cell& cell, Count count) {
             return cell.check(R"({"emitters": {"a": {}, "b": {"like": "a", "actions": [%]}}})",
                               copies(count, R"("move")"));
         },
         "may list at most % actions"},
        {"counters, initializers, actions and zones in a file", in_a_file, "at most % counters"},
        {"initializers and actions of an emitter, with nested and top-level ones, but for `obstacle` and "
         "`rough_ground`",
         of_an_emitter, "an emitter may have at most %"},
        {"the same with those two, summed over all emitters", of_all_emitters, "together may have at most %"},
    };
}

} // namespace throng::test
