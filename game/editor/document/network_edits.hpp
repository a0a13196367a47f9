// Changes to the network of paths. `file` is the root node of a version that has no errors.
#pragma once

#include <game/editor/document/node.hpp>

namespace throng::editor {

/// The curve of a node of "paths".
const Path& path_of(const Node& path);
bool is_quickest(const Node& path);
bool is_path_point(const Node& node);
/// Whether one of its branches is the path of that name.
bool leads_to(const Path& from, std::string_view to);
/// Why its points cannot be dragged, as a sentence; empty if they can.
std::string why_fixed(const Node& path);
/// Writes the points that it takes from a drawing, or from the path that it is like, into the path itself.
void detach(const Node& path, Value& root);

/// A path that becomes quickest loses what only a road can have.
void set_route(const Node& path, Value& root, const Value& route);

/// Cuts any path that has an inner point there in two, the second carrying on from the first. Throws Error if that path
/// is closed or reversed. Paths that are like it stay whole.
void split_at(const Node& file, Value& root, Vec2 at);
/// Adds a path that carries on from those that end at its first point, and leads into those that start at its last.
void add_road(const Node& file, Value& root, const std::string& name, std::span<const Vec2> points);

/// Unless `alone`, the ends of other paths that meet the point come along. An end that is put on another path's start,
/// or a start on an end, joins the two.
void move_point(const Node& point, Value& root, Vec2 to, bool alone);
/// The same, but it makes no new join: for a point that moves with others.
void shift_point(const Node& point, Value& root, Vec2 by, bool alone);
/// Throws Error for an end at which its path joins another, since that would leave a gap.
void remove_point(const Node& point, Value& root);
/// The index at which a point there bends the path least.
std::size_t index_for_point(const Node& path, Vec2 at);
/// With the width that the road has there, if a neighbour has one of its own. Where Bezier handles decide the
/// curve, it gets handles that keep the curve as it is, and unless it is `pulled` it is put on the curve.
void insert_point(const Node& path, Value& root, std::size_t index, Vec2 at, bool pulled = false);

} // namespace throng::editor
