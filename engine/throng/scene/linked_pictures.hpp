#pragma once

#include <string>
#include <vector>

namespace throng {

/// The files that an SVG's images are linked to, as far as they exist; none for a file of another kind. Throws
/// InputError.
std::vector<std::string> pictures_linked_by(const std::string& file);

} // namespace throng
