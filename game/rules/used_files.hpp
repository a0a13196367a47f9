#pragma once

#include <string>
#include <vector>

namespace throng {
struct Scene;
} // namespace throng

namespace throng::game {

/// All that loading and drawing the scene reads but for itself and the stock: the files that its keys name, the
/// templates of its maps, and the pictures that its SVG pictures link to. Throws InputError.
std::vector<std::string> files_used_by(const Scene& scene);

} // namespace throng::game
