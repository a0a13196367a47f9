#pragma once

#include <cstdint>

namespace throng {

/// sRGB with straight alpha. Files write it "#rgb", "#rrggbb" or "#rrggbbaa".
struct Colour {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;
    std::uint8_t alpha = 255;

    bool operator==(const Colour&) const = default;
};

/// The colour `share` of the way, 0..1, from one to the other.
inline Colour mix(Colour from, Colour to, float share) {
    const auto channel = [share](float a, float b) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
        return static_cast<std::uint8_t>(a + (b - a) * share + 0.5F);
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
            channel(from.alpha, to.alpha)};
}

} // namespace throng
