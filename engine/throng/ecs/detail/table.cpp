#include <throng/ecs/detail/table.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {
namespace {

constexpr std::size_t least_capacity = 16;

std::byte* allocate(std::size_t bytes) {
    return static_cast<std::byte*>(::operator new(bytes, std::align_val_t{column_alignment}));
}

void release(std::byte* data) {
    ::operator delete(data, std::align_val_t{column_alignment});
}

/// Calls `work(size)`, with the size as a constant where it is a usual one, so that a copy is a move or two.
template <class Work>
void with_size(std::size_t size, const Work& work) {
    const auto attempt = [&]<std::size_t... Sizes>(std::index_sequence<Sizes...>) {
        return ((size == Sizes && (work(std::integral_constant<std::size_t, Sizes>{}), true)) || ...);
    };
    if (!attempt(std::index_sequence<2, 4, 8, 12, 16>{})) {
        work(size);
    }
}

void gather_bytes(std::byte* to, const std::byte* from, std::size_t size, std::span<const std::uint32_t> order) {
    with_size(size, [&](auto bytes) {
        for (std::size_t row = 0; row < order.size(); ++row) {
            std::memcpy(to + row * bytes, from + order[row] * bytes, bytes);
        }
    });
}

} // namespace

void Column::move_out(std::size_t row, void* to, std::size_t count) const {
    if (type->relocate == nullptr) {
        with_size(count * type->size, [&](auto bytes) { std::memcpy(to, at(row), bytes); });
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

Table::Table(std::uint32_t group, std::span<const ComponentType* const> types)
    : group_(group), capacity_(least_capacity) {
    for (const ComponentType* type : types) {
        add_column(*type, nullptr);
    }
}

Table::~Table() {
    for (const Column& column : columns_) {
        for (std::size_t row = 0; column.type->destroy != nullptr && row < size(); ++row) {
            column.type->destroy(column.at(row));
        }
        release(column.data);
    }
}

bool Table::has_exactly(std::span<const ComponentType* const> types) const {
    return types.size() == columns_.size() &&
           std::all_of(types.begin(), types.end(), [&](const ComponentType* type) { return find(*type) != nullptr; });
}

void Table::reserve(std::size_t rows) {
    if (rows <= capacity_) {
        return;
    }
    const std::size_t capacity = std::max(rows, capacity_ + capacity_ / 2);
    slots_.reserve(capacity);
    for (Column& column : columns_) {
        std::byte* larger = allocate(capacity * column.type->size);
        column.move_out(0, larger, size());
        release(std::exchange(column.data, larger));
    }
    capacity_ = capacity;
}

void Table::append(std::uint32_t slot) {
    reserve(size() + 1);
    slots_.push_back(slot);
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
    columns_.push_back({&type, allocate(capacity_ * type.size)});
    columns_.back().fill(0, size(), value);
}

void Table::permute(std::size_t column, std::span<const std::uint32_t> order, std::vector<std::byte>& scratch) {
    const bool of_slots = column == columns_.size();
    if (!of_slots && columns_[column].type->relocate != nullptr) {
        Column& objects = columns_[column];
        std::byte* ordered = allocate(capacity_ * objects.type->size);
        for (std::size_t row = 0; row < order.size(); ++row) {
            objects.move_out(order[row], ordered + row * objects.type->size);
        }
        release(std::exchange(objects.data, ordered));
        return;
    }
    std::byte* data = of_slots ? reinterpret_cast<std::byte*>(slots_.data()) : columns_[column].data;
    const std::size_t bytes = of_slots ? sizeof(std::uint32_t) : columns_[column].type->size;
    scratch.resize(std::max(scratch.size(), size() * bytes));
    gather_bytes(scratch.data(), data, bytes, order);
    std::memcpy(data, scratch.data(), size() * bytes);
}

} // namespace throng::detail
