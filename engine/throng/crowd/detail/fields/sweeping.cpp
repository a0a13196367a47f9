// Solves the eikonal equation within a tile, by sweeps in the four diagonal directions over the nodes that are in
// doubt.
#include <throng/crowd/detail/fields/tile.hpp>

#include <bit>

namespace throng::crowd {
namespace {

constexpr std::uint64_t own_columns = ((std::uint64_t{1} << Tile::side) - 1) << 1U;
/// In cells. A smaller gain is not worth the work that follows from it.
constexpr float least_gain = 0.002F;

/// A node's time, from the earlier of its neighbours on each axis.
inline float time_from(float across, float down, float cost) {
    const float apart = std::min(std::abs(across - down), cost);
    return std::min(across, down) + (apart + std::sqrt(2 * cost * cost - apart * apart)) / 2;
}

struct Sweeper {
    const Node* nodes; ///< Null if all are plain.
    const float* costs;
    float* times;
    NodeSet& doubtful;
    std::int64_t work = 0;

    /// Returns the neighbours in its row that this casts doubt on.
    std::uint64_t update(int row, int column) {
        const int at = row * Tile::stride + column;
        std::array<float, 4> beside{times[at - 1], times[at + 1], times[at - Tile::stride], times[at + Tile::stride]};
        const unsigned links = nodes != nullptr ? nodes[at].flags & Node::linked : Node::linked;
        std::array<float, 4> open = beside;
        if (links != Node::linked) {
            for (std::size_t side = 0; side < 4; ++side) {
                const bool leads = (links >> side & 1U) != 0;
                open[side] = leads ? beside[side] : unreached;
                beside[side] = leads ? beside[side] : 0;
            }
        }
        const float time =
            time_from(std::min(open[0], open[1]), std::min(open[2], open[3]), costs != nullptr ? costs[at] : 1);
        if (time >= times[at] - least_gain) {
            return 0;
        }
        times[at] = time;
        const auto if_later = [&](std::size_t side) { return std::uint64_t{beside[side] > time} << column; };
        doubtful[row - 1] |= if_later(2);
        doubtful[row + 1] |= if_later(3);
        return if_later(0) >> 1U | if_later(1) << 1U;
    }

    template <bool Rightwards>
    void sweep_row(int row) {
        std::uint64_t ahead = doubtful[row] & own_columns;
        std::uint64_t behind = 0;
        for (; ahead != 0; ++work) {
            const int column = Rightwards ? std::countr_zero(ahead) : 63 - std::countl_zero(ahead);
            const std::uint64_t own = std::uint64_t{1} << column;
            const std::uint64_t doubts = update(row, column) & own_columns;
            const std::uint64_t onward = Rightwards ? own << 1U : own >> 1U;
            ahead = (ahead ^ own) | (doubts & onward);
            behind |= doubts & ~onward;
        }
        doubtful[row] = behind;
    }

    /// It breaks off at so much work in all. Returns whether there was anything to do.
    bool sweep(bool rightwards, bool downwards, std::int64_t most_work) {
        const std::int64_t before = work;
        for (int done = 0; done < Tile::side && work < most_work; ++done) {
            const int row = downwards ? 1 + done : Tile::side - done;
            rightwards ? sweep_row<true>(row) : sweep_row<false>(row);
        }
        return work > before;
    }
};

using Numbers = std::array<float, Tile::size>;

/// The same four sweeps over all nodes. No node of a diagonal depends on another, so with the tile sheared until its
/// diagonals are rows, they are updated in vectors.
class Flood {
public:
    Flood(const Tile& tile, const float* costs, float* times) : times_(times) {
        costs_.fill(0);
        for (int y = 0; y < Tile::side; ++y) {
            const int first = Tile::index(0, y);
            costs != nullptr ? std::copy_n(costs + first, Tile::side, &costs_[first])
                             : std::fill_n(&costs_[first], Tile::side, 1.F);
            for (int at = first; at < first + Tile::side && !tile.nodes.empty(); ++at) {
                if ((tile.nodes[at].flags & Node::linked) != Node::linked) {
                    leave_out_if_walled(tile, at);
                }
            }
        }
    }

