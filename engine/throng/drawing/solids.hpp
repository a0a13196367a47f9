#pragma once

#include <throng/core/error.hpp>
#include <throng/geometry/zone.hpp>

namespace throng {

/// Something in a drawing that nobody walks through. Any affine map of its corners gives the same map of it.
struct DrawnSolid {
    enum Form : std::uint8_t {
        polygon,
        ellipse, ///< The one that fills the parallelogram of its four corners.
        fence,   ///< A line from each corner to the next.
    };

    Form form = polygon;
    std::vector<Vec2> corners; ///< At least two.
    Location location;

    /// The plainest zone that it is. Of a polygon that no zone can be, as when it crosses itself, the outline.
    Zone zone() const;
};

} // namespace throng
