// Lays a tile's nodes and links on the ground.
#include <throng/crowd/detail/fields/tile.hpp>

namespace throng::crowd {
namespace {

/// In cells: any cell in which a body fits somewhere has such a place this near its middle.
constexpr float farthest_move = 0.72F;
/// A node that is moved by a cell costs this much more. Otherwise ways would cut corners by as much as it is moved.
constexpr float cost_of_moving = 1.2F;
/// What asking the ground costs, in updates of a node.
constexpr std::int64_t work_of_asking = 2;

class Plotter {
public:
    Plotter(Tile& tile, const Ground& ground, Gauge gauge)
        : tile_(tile), ground_(ground), nearby_(ground, gauge.round(tile)), gauge_(gauge),
          ample_(gauge.radius + gauge.cell / 2) {}

    std::int64_t plot() {
        tile_.ground = ground_.digest(gauge_.round(tile_));
        tile_.nodes.clear();
        tile_.costs.clear();
        if (measure_room()) {
            tile_.nodes.assign(Tile::size, {});
            place_nodes();
            link_nodes();
        }
        add_rough_ground();
        add_tolls();
        return work_;
    }

private:
    /// Calls `function(at, middle)` for the nodes whose cells' middles are within the box.
    template <class F>
    void for_nodes(const Box& box, const F& function) {
        const Cell first = tile_.first_node();
        const Box near = gauge_.round(tile_);
        const auto local = [&](Vec2 point, float rounding) {
            const Vec2 within{std::clamp(point.x, near.min.x, near.max.x), std::clamp(point.y, near.min.y, near.max.y)};
            return Cell::at(within / gauge_.cell + rounding) + Cell{-first.x, -first.y};
        };
        const Cell low = local(box.min, 0.5F);
        const Cell high = local(box.max, -0.5F);
        for (int y = std::max(low.y, -1); y <= std::min(high.y, Tile::side); ++y) {
            for (int x = std::max(low.x, -1); x <= std::min(high.x, Tile::side); ++x, ++work_) {
                function(Tile::index(x, y), ((first + Cell{x, y}).corner() + 0.5F) * gauge_.cell);
            }
        }
    }

    void note_room(int at, const Edge& edge) {
        normals_[at] = edge.distance < room_[at] ? edge.normal : normals_[at];
        cramped_[cramped_count_] = static_cast<std::uint16_t>(at);
        cramped_count_ += static_cast<std::size_t>(edge.distance < ample_ && room_[at] >= ample_);
        room_[at] = std::min(room_[at], edge.distance);
    }

    /// A zone may be costly to ask, so a box is halved only while the outline may be near it.
    void measure_zone(const Shape& shape, const Box& box) { // NOLINT(misc-no-recursion)
        if (longer_side(box) <= 2 * gauge_.cell) {
            return for_nodes(box, [&](int at, Vec2 middle) {
                note_room(at, shape.edge(middle));
                work_ += shape.effort();
            });
        }
        const Vec2 middle = box.middle();
        const Edge edge = shape.edge(middle);
        const float reach = length(box.max - middle);
        work_ += shape.effort();
        if (edge.distance + reach < -gauge_.cell) {
            for_nodes(box, [&](int at, Vec2 /*middle*/) { note_room(at, {edge.distance + reach, edge.normal}); });
        } else if (edge.distance - reach < ample_) {
            const int axis = box.max.x - box.min.x > box.max.y - box.min.y ? 0 : 1;
            Box low = box;
            Box high = box;
            low.max[axis] = high.min[axis] = middle[axis];
            // Far from the origin, a box may be too small to halve.
            if (low.max != box.max && high.min != box.min) {
                measure_zone(shape, low);
                measure_zone(shape, high);
            }
        }
    }

