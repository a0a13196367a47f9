// The texts of scenes that are as large as is asked, in one respect.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace throng::test {

using Count = std::int64_t;

inline std::string text(Count number) {
    return std::to_string(number);
}

/// `item(0)`, `item(1)` and so on.
inline std::string listed(Count count, const std::function<std::string(Count)>& item, std::string_view between = ",") {
    std::string all;
    for (Count index = 0; index < count; ++index) {
        all.append(index > 0 ? between : "").append(item(index));
    }
    return all;
}

/// Copies of the pattern, with each `@` standing for the copy's number, from 0, and each `^` for one more.
inline std::string copies(Count count, std::string_view pattern, std::string_view between = ",") {
    std::string all;
    for (Count index = 0; index < count; ++index) {
        all += index > 0 ? between : "";
        for (const char letter : pattern) {
            if (letter == '@' || letter == '^') {
                all += text(letter == '@' ? index : index + 1);
            } else {
                all += letter;
            }
        }
    }
    return all;
}

/// The pattern with each `%` standing for `part`.
inline std::string filled(std::string_view pattern, std::string_view part) {
    std::string all;
    for (const char& letter : pattern) {
        all += letter == '%' ? part : std::string_view(&letter, 1);
    }
    return all;
}

/// A wavering spiral, whose turns are 60 apart and whose points are 20 apart. A million points reach 20,000 out.
inline std::string spiral(Count points) {
    return listed(points, [](Count index) {
        const double radius = std::sqrt(90'000 + 382 * static_cast<double>(index));
        const double angle = radius / 9.55;
        return "[" + text(std::lround(radius * std::cos(angle))) + "," + text(std::lround(radius * std::sin(angle))) +
               "]";
    });
}

/// Walkers who are born all at once, anywhere on one long road.
inline std::string long_road(Count points, Count walkers) {
    return R"({"paths": {"road": {"width": 30, "points": [)" + spiral(points) + R"(]}}, "emitters": [{"walkers": "road",
        "initializers": [{"type": "position", "zone": {"type": "path", "path": "road"}}],
        "counter": {"type": "blast", "count": )" +
           text(walkers) + "}}]}";
}

/// Walkers who are all born on one point.
inline std::string pile(Count walkers) {
    return filled(R"({"paths": {"road": {"width": 200, "points": [[0, 0], [5000, 0]]}}, "emitters": [{"walkers": "road",
        "initializers": [{"type": "position", "zone": {"type": "point", "at": [100, 0]}}],
        "counter": {"type": "blast", "count": %}}]})",
                  text(walkers));
}

/// Paths p0, p1 and so on in a line, where each forks into the next and a siding, s0, s1 and so on.
inline std::string forks(Count paths) {
    return listed(paths / 2, [&](Count index) {
        const std::string onward =
            index + 1 < paths / 2 ? R"(, {"weight": 9, "path": "p)" + text(index + 1) + "\"}" : "";
        const auto at = [](Count step, Count aside) { return "[" + text(step * 12) + "," + text(aside) + "]"; };
        return "\"p" + text(index) + R"(": {"width": 8, "points": [)" + at(index, 0) + "," + at(index + 1, 0) +
               R"(], "next": ["s)" + text(index) + '"' + onward + "]}, \"s" + text(index) +
               R"(": {"width": 8, "points": [)" + at(index + 1, 0) + "," + at(index + 9, 60) + "]}";
    });
}

/// As many emitters as paths, each with ten walkers.
inline std::string network(Count paths) {
    const std::string emitters =
        copies(paths / 2, R"({"walkers": {"path": "p@", "rate": 600, "count": 10, "radius": 1}},
                                                      {"walkers": {"path": "s@", "rate": 600, "count": 10, "radius": 1}})");
    return R"({"paths": {)" + forks(paths) + R"(}, "emitters": [)" + emitters + "]}";
}

/// Emitters side by side on one road, each with ten walkers.
inline std::string many_emitters(Count emitters) {
    return filled(R"({"paths": {"road": {"points": [[0, 0], [30000, 0]], "width": 200}}, "emitters": [%]})",
                  copies(emitters, R"({"walkers": "road", "counter": {"type": "blast", "count": 10},
                      "initializers": [{"type": "position", "zone": {"type": "path", "path": "road"}}]})"));
}

/// A tall field of small bodies, where one in twenty is a giant of the given radius.
inline std::string giants(Count bodies, Count radius) {
    const auto emitter = [&](Count count, Count size) {
        return R"({"counter": {"type": "blast", "count": )" + text(count) +
               R"(}, "initializers": [{"type": "body", "radius": )" + text(size) +
               R"(}, {"type": "position", "zone": {"type": "line", "from": [0, 0], "to": [0, )" + text(bodies * 2) +
               "]}}]}";
    };
    return R"({"actions": ["minimum_distance"], "emitters": [)" + emitter(bodies - bodies / 20, 1) + "," +
           emitter(bodies / 20, radius) + "]}";
}

/// A level with so many kinds of creep, a hundred to a wave.
inline std::string many_kinds(Count kinds) {
    const std::string waves = listed((kinds + 99) / 100, [&](Count wave) {
        const auto group = [&](Count index) {
            return R"({"count": 1, "creep": "k)" + text(100 * wave + index) + "\"}";
        };
        return R"({"groups": [)" + listed(std::min<Count>(kinds - 100 * wave, 100), group) + "]}";
    });
    return R"({"paths": {"road": {"points": [[0, 0], [900, 0]], "width": 200}}, "level": {"creeps": {)" +
           copies(kinds, R"("k@": {"like": "grunt"})") + R"(}, "waves": [)" + waves + "]}}";
}

} // namespace throng::test
