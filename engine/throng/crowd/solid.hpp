#pragma once

#include <throng/particles/action.hpp>

namespace throng::crowd {

/// A walker's way round what is solid, as far as it can see.
struct Detour {
    static constexpr auto name = "detour";
    Vec2 start{0, 0};   ///< Where it last looked from.
    Vec2 barrier{0, 0}; ///< Where it found its way barred.
    Vec2 bearing{0, 0}; ///< Which way it wanted to go then.
    Vec2 heading{0, 0}; ///< The clear direction that it takes instead.
    float side = 0;     ///< Which way it is going round: 1 to the right, -1 to the left, or 0 for not at all.
    float stalled = 0;  ///< Seconds without headway, since it met the barrier.
    void describe(Parameters& p) {
        p("start", start);
        p("barrier", barrier);
        p("bearing", bearing);
        p("heading", heading);
        p("side", side);
        p("stalled", stalled);
    }
};

/// A particle with no size keeps this far off.
inline constexpr float bare_footprint = 0.5F;
/// No body counts as smaller. It is below a person's radius in metres.
inline constexpr float least_footprint = 0.1F;

inline float girth(float radius) {
    return radius > 0 ? std::max(radius, least_footprint) : bare_footprint;
}
inline float girth(const Body* body) {
    return girth(body != nullptr ? body->radius : 0);
}

/// The radius with which a particle meets solids; none if it is off the ground, or is immovable itself.
inline std::optional<float> footprint(const Body* body, const Height* height) {
    if (is_off_ground(height) || (body != nullptr && body->inverse_mass == 0)) {
        return std::nullopt;
    }
    return girth(body);
}

} // namespace throng::crowd
