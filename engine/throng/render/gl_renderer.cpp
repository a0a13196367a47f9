#include <throng/render/gl_renderer.hpp>

#include <throng/core/error.hpp>
#include <throng/drawing/svg_syntax.hpp>
#include <throng/render/detail/gl_device.hpp>
#include <throng/render/detail/gl_functions.hpp>

namespace throng {

GlRenderer::GlRenderer(Loader loader) : device_(std::make_shared<detail::GlDevice>(loader)) {}

GlRenderer::~GlRenderer() = default;

bool GlRenderer::is_software(Loader loader) {
    constexpr std::array imitations{"llvmpipe",    "softpipe", "swrast",      "software",
                                    "swiftshader", "mesa x11", "gdi generic", "basic render"};
    const std::string name = detail::lower_case(detail::gl_text(loader, GL_RENDERER));
    return name.empty() || name.starts_with("swr ") ||
           std::any_of(imitations.begin(), imitations.end(),
                       [&](const char* word) { return name.find(word) != std::string::npos; });
}

Canvas GlRenderer::canvas(int width, int height) {
    if (width < 0 || height < 0 || width > Bitmap::largest_side || height > Bitmap::largest_side) {
        throw Error("a frame of " + std::to_string(width) + " by " + std::to_string(height) +
                    " pixels is not possible: a side may be at most " + std::to_string(Bitmap::largest_side));
    }
    device_->begin(width, height);
    return {.clip = {0, 0, width, height}, .device = device_.get()};
}

Bitmap GlRenderer::picture() const {
    return device_->read();
}

} // namespace throng
