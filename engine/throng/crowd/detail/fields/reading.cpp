// Which way a field leads from a point.
#include <throng/crowd/detail/fields/field.hpp>

namespace throng::crowd {
namespace {

/// In radii. Two bodies on either side of a wall are farther apart than this.
constexpr float surely_beside = 1.7F;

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

bool crosses(const Box& box, Vec2 from, Vec2 to) {
    const Vec2 half = (box.max - box.min) / 2.F;
    const Vec2 way = to - from;
    return overlap(box, box_at(from).joined(box_at(to))) &&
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

bool Field::read_in_the_open(Vec2 point, Reading& reading) const {
    const Vec2 cells = point / gauge_.cell;
    const auto [tile, at] = stand_at(Cell::at(cells));
    if (tile == nullptr || tile->shown.empty()) {
        return false;
    }
    const float* const times = &tile->shown[at];
    const auto fall_along = [times](int step) {
        return std::copysign(std::max(*times - std::min(times[step], times[-step]), 0.F), times[-step] - times[step]);
    };
    const Vec2 slope{fall_along(1), fall_along(Tile::stride)};
    const float fall = length(slope);
    if (*times >= unreached || fall <= 1e-6F) {
        return false;
    }
    const Vec2 direction = slope / fall;
    const Vec2 own = cells - tile->first_node().corner();
    float room = 0;
    if (tile->nodes.empty()) {
        const Vec2 to_edge{direction.x > 0 ? Tile::side - own.x : own.x, direction.y > 0 ? Tile::side - own.y : own.y};
        const float within =
            std::min(to_edge.x / (std::abs(direction.x) + 1e-6F), to_edge.y / (std::abs(direction.y) + 1e-6F));
        room = (tile->costs.empty() ? within : 0) + 2.5F;
    } else {
        const Node* const nodes = &tile->nodes[at];
        const unsigned beside =
            nodes[slope.x > 0 ? 1 : -1].flags | nodes[slope.y > 0 ? Tile::stride : -Tile::stride].flags;
        if (nodes->flags != Node::plain || (beside & Node::moved) != 0) {
            return false;
        }
        unsigned unusual = 0;
        for (const float ahead : {1.F, 2.F}) {
            const auto within = [](float x) { return std::clamp(static_cast<int>(x + 1), 0, Tile::stride - 1); };
            const Vec2 there = own + direction * ahead;
            unusual |= tile->nodes[within(there.y) * Tile::stride + within(there.x)].flags ^ Node::plain;
        }
        room = unusual == 0 ? 2.5F : 0;
    }
    reading.status = Reading::way;
    reading.direction = direction;
    reading.time = *times;
    reading.room = room * gauge_.cell;
    return true;
}

Reading Field::read(Vec2 point, float radius, const Site& site, bool careful) const {
    Reading reading;
    if (!read_in_the_open(point, reading)) {
        reading = read_closely(point, radius, site, careful);
    }
    return reading;
}

Reading Field::read_closely(Vec2 point, float radius, const Site& site, bool careful) const {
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
