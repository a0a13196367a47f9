#pragma once

#include <throng/core/math.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace throng::game {

/// Things listed in the cells of a map that they reach. What is beyond the map counts as being on its edge.
template <class T>
class MapGrid {
public:
    explicit MapGrid(const Box& map) : map_(map), cells_(side * side) {}

    void clear() {
        for (std::vector<T>& cell : cells_) {
            cell.clear();
        }
    }
    void add(const Box& reach, const T& thing) {
        for (std::size_t y = cell(reach.min, 1); y <= cell(reach.max, 1); ++y) {
            for (std::size_t x = cell(reach.min, 0); x <= cell(reach.max, 0); ++x) {
                cells_[y * side + x].push_back(thing);
            }
        }
    }
    /// All that reach the point, and some that do not, in the order in which they were added.
    std::span<const T> near(Vec2 point) const { return cells_[cell(point, 1) * side + cell(point, 0)]; }

private:
    static constexpr std::size_t side = 48;

    std::size_t cell(Vec2 point, int axis) const {
        const float share = (point[axis] - map_.min[axis]) / (map_.max[axis] - map_.min[axis]);
        return share > 0 ? static_cast<std::size_t>(std::min(share * side, side - 1.F)) : 0;
    }

    Box map_;
    std::vector<std::vector<T>> cells_;
};

} // namespace throng::game
