#pragma once

#include <throng/core/colour.hpp>
#include <throng/core/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace throng {

/// A sprite of one Sprites.
enum class SpriteId : std::uint16_t {};

/// One sprite at one place in the world: all that a renderer knows of a particle.
struct Figure {
    /// It is drawn this share of its height up the screen.
    static constexpr float lift = 0.7F;
    SpriteId sprite{};
    Vec2 at{0, 0};
    float size = 8; ///< The longer side of a frame, in world units.
    float degrees = 0;
    Colour tint;
    /// Above the ground, in world units. Whatever has some casts a shadow and covers what has none.
    float height = 0;
    std::uint8_t frame = 0; ///< Wraps round.
    bool additive = false;  ///< Adds light instead of covering.
    bool bleached = false;  ///< Loses its own hues, so that the tint alone colours it.
};

/// Figures in batches, which a renderer may ask for from several threads at once. Later ones cover earlier ones.
class Figures {
public:
    virtual ~Figures() = default;

    virtual std::size_t batches() const = 0;
    /// `room` is there to put them in, if they are not stored already.
    virtual std::span<const Figure> batch(std::size_t index, std::vector<Figure>& room) const = 0;
};

} // namespace throng
