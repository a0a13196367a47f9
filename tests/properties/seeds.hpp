#pragma once

#include <support/catch.hpp>

#include <cstdint>
#include <cstdlib>
#include <string>

namespace throng::test {

/// Calls `property(seed)` for the seeds from 1 to `usual`, or for those of $THRONG_SEEDS, which is "N" or "FIRST-LAST".
/// A failure names its seed. `property` returns false if the seed's case was refused, which few may be.
template <class Property>
void for_seeds(std::uint64_t usual, const Property& property) {
    const char* asked = std::getenv("THRONG_SEEDS");
    const std::string range = asked != nullptr ? asked : "1-" + std::to_string(usual);
    const std::uint64_t first = std::stoull(range);
    const std::uint64_t last = std::stoull(range.substr(range.find('-') + 1));
    std::uint64_t refused = 0;
    for (std::uint64_t seed = first; seed <= last; ++seed) {
        INFO("THRONG_SEEDS=" << seed);
        CHECK_NOTHROW(refused += property(seed) ? 0 : 1);
    }
    CHECK((asked != nullptr || refused < usual / 2));
}

/// The share of extreme numbers in a seed's case: none, a few, or many.
inline float wildness_of(std::uint64_t seed) {
    return seed % 4 == 0 ? 0 : seed % 4 == 1 ? 0.6F : 0.15F;
}

} // namespace throng::test
