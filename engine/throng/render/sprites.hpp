#pragma once

#include <throng/render/bitmap.hpp>
#include <throng/render/figure.hpp>
#include <throng/scene/sprite_design.hpp>

#include <memory>
#include <string_view>

namespace throng {

namespace detail {
class SpriteSheet;
} // namespace detail

/// What a sprite's design or its file says about it. An SVG may have `data-frames`, `data-frame-rate`, `data-size`,
/// `data-body` and `data-shadow` on its root element.
struct SpriteTraits {
    int frames = 1;   ///< Side by side in the picture.
    float size = 8;   ///< The longer side of a frame in world units, where nothing else decides it.
    float body = 1;   ///< The share of that side which a particle's body fills; legs and glow lie beyond.
    float shadow = 0; ///< How far its shadow falls, as a share of that side; 0 for none.
    Vec2 shape{1, 1}; ///< A frame's width and height, over its longer side.
    std::optional<float> frame_rate; ///< Frames a second. Without it only a particle plays them, at its Sprite's rate.
    bool upright = false; ///< It is not to be turned to where it heads.

    bool is_animated() const { return frames > 1 && frame_rate > 0; }
    /// The frame that shows after this long; 0 unless it is animated.
    std::uint8_t frame_at(double seconds) const;
};

/// The pictures that figures are drawn with. They face along +x.
class Sprites {
public:
    /// A stock sprite is NAME.svg in this folder.
    explicit Sprites(std::string stock_folder);
    Sprites(const Sprites&) = delete;
    Sprites& operator=(const Sprites&) = delete;
    ~Sprites();

    /// Gives these names their meaning, in place of those defined before. Ids that were handed out keep theirs.
    void define(std::span<const SpriteDesign> designs);
    /// Loads all that are defined. Throws InputError, at their places, for those that cannot be read, and for sheets
    /// that do not divide into their cells.
    void load_defined();
    /// Loads a defined or a stock sprite, or a PNG, JPEG or SVG file, unless that was done before. `frames` above 1 overrides the
    /// file's, but not a design's. Throws Error if it cannot be read. Not to be called while another thread draws.
    SpriteId load(std::string_view name, int frames = 1);
    /// The file that `load` reads for a name.
    std::string file_of(std::string_view name) const;
    /// The files of those loaded so far.
    std::vector<std::string> files() const;
    /// Reads a file again, for the sprites that came from it; they keep their ids. Throws Error if it cannot be read,
    /// and they keep their pictures. Renderers made before must be made anew.
    void reload(const std::string& file);
    /// How many are loaded. Their ids are the numbers below that.
    std::size_t count() const { return sheets_.size(); }
    const SpriteTraits& traits(SpriteId sprite) const;
    /// The memory that renderers keep for them, turned and scaled. Not to be called while another thread draws.
    std::size_t stamp_bytes() const;

    /// Draws one figure exactly, with `at` and `size` in pixels and no regard to its height. Threads may call it side
    /// by side. A CrowdRenderer is far faster for many. Throws Error for a GlRenderer's canvas.
    void draw(const Canvas& canvas, const Figure& figure) const;

private:
    friend class CrowdRenderer;

    const SpriteDesign* design_of(std::string_view name) const;
    std::string path_of(std::string_view picture) const;

    std::string stock_folder_;
    std::vector<SpriteDesign> defined_;
    std::vector<std::unique_ptr<detail::SpriteSheet>> sheets_;
};

} // namespace throng
