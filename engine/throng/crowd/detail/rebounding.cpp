// Follows a particle's way from one bounce to the next.
#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/ground.hpp>

namespace throng::crowd {
namespace {

/// The gap that is kept to a surface, so that rounding never puts a particle on the wrong side of a line.
float skin_at(Vec2 point) {
    return 0.01F + 1e-6F * (std::abs(point.x) + std::abs(point.y));
}

Vec2 reflected(const Barrier& barrier, Vec2 motion, Vec2 normal) {
    const float into = -dot(motion, normal);
    if (into <= 0) {
        return motion;
    }
    const Vec2 along = motion + normal * into;
    const Vec2 lost = limited(along, barrier.grip * into * (1 + barrier.bounce));
    return along - lost + normal * (into * barrier.bounce);
}

class Flightpath {
public:
    Flightpath(std::span<const Barrier> barriers, const Passenger& passenger, Passage& passage)
        : barriers_(barriers), passenger_(passenger), way_(passage), glide_(length(passage.rest) * longest_glide) {}

    void follow() {
        float share = 0;
        float time_left = 1;
        for (int stride = 0; stride < most_strides && share < 1; ++stride) {
            const Vec2 before = way_.rest;
            share = meet_all();
            if (way_.turns != nullptr && way_.rest != before) {
                way_.turns->add(way_.at, 1 - time_left);
            }
            way_.at += way_.rest * share;
            way_.rest *= 1 - share;
            time_left *= 1 - share;
        }
        if (near_) {
            meet_all(); // the last glide may have ended beyond a surface that curves towards it
        }
    }

private:
    /// Strides and bounces in one step. A particle that needs more is wedged in a corner, and stays where it got to.
    static constexpr int most_strides = 32;
    /// The share of its way that a particle may go along a surface before it looks again, in case the surface curves.
    static constexpr float longest_glide = 1.F / 8;
    /// The slope at which it leaves a surface that it slides along, so that rounding does not make it hit again.
    static constexpr float lift_off = 1e-4F;

    /// Bounces off the edge if it is touched, and returns the share of the rest of the way that is clear of it.
    float meet(const Barrier& barrier, const Edge& edge, float radius) {
        const float gap = edge.distance - radius;
        const float skin = skin_at(way_.at);
        const float approach = -dot(way_.rest, edge.normal);
        if (gap < 0 || (gap < skin && approach > 0)) {
            way_.at += edge.normal * (gap < 0 ? skin / 2 - gap : 0);
            way_.rest = reflected(barrier, way_.rest, edge.normal);
            way_.rest += edge.normal * (length(way_.rest) * lift_off);
            way_.velocity = reflected(barrier, way_.velocity, edge.normal);
            return 0;
        }
        const float distance = std::max(length(way_.rest), 1e-12F);
        const float clear = gap - skin / 2;
        const float to_tangent = approach > 0 ? clear / approach : 1;
        near_ = near_ || clear < distance;
        // The sides of a box are known to be straight.
        return barrier.box ? to_tangent : std::max(clear / distance, std::min(to_tangent, glide_ / distance));
    }

    /// Two surfaces that face each other. A body that is wider than the room between them keeps to the middle.
    float meet_both(const Barrier& barrier, const Edge& one, const Edge& other) {
        const float radius = std::min(way_.radius, (one.distance + other.distance) / 2 - 2 * skin_at(way_.at));
        const float share = meet(barrier, one, radius);
        return share > 0 ? std::min(share, meet(barrier, other, radius)) : 0;
    }

    float meet(const Barrier& barrier) {
        const Vec2& at = way_.at;
        if (const std::optional<Box>& box = barrier.box) {
            const float share = meet_both(barrier, {at.x - box->min.x, {1, 0}}, {box->max.x - at.x, {-1, 0}});
            return std::min(share, meet_both(barrier, {at.y - box->min.y, {0, 1}}, {box->max.y - at.y, {0, -1}}));
        }
        if (barrier.ground != nullptr) {
            const float radius = girth(way_.radius);
            float share = 1;
            barrier.ground->for_solids(box_at(at).grown(radius + glide_ / longest_glide + 1), [&](const Shape& shape) {
                share = std::min(share, meet(barrier, shape.edge(at), radius));
            });
            return share;
        }
        if (barrier.near && !barrier.near->grown(way_.radius + glide_ / longest_glide).contains(at)) {
            return 1;
        }
        const Edge edge = barrier.zone->edge(at);
        return meet(barrier, barrier.invert ? Edge{-edge.distance, -edge.normal} : edge, way_.radius);
    }

    float meet_all() {
        float share = 1;
        for (const Barrier& barrier : barriers_) {
            share = passenger_.is_held_by(barrier) ? std::min(share, meet(barrier)) : share;
        }
        if (way_.corridor) {
            const auto [left, right] = way_.corridor->walls_at(way_.at);
            share = std::min(share, meet_both(Barrier{}, left, right));
        }
        return share;
    }

    std::span<const Barrier> barriers_;
    const Passenger& passenger_;
    Passage& way_;
    float glide_;
    bool near_ = false; ///< Some surface was within reach.
};

} // namespace

void rebound(std::span<const Barrier> barriers, const Passenger& passenger, Passage& passage) {
    Flightpath(barriers, passenger, passage).follow();
}

} // namespace throng::crowd
