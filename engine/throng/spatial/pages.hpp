#pragma once

#include <throng/components/particle.hpp>
#include <throng/ecs/rows.hpp>

namespace throng {

class Workers;

/// Two bodies that overlap or nearly do. The numbers index the columns of their Pairs, and mean nothing elsewhere.
struct Pair {
    std::uint32_t a;
    std::uint32_t b;
};

} // namespace throng

namespace throng::detail {

/// Few enough rows to stay in the cache from one pass to the next.
inline constexpr std::size_t page_size = 1024;
/// Bodies are paired when their centres are closer than this times the sum of their radii.
inline constexpr float pair_reach = 1.08F;

/// Every particle, cut into pages. A particle's place is its page's number times page_size, plus its row there.
using Pages = std::vector<Rows>;

/// No place has this bit, so a list of places may use it as a flag.
inline constexpr std::uint32_t spare_bit = 1U << 31U;

inline std::size_t page_of(std::uint32_t place) {
    return place / page_size;
}
inline std::size_t row_of(std::uint32_t place) {
    return place % page_size;
}

/// Who may ask whether a page's columns are as it last saw them. The passes that may sleep are numbered on from the
/// last.
enum Watcher : unsigned { waking_watcher, deaths_watcher, first_pass_watcher };

/// False if the page's values may have been written to since `show_to`, and always in a small table. True for a
/// component that they lack.
inline bool is_as_seen_by(unsigned watcher, const Rows& page, const ComponentType& type) {
    if (page.table().stamp_count() == 0) {
        return false;
    }
    const Column* const column = page.table().find(type);
    return column == nullptr || column->stamps[page.first() / page_size].is_as_seen_by(watcher);
}
inline void show_to(unsigned watcher, const Rows& page, const ComponentType& type) {
    static_assert(page_size == Column::rows_to_a_stamp);
    if (const Column* column = page.table().stamp_count() > 0 ? page.table().find(type) : nullptr) {
        column->stamps[page.first() / page_size].show_to(watcher);
    }
}

/// One component of particles that share a table, by place: what a PagedColumn does, in half the instructions.
template <class T>
class FlatColumn {
public:
    /// `data` is null if they lack it.
    FlatColumn(T* data, const std::uint8_t* held, std::size_t first_place)
        : origin_(reinterpret_cast<std::uintptr_t>(data) - first_place * sizeof(T)), present_(data != nullptr),
          held_(held), first_place_(first_place) {}

    T& operator[](std::uint32_t place) const {
        return *reinterpret_cast<T*>(origin_ + place * sizeof(T)); // NOLINT(performance-no-int-to-ptr)
    }
    /// False only if none of them has the component.
    bool exists() const { return present_; }
    std::remove_const_t<T> value_or(std::uint32_t place, const T& otherwise) const {
        if (present_ && (!component_type<T>().transient || held_[place - first_place_] != 0)) {
            return (*this)[place];
        }
        return otherwise;
    }

private:
    std::uintptr_t origin_; ///< Where place 0 would be, which a pointer may not name.
    bool present_;
    const std::uint8_t* held_; ///< As Column::held.
    std::size_t first_place_;
};

/// One component of all the particles, by place.
template <class T>
class PagedColumn {
public:
    PagedColumn(void* const* pages, const std::uint8_t* const* held, bool present)
        : pages_(pages), held_(held), present_(present) {}

    T& operator[](std::uint32_t place) const { return static_cast<T*>(pages_[page_of(place)])[row_of(place)]; }
    /// False only if none of them has the component.
    bool exists() const { return present_; }
    /// Null if that particle lacks the component.
    T* find(std::uint32_t place) const {
        return pages_[page_of(place)] != nullptr && holds(place) ? &(*this)[place] : nullptr;
    }
    std::remove_const_t<T> value_or(std::uint32_t place, const T& otherwise) const {
        if (const auto* page = static_cast<T*>(pages_[page_of(place)]); page != nullptr && holds(place)) {
            return page[row_of(place)];
        }
        return otherwise;
    }
    /// The places from this one on that share its table.
    FlatColumn<T> flat(std::uint32_t place) const {
        if (pages_[page_of(place)] == nullptr) {
            return {nullptr, nullptr, place};
        }
        return {&(*this)[place], component_type<T>().transient ? held_[page_of(place)] + row_of(place) : nullptr,
                place};
    }

private:
    bool holds(std::uint32_t place) const {
        return !component_type<T>().transient || held_[page_of(place)][row_of(place)] != 0;
    }

    void* const* pages_;
    const std::uint8_t* const* held_; ///< For each page, as Column::held.
    bool present_;
};

/// Where each page keeps some components.
class PageDirectory {
public:
    /// In place of those before. Only pages that have moved since then are looked up again.
    void list(Types types, const Pages& pages, Workers& workers);
    /// Until the next `list`, only the pages for which these are not zero will be written to.
    void confine_writes(std::span<const std::uint32_t> awake) { awake_ = awake; }

    /// Those that were last listed.
    const Pages& pages() const { return *pages_; }
    /// The lowest of the places, if they are all of one table, for PagedColumn::flat. It ignores `spare_bit`.
    std::optional<std::uint32_t> shared_start(std::span<const std::uint32_t> places) const;

    /// Throws Error for a type that was not listed, which the pass did not declare.
    template <class T>
    PagedColumn<T> column() const {
        const std::size_t number = number_of(component_type<T>());
        if constexpr (!std::is_const_v<T>) {
            open_for_writing(number);
        }
        const Listing& listing = listings_[asked_for_[number]];
        return {listing.pages.data(), listing.held.data(), listing.present};
    }

private:
    struct Listing {
        const ComponentType* type = nullptr;
        std::vector<void*> pages;
        std::vector<const std::uint8_t*> held; ///< Only for a transient type.
        bool present = false;                  ///< False only if no page has it.
    };

    /// Its place in `asked_for_`.
    std::size_t number_of(const ComponentType& type) const;
    void open_for_writing(std::size_t number) const;

    std::vector<Listing> listings_;                 ///< Of every type that was ever asked for.
    std::vector<std::uint64_t> placings_;           ///< For each page: a digest of where it lay when it was looked up.
    std::vector<std::size_t> asked_for_;            ///< The listings of the last `list`.
    mutable std::atomic<std::uint64_t> opened_ = 0; ///< A bit for each of those that need not be opened again.
    std::vector<std::uint32_t> moved_;              ///< The pages that the last `list` looked up.
    std::vector<std::uint32_t> stamped_;            ///< Those that have a WriteStamp.
    std::span<const std::uint32_t> awake_;
    const Pages* pages_ = nullptr;
};

/// Lists the pages of the tables that hold particles, in the tables' order.
void list_pages(const Storage& storage, Pages& pages);

} // namespace throng::detail
