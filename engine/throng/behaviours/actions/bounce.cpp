#include <throng/behaviours/actions/bounce.hpp>

#include <throng/core/error.hpp>
#include <throng/geometry/zones/union.hpp>

namespace throng {
namespace {

/// Where a particle was before it moved in this step.
struct Departure {
    static constexpr auto name = "departure";
    Vec2 at{0, 0};
    void describe(Parameters& p) { p("at", at); }
};

/// Strides and bounces in one step. A particle that needs more is wedged in a corner, and stays where it got to.
constexpr int most_strides = 32;
/// The share of its way that a particle may go along a surface before it looks again, in case the surface curves.
constexpr float longest_glide = 1.F / 8;
/// The slope at which it leaves a surface that it slides along, so that rounding does not make it hit again.
constexpr float lift_off = 1e-4F;

/// The gap that is kept to a surface, so that rounding never puts a particle on the wrong side of a line.
float skin_at(Vec2 point) {
    return 0.01F + 1e-6F * (std::abs(point.x) + std::abs(point.y));
}

/// The members of a union are looked at one by one, since the nearest need not be the one that is hit first.
void list_parts(const Zone& zone, std::vector<const Zone*>& parts) {
    const auto* several = zone.get<Union>();
    if (several == nullptr) {
        parts.push_back(&zone);
        return;
    }
    for (const Zone& member : several->zones) {
        list_parts(member, parts);
    }
}

/// One particle's way through one step.
struct Flightpath {
    Vec2 at;
    Vec2 rest; ///< The displacement that it has still to make.
    Vec2 velocity;
    float radius;
    float glide;
    bool near = false; ///< Some surface was within reach.
};

struct Surfaces {
    const Bounce* action;
    std::vector<const Zone*> parts;

    Vec2 reflected(Vec2 motion, Vec2 normal) const {
        const float into = -dot(motion, normal);
        if (into <= 0) {
            return motion;
        }
        const Vec2 along = motion + normal * into;
        const Vec2 lost = limited(along, action->grip * into * (1 + action->bounce));
        return along - lost + normal * (into * action->bounce);
    }

    /// Bounces off the part if it is touched, and returns the share of the rest of the way that is clear of it.
    float meet(const Zone& part, Flightpath& way) const {
        const Edge edge = part.edge(way.at);
        const float side = action->invert ? -1.F : 1.F;
        const Vec2 normal = edge.normal * side;
        const float gap = edge.distance * side - way.radius;
        const float skin = skin_at(way.at);
        const float approach = -dot(way.rest, normal);
        if (gap < 0 || (gap < skin && approach > 0)) {
            way.at += normal * (gap < 0 ? skin / 2 - gap : 0);
            way.rest = reflected(way.rest, normal);
            way.rest += normal * (length(way.rest) * lift_off);
            way.velocity = reflected(way.velocity, normal);
            return 0;
        }
        const float distance = std::max(length(way.rest), 1e-12F);
        const float clear = gap - skin / 2;
        const float to_tangent = approach > 0 ? clear / approach : 1;
        way.near = way.near || clear < distance;
        return std::max(clear / distance, std::min(to_tangent, way.glide / distance));
    }

    float meet_all(Flightpath& way) const {
        float share = 1;
        for (const Zone* part : parts) {
            share = std::min(share, meet(*part, way));
        }
        return share;
    }

    void follow(Flightpath& way) const {
        float share = 0;
        for (int stride = 0; stride < most_strides && share < 1; ++stride) {
            share = meet_all(way);
            way.at += way.rest * share;
            way.rest *= 1 - share;
        }
        if (way.near) {
            meet_all(way); // the last glide may have ended beyond a surface that curves towards it
        }
    }
};

} // namespace

void Bounce::validate() const {
    if (invert && zone && zone.area() <= 0) {
        throw Error("'invert' keeps particles inside the zone, but this one has no area");
    }
}

void Bounce::plan(Plan& plan) const {
    Surfaces surfaces{this, {}};
    if (invert) {
        surfaces.parts.push_back(&zone);
    } else {
        list_parts(zone, surfaces.parts);
    }
    plan.rows(Phase::steer, [](Departure& departure, const Position& position) { departure.at = position.value; })
        .for_everyone();
    plan.rows(Phase::constrain, [surfaces](Position& position, Velocity& velocity, const Departure& departure,
                                           const Body* body, const Height* height) {
        if (is_airborne(height)) {
            return;
        }
        const Vec2 moved = position.value - departure.at;
        Flightpath way{departure.at, moved, velocity.value, body != nullptr ? body->radius : 0,
                       length(moved) * longest_glide};
        surfaces.follow(way);
        position.value = way.at;
        velocity.value = way.velocity;
    });
}

} // namespace throng
