#pragma once

#include <throng/spatial/pages.hpp>

namespace throng::detail {

/// Pairs put by for later, for each run of strips. They lie with the worker who found them, so that the memory follows
/// their total, which is steady, and not each run's share, which is not.
class PairShelf {
public:
    void clear(std::size_t runs, std::size_t workers) {
        std::size_t total = 0;
        for (const Board& board : boards_) {
            total += board.pairs.size();
        }
        boards_.resize(workers);
        // Any worker may get several times its share of the next ones. What is never written costs no memory.
        const std::size_t room = std::min(total, 4 * total / workers);
        for (Board& board : boards_) {
            board.pairs.clear();
            board.pairs.reserve(board.pairs.capacity() < room + room / 4 ? 2 * room : 0);
        }
        lots_.assign(runs, {});
    }

    /// A worker finishes one run before it begins another.
    void add(std::size_t run, std::size_t worker, std::span<const Pair> pairs) {
        std::vector<Pair>& board = boards_[worker].pairs;
        Lot& lot = lots_[run];
        lot = {worker, lot.count > 0 ? lot.first : board.size(), lot.count + pairs.size()};
        board.insert(board.end(), pairs.begin(), pairs.end());
    }

    std::span<const Pair> of(std::size_t run) const {
        const Lot& lot = lots_[run];
        return std::span(boards_[lot.worker].pairs).subspan(lot.first, lot.count);
    }

private:
    struct alignas(64) Board {
        std::vector<Pair> pairs;
    };
    struct Lot {
        std::size_t worker = 0;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    std::vector<Board> boards_;
    std::vector<Lot> lots_;
};

} // namespace throng::detail
