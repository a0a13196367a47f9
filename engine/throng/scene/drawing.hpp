#pragma once

#include <throng/drawing/lines.hpp>

namespace throng {

/// Tells the formats of importers/ apart by their content. Throws InputError, also when there is nothing in it.
/// Without `collision` it reads no solids.
Drawing load_drawing(const std::string& file, const std::optional<Collision>& collision = std::nullopt);
/// Messages call the text `name`, and its templates are relative to that.
Drawing parse_drawing(std::string text, std::string name = "<text>",
                      const std::optional<Collision>& collision = std::nullopt);

} // namespace throng
