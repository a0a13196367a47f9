#pragma once

#include <throng/particles/detail/spatial_index.hpp>

namespace throng::detail {

/// Lists the bodies of an index that touch or nearly do. Each worker has one, for its memory.
class PairFinder {
public:
    /// Whether each place takes part. Empty if all do.
    using Members = std::span<const std::uint8_t>;

    /// The pairs of ordinary bodies that belong to a strip. The list lasts until the next call.
    std::span<const Pair> in_strip(const SpatialIndex& index, std::size_t strip, Members members);
    /// The pairs in which one of these large bodies is the larger.
    std::span<const Pair> of_large(const SpatialIndex& index, std::span<const SpatialIndex::Entry> large,
                                   Members members);

private:
    std::vector<SpatialIndex::Entry> participants_;
    std::vector<float> columns_;
    std::vector<Pair> pairs_;
};

/// A strip as the kernel wants it.
struct StripColumns {
    /// Rows are taken this many at a time, and compared with this many later ones before the next look at whether to
    /// go on, at any vector width. That fixes the order of the pairs.
    static constexpr std::size_t block = 8;
    /// How far ahead a row looks, and how many pairs a block may have before it stops: the bounds on work in a heap.
    static constexpr std::size_t lookahead = 128;
    static constexpr std::size_t pairs_in_a_block = 64;
    static constexpr std::size_t padding = lookahead + 2 * block;

    const SpatialIndex::Entry* entries;
    std::size_t size;
    float* x;
    float* y;
    float* reach;
    float ordinary_radius;
    float window; ///< No pair lies between rows farther apart than this in x.
};

} // namespace throng::detail
