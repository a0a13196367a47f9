// A river runs down the map, and each road that meets it gets a bridge.
#include <game/rules/generator/plan.hpp>

namespace throng::game::generator {
namespace {

constexpr float river_half_width = 36;
/// It runs on this far beyond the map, as far as a window shows.
constexpr float river_overrun = 330;

/// A stretch of a path between two of its points.
struct Span {
    std::size_t path;
    std::size_t point;
    Vec2 middle;
};

/// Those that cross the line, from north to south. Empty if any of them could not be a bridge.
std::vector<Span> spans_over(const Map& map, float x) {
    std::vector<Span> spans;
    for (std::size_t path = 0; path < map.paths.size(); ++path) {
        const std::vector<PathPoint>& points = map.paths[path].points;
        for (std::size_t point = 0; point + 1 < points.size(); ++point) {
            const Vec2 from = points[point].at;
            const Vec2 to = points[point + 1].at;
            if ((from.x < x) == (to.x < x)) {
                continue;
            }
            const bool again = !spans.empty() && spans.back().path == path;
            if (again || point == 0 || point + 2 == points.size() || std::abs(to.x - from.x) < 160 ||
                std::abs(to.y - from.y) > 50) {
                return {};
            }
            spans.push_back({path, point, (from + to) / 2.F});
        }
    }
    std::ranges::stable_sort(spans, {}, [](const Span& span) { return span.middle.y; });
    return spans;
}

void build_bridge(std::vector<PathDesign>& paths, const Span& span) {
    PathDesign beyond = paths[span.path];
    PathDesign bridge = beyond;
    bridge.name += "_bridge";
    beyond.name += "_beyond";
    bridge.look = PathLook::bridge;
    bridge.points = {beyond.points[span.point], beyond.points[span.point + 1]};
    bridge.next = {{beyond.name}};
    beyond.points.erase(beyond.points.begin(), beyond.points.begin() + static_cast<std::ptrdiff_t>(span.point) + 1);
    paths[span.path].points.resize(span.point + 1);
    paths[span.path].next = {{bridge.name}};
    paths.insert(paths.end(), {bridge, beyond});
}

/// It meanders, but passes under the middle of each span.
Outline course_under(std::span<const Span> spans, float height, Random& random) {
    const float phase = random.uniform();
    const float sway = random.uniform({25, 70});
    Outline course;
    for (int index = 0; static_cast<float>(40 * index) <= height + 2 * river_overrun; ++index) {
        const float y = static_cast<float>(40 * index) - river_overrun;
        float weighted = 0;
        float weights = 0;
        float nearest = height;
        for (const Span& span : spans) {
            const float away = std::abs(y - span.middle.y) + 1;
            weighted += span.middle.x / (away * away);
            weights += 1 / (away * away);
            nearest = std::min(nearest, away);
        }
        course.emplace_back(weighted / weights + sway * std::min(nearest / 220, 1.F) * sin_turns(phase + y / 520), y);
    }
    return course;
}

} // namespace

void add_river(Map& map, Random& random) {
    constexpr int tries = 12;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::vector<Span> spans = spans_over(map, map.size.x * random.uniform({0.2F, 0.8F}));
        if (spans.empty()) {
            continue;
        }
        std::vector<PathDesign> designs = map.paths;
        for (const Span& span : spans) {
            build_bridge(designs, span);
        }
        const Outline course = course_under(spans, map.size.y, random);
        const Paths paths(designs);
        if (std::ranges::any_of(paths.all(), [&](const PathRef& path) {
                return path->design().look != PathLook::bridge && std::ranges::any_of(course, [&](Vec2 at) {
                           return path->locate(at).gap < river_half_width + 14;
                       });
            })) {
            continue;
        }
        Outline& banks = map.waters.emplace_back();
        for (const Vec2 at : course) {
            banks.push_back(at + Vec2(river_half_width, 0));
            banks.insert(banks.begin(), at - Vec2(river_half_width, 0));
            map.taken.push_back({at, Vec2(river_half_width)});
        }
        map.paths = std::move(designs);
        map.has_river = true;
        return;
    }
}

} // namespace throng::game::generator
