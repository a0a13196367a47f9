#pragma once

#include <throng/ecs/detail/storage.hpp>

#include <span>

namespace throng {

/// Adjacent rows of one table, whose components lie in plain arrays. Good until the world changes shape.
class Rows {
public:
    std::size_t size() const { return count_; }
    Entity entity(std::size_t row) const { return storage_->entity(*table_, first_ + row); }

    /// `size()` values, or none if these entities lack the component. Ask for `const T` to read.
    template <class T>
    std::span<T> column() const {
        T* data = table_->data<T>();
        return data != nullptr ? std::span<T>(data + first_, count_) : std::span<T>();
    }

    /// The first of `size()` values of a type made at run time, or null.
    void* column(const ComponentType& type) const {
        const detail::Column* found = table_->find(type);
        return found != nullptr ? found->at(first_) : nullptr;
    }

    Rows part(std::size_t first, std::size_t count) const { return {*storage_, *table_, first_ + first, count}; }

    // For the engine.
    Rows(const detail::Storage& storage, const detail::Table& table, std::size_t first, std::size_t count)
        : storage_(&storage), table_(&table), first_(first), count_(count) {}
    const detail::Storage& storage() const { return *storage_; }
    const detail::Table& table() const { return *table_; }
    std::size_t first() const { return first_; }

private:
    const detail::Storage* storage_;
    const detail::Table* table_;
    std::size_t first_;
    std::size_t count_;
};

} // namespace throng
