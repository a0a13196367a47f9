// The first half of drawing a crowd, which both renderers share: figures in the world become marks on the canvas.
#pragma once

#include <throng/render/camera.hpp>
#include <throng/render/figure.hpp>

#include <bit>

namespace throng::detail {

/// The sizes and angles that stamps are made in. Sizes go by half pixels up to 16, and then by a few per cent.
struct StampScale {
    /// In pixels. Larger figures are few, and their stamps would fill the memory.
    static constexpr float largest = 192;
    static constexpr unsigned angles = 64;
    static constexpr unsigned sizes = 96;
    static constexpr unsigned speck = 12;     ///< Below this step of size, a quarter of the angles are enough.
    static constexpr unsigned step_bits = 19; ///< Leaves a float's exponent and four more bits: 16 steps an octave.
    static constexpr unsigned sixteen = std::bit_cast<unsigned>(16.F) >> step_bits;

    static float size_of(unsigned step) {
        return step < 32 ? static_cast<float>(step) / 2 : std::bit_cast<float>((step - 32 + sixteen) << step_bits);
    }
};

/// A figure that can be seen, in pixels. It is also what a graphics card is sent.
struct Mark {
    static constexpr unsigned angles = 4096;
    static constexpr std::uint8_t dot = 1;
    static constexpr std::uint8_t bleached = 2;
    static constexpr std::uint8_t stamped = 4;

    std::int16_t x;
    std::int16_t y;
    Pixel colour; ///< The tint, or a dot's own colour.
    /// The bits of its size, with its angle in place of the lowest. If it is stamped, it is instead
    /// (2 * step of size + bleached) * StampScale::angles + step of angle.
    std::uint32_t pose;
    std::uint16_t sprite;
    std::uint8_t frame;
    std::uint8_t flags;

    float size() const { return std::bit_cast<float>(pose & ~(angles - 1)); }
    unsigned angle() const { return pose & (angles - 1); }
};

/// The marks of one batch of figures, lowest first. The vectors may be longer than `count`.
struct Marks {
    static constexpr std::size_t group = 32;

    std::size_t count = 0;
    std::vector<Mark> marks;
    std::vector<std::uint32_t> bands;       ///< For each mark, one bit for each band that it may touch.
    std::vector<std::uint32_t> group_bands; ///< The same for each `group` of marks.
    bool only_dots = false;                 ///< They may be even if this is false.
};

/// What marking needs to know of the canvas and the sprites.
struct Projection {
    static constexpr int most_bands = 32;

    Camera camera;
    PixelBox clip;
    int band_bits = 0;               ///< A band has 2 to this power of rows.
    std::span<const Pixel> averages; ///< By sprite, as SpriteSheet has them.
    std::span<const float> reaches;
    bool stamps = true; ///< Whether marks may be stamped.

    std::size_t bands() const { return ((clip.height() - 1) >> band_bits) + 1; }
};

/// Replaces the marks. A figure in the air leaves its shadow on the ground. Throws Error for an unknown sprite.
void mark_figures(std::span<const Figure> figures, const Projection& projection, Marks& ground, Marks& air);

} // namespace throng::detail
