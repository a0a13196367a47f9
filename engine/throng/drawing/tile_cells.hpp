// Which cells of a Tiled layer hold a tile.
#pragma once

#include <throng/core/value.hpp>
#include <throng/drawing/lines.hpp>
#include <throng/drawing/plane.hpp>

namespace throng::detail {

/// A layer's cells, or a chunk's, row by row.
struct TileBlock {
    std::int64_t column;
    std::int64_t row;
    std::int64_t columns; ///< These two are above 0.
    std::int64_t rows;
    const Value& data; ///< A list of numbers, or a text.
    std::string_view encoding;
    std::string_view compression;
};

/// Cells side by side that all hold a tile.
struct TileRun {
    std::int64_t row = 0;
    std::int64_t first = 0;
    std::int64_t end = 0;
};

/// Throws InputError for data that cannot be unpacked, is malformed or is of another size than its block.
void add_runs(const TileBlock& block, Inflate inflate, std::vector<TileRun>& runs);
/// Rectangles that cover the same cells: runs are joined along their rows, and then with their equals below.
std::vector<Rect2d> merged(std::vector<TileRun> runs);

} // namespace throng::detail
