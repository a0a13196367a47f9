// The colours of the interface.
#pragma once

#include <throng/core/colour.hpp>

#include <algorithm>
#include <span>

namespace throng::view::theme {

inline constexpr Colour panel{30, 26, 42};
inline constexpr Colour panel_edge{86, 76, 112};
inline constexpr Colour well{18, 15, 27};
inline constexpr Colour veil{14, 11, 22, 170};
inline constexpr Colour shadow{10, 8, 16, 110};

inline constexpr Colour text{246, 240, 228};
inline constexpr Colour faint{172, 164, 192};
inline constexpr Colour unlit{72, 64, 96};
inline constexpr Colour gold{255, 205, 74};
inline constexpr Colour good{134, 226, 112};
inline constexpr Colour bad{255, 112, 104};
inline constexpr Colour horde{176, 128, 255};

inline constexpr Colour button{66, 58, 92};
inline constexpr Colour button_main{240, 164, 40};
inline constexpr Colour button_chosen{70, 112, 204};
inline constexpr Colour text_on_main{48, 26, 8};

/// The colour at a share of the way through evenly spaced stops.
inline Colour ramp(std::span<const Colour> stops, float share) {
    const float place = std::clamp(share, 0.F, 0.9999F) * static_cast<float>(stops.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return mix(stops[below], stops[below + 1], place - static_cast<float>(below));
}

constexpr Colour faded(Colour colour, float share) {
    colour.alpha = static_cast<std::uint8_t>(static_cast<float>(colour.alpha) * share);
    return colour;
}

} // namespace throng::view::theme
