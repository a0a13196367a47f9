#pragma once

#include <throng/particles/batch.hpp>

#include <cstring>

namespace throng::crowd {

/// Lets `kernel(values)` write a column that seldom changes. The column is taken for writing only if it does change,
/// which spares a snapshot the copy.
template <class T, class F>
void write_sparingly(const Batch& batch, const F& kernel) {
    const std::span<const T> before = batch.column<const T>();
    alignas(64) std::array<std::byte, Batch::capacity * sizeof(T)> after;
    std::memcpy(after.data(), before.data(), before.size_bytes());
    kernel(reinterpret_cast<T*>(after.data()));
    if (std::memcmp(after.data(), static_cast<const void*>(before.data()), before.size_bytes()) != 0) {
        std::memcpy(static_cast<void*>(batch.column<T>().data()), after.data(), before.size_bytes());
    }
}

} // namespace throng::crowd
