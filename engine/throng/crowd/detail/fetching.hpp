// For passes that deal with only a few rows of a batch.
#pragma once

#include <throng/simd/prefetch.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace throng::crowd {

/// Starts to bring values into the cache. The processor foresees a pass over all rows, but not one over a few.
template <class T>
void fetch_early(const T* first, std::size_t count = 1) {
    constexpr std::size_t line = 64;
    const auto* const bytes = reinterpret_cast<const char*>(first);
    for (std::size_t offset = 0; offset + 1 < count * sizeof(T); offset += line) {
        fetch_line(bytes + offset);
    }
    fetch_line(bytes + count * sizeof(T) - 1);
}

/// The same for at least one row of a column that may be missing.
template <class T>
void fetch_early(std::span<T> column, std::size_t row, std::size_t count = 1) {
    if (!column.empty()) {
        fetch_early(&column[row], count);
    }
}

/// Calls `function(row)` for those of the 32 rows from `first` whose bits are set.
template <class F>
[[gnu::always_inline]] inline void for_marked(std::uint32_t bits, std::size_t first, const F& function) {
    for (; bits != 0; bits &= bits - 1) {
        function(first + static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

/// Null if the column is missing.
template <class T>
T* value_at(std::span<T> column, std::size_t row) {
    return column.empty() ? nullptr : &column[row];
}

} // namespace throng::crowd
