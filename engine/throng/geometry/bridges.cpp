#include <throng/geometry/bridges.hpp>

#include <algorithm>
#include <map>

namespace throng {

Bridges::Bridges(const Paths& paths) {
    std::map<std::string_view, std::size_t> numbers;
    for (const PathRef& path : paths.all()) {
        if (const PathDesign& design = path->design(); design.look == PathLook::bridge) {
            numbers[design.name] = spans_.size();
            spans_.push_back({*path, {!design.closed, !design.closed && design.next.empty()}});
        }
    }
    if (spans_.empty()) {
        return;
    }
    // A start needs no ramp if only bridges lead to it.
    std::vector<bool> from_ground(spans_.size());
    for (const PathRef& path : paths.all()) {
        const auto from = numbers.find(path->name());
        for (const Branch& branch : path->design().next) {
            if (const auto to = numbers.find(branch.path); to != numbers.end()) {
                from_ground[to->second] = from_ground[to->second] || from == numbers.end();
                spans_[to->second].ramps[0] = from_ground[to->second];
            } else if (from != numbers.end()) {
                spans_[from->second].ramps[1] = true;
            }
        }
    }
}

std::optional<Bridges::Spot> Bridges::near(Vec2 point, float reach) const {
    std::optional<Spot> nearest;
    for (const Span& span : spans_) {
        if (!span.path.bounds().grown(reach).contains(point)) {
            continue;
        }
        if (const RoadPlace place = span.path.locate(point); place.gap <= reach) {
            const Wayline& line = span.path.waylines()[place.leg];
            const float along = line.distance + dot(point - line.at, line.direction);
            reach = place.gap;
            nearest = {place.gap, (span.ramps[0] && along < ramp_length) ||
                                      (span.ramps[1] && along > span.path.length() - ramp_length)};
        }
    }
    return nearest;
}

} // namespace throng
