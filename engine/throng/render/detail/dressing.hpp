#pragma once

#include <throng/ecs/rows.hpp>
#include <throng/render/figure.hpp>

namespace throng::detail {

/// How particles with one Image are drawn. Every member is one word, so that it can be gathered.
struct Look {
    std::uint32_t sprite = 0;
    float size = 8;
    float size_per_radius = 2;
    float frame_rate = 0; ///< 0 for a still picture.
    float frames = 1;
    std::uint32_t timed = 0; ///< It plays from the particle's birth. Stock sprites play while it moves.
    std::uint32_t additive = 0;
    float turns = 1; ///< 0 for one that stays upright.
};

struct Wardrobe {
    /// The looks of a particle with no Image come first: without a Heading, and with one.
    static constexpr std::size_t plain_looks = 2;

    std::span<const Look> looks;
    Colour plain_tint;
    float share = 1;   ///< How far through the last step.
    float seconds = 0; ///< On the clock of the animations.
};

/// Writes one figure for each row.
void dress(const Rows& rows, const Wardrobe& wardrobe, std::span<Figure> figures);

} // namespace throng::detail
