// Questions that gameplay asks about the crowd, between steps or in a system. They see living particles, and entities
// of the host's that have a Position and a Body, where they are now. They break ties by the lower
// Simulation::ranked_id, and change nothing.
#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/simulation.hpp>

namespace throng {

struct Found {
    Entity entity;
    std::uint64_t id = 0;
    Vec2 position{0, 0};
    float radius = 0;   ///< Of its body, or 0.
    float distance = 0; ///< From the centre of the search, or along the ray.
};

/// Which particles a query may give. Left empty, all of them.
using Filter = std::function<bool(Entity)>;

/// How far a query looks. A plain number takes those whose centres are so near.
struct SearchRange {
    SearchRange(float units) : distance(units) {} // NOLINT(google-explicit-constructor)
    /// Takes everyone whose body reaches so near. Found::distance is then to the body's edge, or 0 from inside it.
    static SearchRange to_bodies(float units) {
        SearchRange range(units);
        range.bodies = true;
        return range;
    }

    float distance;
    bool bodies = false;
};

/// Everyone whose centre is in the zone, by id. Throws Error for a zone that a file could not have, such as a
/// rectangle whose corners are the wrong way round.
std::vector<Found> find_in(const Simulation& simulation, const Zone& zone, const Filter& filter = {});
/// Everyone within `range`, by id.
std::vector<Found> find_within(const Simulation& simulation, Vec2 centre, SearchRange range, const Filter& filter = {});
std::optional<Found> find_nearest(const Simulation& simulation, Vec2 centre, SearchRange range,
                                  const Filter& filter = {});
/// The walker within `range` whose Course has the least distance left. It is in crowd/navigation.cpp.
std::optional<Found> find_leader(const Simulation& simulation, Vec2 centre, SearchRange range,
                                 const Filter& filter = {});
/// The one within `range` with the highest score. Those for which `score` gives nothing are left out.
std::optional<Found> find_best(const Simulation& simulation, Vec2 centre, SearchRange range,
                               const std::function<std::optional<float>(const Found&)>& score);
/// Everyone whose body, grown by `margin`, touches the segment, nearest to its start first.
std::vector<Found> find_along(const Simulation& simulation, Vec2 from, Vec2 to, float margin = 0,
                              const Filter& filter = {});

struct DenseSpot {
    Vec2 at{0, 0};
    int count = 0; ///< Of those within range, how many are within `radius` of it, measured in the same way.
};

/// About where, within `range`, a blast of `radius` would catch the most.
std::optional<DenseSpot> find_densest(const Simulation& simulation, Vec2 centre, SearchRange range, float radius,
                                      const Filter& filter = {});

} // namespace throng
