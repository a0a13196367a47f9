#pragma once

#include <throng/crowd/detail/fields/tile.hpp>

#include <unordered_map>

namespace throng::crowd {

/// Tiles that were plotted lately, for fields that come and go over the same ground. They spare time, but count as the
/// same work, so they change no result and need not be saved.
class Plots {
public:
    /// As `crowd::plot`.
    std::int64_t plot(Tile& tile, const Ground& ground, Gauge gauge) {
        const std::int64_t key = Digest()
                                     .add(ground.exact_digest())
                                     .add(Vec2{gauge.radius, gauge.cell})
                                     .add(static_cast<std::int64_t>(tile.cell.key()))
                                     .value();
        if (const auto found = known_.find(key); found != known_.end()) {
            tile.ground = found->second.ground;
            tile.nodes = found->second.nodes;
            tile.costs = found->second.costs;
            return found->second.work;
        }
        const std::int64_t work = crowd::plot(tile, ground, gauge);
        if (!tile.nodes.empty() || !tile.costs.empty()) {
            if (known_.size() == most) {
                forget();
            }
            known_.emplace(key, Plot{tile.ground, tile.nodes, tile.costs, work});
        }
        return work;
    }

    void forget() {
        if (!known_.empty()) {
            known_.clear();
        }
    }

private:
    /// Each takes up to 8 KB.
    static constexpr std::size_t most = 512;

    struct Plot {
        std::int64_t ground;
        Stamped<Node> nodes;
        Stamped<float> costs;
        std::int64_t work;
    };

    std::unordered_map<std::int64_t, Plot> known_;
};

} // namespace throng::crowd
