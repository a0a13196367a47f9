// The routes that the objects of a Tiled map make by being linked or numbered.
#pragma once

#include <throng/core/value.hpp>
#include <throng/drawing/pen.hpp>

namespace throng::detail {

/// An object that may be a point of a route.
struct Marker {
    const Value* object;
    Vec2d at;          ///< Its middle, on the page.
    std::size_t layer; ///< Among the `layers` that come with it.
    std::string_view name;
    std::string_view type;
    bool is_point;
    bool hidden;
};

/// Each of `layers` has the names and classes of a layer and of the groups around it, with its own name last. In a map
/// that has polylines, those are the routes, and these are all in doubt.
void draw_marked_routes(std::span<const Marker> markers, std::span<const std::vector<std::string>> layers, Pen& pen);

} // namespace throng::detail
