#pragma once

#include <support/crowds.hpp>

#include <memory>

class dtCrowd;
class dtNavMesh;

namespace throng::test {

/// DetourCrowd on the same ring, set up to be as fast as it can be: separation only, on a mesh of one quad, steered by
/// velocity requests so that it plans no paths.
class DetourRing {
public:
    /// Takes the places, radii and speeds of the simulation's creeps. Each keeps its distance from the centre.
    DetourRing(const Simulation& simulation, Vec2 centre);

    /// Tells each agent its velocity. Benchmarks leave this out of Detour's time.
    void steer();
    void step(float dt);
    std::vector<Seen> look() const;

private:
    struct Lane {
        float radius;
        float speed;
    };

    Vec2 centre_;
    std::vector<Lane> lanes_;
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

} // namespace throng::test
