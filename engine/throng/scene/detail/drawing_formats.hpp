#pragma once

#include <throng/core/value.hpp>
#include <throng/scene/drawing.hpp>

namespace throng::detail {

/// These take what parse_markup gives, and leave the lines without names. They throw InputError.
Drawing read_svg(const Value& root);
Drawing read_tiled(const Value& map);

} // namespace throng::detail
