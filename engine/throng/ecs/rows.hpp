#pragma once

#include <throng/ecs/storage/storage.hpp>

#include <algorithm>
#include <span>

namespace throng {

class Rows;

namespace detail {
/// They may be written through.
inline Rows rows_of(const Storage& storage, const Table& table, std::size_t first, std::size_t count);
} // namespace detail

/// A view of adjacent rows of one table, whose components lie in plain arrays. Good until the world changes shape.
class Rows {
public:
    std::size_t size() const { return count_; }
    Entity entity(std::size_t row) const { return storage_->entity(*table_, first() + row); }

    /// `size()` values, or none if these entities lack the component. Ask for `const T` to read: the rows of a const
    /// World throw Error for anything else.
    template <class T>
    std::span<T> column() const {
        if constexpr (!std::is_const_v<T>) {
            open_for_writing(component_type<T>());
            if (component_type<T>().searched) {
                storage_->lend_column();
            }
        }
        return has<T>() ? std::span<T>(const_cast<T*>(table_->data<T>()) + first_, count_) : std::span<T>();
    }
    /// The same for a type made at run time, which is laid out as `T`: the first of the values, or null.
    template <class T = void>
    T* column(const ComponentType& type) const {
        if constexpr (!std::is_const_v<T>) {
            open_for_writing(type);
        }
        return has(type) ? static_cast<T*>(const_cast<void*>(table_->find(type)->read(first_))) : nullptr;
    }

    /// Whether they all have the component.
    template <class T>
    bool has() const {
        return component_type<T>().transient ? has(component_type<T>()) : table_->data<T>() != nullptr;
    }
    bool has(const ComponentType& type) const {
        // Only a batch may be mixed, in a type that its pass did not declare. Longer runs come from `for_alike`.
        const std::size_t looked_at = std::min<std::size_t>(count_, 1024);
        const detail::Column* found = table_->find(type);
        return found != nullptr && (found->held == nullptr || count_ == 0 ||
                                    (found->has(first_) && found->alike(first_, looked_at) == looked_at));
    }

    Rows part(std::size_t first, std::size_t count) const {
        Rows some = *this;
        some.first_ += static_cast<std::uint32_t>(first);
        some.count_ = count;
        return some;
    }

    /// Calls `function(run)` for each run of rows that have the same of these transient components.
    template <class F>
    void for_alike(detail::Types transients, F&& function) const {
        for (std::size_t done = 0; done < count_;) {
            const std::size_t rest = count_ - done;
            const std::size_t count = transients.empty() ? rest : table_->alike(first_ + done, rest, transients);
            function(part(done, count));
            done += count;
        }
    }

    /// Where they lie: see World::storage.
    const detail::Storage& storage() const { return *storage_; }
    const detail::Table& table() const { return *table_; }
    std::size_t first() const { return first_; }

private:
    friend class World;
    friend Rows detail::rows_of(const detail::Storage&, const detail::Table&, std::size_t, std::size_t);

    Rows(const detail::Storage& storage, const detail::Table& table, std::size_t first, std::size_t count)
        : storage_(&storage), table_(&table), count_(count), first_(static_cast<std::uint32_t>(first)) {}

    void open_for_writing(const ComponentType& type) const {
        if (read_only_) [[unlikely]] {
            refuse_writing(type);
        }
        if (const detail::Column* found = table_->find(type)) {
            storage_->readers > 0 ? found->touch(first_, count_) : found->lend(first_, count_); // a pass keeps nothing
        }
    }
    [[noreturn]] static void refuse_writing(const ComponentType& type);

    const detail::Storage* storage_;
    const detail::Table* table_;
    std::size_t count_;
    std::uint32_t first_;
    bool read_only_ = false;
};

namespace detail {

inline Rows rows_of(const Storage& storage, const Table& table, std::size_t first, std::size_t count) {
    return {storage, table, first, count};
}

/// The entity must be alive.
inline Rows row_of(const Storage& storage, Entity entity) {
    return rows_of(storage, storage.table_of(entity), storage.slot(entity).row, 1);
}

} // namespace detail
} // namespace throng
