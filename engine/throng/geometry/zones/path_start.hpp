#pragma once

#include <throng/geometry/path.hpp>
#include <throng/geometry/zone.hpp>

namespace throng {

struct PathStart {
    static constexpr auto name = "path_start";
    static constexpr auto help = "The first wayline of a path: a line across the road's entrance";
    PathRef path;

    void describe(Parameters& p) { p("path", path, "The path's name").required(); }

    bool contains(Vec2 point) const;
    Vec2 sample(Random& random) const;
    Edge edge(Vec2 point) const;
    Box bounds() const;
    float area() const;
};

} // namespace throng
