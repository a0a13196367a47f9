#include <throng/render/detail/desktop/svg_picture.hpp>

#include <throng/core/spelling.hpp>
#include <throng/drawing/svg_syntax.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/render/detail/desktop/gobject.hpp>

#include <librsvg/rsvg.h>

namespace throng::detail {
namespace {

/// Along the longer side of a drawing that states no size.
constexpr double usual_units = 64;

/// With no base file, librsvg reads nothing but the text.
GOwner<RsvgHandle> rsvg_handle_of(const std::string& text, const std::string& file) {
    constexpr double pixels_in_an_inch = 96;
    GFailure failure;
    const GOwner<GInputStream> stream(g_memory_input_stream_new_from_data(text.data(), std::ssize(text), nullptr));
    // Without the flag, an embedded picture may have only 10 MB.
    GOwner<RsvgHandle> handle(
        rsvg_handle_new_from_stream_sync(stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, failure.slot()));
    if (!handle) {
        throw Error("cannot decode the picture " + file + ": " + failure.cause());
    }
    rsvg_handle_set_dpi(handle.get(), pixels_in_an_inch);
    return handle;
}

Rect2d ink_of(const std::string& text, const std::string& file) {
    const RsvgRectangle page{0, 0, usual_page.size.x, usual_page.size.y};
    RsvgRectangle ink{};
    rsvg_handle_get_geometry_for_layer(rsvg_handle_of(text, file).get(), nullptr, &page, &ink, nullptr, nullptr);
    if (ink.width <= 0 || ink.height <= 0) {
        throw Error("the picture " + file + " is empty, and has neither a viewBox nor a width and a height");
    }
    return {{ink.x, ink.y}, {ink.width, ink.height}};
}

} // namespace

SvgPicture::SvgPicture(std::string bytes, std::string file)
    : file_(std::move(file)), plain_(plain_svg_of(std::move(bytes), file_)),
      shown_(plain_.size ? Rect2d{{}, *plain_.size} : ink_of(plain_.text, file_)) {
    const Vec2 units = size();
    const bool sound = units.x > 0 && units.y > 0 && std::max(units.x, units.y) <= limits::magnitude;
    if (!sound) {
        throw Error("the sides of the picture " + file_ + " must be above 0, and at most 1e9");
    }
}

Vec2 SvgPicture::size() const {
    if (!plain_.size) {
        return (shown_.size * (usual_units / std::max(shown_.size.x, shown_.size.y))).rounded();
    }
    const bool stated = stated_size_of(plain_.root).x > 0;
    return (shown_.size * (stated ? attribute("width").value_or(0) / shown_.size.x : 1)).rounded();
}

std::optional<float> SvgPicture::attribute(std::string_view name) const {
    std::string_view text = trimmed(detail::attribute(plain_.root, name));
    const std::optional<double> number = take_number(text);
    return number && std::abs(*number) <= limits::magnitude ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

Bitmap SvgPicture::at_width(int width) const {
    const double scale = std::min(width / shown_.size.x, Bitmap::largest_side / shown_.size.y);
    const auto pixels = [scale](double side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
    Bitmap bitmap(pixels(shown_.size.x), pixels(shown_.size.y));
    // Cairo's pixels are a Bitmap's.
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
        cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bitmap.canvas().origin),
                                            CAIRO_FORMAT_ARGB32, bitmap.width(), bitmap.height(), bitmap.width() * 4),
        cairo_surface_destroy);
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> brush(cairo_create(surface.get()), cairo_destroy);
    cairo_scale(brush.get(), bitmap.width() / shown_.size.x, bitmap.height() / shown_.size.y);
    const RsvgRectangle page =
        plain_.size ? RsvgRectangle{0, 0, shown_.size.x, shown_.size.y}
                    : RsvgRectangle{-shown_.origin.x, -shown_.origin.y, usual_page.size.x, usual_page.size.y};
    GFailure failure;
    if (rsvg_handle_render_document(rsvg_handle_of(plain_.text, file_).get(), brush.get(), &page, failure.slot()) ==
        0) {
        throw Error("cannot draw the picture " + file_ + ": " + failure.cause());
    }
    cairo_surface_flush(surface.get());
    return bitmap;
}

} // namespace throng::detail
