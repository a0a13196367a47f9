#pragma once

#include <throng/core/error.hpp>

#include <string>
#include <vector>

namespace throng {
struct Scene;
} // namespace throng

namespace throng::game {

/// All that loading and drawing the scene reads but for itself and the stock: the files that its keys name, the
/// templates of its maps, and the pictures that its SVG pictures link to. Throws InputError.
std::vector<std::string> files_used_by(const Scene& scene);
/// The first text in the scene that ends with the file's name, or else the scene's start.
Location mention_of(const std::string& file, const Scene& scene);

} // namespace throng::game
