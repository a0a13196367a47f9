// What a host gives to walkers who find their own way, and what it learns from them.
#pragma once

#include <throng/core/parameters.hpp>
#include <throng/ecs/entity.hpp>

namespace throng {

/// An entity with this is solid to all who find their own way: those with `go_to`, and those whose path is or leads to
/// a quickest one. Make, change and destroy it between steps or in a system. Nothing is planned again for it.
struct Block {
    static constexpr auto name = "block";
    Vec2 at{0, 0};
    Vec2 size{0, 0};  ///< Of an upright rectangle about `at`.
    float radius = 0; ///< By which that is grown. With no size, it is a disc.
    /// Above 0, it can be broken, at a cost like that of walking this far. Those who have no other way press against
    /// the cheapest. Breaking it is up to the host.
    float toll = 0;

    bool operator==(const Block&) const = default;
    void describe(Parameters& p) {
        p("at", at);
        p("size", size).at_least(0);
        p("radius", radius).at_least(0);
        p("toll", toll).at_least(0);
    }
};

/// An order to one walker with `go_to`, which holds in place of the action's zone: to gather at a place, and rest.
struct Destination {
    static constexpr auto name = "destination";
    Vec2 at{0, 0};
    bool given = false; ///< It does not count if `at` is NaN, or beyond 1e9.

    void describe(Parameters& p) {
        p("at", at);
        p("given", given);
    }
};

/// How a walker's search for a way stands: that along its path, if it follows one, and else that of its first `go_to`.
struct Plight {
    static constexpr auto name = "plight";
    static constexpr bool lapses = true;
    bool stranded = false; ///< It has no way at all, and waits.
    bool breaking = false; ///< Its way leads through a Block.
    bool resting = false;  ///< It has gone as far as it means to, or as it can.
    bool headlong = false; ///< Set this, and it goes round no Block that can be broken.

    void describe(Parameters& p) {
        p("stranded", stranded);
        p("breaking", breaking);
        p("resting", resting);
        p("headlong", headlong);
    }
};

/// Where `go_to` leads a walker.
struct Bearing {
    static constexpr auto name = "bearing";
    Vec2 direction{0, 0}; ///< A unit vector, or zero.
    float left = 0;

    void describe(Parameters& p) {
        p("direction", direction);
        p("left", left);
    }
};

/// A walker has found that it has no way to its goal. It waits until there is one.
struct Stranded {
    Entity entity;
    Vec2 position{0, 0};
};

} // namespace throng
