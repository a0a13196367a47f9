#pragma once

#include <support/crowds.hpp>

#include <memory>

namespace throng::test {

/// Another library on the same ring. It takes the places, radii and speeds of a simulation's creeps, and each keeps
/// its distance from the centre.
class RingPeer {
public:
    RingPeer(const Simulation& simulation, Vec2 centre) : centre_(centre) {
        for (const Seen& creep : test::look(simulation)) {
            lanes_.push_back({length(creep.position - centre), simulation.world().get<Speed>(creep.entity).value});
        }
    }
    RingPeer(const RingPeer&) = delete;
    RingPeer& operator=(const RingPeer&) = delete;
    virtual ~RingPeer() = default;

    /// Tells each agent its velocity. Benchmarks leave this out of the peer's time.
    virtual void steer(float dt) = 0;
    virtual void step(float dt) = 0;
    virtual std::vector<Seen> look() const = 0;

protected:
    int size() const { return static_cast<int>(lanes_.size()); }

    Vec2 wanted_velocity(int agent, Vec2 at) const {
        constexpr float lane_pull = 2; // a second, as in follow_waylines
        const Vec2 offset = at - centre_;
        const Lane lane = lanes_[agent];
        const Vec2 way =
            perpendicular(unit(offset)) * lane.speed + unit(offset) * ((lane.radius - length(offset)) * lane_pull);
        return unit(way) * lane.speed;
    }

private:
    struct Lane {
        float radius;
        float speed;
    };

    Vec2 centre_;
    std::vector<Lane> lanes_;
};

/// Set up to be as fast as it can be: separation only, on a mesh of one quad, steered by velocity requests so that it
/// plans no paths.
std::unique_ptr<RingPeer> detour_ring(const Simulation& simulation, Vec2 centre);
/// Frictionless discs that do not turn, with few solver rounds and no continuous collision.
std::unique_ptr<RingPeer> box2d_ring(const Simulation& simulation, Vec2 centre);

} // namespace throng::test
