#pragma once

#include <throng/ecs/component.hpp>
#include <throng/ecs/entity.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace throng::detail {

/// Entities that are not particles. Every other group belongs to one emitter.
inline constexpr std::uint32_t no_group = UINT32_MAX;

struct Column {
    const ComponentType* type = nullptr;
    std::byte* data = nullptr;

    void* at(std::size_t row) const { return data + row * type->size; }
    /// Moves `count` values to uninitialised memory, and leaves their rows uninitialised.
    void move_out(std::size_t row, void* to, std::size_t count = 1) const;
    /// Makes uninitialised rows copies of `value`.
    void fill(std::size_t row, std::size_t count, const void* value) const;
};

/// The entities of one group that have the same components: one contiguous column for each component.
class Table {
public:
    Table(std::uint32_t group, std::span<const ComponentType* const> types);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    std::uint32_t group() const { return group_; }
    std::size_t size() const { return slots_.size(); }
    std::span<const Column> columns() const { return columns_; }
    /// Each row's Entity::index.
    std::span<const std::uint32_t> slots() const { return slots_; }

    const Column* find(const ComponentType& type) const {
        for (const Column& column : columns_) {
            if (column.type == &type) {
                return &column;
            }
        }
        return nullptr;
    }

    /// Null if the table has no such column.
    template <class T>
    T* data() const {
        const Column* column = find(component_type<T>());
        return column != nullptr ? reinterpret_cast<T*>(column->data) : nullptr;
    }

    bool has_exactly(std::span<const ComponentType* const> types) const;

    void reserve(std::size_t rows);
    /// Adds a row whose components the caller must construct.
    void append(std::uint32_t slot);
    void destroy_components(std::size_t row);
    /// Takes out a row whose components are gone, by moving the last into its place.
    void close_gap(std::size_t row);
    void add_column(const ComponentType& type, const void* value);
    /// Row i of one column becomes what row `order[i]` was. Column `columns().size()` is that of the slots.
    void permute(std::size_t column, std::span<const std::uint32_t> order, std::vector<std::byte>& scratch);

private:
    std::uint32_t group_;
    std::size_t capacity_ = 0;
    std::vector<Column> columns_;
    std::vector<std::uint32_t> slots_;
};

} // namespace throng::detail
