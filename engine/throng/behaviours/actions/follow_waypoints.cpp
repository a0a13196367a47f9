#include <throng/behaviours/actions/follow_waypoints.hpp>

namespace throng {
namespace {

struct Waypoint {
    static constexpr auto name = "waypoint";
    std::uint32_t next = 0;
    void describe(Parameters& p) { p("next", next); }
};

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 direction = unit(to - from);
    return length(point - from - direction * std::clamp(dot(point - from, direction), 0.F, length(to - from)));
}

/// The end of the edge that is nearest.
std::uint32_t first_waypoint(const PathDesign& design, Vec2 position) {
    const std::size_t count = design.points.size();
    std::size_t best = 0;
    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i + (design.closed ? 0 : 1) < count; ++i) {
        const float distance = distance_to_segment(position, design.points[i].at, design.points[(i + 1) % count].at);
        if (distance < least) {
            least = distance;
            best = (i + 1) % count;
        }
    }
    return static_cast<std::uint32_t>(best);
}

} // namespace

void FollowWaypoints::plan(Plan& plan) const {
    const PathDesign& design = path->design();
    const auto aim = [&design](const Waypoint& waypoint) {
        return design.points[waypoint.next % design.points.size()].at;
    };

    plan.rows(Phase::spawn, [&design, aim, launched = plan.initialized<Velocity>()](
                                Waypoint& waypoint, Velocity& velocity, const Position& position, const Speed& speed) {
        waypoint.next = first_waypoint(design, position.value);
        if (!launched && velocity.value == Vec2{0, 0}) {
            velocity.value = unit(aim(waypoint) - position.value) * speed.value;
        }
    });
    plan.rows(Phase::want, [this, aim](Desire& desire, Steering& steering, const Waypoint& waypoint,
                                       const Position& position, const Speed& speed) {
        desire.value += unit(aim(waypoint) - position.value) * speed.value;
        steering.strength = strength;
    });
    plan.rows(Phase::constrain, [this, &design, aim](Waypoint& waypoint, const Position& position,
                                                     const Velocity& velocity, const Step& step,
                                                     const Particle& particle) {
        // Anywhere along the step counts, so that no speed jumps over a point.
        if (distance_to_segment(aim(waypoint), position.value - velocity.value * step.dt, position.value) > radius) {
            return;
        }
        if (!design.closed && waypoint.next + 1 >= design.points.size()) {
            particle.arrive();
        }
        waypoint.next = static_cast<std::uint32_t>((waypoint.next + 1) % design.points.size());
    });
}

} // namespace throng
