// What a walker has beside the components of every particle. The code that works on them is in crowd/.
#pragma once

#include <throng/components/particle.hpp>
#include <throng/ecs/entity.hpp>

namespace throng {

/// The walking speed, in units/s.
struct Speed {
    static constexpr auto name = "speed";
    float value = 0;
    void describe(Parameters& p) { p("value", value); }
};

/// The most that steering may accelerate, in units/s².
struct Steering {
    static constexpr auto name = "steering";
    float strength = 400;
    void describe(Parameters& p) { p("strength", strength); }
};

/// The share of its steering strength, 0..1, that a particle lacks.
struct Inertia {
    static constexpr auto name = "inertia";
    float value = 0;
    void describe(Parameters& p) { p("value", value); }
};

/// The stretch of its own lane that a follower of waylines is walking.
struct OnRoad {
    static constexpr auto name = "on_road";
    Vec2 target{0, 0};    ///< Where its lane meets the next wayline.
    Vec2 direction{1, 0}; ///< The unit vector along the lane.
    Vec2 along() const { return direction; }
    /// The unit vector to its right.
    Vec2 across() const { return perpendicular(direction); }
    void describe(Parameters& p) {
        p("target", target);
        p("direction", direction);
    }
};

/// How far a follower of waylines has come.
struct Progress {
    static constexpr auto name = "progress";
    std::uint32_t wayline = UINT32_MAX; ///< The next one, counted through all paths in order.
    float lane = 0;                     ///< -0.5 is the left edge of the road, and 0.5 the right.
    float beyond = 0;                   ///< The shortest way from that wayline to an end.
    float distance_left(Vec2 position, const OnRoad& road) const {
        return beyond + dot(road.target - position, road.direction);
    }
    void describe(Parameters& p) {
        p("wayline", wayline).names("wayline");
        p("lane", lane);
        p("beyond", beyond);
    }
};

/// How hard the neighbours squeeze a body, in units/s² of its own mass, averaged over about an eighth of a second.
struct Pressure {
    static constexpr auto name = "pressure";
    static constexpr bool lapses = true;
    float value = 0;
    void describe(Parameters& p) { p("value", value); }
};

/// The seconds that a walker keeps behind the one ahead. One without it keeps none, and shoves.
struct TimeGap {
    static constexpr auto name = "crowd_time_gap";
    float seconds = 0;
    void describe(Parameters& p) { p("seconds", seconds); }
};

/// How much a walker has lately had to dodge those who go another way than it does, 0..1. It cares that much less for
/// its lane.
struct Upset {
    static constexpr auto name = "crowd_upset";
    static constexpr bool lapses = true;
    float value = 0;
    void describe(Parameters& p) { p("value", value); }
};

/// What a walker means to do about those in its way. Steering bends the Desire by it, and
/// eases off under Pressure.
struct Hindrance {
    static constexpr auto name = "hindrance";
    static constexpr bool lapses = true;
    float blocked = 0; ///< The share of its Desire that it gives up, 0..1.
    float side = 0;    ///< The share of its Desire at which it steps to the right, or below 0 to the left.
    void describe(Parameters& p) {
        p("blocked", blocked);
        p("side", side);
    }
};

/// Above the ground, and so clear of obstacles, rough ground and `death_zone`. Give a walker some, and it flies there.
/// <throng/components/flight.hpp> tells that from being thrown.
struct Height {
    static constexpr auto name = "height";
    static constexpr float of_deck = 0.02F; ///< That of one who stands on a bridge. Anything higher is in the air.
    static constexpr bool lapses = true; ///< With nothing to bring them down, those in the air are put on the ground.
    float value = 0;
    void describe(Parameters& p) { p("value", value); }
};

/// In the air or on a bridge. `height` is null for a particle that has none.
inline bool is_off_ground(const Height* height) {
    return height != nullptr && height->value > 0;
}

/// Flying or thrown.
inline bool is_airborne(const Height* height) {
    return height != nullptr && height->value > Height::of_deck;
}

/// A thrown particle came down.
struct Landed {
    Entity entity;
    Vec2 position{0, 0};
    float speed = 0; ///< Of the fall, in units/s.
};

} // namespace throng
