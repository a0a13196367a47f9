#pragma once

#include <throng/spatial/detail/strips.hpp>

#include <bit>

namespace throng::detail {

/// The bounds of every few rows. It costs a twentieth of what the SpatialIndex costs to build, and more for each
/// search, so it serves the first queries after a step: mostly all of them.
class Survey {
public:
    static constexpr std::size_t block = 64;

    void build(const Storage& storage, Workers& workers);

    const Pages& pages() const { return pages_; }
    float largest_radius();
    /// Whether the searches so far have cost as much as the index would have.
    bool is_spent() const;

    /// Calls `function(entry)` for everyone in the box.
    template <class F>
    void visit(const Box& box, const F& function) {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            PageSet inside;
            if (!search(page, box, inside)) {
                continue;
            }
            const std::span<const Position> positions = pages_[page].column<const Position>();
            const std::span<const Body> bodies = pages_[page].column<const Body>();
            for (std::size_t word = 0; word < inside.size(); ++word) {
                for (std::uint64_t bits = inside[word]; bits != 0; bits &= bits - 1) {
                    const std::size_t row = word * block + static_cast<std::size_t>(std::countr_zero(bits));
                    function(Entry{positions[row].value, bodies.empty() ? 0 : bodies[row].radius,
                                   static_cast<std::uint32_t>(page * page_size + row)});
                }
            }
        }
    }

private:
    static constexpr std::size_t blocks_in_a_page = page_size / block;
    using PageSet = std::array<std::uint64_t, blocks_in_a_page>;

    struct Bounds {
        Box whole;
        std::array<Box, blocks_in_a_page> blocks;
    };

    /// Returns whether anyone is inside. If not, the set may be left unwritten.
    bool search(std::size_t page, const Box& box, PageSet& inside);

    Pages pages_;
    std::vector<Bounds> bounds_; ///< For each page.
    std::optional<float> largest_radius_;
    std::size_t work_ = 0; ///< In rows looked at.
};

} // namespace throng::detail
