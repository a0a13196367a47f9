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
    /// Makes uninitialised rows copies of `value`, or for null the default.
    void fill(std::size_t row, std::size_t count, const void* value) const;
};

/// The entities of one group that have the same components: one contiguous column for each component.
class Table {
public:
    /// Where an entity of this table goes when it gains or loses a list of types, which is known by its address.
    struct Edge {
        const void* types;
        bool adds;
        bool exact; ///< The change brings no required component with it.
        std::uint32_t to;
    };

    Table(std::uint32_t group, Types types);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    std::uint32_t group() const { return group_; }
    std::size_t size() const { return slots_.size(); }
    std::span<const Column> columns() const { return columns_; }
    /// Each row's Entity::index.
    std::span<const std::uint32_t> slots() const { return slots_; }
    std::span<std::uint32_t> slots() { return slots_; }

    const Column* find(const ComponentType& type) const {
        const Column& first = buckets_[type.bucket];
        if (first.type == &type) [[likely]] {
            return &first;
        }
        return first.type != nullptr ? search(type) : nullptr;
    }

    /// Null if the table has no such column.
    template <class T>
    T* data() const {
        const Column* column = find(component_type<T>());
        return column != nullptr ? reinterpret_cast<T*>(column->data) : nullptr;
    }

    bool has_exactly(Types types) const;

    /// Throws Error beyond limits::entities_alike.
    void reserve(std::size_t rows);
    /// Adds a row whose components the caller must construct.
    void append(std::uint32_t slot) {
        if (size() == capacity_) {
            reserve(size() + 1);
        }
        slots_.push_back(slot);
    }
    void destroy_components(std::size_t row);
    /// Takes out a row whose components are gone, by moving the last into its place.
    void close_gap(std::size_t row);
    void add_column(const ComponentType& type, const void* value);

    std::vector<Edge> edges;

private:
    // Not a call, which would make every loop around a `get` keep its sums in memory.
    const Column* search(const ComponentType& type) const {
        for (const Column& column : columns_) {
            if (column.type == &type) {
                return &column;
            }
        }
        return nullptr;
    }
    void fill_buckets();

    std::array<Column, type_buckets> buckets_{}; ///< A copy of the first column with each ComponentType::bucket.
    std::uint32_t group_;
    std::size_t capacity_ = 0;
    std::vector<Column> columns_;
    ColumnVector<std::uint32_t> slots_;
};

} // namespace throng::detail
