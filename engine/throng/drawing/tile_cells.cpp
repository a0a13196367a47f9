#include <throng/drawing/tile_cells.hpp>

#include <throng/core/base64.hpp>
#include <throng/core/spelling.hpp>
#include <throng/reflect/reader.hpp>

#include <algorithm>
#include <map>
#include <tuple>

namespace throng::detail {
namespace {

/// The four bits above these say how a tile is flipped and turned.
constexpr std::uint32_t tile_bits = 0x0fff'ffff;
constexpr std::size_t most_runs = 4'000'000;
constexpr std::uint64_t most_inflated_bytes = 64'000'000;

bool holds_tile(std::optional<double> number, std::string_view written, const Location& location) {
    if (!number || *number < 0 || *number > UINT32_MAX || *number != std::floor(*number)) {
        throw InputError(location, "a tile must be a whole number from 0 to 4294967295, not " + in_quotes(written));
    }
    return (static_cast<std::uint32_t>(*number) & tile_bits) != 0;
}

std::vector<bool> cells_of_list(const Value& data) {
    std::vector<bool> cells;
    for (const Value& item : data.items) {
        const std::optional<double> number = meta::number_in(item);
        cells.push_back(number != 0. && holds_tile(number, meta::text_in(item), item.location));
    }
    return cells;
}

std::vector<bool> cells_of_csv(const Value& data) {
    std::vector<bool> cells;
    for (std::string_view rest = trimmed(data.text); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(','));
        cells.push_back(holds_tile(parse_number(trimmed(word)), trimmed(word), data.location));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return cells;
}

std::string bytes_of_base64(const Value& data) {
    std::string digits = data.text;
    std::erase_if(digits,
                  [](char letter) { return std::string_view("= \t\r\n").find(letter) != std::string_view::npos; });
    const std::optional<std::vector<std::byte>> bytes = from_base64(digits);
    if (!bytes) {
        throw InputError(data.location, "these tiles are not in base64, which has only letters, digits, +, / and =");
    }
    return {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
}

/// Each tile is four bytes, the lowest first.
std::vector<bool> cells_of_base64(const TileBlock& block, Inflate inflate) {
    std::optional<std::string> bytes = bytes_of_base64(block.data);
    if (!block.compression.empty()) {
        const auto size = static_cast<std::uint64_t>(block.columns * block.rows) * 4;
        bytes = size <= most_inflated_bytes ? inflate(*bytes, static_cast<std::size_t>(size)) : std::nullopt;
    }
    if (!bytes) {
        throw InputError(block.data.location,
                         "these compressed tiles are damaged, are more than 16 million, or are not " +
                             std::to_string(block.columns) + " by " + std::to_string(block.rows));
    }
    std::vector<bool> cells;
    std::uint32_t tile = 0;
    for (std::size_t at = 0; at < bytes->size(); ++at) {
        tile = tile >> 8U | std::uint32_t{static_cast<unsigned char>((*bytes)[at])} << 24U;
        if (at % 4 == 3) {
            cells.push_back((tile & tile_bits) != 0);
        }
    }
    return cells;
}

std::vector<bool> cells_of(const TileBlock& block, Inflate inflate) {
    if (block.data.kind == Value::Kind::list) {
        return cells_of_list(block.data);
    }
    if (!block.compression.empty() &&
        (inflate == nullptr || (block.compression != "zlib" && block.compression != "gzip"))) {
        throw InputError(block.data.location,
                         "these tiles are compressed with " + in_quotes(block.compression) +
                             ", which cannot be read; in Tiled's Map Properties, set the Tile Layer Format to CSV and "
                             "save again, or import with --no-collision");
    }
    if (!block.encoding.empty() && block.encoding != "csv" && block.encoding != "base64") {
        throw InputError(block.data.location,
                         R"(the "encoding" of tiles must be "csv" or "base64", not )" + in_quotes(block.encoding));
    }
    return block.encoding == "base64" ? cells_of_base64(block, inflate) : cells_of_csv(block.data);
}

} // namespace

void add_runs(const TileBlock& block, Inflate inflate, std::vector<TileRun>& runs) {
    const std::vector<bool> cells = cells_of(block, inflate);
    if (std::ssize(cells) != block.columns * block.rows) {
        throw InputError(block.data.location, "there are " + std::to_string(cells.size()) + " tiles here, and " +
                                                  std::to_string(block.columns) + " by " + std::to_string(block.rows) +
                                                  " cells need " + std::to_string(block.columns * block.rows));
    }
    for (std::int64_t index = 0; index < std::ssize(cells); ++index) {
        if (!cells[static_cast<std::size_t>(index)]) {
            continue;
        }
        const std::int64_t row = block.row + index / block.columns;
        const std::int64_t column = block.column + index % block.columns;
        if (runs.empty() || runs.back().row != row || runs.back().end != column) {
            if (runs.size() == most_runs) {
                throw InputError(block.data.location, "these tiles are too scattered to make obstacles of");
            }
            runs.push_back({row, column, column});
        }
        ++runs.back().end;
    }
}

std::vector<Rect2d> merged(std::vector<TileRun> runs) {
    std::sort(runs.begin(), runs.end(),
              [](const TileRun& a, const TileRun& b) { return std::tie(a.row, a.first) < std::tie(b.row, b.first); });
    std::vector<Rect2d> boxes;
    std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> lowest; // by their first and end columns
    for (std::size_t index = 0; index < runs.size();) {
        TileRun run = runs[index];
        for (; index < runs.size() && runs[index].row == run.row && runs[index].first <= run.end; ++index) {
            run.end = std::max(run.end, runs[index].end);
        }
        const auto row = static_cast<double>(run.row);
        const auto [above, is_new] = lowest.try_emplace({run.first, run.end}, boxes.size());
        if (is_new || boxes[above->second].origin.y + boxes[above->second].size.y != row) {
            above->second = boxes.size();
            boxes.push_back({{static_cast<double>(run.first), row}, {static_cast<double>(run.end - run.first), 0}});
        }
        ++boxes[above->second].size.y;
    }
    return boxes;
}

} // namespace throng::detail
