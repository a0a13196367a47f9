// What the painters of terrain share: noise, and colours to calculate with.
#pragma once

#include <throng/render/camera.hpp>
#include <throng/render/detail/blend.hpp>

#include <span>

namespace throng::detail {

/// Red, green and blue from 0 to 255, and one lane to spare.
using Shade = float __attribute__((vector_size(16)));

inline Shade shade(unsigned rgb) {
    return Shade{static_cast<float>(rgb >> 16U), static_cast<float>((rgb >> 8U) & 0xffU),
                 static_cast<float>(rgb & 0xffU), 0};
}

inline Shade shade(Colour colour) {
    return shade(unsigned{colour.red} << 16U | unsigned{colour.green} << 8U | colour.blue);
}

inline Pixel pixel_of(Shade colour) {
    using Wholes = int __attribute__((vector_size(16)));
    const Shade black{};
    const Shade white = black + 255;
    const Shade lit = colour > black ? colour : black;
    const Wholes whole = __builtin_convertvector((lit < white ? lit : white) + 0.5F, Wholes);
    return opaque | static_cast<Pixel>(whole[0] << 16 | whole[1] << 8 | whole[2]);
}

/// 0 at `from` and before it, 1 at `to` and beyond it.
inline float ramp(float from, float to, float x) {
    return std::min(std::max((x - from) / (to - from), 0.F), 1.F);
}

inline void cover(Pixel& pixel, Shade colour, float share) {
    pixel = between(pixel, pixel_of(colour), static_cast<unsigned>(share * 256));
}

/// Smooth noise at one place, at three scales, each within about -1..1.
struct Grain {
    float broad = 0;  ///< Patches some 100 units across.
    float medium = 0; ///< Some 10 units.
    float fine = 0;   ///< Some 2 units; it fades where that is less than a pixel.
};

/// The grain of the pixels from `left` on in row `y`.
void fill_grain(std::span<Grain> row, const Camera& camera, int left, int y);

} // namespace throng::detail
