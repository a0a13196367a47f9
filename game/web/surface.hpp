#pragma once

#include <throng/render/gl_renderer.hpp>

#include <optional>

namespace throng::web {

/// What the page's canvas is drawn through: WebGL 2, or a bitmap that the page copies to it.
class Surface {
public:
    /// Takes the canvas with the id "screen". Returns false, and has a bitmap, if WebGL will not do.
    bool open_gl();
    /// As when the context was lost.
    void close_gl();

    Canvas canvas(int width, int height);
    /// The frame as bytes of red, green, blue and alpha; null under WebGL.
    const Pixel* present();

private:
    int context_ = 0;
    std::optional<GlRenderer> gl_;
    Bitmap frame_;
};

} // namespace throng::web