    /// Returns the nodes that it leaves in doubt.
    NodeSet run() {
        sweep_both_ways<false>();
        sweep_both_ways<true>();
        for (int row = 1; row <= Tile::side; ++row) {
            const float* const at = times_ + std::ptrdiff_t{row} * Tile::stride + 1;
            const float* const cost = &costs_[row * Tile::stride + 1];
            std::uint32_t doubts = 0;
            for (int x = 0; x < Tile::side; ++x) {
                const float time = time_from(std::min(at[x - 1], at[x + 1]),
                                             std::min(at[x - Tile::stride], at[x + Tile::stride]), cost[x]);
                doubts |= bits[x] & -static_cast<std::uint32_t>((cost[x] > 0) & (time < at[x] - least_gain));
            }
            left_out_[row] |= std::uint64_t{doubts} << 1U;
        }
        return left_out_;
    }

private:
    static constexpr int diagonals = 2 * Tile::stride - 1;
    /// Room for a whole number of vectors from any row.
    static constexpr int width = Tile::stride + 6;
    using Sheared = std::array<std::array<float, width>, diagonals>;
    static constexpr std::array<std::uint32_t, Tile::side> bits = [] {
        std::array<std::uint32_t, Tile::side> all{};
        for (std::size_t x = 0; x < all.size(); ++x) {
            all[x] = 1U << x;
        }
        return all;
    }();

    /// A flood takes no notice of links, so it leaves out a node that must not see some living neighbour.
    void leave_out_if_walled(const Tile& tile, int at) {
        const Node node = tile.nodes[at];
        bool walled = false;
        for (std::size_t side = 0; side < 4; ++side) {
            walled = walled || (!node.leads(side) && (tile.nodes[at + Tile::steps[side]].flags & Node::alive) != 0);
        }
        if (walled || (node.flags & Node::alive) == 0) {
            costs_[at] = 0;
            if ((node.flags & Node::linked) != 0) {
                include(left_out_, at);
            }
        }
    }

    static void update(Sheared& times, const Sheared& costs, int diagonal) {
        const int first = std::max(diagonal - Tile::side, 1);
        const int count = (std::min(diagonal - 1, Tile::side) - first + 4) / 4 * 4;
        float* __restrict const own = &times[diagonal][first];
        const float* __restrict const before = &times[diagonal - 1][first];
        const float* __restrict const after = &times[diagonal + 1][first];
        const float* __restrict const cost = &costs[diagonal][first];
        for (int i = 0; i < count; ++i) {
            const float time = time_from(std::min(before[i], after[i]), std::min(before[i - 1], after[i + 1]), cost[i]);
            own[i] = std::min(own[i], cost[i] > 0 ? time : unreached);
        }
    }

    template <bool Mirrored>
    void sweep_both_ways() {
        const auto for_nodes = [](int rim, const auto& function) {
            for (int row = 1 - rim; row <= Tile::side + rim; ++row) {
                for (int column = 1 - rim; column <= Tile::side + rim; ++column) {
                    function(row * Tile::stride + (Mirrored ? Tile::side + 1 - column : column), row + column, row);
                }
            }
        };
        for_nodes(1, [this](int at, int diagonal, int row) {
            sheared_times_[diagonal][row] = times_[at];
            sheared_costs_[diagonal][row] = costs_[at];
        });
        for (int diagonal = 2; diagonal <= 2 * Tile::side; ++diagonal) {
            update(sheared_times_, sheared_costs_, diagonal);
        }
        for (int diagonal = 2 * Tile::side - 1; diagonal >= 2; --diagonal) {
            update(sheared_times_, sheared_costs_, diagonal);
        }
        for_nodes(0, [this](int at, int diagonal, int row) { times_[at] = sheared_times_[diagonal][row]; });
    }

    float* times_;
    Numbers costs_; ///< 0 for a node that is left as it is.
    NodeSet left_out_{};
    Sheared sheared_times_{};
    Sheared sheared_costs_{};
};

} // namespace

std::int64_t sweep(const Tile& tile, const float* costs, float* times, NodeSet& doubtful) {
    // A flood takes about as long as so many updates. It is worth it once those in doubt have led to `omen` of them.
    constexpr std::int64_t work_of_flood = 400;
    std::int64_t omen = 48;
    Sweeper sweeper{tile.nodes.empty() ? nullptr : tile.nodes.data(), costs, times, doubtful};
    for (unsigned turn = 0; sweeper.sweep((turn + 1) % 4 < 2, turn % 4 < 2, omen); ++turn) {
        if (sweeper.work >= omen) {
            doubtful = Flood(tile, costs, times).run();
            sweeper.work += work_of_flood;
            omen = 2 * sweeper.work;
        }
    }
    return sweeper.work;
}

} // namespace throng::crowd
