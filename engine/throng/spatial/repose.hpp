#pragma once

#include <throng/core/parameters.hpp>

#include <cstdint>

namespace throng::detail {

/// Whether a body lies as it did a step ago. A pass over pairs or vicinities that declares this may be spared those who
/// do and are far from any who does not.
struct Repose {
    static constexpr auto name = "crowd_repose";
    static constexpr bool hidden = true;
    static constexpr bool lapses = true;
    static constexpr std::uint32_t still = 1;
    /// That bit, and above it a digest of how the body lay, which is for whoever sets the bit.
    std::uint32_t value = 0;
    void describe(Parameters& p) { p("value", value); }
};

/// Whom a search is for.
enum class Whom { everyone, stirring };

} // namespace throng::detail
