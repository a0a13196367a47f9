#include <throng/ecs/storage/column_pool.hpp>

#include <throng/ecs/storage/column_memory.hpp>

#include <hwy/base.h>

#include <algorithm>

namespace throng::detail {
namespace {

/// Longer columns gain nothing from their neighbours. A pool would hide an overrun from AddressSanitizer.
constexpr std::size_t most_pooled_bytes = HWY_IS_ASAN != 0 ? 0 : 1024;
constexpr std::size_t most_in_a_slab = 256; // more would lie unused in the last one

} // namespace

ColumnPool::~ColumnPool() {
    std::for_each(slabs_.begin(), slabs_.end(), release_column);
}

std::byte* ColumnPool::take(const void* kind, std::size_t bytes, std::size_t colour) {
    if (bytes > most_pooled_bytes) {
        return allocate_column(bytes, colour);
    }
    Shelf& shelf = shelves_[kind][bytes];
    if (shelf.spare.empty()) {
        const std::size_t stride = (bytes + column_alignment - 1) / column_alignment * column_alignment;
        const std::size_t count = std::clamp<std::size_t>(shelf.made, 1, most_in_a_slab);
        shelf.spare.reserve(shelf.made + count);
        std::byte*& slab = slabs_.emplace_back();
        slab = allocate_column(count * stride);
        shelf.made += count;
        for (std::size_t number = count; number-- > 0;) {
            shelf.spare.push_back(slab + number * stride);
        }
    }
    std::byte* const data = shelf.spare.back();
    shelf.spare.pop_back();
    return data;
}

void ColumnPool::give_back(const void* kind, std::size_t bytes, std::byte* data) {
    if (bytes > most_pooled_bytes) {
        release_column(data);
    } else {
        shelves_[kind][bytes].spare.push_back(data);
    }
}

} // namespace throng::detail
