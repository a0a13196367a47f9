#pragma once

#include <throng/core/math.hpp>
#include <throng/render/bitmap.hpp>

#include <chrono>
#include <optional>
#include <string_view>

namespace throng::detail {

/// A PNG, a JPEG or an SVG, told apart by content. A few lines of SVG can ask for hours of work, so no attempt to read
/// or to draw it is awaited for longer than its `patience`. In a browser the page decodes it: see browser/.
class PictureFile {
public:
    /// Throws Error, naming the file, if it cannot be read, is no picture, or cannot be drawn even small.
    explicit PictureFile(const std::string& file, std::chrono::milliseconds patience = std::chrono::seconds(10));

    /// In pixels, or in an SVG's units.
    Vec2 size() const;
    /// Whether it is a PNG or a JPEG.
    bool has_pixels() const;
    /// A number on the root element of an SVG.
    std::optional<float> attribute(std::string_view name) const;
    /// An SVG is drawn this wide. Any other is halved for as long as it stays at least this wide. What cannot be drawn
    /// so large is drawn smaller, since a frame that is under way has no use for an error. For one thread at a time.
    Bitmap at_width(int width) const;

private:
    struct Content;

    std::shared_ptr<const Content> content_; ///< An attempt that was given up on keeps it too.
    std::chrono::milliseconds patience_;
    mutable int widest_ = Bitmap::largest_side;
};

} // namespace throng::detail
