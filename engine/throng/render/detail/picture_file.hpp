#pragma once

#include <throng/core/math.hpp>
#include <throng/render/bitmap.hpp>

#include <optional>
#include <string_view>

namespace throng::detail {

/// A PNG or an SVG, told apart by content.
class PictureFile {
public:
    /// Throws Error, naming the file, if it cannot be read or is no picture.
    explicit PictureFile(std::string file);

    /// In a PNG's pixels or an SVG's units.
    Vec2 size() const { return size_; }
    /// A number on the root element of an SVG.
    std::optional<float> attribute(std::string_view name) const;
    /// An SVG is drawn this wide. A PNG is halved for as long as it stays at least this wide.
    Bitmap at_width(int width) const;

private:
    std::string_view attribute_text(std::string_view name) const;
    Bitmap decode(int width, int height) const;

    std::string file_;
    std::string bytes_;
    bool drawing_ = false;
    Vec2 size_{1, 1};
};

} // namespace throng::detail
