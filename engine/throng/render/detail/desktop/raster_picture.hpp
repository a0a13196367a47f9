#pragma once

#include <throng/core/math.hpp>
#include <throng/render/bitmap.hpp>

#include <string_view>

namespace throng::detail {

/// A PNG or a JPEG, as a browser shows it: turned as the camera noted, and brought from its colour profile into sRGB.
class RasterPicture {
public:
    /// By how the bytes start.
    static bool is_one(std::string_view bytes);

    /// Throws Error, with the name, if it is damaged or too large.
    RasterPicture(std::string bytes, std::string name);

    /// In pixels.
    Vec2 size() const { return size_; }
    /// It is halved for as long as it stays at least this wide.
    Bitmap at_width(int width) const;
    /// For librsvg, which heeds neither turns nor profiles. A large JPEG `may_shrink` to about a screen's size.
    std::string data_url(bool may_shrink) const;

private:
    std::string bytes_;
    std::string name_;
    Vec2 size_{1, 1};
    bool is_as_stored_ = true;
};

/// `type` is such as "image/png".
std::string data_url_of(std::string_view type, std::string_view bytes);

} // namespace throng::detail
