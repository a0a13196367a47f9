// Looks ahead for several walkers at once. The ground is asked once for them all.
#pragma once

#include <throng/crowd/detail/ground.hpp>
#include <throng/particles/batch.hpp>

namespace throng::crowd {

/// A walker looks at least this far ahead, and as far as it walks in a second, so that a whole crowd turns in time and
/// not just its front row.
inline constexpr float least_look = 60;

/// Bodies that look ahead, as for Ground::barred_at.
struct Rays {
    static constexpr std::size_t most = 64;
    /// A solid whose sides are shorter than this is a stone.
    static constexpr float stone_size = 30;
    using Numbers = std::array<float, most>;

    alignas(32) Numbers x;
    alignas(32) Numbers y;
    alignas(32) Numbers way_x;
    alignas(32) Numbers way_y;
    alignas(32) Numbers radius;
    alignas(32) Numbers range;
    alignas(32) Numbers keen;
    std::size_t count = 0;

    /// What `cast` finds. Bit i is set if something may be in the way of ray i, or touch its body.
    std::uint64_t barred = 0;
    /// For those: the circle round the first stone. Its radius is negative if there may be anything but stones.
    alignas(32) Numbers stone_x;
    alignas(32) Numbers stone_y;
    alignas(32) Numbers stone_radius;

    void add(Vec2 from, Vec2 way, float its_radius, float its_range, float its_keen) {
        x[count] = from.x;
        y[count] = from.y;
        way_x[count] = way.x;
        way_y[count] = way.y;
        radius[count] = its_radius;
        range[count] = its_range;
        keen[count++] = its_keen;
    }
    /// Has one for each walker, along its Desire. There must be no more than `most`.
    void aim(const Batch& walkers);
    bool is_barred(std::size_t ray) const { return (barred >> ray & 1U) != 0; }
    void cast(const Ground& ground);
};

} // namespace throng::crowd
