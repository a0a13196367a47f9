#include <game/web/surface.hpp>

#include <throng/core/error.hpp>

#include <emscripten/html5.h>

#include <span>

namespace throng::web {

bool Surface::open_gl() {
    close_gl();
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = 0;
    context_ = emscripten_webgl_create_context("#screen", &wanted);
    try {
        if (context_ > 0 && emscripten_webgl_make_context_current(context_) == EMSCRIPTEN_RESULT_SUCCESS) {
            gl_.emplace(emscripten_webgl_get_proc_address);
            frame_ = {};
        }
    } catch (const Error&) {
        close_gl();
    }
    return gl_.has_value();
}

void Surface::close_gl() {
    gl_.reset();
    if (context_ > 0) {
        emscripten_webgl_destroy_context(context_);
    }
    context_ = 0;
}

Canvas Surface::canvas(int width, int height) {
    if (gl_) {
        return gl_->canvas(width, height);
    }
    if (frame_.width() != width || frame_.height() != height) {
        frame_ = Bitmap(width, height);
    }
    return frame_.canvas();
}

const Pixel* Surface::present() {
    const Canvas drawn = frame_.canvas();
    for (Pixel& pixel : std::span(drawn.row(0), drawn.row(frame_.height()))) {
        pixel = red_for_blue(pixel) | 0xff000000U;
    }
    return gl_ ? nullptr : drawn.origin;
}

} // namespace throng::web
