#pragma once

#include <game/rules/battle.hpp>

#include <throng/render/bitmap.hpp>

namespace throng::view {

/// Where a battle's creeps died, and where they were held up.
class HeatMap {
public:
    /// Amounts in square cells, row by row.
    struct Grid {
        std::vector<float> cells;
        double total = 0; ///< With what fell off the map.
    };

    /// The battle must outlive it.
    explicit HeatMap(const game::Battle& battle);

    void after_step();

    const Grid& deaths() const { return deaths_; }
    /// The seconds that creeps have spent at less than a quarter of the pace that they were free to walk at.
    const Grid& jams() const { return jams_; }
    /// Nothing off the map.
    std::optional<std::size_t> cell_at(Vec2 place) const;

    /// The map twice, each with its legend. Throws Error for a sprite that cannot be read.
    Bitmap picture(const Scene& scene) const;

private:
    void add(Grid& grid, Vec2 place, float amount) const;
    /// How much there is round each cell, for a square of a few cells a side.
    std::vector<float> smoothed(const Grid& grid) const;
    /// Dims the map, and lays the heat over it.
    void paint(const Canvas& panel, const std::vector<float>& heat, float most) const;

    const game::Battle* battle_;
    float cell_;
    int columns_;
    int rows_;
    Grid deaths_;
    Grid jams_;
};

} // namespace throng::view
