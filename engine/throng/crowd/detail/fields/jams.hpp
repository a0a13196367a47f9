#pragma once

#include <throng/crowd/detail/fields/tile.hpp>

#include <unordered_map>

namespace throng::crowd {

/// Where walkers are held up, in patches of a few bodies. Fields count that ground as slow.
class Jams {
public:
    /// One walker's hold-up.
    struct Report {
        Vec2 at;
        float area;     ///< Of its body, times the share of its pace that it loses.
        float squeezed; ///< Of the rest of its body, if others press on it.
    };

    /// Forgets all, if that changes the patches.
    void fit(float smallest_cell);
    /// Their order makes no difference.
    void add(std::span<const Report> reports);
    /// Call it once each walker has had its turn to report. Returns where costs have changed.
    Box settle();

    /// The factor on the time of walking there.
    float cost_at(Vec2 point) const;
    bool is_jammed(Vec2 point) const { return cost_at(point) > 1.5F; }
    /// Adds what that costs to a tile's own costs. Returns false, and leaves them, if there is no jam in it.
    bool weigh(const Tile& tile, Gauge gauge, std::array<float, Tile::size>& costs) const;

    void describe(Parameters& p);
    void validate() const;
    /// Call it after loading.
    void reindex();

private:
    struct Patch {
        Cell cell;
        float level = 0;            ///< 0..1.
        float cost = 1;             ///< It follows the level only when some patch's has changed much.
        std::uint32_t tally = 0;    ///< Since it was last settled.
        std::uint32_t squeezed = 0; ///< Likewise.
    };

    Box box_of(const Patch& patch) const;
    /// Where the index has the cell, or would. It must not be empty.
    std::size_t slot_of(Cell cell) const;
    /// Makes the index anew, with room for so many more. A patch that comes twice is dropped.
    void index_patches(std::size_t more);

    float side_ = 0;
    Packed<Patch> patches_;
    std::vector<std::uint32_t> index_; ///< A hash table, at most half full, of the patches' numbers plus 1.
    Box costly_ = nowhere_box;
    std::vector<Cell> newcomers_;
};

} // namespace throng::crowd
