// Solves the eikonal equation within a tile, by sweeps in the four diagonal directions over the nodes that are in
// doubt.
#include <throng/crowd/detail/fields/tile.hpp>

namespace throng::crowd {
namespace {

constexpr std::uint64_t own_columns = ((std::uint64_t{1} << Tile::side) - 1) << 1U;
/// In cells. A smaller gain is not worth the work that follows from it.
constexpr float least_gain = 0.002F;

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
        const float across = std::min(open[0], open[1]);
        const float down = std::min(open[2], open[3]);
        const float cost = costs != nullptr ? costs[at] : 1;
        const float apart = std::min(std::abs(across - down), cost);
        const float time = std::min(across, down) + (apart + std::sqrt(2 * cost * cost - apart * apart)) / 2;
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

    /// Returns whether there was anything to do.
    bool sweep(bool rightwards, bool downwards) {
        const std::int64_t before = work;
        for (int done = 0; done < Tile::side; ++done) {
            const int row = downwards ? 1 + done : Tile::side - done;
            rightwards ? sweep_row<true>(row) : sweep_row<false>(row);
        }
        return work > before;
    }
};

/// The sweep that leads away from the earliest of the doubtful nodes' neighbours. Most tiles need little more.
unsigned first_sweep(const float* times, const NodeSet& doubtful) {
    float earliest = unreached;
    unsigned turn = 0;
    for (int row = 1; row <= Tile::side; ++row) {
        for (std::uint64_t bits = doubtful[row] & own_columns; bits != 0; bits &= bits - 1) {
            const int column = std::countr_zero(bits);
            const float* const at = times + std::ptrdiff_t{row} * Tile::stride + column;
            if (const float time = std::min({at[-1], at[1], at[-Tile::stride], at[Tile::stride]}); time < earliest) {
                earliest = time;
                const bool left = column <= Tile::side / 2;
                turn = row <= Tile::side / 2 ? (left ? 0 : 1) : (left ? 3 : 2);
            }
        }
    }
    return turn;
}

} // namespace

std::int64_t sweep(const Tile& tile, const float* costs, float* times, NodeSet& doubtful) {
    Sweeper sweeper{tile.nodes.empty() ? nullptr : tile.nodes.data(), costs, times, doubtful};
    for (unsigned turn = first_sweep(times, doubtful); sweeper.sweep((turn + 1) % 4 < 2, turn % 4 < 2);) {
        ++turn;
    }
    return sweeper.work;
}

} // namespace throng::crowd
