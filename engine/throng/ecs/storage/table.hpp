#pragma once

#include <throng/ecs/component.hpp>
#include <throng/ecs/entity.hpp>
#include <throng/ecs/storage/write_stamp.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace throng::detail {

class ColumnPool;

/// Entities that are not particles. Every other group belongs to one emitter.
inline constexpr std::uint32_t no_group = UINT32_MAX;

/// A view, as a span is: the table owns the values.
struct Column {
    static constexpr std::size_t rows_to_a_stamp = 1024;

    const ComponentType* type = nullptr;
    std::byte* data = nullptr;
    /// Only for a transient type: 1 for each row that has a value, and 0 for the others, up to the table's capacity.
    std::uint8_t* held = nullptr;
    /// Only in a group's table that has room for more rows than one stamp covers. Whoever writes through `data` or
    /// `held` must `touch` those rows.
    WriteStamp* stamps = nullptr;

    void touch(std::size_t first, std::size_t count = 1) const {
        for (WriteStamp& stamp : stamps_of(first, count)) {
            stamp.touch();
        }
    }
    /// For references that may be kept until the rows move.
    void lend(std::size_t first, std::size_t count = 1) const {
        for (WriteStamp& stamp : stamps_of(first, count)) {
            stamp.lend();
        }
    }
    std::span<WriteStamp> stamps_of(std::size_t first, std::size_t count) const {
        if (stamps == nullptr || count == 0) {
            return {};
        }
        return {stamps + first / rows_to_a_stamp, stamps + (first + count - 1) / rows_to_a_stamp + 1};
    }
    bool has(std::size_t row) const { return held == nullptr || held[row] != 0; }
    /// Only for a transient type: how many of so many rows in a run are as the first is, with a value or without.
    std::size_t alike(std::size_t first, std::size_t count) const;
    /// For writing to so many rows.
    void* at(std::size_t row, std::size_t count = 1) const {
        touch(row, count);
        return data + row * type->size;
    }
    const void* read(std::size_t row) const { return data + row * type->size; }
    /// Moves `count` values to uninitialised memory, and leaves their rows uninitialised.
    void move_out(std::size_t row, void* to, std::size_t count = 1) const;
    /// The same for one row, which may have no value, to a row of a column of the same type.
    void move_to(std::size_t row, const Column& to, std::size_t to_row) const;
    /// Destroys the row's value, if it has one.
    void clear(std::size_t row) const {
        if (type->destroy != nullptr && has(row)) {
            type->destroy(at(row));
        }
        if (held != nullptr) {
            touch(row);
            held[row] = 0;
        }
    }
    /// Makes uninitialised rows copies of `value`, or for null the default.
    void fill(std::size_t row, std::size_t count, const void* value) const;
};

/// The entities of one group that have the same components: one contiguous column for each component. Transient
/// components do not count: any row may have or lack them, so that they have no say in the order of rows.
class Table {
public:
    /// Where an entity of this table goes when it gains or loses a list of types, which is known by its address.
    struct Edge {
        const void* types;
        bool adds;
        bool exact; ///< The change brings no required or transient component with it.
        std::uint32_t to;
    };

    Table(std::shared_ptr<ColumnPool> pool, std::uint32_t group, Types types);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    std::uint32_t group() const { return group_; }
    std::size_t size() const { return slots_.size(); }
    std::span<const Column> columns() const { return columns_; }
    /// Each row's Entity::index.
    std::span<const std::uint32_t> slots() const { return slots_; }
    std::span<std::uint32_t> slots() { return slots_; }

    /// Where `find` looks first.
    const Column& bucket(std::size_t number) const { return buckets_[number]; }
    const Column* find(const ComponentType& type) const {
        const Column& first = bucket(type.bucket);
        if (first.type == &type) [[likely]] {
            return &first;
        }
        return first.type != nullptr ? search(type) : nullptr;
    }

    /// Null if the table has no such column.
    template <class T>
    const T* data() const {
        const Column* column = find(component_type<T>());
        return column != nullptr ? reinterpret_cast<const T*>(column->data) : nullptr;
    }

    /// Leaves the transient ones out, on both sides.
    bool has_exactly(Types types) const;
    Types transients() const { return transients_; }
    /// How many each column has.
    std::size_t stamp_count() const { return stamps_for(capacity_); }
    /// Whether every row has every component, and copying bytes moves them.
    bool is_plain() const { return plain_; }
    std::size_t capacity() const { return capacity_; }
    /// A digest of which columns it has, and where in memory.
    std::uint64_t placing() const { return placing_; }
    /// How many of so many rows in a run have the same of these transient types as the first.
    std::size_t alike(std::size_t first, std::size_t count, Types among) const;

    /// Throws Error beyond limits::entities_alike.
    void reserve(std::size_t rows);
    /// Adds a row whose components the caller must construct.
    void append(std::uint32_t slot) {
        if (size() == capacity_) {
            reserve(size() + 1);
        }
        slots_.push_back(slot);
    }
    /// Destroys the rows beyond so many, or adds rows whose slots and components the caller must set.
    void resize(std::size_t rows);
    void destroy_components(std::size_t row);
    /// Takes out a row whose components are gone, by moving the last into its place.
    void close_gap(std::size_t row);
    /// The same where its components have been moved already.
    void drop_last() { slots_.pop_back(); }
    /// The type's column. If that is new, its rows are uninitialised.
    const Column& column_for(const ComponentType& type);
    /// Gives the rows that lack the component copies of `value`, or for null the default.
    void add_column(const ComponentType& type, const void* value);

    /// Null if there is none yet.
    const Edge* known_edge(const void* types, bool adds) const {
        for (const Edge& edge : edges) {
            if (edge.types == types && edge.adds == adds) {
                return &edge;
            }
        }
        return nullptr;
    }
    std::vector<Edge> edges;

private:
    /// The first so many columns are probed for, and the rest are scanned. Fuller buckets would make probes long.
    static constexpr std::size_t most_in_buckets = type_buckets * 3 / 4;

    // Not a call, which would make every loop around a `get` keep its sums in memory.
    const Column* search(const ComponentType& type) const {
        for (std::size_t next = type.bucket + 1U;
             next < type.bucket + type_buckets && bucket(next % type_buckets).type != nullptr; ++next) {
            if (bucket(next % type_buckets).type == &type) {
                return &bucket(next % type_buckets);
            }
        }
        for (std::size_t index = most_in_buckets; index < columns_.size(); ++index) {
            if (columns_[index].type == &type) {
                return &columns_[index];
            }
        }
        return nullptr;
    }
    Column allocated(const ComponentType& type, std::size_t capacity, std::size_t colour);
    /// With the capacity that it was allocated for.
    void release(const Column& column, std::size_t capacity);
    void note_columns();
    std::size_t stamps_for(std::size_t capacity) const {
        return group_ != no_group && capacity > Column::rows_to_a_stamp ? (capacity - 1) / Column::rows_to_a_stamp + 1
                                                                        : 0;
    }

    /// Copies of the columns, each in its ComponentType::bucket or the next free one. Those beyond `most_in_buckets`
    /// get only their own, if that is free.
    alignas(column_alignment) std::array<Column, type_buckets> buckets_{};
    std::uint32_t group_;
    bool plain_ = true;
    std::size_t capacity_ = 0;
    std::uint64_t placing_ = 0;
    ColumnVector<std::uint32_t> slots_;
    std::vector<Column> columns_;
    std::vector<const ComponentType*> transients_;
    std::shared_ptr<ColumnPool> pool_;
};

} // namespace throng::detail
