// Which way a field leads from a point.
#include <throng/crowd/detail/fetching.hpp>
#include <throng/crowd/detail/fields/field.hpp>

namespace throng::crowd {
namespace {

/// In radii. Two bodies on either side of a wall are farther apart than this.
constexpr float surely_beside = 1.7F;

/// In cells. Where times fall by no more, they show no way.
constexpr float least_descent = 1e-6F;

/// A node's earlier neighbour along one axis.
struct Descent {
    int at;
    float fall; ///< 0 if it has none.
};

[[gnu::always_inline]] inline Descent descent_of(const Tile& tile, int at, std::size_t first_side) {
    Descent best{at, 0};
    for (const std::size_t side : {first_side, first_side + 1}) {
        const int beside = at + Tile::steps[side];
        const float fall = tile.shown[at] - tile.shown[beside];
        best = fall > best.fall && tile.node(at).leads(side) ? Descent{beside, fall} : best;
    }
    return best;
}

/// What to make for, to get to the best of the earlier nodes round one that a body can get to from the point.
std::optional<Vec2> short_cut(const Tile& tile, int at, Vec2 point, Gauge gauge, const Ground& ground) {
    std::array<std::pair<float, int>, 9> earlier{};
    std::size_t count = 0;
    for (const int row : {at - Tile::stride, at, at + Tile::stride}) {
        for (int beside = row - 1; beside <= row + 1; ++beside) {
            if (tile.shown[beside] < tile.shown[at]) {
                earlier[count++] = {tile.shown[beside] + length(tile.spot(beside) - point / gauge.cell), beside};
            }
        }
    }
    for (std::size_t tried = 0; tried < count; ++tried) {
        std::iter_swap(earlier.begin() + tried, std::min_element(earlier.begin() + tried, earlier.begin() + count));
        if (const auto aim = way_between(ground, point, tile.spot(earlier[tried].second) * gauge.cell, gauge.radius)) {
            return aim;
        }
    }
    return std::nullopt;
}

/// Of a row that is seldom longer than a line of the cache.
template <class T>
void fetch_ends(const std::vector<T>& values, int first, int count) {
    if (!values.empty()) {
        fetch_line(&values[first]);
        fetch_line(&values[first + count - 1]);
    }
}

bool crosses(const Box& box, Vec2 from, Vec2 to) {
    const Vec2 half = (box.max - box.min) / 2.F;
    const Vec2 way = to - from;
    return box.meets(box_at(from).joined(box_at(to))) &&
           std::abs(cross(way, box.min + half - from)) <= half.x * std::abs(way.y) + half.y * std::abs(way.x);
}

} // namespace

std::size_t Field::slot_of(Cell tile) const {
    const std::size_t last = index_.size() - 1;
    auto slot = static_cast<std::size_t>(tile.key() * 0x9e3779b97f4a7c15U >> 40U) & last;
    while (index_[slot] != vacant && tiles_[index_[slot]].cell != tile) {
        slot = (slot + 1) & last;
    }
    return slot;
}

const Tile* Field::find(Cell tile) const {
    const std::uint32_t number = index_.empty() ? vacant : index_[slot_of(tile)];
    return number != vacant ? &tiles_[number] : nullptr;
}

Field::Stand Field::stand_at(Cell node) const {
    return {find(Tile::holding(node)), Tile::index(node.x & (Tile::side - 1), node.y & (Tile::side - 1))};
}

Field::Stand Field::at_home(Stand node) const {
    const Cell own{node.at % Tile::stride - 1, node.at / Tile::stride - 1};
    return Tile::is_on_rim(node.at) ? stand_at(node.tile->first_node() + own) : node;
}

/// The next node may have been moved into this one's cell. One who is nearer to that has got there.
Field::Stand Field::onward(Stand node, Vec2 point) const {
    if (node.tile == nullptr || node.tile->nodes.empty() || node.tile->shown.empty()) {
        return node;
    }
    const auto is_moved = [&](int step) { return (node.tile->nodes[node.at + step].flags & Node::moved) != 0; };
    if (std::none_of(Tile::steps.begin(), Tile::steps.end(), is_moved)) {
        return node;
    }
    const Descent across = descent_of(*node.tile, node.at, 0);
    const Descent down = descent_of(*node.tile, node.at, 2);
    const int next = across.fall >= down.fall ? across.at : down.at;
    const auto gap = [&](int at) { return length_squared(node.tile->spot(at) - point / gauge_.cell); };
    return (node.tile->nodes[next].flags & Node::moved) != 0 && gap(next) < std::min(gap(node.at), 0.1F)
               ? at_home({node.tile, next})
               : node;
}

/// The nearest node that a body there can get to. Its tile is null if that has not been plotted.
Field::Stand Field::footing(Vec2 point, float radius, const Ground& ground, bool careful) const {
    const Vec2 cells = point / gauge_.cell;
    const Cell cell = Cell::at(cells);
    const Stand own = stand_at(cell);
    if (own.tile == nullptr || own.tile->node(own.at).flags == Node::plain) {
        return own;
    }
    // The tile's rim holds the nodes of the eight cells round any of its own.
    // Each is a square of a distance, which sorts as its bits do, and then a node. So sorting needs no branch.
    std::array<std::uint64_t, 9> near{};
    std::size_t count = 0;
    const Vec2 to_middle = cell.corner() + 0.5F - cells;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const int at = own.at + y * Tile::stride + x;
            const Node node = own.tile->nodes[at];
            const float square = length_squared(to_middle + Cell{x, y}.corner() + node.offset());
            near[count] = std::uint64_t{bits_of<std::uint32_t>(square)} << 32U | static_cast<std::uint32_t>(at);
            count += static_cast<std::size_t>((node.flags & Node::alive) != 0);
        }
    }
    const float sure = surely_beside * radius / gauge_.cell;
    int nearest = own.at;
    std::uint64_t last = 0;
    for (std::size_t tried = 0; tried < count; ++tried) {
        std::uint64_t least = UINT64_MAX;
        for (std::size_t other = 0; other < count; ++other) {
            least = std::min(least, near[other] > last ? near[other] : UINT64_MAX);
        }
        last = least;
        const auto square = bits_of<float>(static_cast<std::uint32_t>(least >> 32U));
        const auto at = static_cast<int>(least & UINT32_MAX);
        nearest = tried == 0 ? at : nearest;
        if ((!careful && square < sure * sure) ||
            way_between(ground, point, own.tile->spot(at) * gauge_.cell, radius * snug * snug)) {
            return at_home({own.tile, at});
        }
    }
    return at_home({own.tile, nearest});
}

