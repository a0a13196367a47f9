#pragma once

#include <throng/spatial/pages.hpp>

#include <array>

namespace throng::detail {

/// The sizes that the crowd gives everything else.
struct StripScale {
    float typical_radius = 0;
    float ordinary_radius = 0; ///< Bodies above this are large.
    float bands_per_unit = 1;
    float ghost_share = 0; ///< Of a strip's height.
    float quantum = 1;     ///< Within a sorted strip, an entry's x is at most this much above that of a later one.
};

/// Adjacent rows mostly go to one strip. They take turns at this many counters, so that none waits for the one before.
inline constexpr std::uint32_t code_lanes = 4;

/// Where the rows of one page go.
struct StripCodes {
    std::array<std::uint32_t, page_size> own;         ///< Each row's strip times `code_lanes`, plus its turn.
    std::array<std::uint32_t, page_size + 8> haunted; ///< The rows that have a ghost in the strip above.
    std::size_t ghosts;
    bool has_large;
};

/// `bodies` is null if they have none.
void find_strip_codes(std::span<const Position> positions, const Body* bodies, const StripScale& scale,
                      std::size_t strips, StripCodes& codes);

} // namespace throng::detail