    /// Returns whether any node has less than ample room.
    bool measure_room() {
        room_.fill(ample_);
        ground_.for_solids(gauge_.round(tile_), [&](const Shape& shape) {
            const Box box = shape.bounds().grown(ample_);
            if (shape.zone == nullptr) {
                return for_nodes(box, [&](int at, Vec2 middle) { note_room(at, shape.edge(middle)); });
            }
            const Box own = gauge_.in_world(tile_.box().grown(1));
            asking_ = std::max(asking_, work_of_asking * shape.effort());
            if (box.meets(own)) {
                measure_zone(shape, {{std::max(box.min.x, own.min.x), std::max(box.min.y, own.min.y)},
                                     {std::min(box.max.x, own.max.x), std::min(box.max.y, own.max.y)}});
            }
        });
        return cramped_count_ > 0;
    }
    std::span<const std::uint16_t> cramped() const { return {cramped_.data(), cramped_count_}; }

    std::optional<Vec2> way_out(int at) {
        const Vec2 middle = tile_.middle(at) * gauge_.cell;
        constexpr int most_pushes = 6;
        Vec2 offset{0, 0};
        for (int push = 0; push < most_pushes && length(offset) <= farthest_move * gauge_.cell; ++push) {
            const Edge edge = push == 0 ? Edge{room_[at], normals_[at]} : nearby_.edge(middle + offset, gauge_.radius);
            work_ += asking_;
            if (edge.distance >= gauge_.radius * snug) {
                return offset / gauge_.cell;
            }
            // At first by enough to be clear when it has been rounded.
            offset += edge.normal * (gauge_.radius * (push < 2 ? 1.01F : 1) - edge.distance);
        }
        return std::nullopt;
    }

    void place_nodes() {
        for (const int at : cramped()) {
            if (room_[at] >= gauge_.radius) {
                continue;
            }
            const bool buried = room_[at] < gauge_.radius - farthest_move * gauge_.cell;
            const std::optional<Vec2> offset = buried ? std::nullopt : way_out(at);
            const auto in_steps = [](float x) {
                return static_cast<std::int8_t>(nearest_whole(x * Node::steps_in_cell));
            };
            tile_.nodes[at] =
                offset ? Node{Node::plain | Node::moved, in_steps(offset->x), in_steps(offset->y)} : Node{0};
            if (offset) {
                costs()[at] += cost_of_moving * length(*offset);
            }
        }
    }

    bool is_open(int from, int to) {
        const std::uint8_t one = tile_.nodes[from].flags;
        const std::uint8_t other = tile_.nodes[to].flags;
        if ((one & other & Node::alive) == 0) {
            return false;
        }
        const float least = std::min(room_[from], room_[to]);
        if (least > 0 && least * least >= gauge_.radius * gauge_.radius + gauge_.cell * gauge_.cell / 4) {
            return true;
        }
        work_ += 2 * asking_;
        const Vec2 end = tile_.spot(to) * gauge_.cell;
        const Vec2 start = tile_.spot(from) * gauge_.cell;
        const std::optional<Vec2> way = nearby_.overflows() ? way_between(ground_, start, end, gauge_.radius)
                                                            : nearby_.way_between(start, end, gauge_.radius);
        if (way && *way != end) {
            tile_.nodes[from].flags |= Node::bent;
            tile_.nodes[to].flags |= Node::bent;
        }
        return way.has_value();
    }

    void link_nodes() {
        const auto link = [this](int from, std::size_t side) {
            const int to = from + Tile::steps[side];
            if (!is_open(from, to)) {
                tile_.nodes[from].flags &= static_cast<std::uint8_t>(~(1U << side));
                tile_.nodes[to].flags &= static_cast<std::uint8_t>(~(1U << (side ^ 1U)));
            }
        };
        const auto is_own = [](int place) { return place >= 1 && place <= Tile::side; };
        for (const int at : cramped()) {
            const std::array<int, 2> place{at % Tile::stride, at / Tile::stride};
            for (const std::size_t axis : {0U, 1U}) {
                const int step = Tile::steps[2 * axis + 1];
                if (is_own(place[1 - axis]) && place[axis] <= Tile::side) {
                    link(at, 2 * axis + 1);
                }
                if (is_own(place[1 - axis]) && place[axis] > 0 && room_[at - step] >= ample_) {
                    link(at - step, 2 * axis + 1);
                }
            }
        }
        work_ += static_cast<std::int64_t>(cramped_count_);
    }

