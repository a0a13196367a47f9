#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace throng::detail {

/// The memory of a storage's columns. Short ones of one kind lie side by side, so that going over thousands of small
/// tables reads memory much as going over one large table does.
class ColumnPool {
public:
    ColumnPool() = default;
    ColumnPool(const ColumnPool&) = delete;
    ColumnPool& operator=(const ColumnPool&) = delete;
    ~ColumnPool();

    /// Any address may stand for a `kind`. `colour` is as for allocate_column.
    std::byte* take(const void* kind, std::size_t bytes, std::size_t colour = 0);
    /// With the `kind` and `bytes` that it was taken with.
    void give_back(const void* kind, std::size_t bytes, std::byte* data);

private:
    struct Shelf {
        std::size_t made = 0;
        std::vector<std::byte*> spare; ///< The next one last. It has room for all.
    };

    std::map<const void*, std::map<std::size_t, Shelf>> shelves_; ///< By kind and bytes.
    std::vector<std::byte*> slabs_;
};

} // namespace throng::detail
