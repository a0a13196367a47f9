// Whatever a designer selects: roads and their points, zones and their corners, scenery, emitters, waves and groups.
#pragma once

#include <game/editor/document/draft.hpp>
#include <game/editor/document/node.hpp>

namespace throng::editor {

/// For a sentence: "point 2 of north", "pit 1", "tree (scenery 3)".
std::string name_of(const Node& thing);
/// That of the one, or else how many they are.
std::string name_of(std::span<const Node> things);

bool is_path(const Node& node);
bool is_wave_group(const Node& node);

/// What goes when it is deleted: a zone goes with the action or the scenery that it is the place of.
Node removed_with(const Node& thing);
/// Their version without them, and without what depends on them. There must be at least one. Throws Error to refuse.
VersionRef without(std::span<const Node> things);

} // namespace throng::editor
