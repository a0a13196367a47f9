#pragma once

#include <throng/core/colour.hpp>
#include <throng/core/math.hpp>

#include <vector>

namespace throng::detail {

/// The value `share` of the way through evenly spaced stops, of which there must be one. Numbers carry on in a
/// straight line beyond 0..1; for colours `share` must be within it.
template <class T>
T along_gradient(const std::vector<T>& stops, float share) {
    if (stops.size() == 1) {
        return stops[0];
    }
    const auto spans = static_cast<float>(stops.size() - 1);
    const auto span = static_cast<std::size_t>(std::clamp(share * spans, 0.F, spans - 1));
    return mix(stops[span], stops[span + 1], share * spans - static_cast<float>(span));
}

/// The colour channel nearest to a share, 0..1.
inline std::uint8_t channel_of(float share) {
    return static_cast<std::uint8_t>(nearest_whole(std::clamp(share, 0.F, 1.F) * 255));
}

/// The product of two colour channels, where 255 stands for 1.
inline std::uint8_t channel_product(std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>((a * b + 127) / 255);
}

} // namespace throng::detail
