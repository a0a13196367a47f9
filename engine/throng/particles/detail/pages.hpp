#pragma once

#include <throng/particles/batch.hpp>

namespace throng::detail {

/// Every particle, cut into batches. A particle's place is its page's number times Batch::capacity, plus its row there.
using Pages = std::vector<Rows>;

inline std::size_t page_of(std::uint32_t place) {
    return place / Batch::capacity;
}
inline std::size_t row_of(std::uint32_t place) {
    return place % Batch::capacity;
}

/// One component of all the particles, by place.
template <class T>
class PagedColumn {
public:
    explicit PagedColumn(void* const* pages) : pages_(pages) {}

    T& operator[](std::uint32_t place) const { return static_cast<T*>(pages_[page_of(place)])[row_of(place)]; }
    /// Null if that particle lacks the component.
    T* find(std::uint32_t place) const { return pages_[page_of(place)] != nullptr ? &(*this)[place] : nullptr; }

private:
    void* const* pages_;
};

/// Where each page keeps some components: in its table, or in a frozen copy.
class PageDirectory {
public:
    /// Forgets the types, and keeps the memory.
    void clear() { used_ = 0; }
    void add(const ComponentType& type, const Pages& pages);
    void add_frozen(const ComponentType& type, const Pages& pages);

    /// Throws Error for a type that was not added, which the pass did not declare.
    template <class T>
    PagedColumn<T> column() const {
        return PagedColumn<T>(pages_of(component_type<T>()));
    }

private:
    struct Listing {
        const ComponentType* type = nullptr;
        std::vector<void*> pages;
        std::vector<std::max_align_t> copy;
    };

    const Listing* find(const ComponentType& type) const;
    void* const* pages_of(const ComponentType& type) const;

    std::vector<Listing> listings_;
    std::size_t used_ = 0;
};

/// Lists the pages of the tables that hold particles, in the tables' order.
void list_pages(const Storage& storage, Pages& pages);

} // namespace throng::detail
