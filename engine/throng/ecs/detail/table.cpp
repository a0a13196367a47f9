#include <throng/ecs/detail/table.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {
namespace {

constexpr std::size_t least_capacity = 16;

/// The usual sizes are constants here, so that a copy is a move or two.
inline void copy_bytes(void* to, const void* from, std::size_t size) {
    const auto attempt = [&]<std::size_t... Sizes>(std::index_sequence<Sizes...>) {
        return ((size == Sizes && (std::memcpy(to, from, Sizes), true)) || ...);
    };
    if (!attempt(std::index_sequence<8, 4, 16, 12, 2, 1>{})) {
        std::memcpy(to, from, size);
    }
}

} // namespace

void Column::move_out(std::size_t row, void* to, std::size_t count) const {
    if (type->relocate == nullptr) {
        copy_bytes(to, at(row), count * type->size);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        type->relocate(static_cast<std::byte*>(to) + i * type->size, at(row + i));
    }
}

void Column::fill(std::size_t row, std::size_t count, const void* value) const {
    for (std::size_t i = row; i < row + count; ++i) {
        if (value != nullptr) {
            type->copy(at(i), value);
        } else {
            type->construct(at(i));
        }
    }
}

Table::Table(std::uint32_t group, Types types) : group_(group), capacity_(least_capacity) {
    for (const ComponentType* type : types) {
        add_column(*type, nullptr);
    }
}

Table::~Table() {
    for (const Column& column : columns_) {
        for (std::size_t row = 0; column.type->destroy != nullptr && row < size(); ++row) {
            column.type->destroy(column.at(row));
        }
        release_column(column.data);
    }
}

void Table::fill_buckets() {
    for (std::size_t index = columns_.size(); index-- > 0;) {
        buckets_[columns_[index].type->bucket] = columns_[index];
    }
}

bool Table::has_exactly(Types types) const {
    return types.size() == columns_.size() &&
           std::all_of(types.begin(), types.end(), [&](const ComponentType* type) { return find(*type) != nullptr; });
}

void Table::reserve(std::size_t rows) {
    if (rows <= capacity_) {
        return;
    }
    if (rows > limits::entities_alike) {
        throw Error("at most " + std::to_string(limits::entities_alike) + " entities may have the same components");
    }
    // Pages that are never touched cost no memory, so doubling wastes little.
    const std::size_t capacity = std::clamp(2 * capacity_, rows, limits::entities_alike);
    slots_.reserve(capacity);
    for (Column& column : columns_) {
        std::byte* larger =
            allocate_column(capacity * column.type->size, static_cast<std::size_t>(&column - columns_.data()));
        column.move_out(0, larger, size());
        release_column(std::exchange(column.data, larger));
        fill_buckets();
    }
    capacity_ = capacity;
}

void Table::destroy_components(std::size_t row) {
    for (const Column& column : columns_) {
        if (column.type->destroy != nullptr) {
            column.type->destroy(column.at(row));
        }
    }
}

void Table::close_gap(std::size_t row) {
    const std::size_t last = size() - 1;
    if (row != last) {
        for (const Column& column : columns_) {
            column.move_out(last, column.at(row));
        }
        slots_[row] = slots_[last];
    }
    slots_.pop_back();
}

void Table::add_column(const ComponentType& type, const void* value) {
    columns_.push_back({&type, allocate_column(capacity_ * type.size, columns_.size())});
    columns_.back().fill(0, size(), value);
    fill_buckets();
}

} // namespace throng::detail