float Field::time_at(Vec2 point, const Ground& ground) const {
    const auto [tile, at] = footing(point, gauge_.radius, ground, false);
    if (tile != nullptr && tile->node(at).is_penned()) {
        return -unreached; // it waits for nothing
    }
    return tile != nullptr && !(tile->*sheet()).empty() ? (tile->*sheet())[at] : unreached;
}

/// Each stage goes over all the points, so that they wait for memory together, and the compiler can use vectors.
template <std::size_t Most>
[[gnu::always_inline]] inline void Field::read_in_stages(const Vec2* points, std::size_t count,
                                                         Reading* readings) const {
    using Numbers = std::array<float, Most>;
    using Wholes = std::array<std::int32_t, Most>;
    constexpr float clear_cells = 2.5F;
    const float cell = gauge_.cell;
    Wholes x;
    Wholes y;
    Numbers own_x; // in cells, from the tile's corner
    Numbers own_y;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 cells = points[i] / cell;
        x[i] = whole_below(cells.x);
        y[i] = whole_below(cells.y);
        own_x[i] = cells.x - static_cast<float>(x[i] & -Tile::side);
        own_y[i] = cells.y - static_cast<float>(y[i] & -Tile::side);
    }
    std::array<Stand, Most> stands;
    Numbers times;
    std::array<Numbers, 4> beside;
    for (std::size_t i = 0; i < count; ++i) {
        const Stand stand = stands[i] = stand_at({x[i], y[i]});
        const bool is_solved = stand.tile != nullptr && !stand.tile->shown.empty();
        times[i] = is_solved ? stand.tile->shown[stand.at] : unreached;
        for (std::size_t side = 0; side < beside.size(); ++side) {
            beside[side][i] = is_solved ? stand.tile->shown[stand.at + Tile::steps[side]] : unreached;
        }
    }
    Numbers falls;
    Numbers way_x;
    Numbers way_y;
    Numbers to_rim;
    std::array<Wholes, 2> next;  // the steps to the nodes that it makes for
    std::array<Wholes, 2> ahead; // the nodes that lie one cell on, and two
    for (std::size_t i = 0; i < count; ++i) {
        const auto fall_between = [&](float before, float after) {
            return std::copysign(std::max(times[i] - std::min(after, before), 0.F), before - after);
        };
        const Vec2 slope{fall_between(beside[0][i], beside[1][i]), fall_between(beside[2][i], beside[3][i])};
        const float fall = falls[i] = length(slope);
        const Vec2 way = slope / std::max(fall, least_descent);
        const Vec2 own{own_x[i], own_y[i]};
        const Vec2 to_edge{way.x > 0 ? Tile::side - own.x : own.x, way.y > 0 ? Tile::side - own.y : own.y};
        const auto within = [](float at) {
            return static_cast<std::int32_t>(std::min(std::max(0.F, at + 1), float{Tile::stride - 1}));
        };
        way_x[i] = way.x;
        way_y[i] = way.y;
        to_rim[i] = std::min(to_edge.x / (std::abs(way.x) + 1e-6F), to_edge.y / (std::abs(way.y) + 1e-6F));
        next[0][i] = slope.x > 0 ? 1 : -1;
        next[1][i] = slope.y > 0 ? Tile::stride : -Tile::stride;
        ahead[0][i] = within(own.y + way.y) * Tile::stride + within(own.x + way.x);
        ahead[1][i] = within(own.y + way.y * 2) * Tile::stride + within(own.x + way.x * 2);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto [tile, at] = stands[i];
        Reading& reading = readings[i] = {Reading::pending, {way_x[i], way_y[i]}, times[i]};
        if (times[i] >= unreached || falls[i] <= least_descent) {
            continue;
        }
        if (tile->nodes.empty()) {
            reading.status = Reading::way;
            reading.room = ((tile->costs.empty() ? to_rim[i] : 0) + clear_cells) * cell;
            continue;
        }
        const Node* const nodes = tile->nodes.data();
        const unsigned moved = (nodes[at + next[0][i]].flags | nodes[at + next[1][i]].flags) & Node::moved;
        const unsigned unusual = (nodes[ahead[0][i]].flags ^ Node::plain) | (nodes[ahead[1][i]].flags ^ Node::plain);
        reading.status = ((nodes[at].flags ^ Node::plain) | moved) == 0 ? Reading::way : Reading::pending;
        reading.room = std::array{clear_cells * cell, 0.F}[unusual != 0 ? 1 : 0]; // a branch would be hard to foresee
    }
}

