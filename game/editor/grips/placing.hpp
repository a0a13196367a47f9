// Where things lie on the map, and moving several at once. Their version must have no errors.
#pragma once

#include <game/editor/document/node.hpp>

namespace throng::editor {

/// The ids of all that lies on the map.
std::vector<std::string> all_things(const Node& file);
/// Of the pins and the points in the box, and the zones whose outline passes through it. A road is there in place of
/// its points if they all are.
std::vector<std::string> things_within(const Node& file, const Box& box);
/// Nothing if none of them lies on the map.
std::optional<Box> bounds_of(std::span<const Node> things);
/// Unless `alone`, the ends of other roads that meet theirs come along. Throws Error for a road that follows a drawing.
void move_things(std::span<const Node> things, Value& root, Vec2 by, bool alone);

} // namespace throng::editor
