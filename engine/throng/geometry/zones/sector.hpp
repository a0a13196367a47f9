#pragma once

#include <throng/geometry/zone.hpp>

namespace throng {

struct Sector {
    static constexpr auto name = "sector";
    static constexpr auto help = "A slice of a disc or a ring; as a velocity, a spray in one direction";
    Vec2 center{0, 0};
    float inner_radius = 0;
    float radius = 0;
    float angle = 0;
    float spread = 90;

    void describe(Parameters& p) {
        p("center", center, "The tip of the slice");
        p("inner_radius", inner_radius, "Where it starts, from the tip").unit("units").at_least(0);
        p("radius", radius, "Where it ends, from the tip").unit("units").at_least(0).required();
        p("angle", angle, "The direction of its middle: 0 is right, -90 is up").unit("degrees");
        p("spread", spread, "The whole angle between its sides").unit("degrees").between(0, 360);
    }
    void validate() const;

    bool contains(Vec2 point) const;
    Vec2 sample(Random& random) const;
    Edge edge(Vec2 point) const;
    Box bounds() const;
    float area() const;
};

} // namespace throng