    void add_rough_ground() {
        if (ground_.rough == nullptr) {
            return;
        }
        NodeSet done{};
        ground_.rough->for_near(gauge_.round(tile_), [&](const Shape& shape) {
            for_nodes(shape.bounds().grown(gauge_.cell), [&](int at, Vec2 middle) {
                if (!includes(done, at)) {
                    include(done, at);
                    costs()[at] /= ground_.pace_at(middle, 0.9F * gauge_.cell); // or ways would graze a bog
                    work_ += work_of_asking * shape.effort();
                }
            });
        });
    }

    /// A block's toll is spread over a way straight through it.
    void add_tolls() {
        if (ground_.tolls == nullptr) {
            return;
        }
        ground_.tolls->for_near(gauge_.round(tile_), [&](const Shape& shape) {
            const Box box = shape.bounds().grown(gauge_.radius);
            const float cost = std::min(shape.weight / std::min(box.max.x - box.min.x, box.max.y - box.min.y), 1e4F);
            for_nodes(box.grown(gauge_.cell), [&](int at, Vec2 middle) {
                costs()[at] +=
                    shape.edge(middle + tile_.node(at).offset() * gauge_.cell).distance < gauge_.radius ? cost : 0;
            });
        });
        ground_.tolls->for_near(gauge_.round(tile_), [&](const Shape& block) {
            const Box near = block.bounds().grown(2 * gauge_.radius);
            ground_.for_solids(near, [&](const Shape& solid) { toll_gap(block, solid, block.weight); });
            ground_.tolls->for_near(
                near, [&](const Shape& other) { toll_gap(block, other, std::min(block.weight, other.weight)); });
        });
    }

    /// A way through a gap that is too narrow grazes the blocks, and may miss their nodes. So a line across the gap
    /// takes the more of the toll, the wider that is.
    void toll_gap(const Shape& block, const Shape& other, float toll) {
        constexpr int rounds = 3;
        Vec2 own = block.core.middle();
        Edge across;
        for (int round = 0; round < rounds; ++round) {
            across = other.edge(own);
            const Vec2 theirs = own - across.normal * across.distance;
            across = block.edge(theirs);
            own = theirs - across.normal * across.distance;
        }
        work_ += work_of_asking * rounds * other.effort();
        if (across.distance <= gauge_.radius / 8 || across.distance >= 2 * gauge_.radius) {
            return;
        }
        const Vec2 middle = own + across.normal * (across.distance / 2);
        const float cost = std::min(toll / gauge_.cell * across.distance / (2 * gauge_.radius), 1e4F);
        for_nodes(box_at(middle).grown(2 * gauge_.cell), [&](int at, Vec2 node) {
            if (std::abs(cross(across.normal, node - middle)) <= gauge_.cell / 2) {
                costs()[at] = std::max(costs()[at], cost);
            }
        });
    }

    std::vector<float>& costs() {
        tile_.costs.resize(Tile::size, 1);
        return tile_.costs;
    }

    Tile& tile_;
    const Ground& ground_;
    Nearby nearby_;
    Gauge gauge_;
    float ample_; ///< With this much room at two neighbours, nothing can be between them.
    std::array<float, Tile::size> room_;
    std::array<Vec2, Tile::size> normals_{};            ///< Of the nearest solid.
    std::array<std::uint16_t, Tile::size + 1> cramped_; ///< The nodes with less.
    std::size_t cramped_count_ = 0;
    std::int64_t asking_ = work_of_asking; ///< For the costliest solid in the tile.
    std::int64_t work_ = Tile::size / 8;
};

} // namespace

std::int64_t plot(Tile& tile, const Ground& ground, Gauge gauge) {
    return Plotter(tile, ground, gauge).plot();
}

} // namespace throng::crowd
