// Brings one tile of a field up to date with its ground, the goal and its neighbours.
#include <throng/crowd/detail/fields/field.hpp>

namespace throng::crowd {
namespace {

/// In cells. A neighbour is not told of a smaller change, which is what keeps a repair within an obstacle's shadow.
constexpr float least_fall = 0.05F;
constexpr float least_rise = 0.25F;
/// With no way to the goal, a walker goes so many cells to end one nearer to it.
constexpr float worth_of_nearness = 16;
/// A place beside a solid counts as so many cells farther, or one that waits there would plug a door that others fit.
constexpr float standoff = 3;

/// Calls `function(own, rim, theirs)` along one side: for each of the tile's last nodes, the one on its rim beyond, and
/// where the neighbouring tile has the first of those on its own rim.
template <class F>
void along_side(std::size_t side, const F& function) {
    const int outwards = Tile::steps[side];
    const int last = side % 2 == 0 ? 0 : Tile::side - 1;
    for (int along = 0; along < Tile::side; ++along) {
        const int own = side < 2 ? Tile::index(last, along) : Tile::index(along, last);
        function(own, own + outwards, own - outwards * Tile::side);
    }
}

/// Whether a body can go straight on from there until it arrives.
bool can_arrive(const Site& site, Vec2 from, const Edge& goal, float radius) {
    const Vec2 end = from - goal.normal * std::max(goal.distance - site.goal.reach_of(radius), 0.F);
    return site.ground.is_in_sight(from, from - goal.normal * goal.distance) &&
           site.ground.is_clear(end, radius * snug * snug) && way_between(site.ground, from, end, radius * snug);
}

bool is_roomy(const Tile& tile, int at) {
    return std::all_of(Tile::steps.begin(), Tile::steps.end(), [&](int step) {
        return tile.node(at).flags == Node::plain && (tile.node(at + step).flags & ~Node::linked) == Node::alive;
    });
}

void include_with_neighbours(NodeSet& set, int at) {
    for (const int step : Tile::steps) {
        include(set, at + step);
    }
}

} // namespace

/// Returns whether a time has risen that the tile's own may rest on.
bool Field::take_rim(Tile& tile, NodeSet& doubtful) {
    std::vector<float>& times = tile.*sheet();
    bool risen = false;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Tile* const neighbour = find(tile.cell + sides[side]);
        if (neighbour == nullptr || (neighbour->*sheet()).empty()) {
            continue;
        }
        along_side(side, [&](int own, int rim, int theirs) {
            const float now = (neighbour->*sheet())[theirs + Tile::steps[side]];
            if (now < times[rim] && now < times[own]) {
                include(doubtful, own);
            }
            const bool rests_on_it = times[rim] < times[own] && tile.node(own).leads(side);
            risen = risen || (rests_on_it && now > times[rim] + least_rise);
            times[rim] = now < times[rim] || now > times[rim] + least_rise ? now : times[rim];
        });
    }
    return risen;
}

