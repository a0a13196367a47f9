// A browser decodes only asynchronously, so the page does that beforehand. `Module.pictures` is a Pictures of
// engine/web/media/pictures.js.
#include <throng/render/detail/picture_file.hpp>

#include <throng/core/error.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/io/text_file.hpp>

#include <emscripten/em_asm.h>

#include <array>
#include <bit>
#include <span>

namespace throng::detail {

struct PictureFile::Content {
    /// NaN if the page has none of that name.
    float number(const std::string& name) const {
        return static_cast<float>(EM_ASM_DOUBLE({ return Module.pictures.number(UTF8ToString($0), UTF8ToString($1)); },
                                                file.c_str(), name.c_str()));
    }

    std::string file;
};

PictureFile::PictureFile(const std::string& file, std::chrono::milliseconds patience)
    : content_(std::make_shared<const Content>(Content{file})), patience_(patience) {
    std::array<char, 512> fault{};
    EM_ASM({ stringToUTF8(Module.pictures.fault(UTF8ToString($0)), $1, $2); }, file.c_str(), fault.data(),
           fault.size());
    if (fault[0] != 0) {
        if (std::string bytes = read_bytes(file); is_markup(bytes)) {
            parse_xml(make_document(std::move(bytes), file)); // which can tell the line
        }
        throw Error("the picture " + file + " " + fault.data());
    }
}

Vec2 PictureFile::size() const {
    return {content_->number("width"), content_->number("height")};
}

bool PictureFile::has_pixels() const {
    return content_->number("pixels") == 1;
}

std::optional<float> PictureFile::attribute(std::string_view name) const {
    const float number = content_->number(std::string(name));
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Bitmap PictureFile::at_width(int width) const {
    constexpr float largest_canvas = 4096; // on phones
    Vec2 sides = size();
    if (has_pixels()) {
        while (sides.x >= 2.F * static_cast<float>(std::max(width, 1))) {
            sides = {std::ceil(sides.x / 2), std::ceil(sides.y / 2)};
        }
    } else {
        sides *= static_cast<float>(std::min(width, widest_)) / sides.x;
    }
    sides *= std::min({largest_canvas / std::sqrt(sides.x * sides.y), static_cast<float>(widest_) / sides.y, 1.F});
    const auto whole = [](float side) { return std::max(static_cast<int>(std::lround(side)), 1); };
    Bitmap bitmap(whole(sides.x), whole(sides.y));
    const Canvas canvas = bitmap.canvas();
    EM_ASM({ HEAPU8.set(Module.pictures.draw(UTF8ToString($0), $1, $2), $3); }, content_->file.c_str(), bitmap.width(),
           bitmap.height(), canvas.origin);
    for (Pixel& pixel : std::span(canvas.row(0), canvas.row(bitmap.height()))) {
        pixel = premultiplied(std::bit_cast<Colour>(pixel));
    }
    return bitmap;
}

} // namespace throng::detail
