// What holds of every path and every zone.
#include "seeds.hpp"

#include <support/audit.hpp>
#include <support/inventor.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>

namespace throng::test {
namespace {

bool is_finite(Vec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

bool is_unit(Vec2 direction) {
    return std::abs(length(direction) - 1) < 1e-4F;
}

/// What rounding may do to a point in the box.
float slack_in(const Box& box) {
    return 1e-3F + 1e-5F * std::max(length(box.min), length(box.max));
}

void expect_sound(const Wayline& line, const Path& path) {
    expect(is_finite(line.at) && std::isfinite(line.width) && line.width >= 0, "a line is finite");
    expect(is_unit(line.direction), "a tangent has length 1");
    expect(line.distance >= 0 && line.distance <= path.length(), "a line's distance is within the path's length");
}

void expect_sound(const Path& path, Random random) {
    const PathDesign& design = path.design();
    const std::span<const Wayline> lines = path.waylines();
    const float slack = slack_in(path.bounds());
    expect(std::isfinite(path.length()) && std::isfinite(path.area()) && std::isfinite(slack), "a path is finite");
    expect(lines.size() >= 2, "a path has two waylines");
    expect(!design.waylines || std::ssize(lines) == *design.waylines + (design.closed ? 0 : 1), "a count is kept to");
    for (std::size_t index = 0; index < lines.size(); ++index) {
        expect_sound(lines[index], path);
        expect(index == 0 || lines[index].distance >= lines[index - 1].distance, "distance never falls");
    }
    const Vec2 start = design.points.front().at;
    const Vec2 end = design.closed ? start : design.points.back().at;
    const bool cut = design.closed && design.smoothing == Smoothing::rounded; // its first corner too
    expect(lines.front().distance == 0 && (cut || length(lines.front().at - start) <= slack),
           "it starts at its first point");
    expect(design.closed || length(lines.back().at - end) <= slack, "it ends at its last point");
    expect(path.length() >= length(end - start) - slack, "no path is shorter than the straight line");
    for (int draw = 0; draw < 10; ++draw) {
        expect_sound(path.at(random.uniform({-0.2F, 1.2F}) * path.length()), path);
        const Vec2 sample = path.sample(random);
        expect(path.bounds().grown(slack).contains(sample), "a sample is within the bounds");
        expect(path.locate(sample).gap <= slack, "a sample is on the road");
        const RoadPlace place = path.locate(sample + random.direction() * 500.F);
        expect(place.leg < lines.size() && std::isfinite(place.lane) && place.gap <= 500 + slack,
               "any point is located");
    }
}

void expect_sound(const Zone& zone, Random random) {
    const float slack = slack_in(zone.bounds());
    expect(std::isfinite(slack) && std::isfinite(zone.area()) && zone.area() >= 0, "a zone is finite");
    for (int draw = 0; draw < 20; ++draw) {
        const Vec2 sample = zone.sample(random);
        expect(zone.bounds().grown(slack).contains(sample), "a sample is within the bounds");
        expect(zone.contains(sample) || zone.edge(sample).distance <= slack, "a zone contains its samples");
        const Vec2 point = draw == 0 ? sample : sample + random.direction() * random.uniform({0, 200});
        const Edge edge = zone.edge(point);
        expect(std::isfinite(edge.distance) && is_unit(edge.normal), "an edge is finite, with a normal of length 1");
        expect(std::abs(edge.distance) <= slack || (edge.distance < 0) == zone.contains(point), "inside is below 0");
    }
}

} // namespace

TEST_CASE("any path, with any smoothing, has finite waylines in order from its first point to its last") {
    const Registry registry = stock_registry();
    for_seeds(100, [&](std::uint64_t seed) {
        const Inventor inventor(registry, seed, wildness_of(seed));
        for (const Smoothing smoothing : {Smoothing::spline, Smoothing::fitline, Smoothing::rounded, Smoothing::none}) {
            std::vector<PathDesign> designs;
            for (const PathRef& path : inventor.paths().all()) {
                designs.push_back(path->design());
                designs.back().smoothing = smoothing;
            }
            const Paths paths(designs);
            for (const PathRef& path : paths.all()) {
                expect_sound(*path, Random(seed));
            }
        }
        return true;
    });
}

TEST_CASE("any zone contains its samples, and its edge tells inside from outside") {
    const Registry registry = stock_registry();
    for_seeds(100, [&](std::uint64_t seed) {
        Inventor inventor(registry, seed, wildness_of(seed));
        for (int count = 0; count < 10; ++count) {
            const Value zone = inventor.any<Zone>();
            try {
                expect_sound(from_value<Zone>(zone, registry, &inventor.paths()), Random(seed));
            } catch (const std::exception& fault) {
                FAIL_CHECK(fault.what() << " in\n" << to_json(zone));
            }
        }
        return true;
    });
}

} // namespace throng::test
