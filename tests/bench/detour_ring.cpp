#include <bench/detour_square.hpp>
#include <bench/ring_peer.hpp>

#include <DetourCrowd.h>

namespace throng::test {
namespace {

class DetourRing final : public RingPeer {
public:
    DetourRing(const Simulation& simulation, Vec2 centre);

    void steer(float dt) override;
    void step(float dt) override { crowd_->update(dt, nullptr); }
    std::vector<Seen> look() const override;

private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_{dtAllocCrowd(), dtFreeCrowd};
};

DetourRing::DetourRing(const Simulation& simulation, Vec2 centre) : RingPeer(simulation, centre) {
    build_square(*mesh_, 2 * centre.x);
    if (!crowd_->init(size(), creeps().front().radius, mesh_.get())) {
        throw Error("Detour refused a crowd of this size");
    }
    for (const Seen& creep : creeps()) {
        const dtCrowdAgentParams agent{.radius = creep.radius,
                                       .height = 2,
                                       .maxAcceleration = 400,
                                       .maxSpeed = simulation.world().get<Speed>(creep.entity).value,
                                       .collisionQueryRange = 8,
                                       .pathOptimizationRange = 1,
                                       .separationWeight = 5,
                                       .updateFlags = DT_CROWD_SEPARATION};
        const std::array<float, 3> at{creep.position.x, 0, creep.position.y};
        const int number = crowd_->addAgent(at.data(), &agent);
        if (number < 0 || crowd_->getAgent(number)->state != DT_CROWDAGENT_STATE_WALKING) {
            throw Error("Detour refused an agent");
        }
    }
}

void DetourRing::steer(float /*dt*/) {
    for (int number = 0; number < size(); ++number) {
        const float* at = crowd_->getAgent(number)->npos;
        const Vec2 wanted = wanted_velocity(number, {at[0], at[2]});
        const std::array<float, 3> velocity{wanted.x, 0, wanted.y};
        crowd_->requestMoveVelocity(number, velocity.data());
    }
}

std::vector<Seen> DetourRing::look() const {
    std::vector<Seen> crowd;
    for (int number = 0; number < size(); ++number) {
        const dtCrowdAgent& agent = *crowd_->getAgent(number);
        crowd.push_back({.position = {agent.npos[0], agent.npos[2]},
                         .velocity = {agent.vel[0], agent.vel[2]},
                         .radius = agent.params.radius});
    }
    return crowd;
}

} // namespace

std::unique_ptr<RingPeer> detour_ring(const Simulation& simulation, Vec2 centre) {
    return std::make_unique<DetourRing>(simulation, centre);
}

} // namespace throng::test
