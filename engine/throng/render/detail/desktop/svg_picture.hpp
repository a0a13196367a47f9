#pragma once

#include <throng/core/math.hpp>
#include <throng/render/bitmap.hpp>
#include <throng/render/detail/desktop/plain_svg.hpp>

namespace throng::detail {

/// An SVG, drawn by librsvg. Its functions throw Error, and take as long as the drawing asks.
class SvgPicture {
public:
    SvgPicture(std::string bytes, std::string file);

    /// In the unit of its `width`, be that millimetres, or else in those of its view box.
    Vec2 size() const;
    /// A number on the root element.
    std::optional<float> attribute(std::string_view name) const;
    /// It is narrower if it would be too tall for a Bitmap.
    Bitmap at_width(int width) const;

private:
    std::string file_;
    PlainSvg plain_;
    Rect2d shown_; ///< In pixels.
};

} // namespace throng::detail