[[gnu::flatten]] void Field::read_in_the_open(std::span<const Vec2> points, Reading* readings) const {
    read_in_stages<most_read_at_once>(points.data(), std::min(points.size(), most_read_at_once), readings);
}

void Field::expect_readers(const Box& box) const {
    if (!(longer_side(box) <= Tile::side * gauge_.cell)) {
        return;
    }
    const Cell low = Cell::at(box.min / gauge_.cell);
    const Cell high = Cell::at(box.max / gauge_.cell);
    for (std::int32_t y = low.y; y <= high.y; y = (y | (Tile::side - 1)) + 1) {
        for (std::int32_t x = low.x; x <= high.x; x = (x | (Tile::side - 1)) + 1) {
            const auto [tile, corner] = stand_at({x, y});
            if (tile == nullptr) {
                continue;
            }
            // With the nodes round them.
            const int columns = std::min(high.x, x | (Tile::side - 1)) - x + 3;
            const int rows = std::min(high.y, y | (Tile::side - 1)) - y + 3;
            for (int row = 0, at = corner - Tile::stride - 1; row < rows; ++row, at += Tile::stride) {
                fetch_ends(tile->shown, at, columns);
                fetch_ends(tile->nodes, at, columns);
            }
        }
    }
}

[[gnu::flatten]] Reading Field::read(Vec2 point, float radius, const Site& site, bool careful) const {
    Reading reading;
    read_in_stages<1>(&point, 1, &reading);
    if (reading.status != Reading::way) {
        reading = read_closely(point, radius, site, careful);
    }
    return reading;
}

[[gnu::noinline]] Reading Field::read_closely(Vec2 point, float radius, const Site& site, bool careful) const {
    const auto [tile, at] = onward(footing(point, radius, site.ground, careful), point);
    if (tile != nullptr && tile->node(at).is_penned()) {
        return {.status = Reading::no_way, .time = 0, .pen = pen_over(box_at(point))};
    }
    if (tile == nullptr || tile->shown.empty() || tile->shown[at] >= unreached) {
        if (framed_ || window_.contains(point / gauge_.cell)) {
            return {frontier_ >= unreached && (!busy_ || leisurely_) ? Reading::no_way : Reading::pending};
        }
        const bool leaves = !crosses(core_.grown(gauge_.radius), point, site.goal.nearest_to(point));
        return {leaves ? Reading::beyond : Reading::pending};
    }
    const Descent across = descent_of(*tile, at, 0);
    const Descent down = descent_of(*tile, at, 2);
    const float time = tile->shown[at];
    if (across.fall + down.fall <= 0) {
        // The nearest place to a goal that has moved on is none to rest in.
        const bool outdated = tier_ == Tier::nearest && site.goal.zone != nullptr &&
                              (site.goal.digest != goal_ || (renewing_ && !leisurely_));
        return {outdated ? Reading::pending : Reading::way, {0, 0}, time};
    }
    const unsigned flags = tile->node(at).flags | tile->node(across.at).flags | tile->node(down.at).flags;
    if ((flags & Node::moved) == 0 && (tile->node(at).flags & Node::bent) == 0 &&
        (!careful || tile->node(at).flags == Node::plain)) {
        const Vec2 slope{across.at > at ? across.fall : -across.fall, down.at > at ? down.fall : -down.fall};
        return {Reading::way, unit(slope), time};
    }
    // Beside a solid it makes for the next nodes themselves, which lie where a body fits.
    const Vec2 own = tile->spot(at) * gauge_.cell;
    if (careful || (tile->node(at).flags & Node::bent) != 0) {
        const Vec2 next = tile->spot(across.fall >= down.fall ? across.at : down.at) * gauge_.cell;
        const Vec2 aim = (careful ? short_cut(*tile, at, point, {radius * snug * snug, gauge_.cell}, site.ground)
                                  : way_between(site.ground, point, next, radius * snug * snug))
                             .value_or(own);
        return {Reading::way, unit(aim - point, unit(next - own)), time, 0, true};
    }
    const Vec2 aim =
        mix(tile->spot(down.at), tile->spot(across.at), across.fall / (across.fall + down.fall)) * gauge_.cell;
    return {Reading::way, unit(aim - own + aim - point, unit(aim - own)), time};
}

} // namespace throng::crowd
