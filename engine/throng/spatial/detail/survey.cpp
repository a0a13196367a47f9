#include <throng/spatial/detail/survey.hpp>

#include <throng/spatial/detail/extents.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/spatial/detail/survey.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

struct Inside {
    const Position* position;
    Box box;
    std::uint64_t rows = 0;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) {
        const auto [x, y] = load_vectors(d, position + row);
        const auto across = hn::And(x >= hn::Set(d, box.min.x), x <= hn::Set(d, box.max.x));
        const auto down = hn::And(y >= hn::Set(d, box.min.y), y <= hn::Set(d, box.max.y));
        rows |= std::uint64_t{bits_of(d, hn::And(across, down))} << row;
    }
};

std::uint64_t rows_inside(std::span<const Position> positions, const Box& box) {
    return for_lanes(positions.size(), Inside{positions.data(), box}).rows;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(rows_inside);

namespace detail {
namespace {

std::span<const Position> block_of(std::span<const Position> positions, std::size_t number) {
    const std::span<const Position> rest = positions.subspan(std::min(number * Survey::block, positions.size()));
    return rest.first(std::min(rest.size(), Survey::block));
}

} // namespace

void Survey::build(const Storage& storage, Workers& workers) {
    constexpr std::size_t pages_in_a_task = 32;
    list_pages(storage, pages_);
    bounds_.resize(pages_.size());
    work_ = 0;
    largest_radius_.reset();
    workers.each_of_many(pages_.size(), pages_in_a_task, [&](std::size_t page) {
        Bounds& bounds = bounds_[page];
        for (std::size_t number = 0; number < blocks_in_a_page; ++number) {
            const Box box = bounds_of(block_of(pages_[page].column<const Position>(), number));
            bounds.blocks[number] = box;
            bounds.whole = number == 0 ? box : bounds.whole.joined(box);
        }
    });
}

float Survey::largest_radius() {
    if (!largest_radius_) {
        largest_radius_ = 0;
        for (const Rows& page : pages_) {
            largest_radius_ = std::max(largest_radius_of(page.column<const Body>()), *largest_radius_);
        }
    }
    return *largest_radius_;
}

bool Survey::is_spent() const {
    constexpr std::size_t looks_worth_an_index = 20;
    return work_ > looks_worth_an_index * pages_.size() * page_size;
}

bool Survey::search(std::size_t page, const Box& box, PageSet& inside) {
    /// What comparing two boxes costs, in rows.
    constexpr std::size_t comparison = 4;
    work_ += comparison;
    if (!bounds_[page].whole.meets(box)) {
        return false;
    }
    const std::span<const Position> positions = pages_[page].column<const Position>();
    std::uint64_t any = 0;
    for (std::size_t number = 0; number < blocks_in_a_page; ++number) {
        const bool near = bounds_[page].blocks[number].meets(box);
        inside[number] = near ? HWY_DYNAMIC_DISPATCH(rows_inside)(block_of(positions, number), box) : 0;
        any |= inside[number];
        work_ += comparison + (near ? block : 0);
    }
    return any != 0;
}

} // namespace detail
} // namespace throng
#endif
