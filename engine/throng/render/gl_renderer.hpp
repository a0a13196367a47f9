#pragma once

#include <throng/render/bitmap.hpp>

namespace throng {

/// Lets CrowdRenderer and Landscape draw through OpenGL 3.3, OpenGL ES 3 or WebGL 2, in a context that the host has
/// made. That context must be current on the calling thread whenever this or its canvas is used, and when this is
/// destroyed.
class GlRenderer {
public:
    /// Finds an OpenGL function by name, as SDL_GL_GetProcAddress does.
    using Loader = void* (*)(const char* name);

    /// Throws Error, with the reason, if the context will not do.
    explicit GlRenderer(Loader loader);
    GlRenderer(const GlRenderer&) = delete;
    GlRenderer& operator=(const GlRenderer&) = delete;
    ~GlRenderer();

    /// Whether the current context is only imitated by the processor. A Bitmap is then many times faster to draw on.
    static bool is_software(Loader loader);

    /// Starts a frame in the framebuffer that is bound, which has this size. Drawing on the canvas changes OpenGL's
    /// bindings, viewport, scissor, blending and pixel store, turns depth, stencil and culling off, and restores none.
    Canvas canvas(int width, int height);
    /// What the frame holds so far. It waits for the graphics card.
    Bitmap picture() const;

private:
    std::shared_ptr<detail::GlDevice> device_;
};

} // namespace throng
