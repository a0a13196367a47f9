// Ground to find ways over, for tests and benchmarks.
#pragma once

#include <support/crowds.hpp>

#include <throng/behaviours/actions/go_to.hpp>

namespace throng::test {

/// Walkers who are born anywhere in `walkers.zone`, and go as `motive` says.
Emitter& add_goers(Simulation& simulation, const Walkers& walkers, const GoTo& motive);

/// The four walls just outside a box.
std::vector<Zone> fence_round(const Box& box, float thickness = 20);

/// The walls of a fenced maze of so many square rooms a side, from the origin. One way joins any two rooms, and `loops`
/// is the share of the other walls that is taken away too.
std::vector<Zone> maze_of(int rooms, float room, float thickness, float loops, std::uint64_t seed);

/// Discs, rectangles, slanting lines and triangles of about this size, strewn over a box.
std::vector<Zone> rubble_in(const Box& box, int count, float size, std::uint64_t seed);

/// Whether a body can get from one point to another within the box, by a flood over points that are `pitch` apart.
bool can_get(const std::vector<Zone>& solids, const Box& box, Vec2 from, Vec2 to, float radius, float pitch);

} // namespace throng::test