std::int64_t Field::seed(Tile& tile, const Site& site, NodeSet& doubtful) {
    const auto distance_at = [&](Vec2 cells) { return site.goal.edge(cells * gauge_.cell).distance / gauge_.cell; };
    const Box box = tile.box();
    const bool near = distance_at(box.middle()) <= length(box.max - box.min) / 2 + 2 * seed_range;
    const Box inner = window_.grown(-1);
    const bool at_edge = !framed_ && !(inner.contains(box.min) && inner.contains(box.max));
    std::vector<float>& times = tile.*sheet();
    std::int64_t work = 0;
    for (int y = 0; y < Tile::side; ++y) {
        for (int x = 0; x < Tile::side && (near || at_edge || tier_ == Tier::nearest); ++x) {
            const int at = Tile::index(x, y);
            const Vec2 middle = box.min + Cell{x, y}.corner() + 0.5F;
            if ((tile.node(at).flags & Node::alive) == 0 ||
                (!near && tier_ != Tier::nearest && inner.contains(middle))) {
                continue;
            }
            const Vec2 spot = (middle + tile.node(at).offset()) * gauge_.cell;
            const Edge edge = site.goal.edge(spot);
            const float distance = std::max(edge.distance, 0.F) / gauge_.cell;
            const Vec2 toward = -edge.normal;
            const auto leads_out = [&] {
                const bool outwards =
                    (middle.x < inner.min.x && toward.x < 0) || (middle.x > inner.max.x && toward.x > 0) ||
                    (middle.y < inner.min.y && toward.y < 0) || (middle.y > inner.max.y && toward.y > 0);
                return at_edge && outwards;
            };
            work += 2;
            if (tier_ == Tier::nearest) {
                times[at] = (std::max(distance - base_, 0.F) + (is_roomy(tile, at) ? 0 : standoff)) * worth_of_nearness;
            } else if (distance <= 0 || leads_out() ||
                       (distance <= seed_range && can_arrive(site, spot, edge, gauge_.radius))) {
                times[at] = std::max(distance - base_, 0.F);
            } else {
                continue;
            }
            include_with_neighbours(doubtful, at);
        }
    }
    return work;
}

void Field::tell_neighbours(std::uint32_t number) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Tile& tile = tiles_[number];
        const Cell cell = tile.cell + sides[side];
        const Tile* const neighbour = find(cell);
        const float* const known =
            neighbour != nullptr && !(neighbour->*sheet()).empty() ? (neighbour->*sheet()).data() : nullptr;
        float due = unreached;
        along_side(side, [&](int own, int /*rim*/, int theirs) {
            const float now = (tile.*sheet())[own];
            const float was = known != nullptr ? known[theirs] : unreached;
            const float beyond = known != nullptr ? known[theirs + Tile::steps[side]] : unreached;
            const bool differs = now < was - least_fall || now > was + least_rise;
            if (differs && std::min(now, was) < beyond && tile.node(own).leads(side)) {
                due = std::min({due, now, was});
            }
        });
        if (due < unreached && is_in_window(cell)) {
            put_due(tile_at(cell), due);
        }
    }
}

std::int64_t Field::replot(Tile& tile, const Site& site) {
    if (tile.ground != 0) {
        return 0;
    }
    ground_ = ground_ == site.ground.digest() ? ground_ : 0; // it now has tiles of two grounds
    (tile.*sheet()).clear();
    return site.plots != nullptr ? site.plots->plot(tile, site.ground, gauge_) : plot(tile, site.ground, gauge_);
}

std::int64_t Field::visit(std::uint32_t number, const Site& site) {
    Tile& tile = tiles_[number];
    tile.due = unreached;
    tile.touch();
    std::int64_t work = Tile::size / 8 + replot(tile, site);
    std::vector<float>& times = tile.*sheet();
    bool anew = times.empty();
    times.resize(Tile::size, unreached);
    NodeSet doubtful{};
    anew = take_rim(tile, doubtful) || anew;
    if (anew) {
        for (int y = 0; y < Tile::side; ++y) {
            std::fill_n(&times[Tile::index(0, y)], Tile::side, unreached);
        }
        for (std::size_t side = 0; side < sides.size(); ++side) {
            along_side(side, [&](int own, int rim, int /*theirs*/) {
                if (times[rim] < unreached) {
                    include(doubtful, own);
                }
            });
        }
        work += seed(tile, site, doubtful);
    }
    std::array<float, Tile::size> weighed;
    const bool jammed = site.jams != nullptr && site.jams->weigh(tile, gauge_, weighed);
    const float* const costs = jammed ? weighed.data() : tile.costs.empty() ? nullptr : tile.costs.data();
    work += sweep(tile, costs, times.data(), doubtful) + (jammed ? std::int64_t{Tile::size} / 2 : 0);
    tell_neighbours(number);
    return work;
}

} // namespace throng::crowd
