// The small languages inside SVG's attributes. All throw InputError, at `location`, for what they cannot read.
#pragma once

#include <throng/scene/detail/pen.hpp>

namespace throng::detail {

/// Numbers between commas or spaces, or with nothing between them where that is clear: "1-2.5.5".
std::vector<double> parse_numbers(std::string_view text, const Location& location);
/// With an optional unit. `whole` is what a percentage is of.
double parse_length(std::string_view text, double whole, const Location& location);
Transform parse_transform(std::string_view text, const Location& location);
void draw_path_data(std::string_view text, Pen& pen, const Location& location);

} // namespace throng::detail
