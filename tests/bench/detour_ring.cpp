#include <bench/detour_ring.hpp>

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

namespace throng::test {
namespace {

void build_square(dtNavMesh& mesh, float side) {
    constexpr unsigned short no_neighbour = 0xffff;
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const std::array<unsigned short, 8> quad{0, 1, 2, 3, no_neighbour, no_neighbour, no_neighbour, no_neighbour};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams square{.verts = corners.data(),
                                 .vertCount = 4,
                                 .polys = quad.data(),
                                 .polyFlags = &flags,
                                 .polyAreas = &area,
                                 .polyCount = 1,
                                 .nvp = 4,
                                 .bmax = {side, 1, side},
                                 .walkableHeight = 2,
                                 .walkableClimb = 1,
                                 .cs = side,
                                 .ch = 1};
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&square, &data, &size) || dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA))) {
        throw Error("Detour refused the mesh");
    }
}

} // namespace

DetourRing::DetourRing(const Simulation& simulation, Vec2 centre)
    : centre_(centre), mesh_(dtAllocNavMesh(), dtFreeNavMesh), crowd_(dtAllocCrowd(), dtFreeCrowd) {
    const std::vector<Seen> creeps = test::look(simulation);
    build_square(*mesh_, 2 * centre.x);
    if (!crowd_->init(static_cast<int>(creeps.size()), creeps.front().radius, mesh_.get())) {
        throw Error("Detour refused a crowd of this size");
    }
    for (const Seen& creep : creeps) {
        lanes_.push_back({length(creep.position - centre), simulation.world().get<Speed>(creep.entity).value});
        const dtCrowdAgentParams agent{.radius = creep.radius,
                                       .height = 2,
                                       .maxAcceleration = 400,
                                       .maxSpeed = lanes_.back().speed,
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

void DetourRing::steer() {
    constexpr float lane_pull = 2; // a second, as in follow_waylines
    for (int number = 0; number < std::ssize(lanes_); ++number) {
        const float* at = crowd_->getAgent(number)->npos;
        const Vec2 offset = Vec2{at[0], at[2]} - centre_;
        const Lane lane = lanes_[number];
        const Vec2 way =
            perpendicular(unit(offset)) * lane.speed + unit(offset) * ((lane.radius - length(offset)) * lane_pull);
        const Vec2 wanted = unit(way) * lane.speed;
        const std::array<float, 3> velocity{wanted.x, 0, wanted.y};
        crowd_->requestMoveVelocity(number, velocity.data());
    }
}

void DetourRing::step(float dt) {
    crowd_->update(dt, nullptr);
}

std::vector<Seen> DetourRing::look() const {
    std::vector<Seen> crowd;
    for (int number = 0; number < std::ssize(lanes_); ++number) {
        const dtCrowdAgent& agent = *crowd_->getAgent(number);
        crowd.push_back({.position = {agent.npos[0], agent.npos[2]},
                         .velocity = {agent.vel[0], agent.vel[2]},
                         .radius = agent.params.radius});
    }
    return crowd;
}

} // namespace throng::test
