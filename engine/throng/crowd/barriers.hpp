// All that an emitter's particles cannot pass, resolved together, so that one barrier never pushes them through
// another.
#pragma once

#include <throng/crowd/roads.hpp>
#include <throng/crowd/solid.hpp>
#include <throng/crowd/way.hpp>

namespace throng::crowd {

struct Ground;

/// Where a particle was before it moved in this step.
struct Departure {
    static constexpr auto name = "departure";
    Vec2 at{0, 0};
    void describe(Parameters& p) { p("at", at); }
};

/// Walls hold only those who are between them: one that a blast threw over them walks back in.
struct Walled {
    static constexpr auto name = "walled";
    bool inside = false;
    void describe(Parameters& p) { p("inside", inside); }
};

/// Whether the action around a barrier has picked the particle in this step. Each such barrier has a column of these.
struct Held {
    static constexpr auto name = "held";
    static constexpr bool transient = true;
    bool value = false;
};

/// One of the four kinds of barrier. What it points to must last as long as the plans do.
struct Barrier {
    const Zone* zone = nullptr;
    const Ground* ground = nullptr; ///< Its solids.
    const Roads* walls = nullptr;
    std::optional<Box> box; ///< It holds those in the air too.

    std::span<const std::uint32_t> paths; ///< Those of `walls` that the particles follow.
    bool invert = false;                  ///< The barrier is all but the `zone`.
    std::optional<Box> near;              ///< Around a `zone` whose outline is costly to find.
    float bounce = 0;
    float grip = 0;
    const ComponentType* held = nullptr; ///< Null if it is for everyone. `add_barriers` sets it.

    Held* held_in(const Rows& rows) const { return held != nullptr ? static_cast<Held*>(rows.column(*held)) : nullptr; }
    bool picks(const Rows& rows, std::size_t row) const {
        return held == nullptr || (held_in(rows) != nullptr && held_in(rows)[row].value);
    }
};

/// The barriers hold last in Phase::constrain, and at birth, on the way from a burst's parent to its young.
void add_barriers(Plan& plan, std::span<const Barrier> barriers);

/// The walls beside a particle, as it goes from leg to leg of a path.
class Corridor {
public:
    Corridor(const Roads& roads, std::uint32_t gate) : roads_(&roads), gate_(gate) {}

    /// Goes on or back to the leg that the point is beside, and gives its two walls. They are far off if it has none.
    std::array<Edge, 2> walls_at(Vec2 point);

private:
    const Roads* roads_;
    std::uint32_t gate_;
};

/// One particle's way through one step.
struct Passage {
    Vec2 at;
    Vec2 rest; ///< The displacement that it has still to make.
    Vec2 velocity;
    float radius;
    std::optional<Corridor> corridor; ///< If walls hold it.
    Turns* turns = nullptr;
};

/// Takes it along, sliding on whatever is in the way.
void slide(const Ground& ground, Passage& passage);

/// The particle that makes a Passage, as far as that decides which barriers hold it.
struct Passenger {
    const Rows& rows;
    std::size_t row;
    bool is_off_ground;
    bool has_footprint;

    bool is_held_by(const Barrier& barrier) const {
        return (barrier.box || (barrier.zone != nullptr && !is_off_ground) ||
                (barrier.ground != nullptr && has_footprint)) &&
               barrier.picks(rows, row);
    }
};

/// Takes it along, bouncing off each barrier as that says.
void rebound(std::span<const Barrier> barriers, const Passenger& passenger, Passage& passage);

} // namespace throng::crowd
