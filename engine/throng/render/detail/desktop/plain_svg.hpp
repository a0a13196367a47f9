// Rewrites an SVG so that librsvg draws it as a browser does, from that one text, with no other file and no network.
#pragma once

#include <throng/core/value.hpp>
#include <throng/drawing/svg_layout.hpp>

namespace throng::detail {

struct PlainSvg {
    std::string text;
    Value root; ///< As it was written, without its children.
    /// In pixels; nothing if the file does not tell. The root of `text` then has no size, and shows all of its content.
    std::optional<Vec2d> size;
};

/// Throws InputError, at its place, for what would be missing from the picture. One that `is_inner` lies in another.
PlainSvg plain_svg_of(std::string bytes, const std::string& file, bool is_inner = false);

} // namespace throng::detail
