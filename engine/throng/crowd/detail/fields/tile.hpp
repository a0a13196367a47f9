// A square piece of a field: what its ground is like, and the time from each of its nodes to the goal.
#pragma once

#include <throng/crowd/detail/fields/stamped.hpp>
#include <throng/crowd/detail/ground.hpp>

namespace throng::crowd {

/// The time of a node that no way has reached. It is finite, so that it can be subtracted.
inline constexpr float unreached = 1e30F;

/// The four neighbours of a node or of a tile. The one opposite to number `side` is `side ^ 1`.
inline constexpr std::array<Cell, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// A node lies in the middle of its cell, unless a body would not fit there. It is then moved to where one does, so
/// that a gap narrower than a cell stays open.
struct Node {
    /// The first four bits say to which sides a body can go on.
    static constexpr std::uint8_t linked = 15;
    static constexpr std::uint8_t alive = 16;
    static constexpr std::uint8_t moved = 32;
    static constexpr std::uint8_t bent = 64;    ///< One of its links is not straight.
    static constexpr std::uint8_t penned = 128; ///< It is known to be shut off from the goal.
    static constexpr std::uint8_t plain = linked | alive;
    static constexpr float steps_in_cell = 160;

    std::uint8_t flags = plain;
    std::int8_t x = 0; ///< How far it is moved.
    std::int8_t y = 0;

    bool leads(std::size_t side) const { return (flags >> side & 1U) != 0; }
    bool is_penned() const { return (flags & penned) != 0; }
    /// In cells.
    Vec2 offset() const { return Vec2{x, y} * (1 / steps_in_cell); }
};

/// Its arrays have a rim of one node, which copies the neighbouring tiles'. Times are in cells of plain walking.
struct Tile {
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;
    static constexpr int stride = side + 2;
    static constexpr std::size_t size = std::size_t{stride} * stride;
    static constexpr std::array<int, 4> steps{-1, 1, -stride, stride};

    Cell cell;
    std::int64_t ground = 0; ///< The digest of what it was plotted from; 0 if it has yet to be.
    Stamped<Node> nodes;     ///< Empty where all are plain.
    Stamped<float> costs;    ///< Empty where all are 1.
    Stamped<float> shown;    ///< What walkers read. Empty where all are unreached.
    Stamped<float> next;     ///< What a new solution has found so far.
    float due = unreached;   ///< The earliest time in it that may be out of date.
    Vec2 wanted{0, 0};       ///< Where the walker stood who was farthest from the goal.
    float wanted_time = 0;
    std::int64_t wanted_step = -1;

    /// `x` and `y` run from -1 to `side`.
    static constexpr int index(int x, int y) { return (y + 1) * stride + x + 1; }
    static bool is_on_rim(int at) {
        return std::min(at % stride, at / stride) == 0 || std::max(at % stride, at / stride) > side;
    }
    static Cell holding(Cell node) { return {node.x >> shift, node.y >> shift}; }
    Cell first_node() const { return {cell.x * side, cell.y * side}; }
    /// The middle of a node's cell, in cells.
    Vec2 middle(int at) const { return (first_node() + Cell{at % stride - 1, at / stride - 1}).corner() + 0.5F; }
    Node node(int at) const { return nodes.empty() ? Node{} : nodes[at]; }
    Vec2 spot(int at) const { return middle(at) + node(at).offset(); }
    /// Its own cells, in cells.
    Box box() const { return {first_node().corner(), first_node().corner() + float{side}}; }

    /// Call it before writing to its arrays as plain vectors.
    void touch() {
        nodes.touch();
        costs.touch();
        shown.touch();
        next.touch();
    }

    void describe(Parameters& p);
    void validate() const;
};

/// The bodies that a field is for, and the size of its cells, which is at most their diameter.
struct Gauge {
    float radius = 1;
    float cell = 2;

    /// Bodies whose radii are within about a tenth of each other have the same cell, and share fields.
    static Gauge of(float radius) { return {radius, 2 * bits_of<float>(bits_of<std::uint32_t>(radius) & 0xfff00000)}; }
    /// The same within a thirtieth. Its cell is never one of those.
    static Gauge fine(float radius) {
        return {radius, 1.99F * bits_of<float>(bits_of<std::uint32_t>(radius) & 0xfffc0000)};
    }
    /// Its cell is about half as wide, and never one of those two. A cell has one node, so a wide one can miss a tight
    /// passage that lies behind a thin wall from another.
    static Gauge close(float radius) { return {radius, 0.498F * fine(radius).cell}; }
    Box in_world(const Box& cells) const { return {cells.min * cell, cells.max * cell}; }
    /// What can bear on a tile.
    Box round(const Tile& tile) const { return in_world(tile.box().grown(3)).grown(radius); }
};

/// These two return the work that they did, in updates of a node.

/// Works out a tile's nodes and costs.
std::int64_t plot(Tile& tile, const Ground& ground, Gauge gauge);

/// Bit x + 1 of row y + 1 stands for the node at x, y.
using NodeSet = std::array<std::uint64_t, Tile::stride>;

inline void include(NodeSet& set, int at) {
    set[at / Tile::stride] |= std::uint64_t{1} << (at % Tile::stride);
}

inline bool includes(const NodeSet& set, int at) {
    return (set[at / Tile::stride] >> (at % Tile::stride) & 1U) != 0;
}

/// Lowers the `doubtful` nodes' times, and then those that follow from them, until all agree with the eikonal equation.
std::int64_t sweep(const Tile& tile, const float* costs, float* times, NodeSet& doubtful);

} // namespace throng::crowd
