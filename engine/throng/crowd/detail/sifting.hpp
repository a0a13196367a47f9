// Finds the few of a crowd who have a solid to deal with. Rows that lie side by side are mostly near each other, so the
// ground is asked once for many, and they are tested in vectors against what it gives.
#pragma once

#include <throng/crowd/detail/ground.hpp>
#include <throng/particles/batch.hpp>

namespace throng::crowd {

/// Some of a batch's rows.
struct RowList {
    std::array<std::uint32_t, Batch::capacity + 8> rows;
    std::size_t count = 0;

    void add(std::size_t row) { rows[count++] = static_cast<std::uint32_t>(row); }
    std::span<const std::uint32_t> all() const { return {rows.data(), count}; }
};

/// Those who had a solid within their reach, which is their girth and their move, of their Departure.
struct Sifted {
    /// In reaches: how far from a lone solid's walker any other is.
    static constexpr float berth = 1.2F;

    RowList lone; ///< With one that is no zone, which is in `solids`, in the same order.
    std::array<const Shape*, Batch::capacity> solids;
    RowList near;   ///< With several.
    RowList unsure; ///< Those of whom it cannot be told cheaply.
};

void sift_moves(const Ground& ground, const Batch& batch, Sifted& sifted);

/// `slide` for the lone, in vectors. Those for whom it takes more than one stride and one push go to `near` instead.
void slide_the_lone(const Batch& batch, Sifted& sifted);

} // namespace throng::crowd
