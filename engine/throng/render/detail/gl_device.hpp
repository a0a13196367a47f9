// All that is asked of OpenGL: textures, meshes of triangles, and marks as instances. Places are in pixels from the top
// left, and colours are laid over each other as in blend.hpp.
#pragma once

#include <throng/render/detail/marks.hpp>
#include <throng/render/gl_renderer.hpp>
#include <throng/render/mesh.hpp>
#include <throng/render/sprites.hpp>

namespace throng::detail {

struct GlFunctions;

enum class Filter {
    nearest,
    smooth,
    mipmapped, ///< For showing it smaller. Only the whole of it can be put.
};

/// It may outlive its device.
class GlTexture {
public:
    /// Its content is not defined at first. Throws Error if it is too large for the card.
    GlTexture(GlDevice& device, int width, int height, Filter filter);
    GlTexture(const GlTexture&) = delete;
    GlTexture& operator=(const GlTexture&) = delete;
    ~GlTexture();

    Vec2 size() const { return size_; }
    bool belongs_to(const GlDevice* device) const { return device_.lock().get() == device; }

private:
    friend class GlDevice;

    std::weak_ptr<GlDevice> device_;
    Vec2 size_;
    Filter filter_;
    unsigned name_ = 0;
};

/// A sprite, as the shader needs it.
struct GlSheet {
    const GlTexture* texture;
    int sprite;
    SpriteTraits traits;
};

class GlDevice : public std::enable_shared_from_this<GlDevice> {
public:
    /// As many textures as OpenGL 3.3 promises to a fragment shader.
    static constexpr std::size_t sheets_a_call = 16;

    explicit GlDevice(GlRenderer::Loader loader);
    GlDevice(const GlDevice&) = delete;
    GlDevice& operator=(const GlDevice&) = delete;
    ~GlDevice();

    void begin(int width, int height);
    Bitmap read() const;

    int largest_texture() const { return largest_texture_; }
    /// The bitmap keeps it until it changes.
    const GlTexture& texture_of(const Bitmap& bitmap, Filter filter);
    /// Copies a part of a bitmap to the same place in a texture.
    void put(GlTexture& texture, const Bitmap& bitmap, const PixelBox& part);
    /// Fills one texture with a part, in texels, of another.
    void copy(const GlTexture& from, const Box& part, GlTexture& to);

    /// Stretches a whole texture over `place`, and with `replace` shows nothing of what was there.
    void draw(const PixelBox& clip, const GlTexture& texture, const Box& place, Colour tint = {}, bool replace = false);
    /// Meshes in a row that have the same vertices send them once.
    void draw(const PixelBox& clip, std::span<const Mesh> meshes);

    /// Room for the next marks, which any thread may fill until `draw_marks`.
    std::span<Mark> map_marks(std::size_t count);
    /// Draws the marks in order. Those of each `sheets_a_call` sheets take one call, and cover those before, but the
    /// first `on_ground` marks never cover the rest.
    void draw_marks(const PixelBox& clip, std::span<const GlSheet> sheets, std::size_t on_ground);

private:
    friend class GlTexture;

    struct Program {
        unsigned name = 0;
        int view = 0; ///< The uniform that takes pixels to OpenGL's own units.
    };

    void set_up_meshes();
    void set_up_marks();
    void draw_layer(std::span<const GlSheet> sheets, std::size_t first_mark, std::size_t count);
    void discard_textures();
    void bind(const GlTexture& texture, unsigned unit = 0) const;
    void load_vertices(std::span<const Vertex> vertices) const;
    void draw_triangles(std::span<const std::uint32_t> indices, const GlTexture& texture) const;
    /// Sets all the state that a draw into the frame, or into a texture, depends on.
    void aim(const Program& program, const PixelBox& clip, const GlTexture* target = nullptr) const;

    std::unique_ptr<const GlFunctions> gl_;
    int largest_texture_ = 0;
    PixelBox frame_;
    unsigned frame_buffer_ = 0; ///< The host's.
    unsigned copy_buffer_ = 0;
    Bitmap white_{1, 1};
    std::vector<unsigned> textures_;  ///< Those in use, which go when this does.
    std::vector<unsigned> discarded_; ///< Textures to delete once the context is sure to be current.

    Program meshes_;
    unsigned mesh_layout_ = 0;
    unsigned vertices_ = 0;
    unsigned indices_ = 0;

    Program marks_;
    int sprites_uniform_ = 0;
    int traits_uniform_ = 0;
    int texels_uniform_ = 0;
    unsigned mark_layout_ = 0;
    unsigned instances_ = 0;
    std::size_t mark_count_ = 0;
};

} // namespace throng::detail
