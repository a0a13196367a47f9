#pragma once

#include <throng/core/workers.hpp>
#include <throng/spatial/detail/strip_codes.hpp>

#include <atomic>
#include <bit>

namespace throng::detail {

/// The blocks of rows in which somebody stirs, or that one who stirs could see or touch. The others sleep. It is a pure
/// function of the tables, so there is no sleeper that anybody has to remember to wake.
class Waking {
public:
    static constexpr std::size_t block = 64;

    void wake_all(const Pages& pages);
    /// The directory lists Repose.
    void find(const PageDirectory& directory, const StripScale& scale, Workers& workers);

    bool has_everyone() const { return everyone_; }
    std::span<const std::uint32_t> awake() const { return awake_; }

    /// Calls `function(rows, place)` for each stretch of a page that is awake, with the place of its first row.
    template <class F>
    void for_awake(const Pages& pages, std::size_t page, const F& function) const {
        for (std::uint32_t bits = awake_[page]; bits != 0;) {
            const auto first = static_cast<std::size_t>(std::countr_zero(bits));
            const auto end = first + static_cast<std::size_t>(std::countr_one(bits >> first));
            function(pages[page].part(first * block, std::min(end * block, pages[page].size()) - first * block),
                     static_cast<std::uint32_t>(page * page_size + first * block));
            bits = bits >> end << end;
        }
    }

private:
    /// What is known of a page, which holds for as long as nobody writes to it.
    struct Memo {
        std::uint64_t placing = 0;
        std::size_t rows = 0;
        std::uint32_t still = 0;    ///< A bit for each block.
        std::uint32_t measured = 0; ///< Those whose Extent holds.
    };
    struct Extent {
        Box box;
        float largest_radius;
    };

    void find_still(const PageDirectory& directory, std::size_t page);
    /// Calls `function(cell)` for those that a box meets. Returns false, without, if they are too many.
    template <class F>
    bool for_cells(const Box& box, const F& function);
    bool mark_stirring(const Rows& rows, const StripScale& scale);
    bool is_disturbed(const Pages& pages, std::size_t page, std::size_t number, const StripScale& scale);

    std::vector<std::uint32_t> awake_; ///< For each page, a bit for each block.
    bool everyone_ = true;
    std::vector<Memo> memos_;
    std::vector<std::array<Extent, page_size / block>> extents_;
    /// Cells of a strip's height, which repeat over the world. Somebody stirs in those that hold `round_`.
    std::vector<std::atomic<std::uint8_t>> stirred_;
    std::uint8_t round_ = 0;
    std::uint32_t side_ = 0;
    float cells_per_unit_ = 1;
};

} // namespace throng::detail
