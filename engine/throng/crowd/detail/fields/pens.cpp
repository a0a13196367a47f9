// Finds those who are shut in, by a flood from where they stand. A field could tell only by covering all other ground.
#include <throng/crowd/detail/fields/field.hpp>

#include <map>

namespace throng::crowd {
namespace {

/// A smaller field is soon solved whole. A larger one looks again each time that it has grown by a quarter.
constexpr std::size_t fewest_tiles = 1024;
/// What all the floods of one search may cover.
constexpr std::size_t most_flooded = 100;

} // namespace

bool Field::is_time_to_find_pens() const {
    return !framed_ && tier_ != Tier::nearest && tiles_.size() >= fewest_tiles &&
           4 * std::ssize(tiles_) >= 5 * searched_;
}

std::int64_t Field::find_pens(const Site& site) {
    std::int64_t work = 0;
    std::size_t allowed = most_flooded;
    for (std::size_t number = 0; number < tiles_.size() && allowed > 0; ++number) {
        if (is_wanted(tiles_[number], site) && is_in_window(tiles_[number].cell) &&
            time_at(tiles_[number].wanted, site.ground) >= unreached) {
            work += flood_from(tiles_[number].wanted, site, allowed);
        }
    }
    searched_ = std::ssize(tiles_);
    return work;
}

std::int64_t Field::flood_from(Vec2 point, const Site& site, std::size_t& allowed) {
    std::int64_t work = 0;
    const auto plotted = [&](Cell cell) -> Tile& {
        Tile& tile = tiles_[tile_at(cell)];
        work += replot(tile, site);
        return tile;
    };
    plotted(Tile::holding(Cell::at(point / gauge_.cell)));
    const Stand start = footing(point, gauge_.radius, site.ground, false);
    if (start.tile == nullptr || start.tile->node(start.at).is_penned()) {
        return work;
    }
    std::map<Cell, NodeSet> flooded;
    Box pen = nowhere_box;
    for (std::vector<std::pair<Cell, int>> entries{{start.tile->cell, start.at}}; !entries.empty();) {
        const auto [cell, entry] = entries.back();
        entries.pop_back();
        const auto [known, is_new] = flooded.try_emplace(cell);
        if (!is_in_window(cell) || (is_new && allowed == 0)) {
            return work;
        }
        allowed -= is_new ? 1 : 0;
        NodeSet& within = known->second;
        if (includes(within, entry)) {
            continue;
        }
        const Tile& tile = plotted(cell);
        const bool near_goal = gauge_.round(tile).meets(site.goal.bounds());
        include(within, entry);
        for (std::vector<int> open{entry}; !open.empty(); ++work) {
            const int at = open.back();
            open.pop_back();
            if ((!(tile.*sheet()).empty() && (tile.*sheet())[at] < unreached) ||
                (near_goal && site.goal.edge(tile.spot(at) * gauge_.cell).distance <= seed_range * gauge_.cell)) {
                return work;
            }
            pen = pen.joined(box_at(tile.middle(at)));
            for (std::size_t side = 0; side < sides.size(); ++side) {
                const int next = at + Tile::steps[side];
                if (!tile.node(at).leads(side) || includes(within, next)) {
                    continue;
                }
                if (Tile::is_on_rim(next)) {
                    entries.emplace_back(cell + sides[side], next - Tile::steps[side] * Tile::side);
                } else {
                    include(within, next);
                    open.push_back(next);
                }
            }
        }
    }
    for (const auto& [cell, within] : flooded) {
        Tile& tile = tiles_[tile_at(cell)];
        tile.nodes.resize(Tile::size);
        for (int at = 0; at < static_cast<int>(Tile::size); ++at) {
            if (includes(within, at)) {
                tile.nodes[at].flags |= Node::penned;
            }
        }
    }
    pens_.push_back(gauge_.in_world(pen.grown(2)));
    return work;
}

std::int64_t Field::review_pens(const Site& site) {
    if (pens_.empty()) {
        return 0;
    }
    for (Tile& tile : tiles_) {
        for (Node& node : pen_over(gauge_.round(tile)) != nullptr ? std::span(tile.nodes) : std::span<Node>()) {
            node.flags &= static_cast<std::uint8_t>(~Node::penned);
        }
    }
    pens_.clear();
    busy_ = true;
    return find_pens(site);
}

const Box* Field::pen_over(const Box& box) const {
    const auto found = std::find_if(pens_.begin(), pens_.end(), [&](const Box& pen) { return pen.meets(box); });
    return found != pens_.end() ? &*found : nullptr;
}

} // namespace throng::crowd
