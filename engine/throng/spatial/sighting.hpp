#pragma once

#include <throng/core/math.hpp>

#include <array>
#include <span>
#include <vector>

namespace throng {

/// Some bodies in parties, and all the bodies that those can see.
struct Sighting {
    /// A body sees another up to about this many times the sum of their radii away. Among much smaller
    /// bodies it sees less far: up and down, only seven of their diameters.
    static constexpr float range = 7;
    static constexpr std::size_t party_size = 8;
    static constexpr std::size_t longest_stretch = 512;

    struct Spot {
        Vec2 at;
        float radius;
        std::uint32_t number; ///< Its index in the pass's columns.
    };
    /// Of `spots`.
    struct Stretch {
        std::uint32_t first;
        std::uint32_t size;
    };
    /// Up to `party_size` bodies that are near each other. They may be among those that they see.
    struct Party {
        Stretch members;
        std::array<Stretch, 4> seen;
    };

    std::vector<Spot> spots;
    std::vector<Party> parties;
    std::vector<float> scratch; ///< For whoever is shown it.
};

} // namespace throng
