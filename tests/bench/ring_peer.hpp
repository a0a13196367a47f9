#pragma once

#include <support/crowds.hpp>

#include <algorithm>
#include <memory>

namespace throng::test {

/// Another library on the same ring. It takes the places, radii and speeds of a simulation's creeps, and each keeps
/// its distance from the centre. They come in order of place, as Throng keeps them, so neighbours are near in memory.
class RingPeer {
public:
    RingPeer(const Simulation& simulation, Vec2 centre) : creeps_(test::look(simulation)), centre_(centre) {
        std::stable_sort(creeps_.begin(), creeps_.end(),
                         [](const Seen& a, const Seen& b) { return z_order(a.position) < z_order(b.position); });
        for (const Seen& creep : creeps_) {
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
    /// As they were at the start, in the order in which to add them.
    const std::vector<Seen>& creeps() const { return creeps_; }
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

    static std::uint64_t z_order(Vec2 at) {
        const auto x = static_cast<std::uint64_t>(at.x);
        const auto y = static_cast<std::uint64_t>(at.y);
        std::uint64_t code = 0;
        for (unsigned bit = 0; bit < 20; ++bit) {
            code |= (x >> bit & 1U) << (2 * bit) | (y >> bit & 1U) << (2 * bit + 1);
        }
        return code;
    }

    std::vector<Seen> creeps_;
    Vec2 centre_;
    std::vector<Lane> lanes_;
};

/// Set up to be as fast as it can be: separation only, on a mesh of one quad, steered by velocity requests so that it
/// plans no paths.
std::unique_ptr<RingPeer> detour_ring(const Simulation& simulation, Vec2 centre);
/// Frictionless discs that do not turn, with few solver rounds and no continuous collision.
std::unique_ptr<RingPeer> box2d_ring(const Simulation& simulation, Vec2 centre);

} // namespace throng::test
