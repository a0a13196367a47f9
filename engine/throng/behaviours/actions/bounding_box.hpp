#pragma once

#include <throng/geometry/zones/rectangle.hpp>
#include <throng/particles/action.hpp>

namespace throng {

struct BoundingBox {
    static constexpr auto name = "bounding_box";
    static constexpr auto help = "Keeps the particle, with its body, inside a rectangle, bouncing off the sides";
    static constexpr auto phase = Phase::constrain;
    Vec2 min{0, 0};
    Vec2 max{0, 0};
    float bounce = 1;

    void describe(Parameters& p) {
        p("min", min, "The top left corner").required();
        p("max", max, "The bottom right corner").required();
        p("bounce", bounce, "The share of its speed into a side that is given back").between(0, 1);
    }
    void validate() const { Rectangle{min, max}.validate(); }

    void operator()(Position& position, Velocity& velocity, const Body* body) const {
        const float radius = body != nullptr ? body->radius : 0;
        confine(position.value.x, velocity.value.x, min.x + radius, max.x - radius);
        confine(position.value.y, velocity.value.y, min.y + radius, max.y - radius);
    }

private:
    void confine(float& place, float& speed, float low, float high) const {
        if (low > high) {
            place = (low + high) / 2;
            speed = 0;
            return;
        }
        const float side = std::clamp(place, low, high);
        const float beyond = place - side;
        if (beyond * speed > 0) {
            place = std::clamp(side - beyond * bounce, low, high);
            speed *= -bounce;
        } else {
            place = side;
        }
    }
};

} // namespace throng
