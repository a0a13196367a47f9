#pragma once

#include <throng/spatial/detail/strip_sorter.hpp>

namespace throng::detail {

/// All the strips, sorted and kept, for queries, which may go anywhere.
class SpatialIndex {
public:
    explicit SpatialIndex(const Strips& strips) : strips_(&strips) {}

    /// There is a sorter for each worker.
    void build(Workers& workers, std::span<StripSorter> sorters);

    const Pages& pages() const { return strips_->pages(); }

    /// Calls `function(entry)` for everyone in the box, and for some near it.
    template <class F>
    void visit(const Box& box, const F& function) const {
        const Strips::Span met = strips_->span(box.min.y, box.max.y);
        for (std::size_t i = 0; i < met.count; ++i) {
            for (const Entry& entry : stretch(met.first + i, box)) {
                function(entry);
            }
        }
    }

private:
    /// The strip's number wraps round.
    std::span<const Entry> stretch(std::size_t strip, const Box& box) const;

    const Strips* strips_;
    std::vector<Entry> entries_;       ///< Each strip's begin at its Strips::start.
    std::vector<std::uint32_t> sizes_; ///< For each strip.
};

} // namespace throng::detail
