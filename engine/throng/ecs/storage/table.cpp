#include <throng/ecs/storage/table.hpp>

#include <throng/core/random.hpp>
#include <throng/ecs/storage/column_pool.hpp>
#include <throng/ecs/storage/with_size.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {
namespace {

constexpr std::size_t least_capacity = 16;

} // namespace

std::size_t Column::alike(std::size_t first, std::size_t count) const {
    const auto* other = static_cast<const std::uint8_t*>(std::memchr(held + first, held[first] ^ 1, count));
    return other != nullptr ? static_cast<std::size_t>(other - (held + first)) : count;
}

void Column::move_out(std::size_t row, void* to, std::size_t count) const {
    if (type->relocate == nullptr) {
        with_size(count * type->size, [&](auto size) { std::memcpy(to, read(row), size); });
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (has(row + i)) {
            type->relocate(static_cast<std::byte*>(to) + i * type->size, at(row + i));
        }
    }
}

void Column::move_to(std::size_t row, const Column& to, std::size_t to_row) const {
    move_out(row, to.at(to_row));
    if (held != nullptr) [[unlikely]] {
        touch(row);
        to.held[to_row] = std::exchange(held[row], 0);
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
    if (held != nullptr) {
        std::fill_n(held + row, count, 1);
    }
}

Table::Table(std::shared_ptr<ColumnPool> pool, std::uint32_t group, Types types)
    : group_(group), capacity_(least_capacity), pool_(std::move(pool)) {
    for (const ComponentType* type : types) {
        column_for(*type);
    }
}

Table::~Table() {
    for (const Column& column : columns_) {
        for (std::size_t row = 0; column.type->destroy != nullptr && row < size(); ++row) {
            column.clear(row);
        }
        release(column, capacity_);
    }
}

Column Table::allocated(const ComponentType& type, std::size_t capacity, std::size_t colour) {
    Column column{&type, pool_->take(&type, capacity * type.size, colour)};
    if (type.transient) {
        column.held = reinterpret_cast<std::uint8_t*>(pool_->take(nullptr, capacity));
        std::fill_n(column.held, capacity, 0);
    }
    column.stamps = stamps_for(capacity) > 0 ? new WriteStamp[stamps_for(capacity)] : nullptr;
    return column;
}

void Table::release(const Column& column, std::size_t capacity) {
    pool_->give_back(column.type, capacity * column.type->size, column.data);
    if (column.held != nullptr) {
        pool_->give_back(nullptr, capacity, reinterpret_cast<std::byte*>(column.held));
    }
    delete[] column.stamps;
}

void Table::note_columns() {
    Random digest(0);
    buckets_ = {};
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const Column& column = columns_[index];
        std::size_t bucket = column.type->bucket;
        while (index < most_in_buckets && buckets_[bucket].type != nullptr) {
            bucket = (bucket + 1) % type_buckets;
        }
        if (buckets_[bucket].type == nullptr) {
            buckets_[bucket] = column;
        }
        for (const void* address : std::array<const void*, 3>{column.type, column.data, column.held}) {
            digest = digest.keyed(reinterpret_cast<std::uintptr_t>(address));
        }
    }
    placing_ = digest.bits();
}

bool Table::has_exactly(Types types) const {
    std::size_t lasting = 0;
    for (const ComponentType* type : types) {
        if (!type->transient && find(*type) == nullptr) {
            return false;
        }
        lasting += type->transient ? 0 : 1;
    }
    return lasting == columns_.size() - transients_.size();
}

std::size_t Table::alike(std::size_t first, std::size_t count, Types among) const {
    // In widening stretches, so that a short run costs little beside a column that is all alike.
    for (std::size_t reach = 64;; reach *= 8) {
        std::size_t run = std::min(reach, count);
        for (const ComponentType* type : among) {
            const Column* column = find(*type);
            run = column != nullptr ? column->alike(first, run) : run;
        }
        if (run < reach) {
            return run;
        }
    }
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
    // All are allocated before any is moved, so that running out of memory changes nothing.
    std::vector<Column> larger;
    larger.reserve(columns_.size());
    try {
        for (const Column& column : columns_) {
            larger.push_back(allocated(*column.type, capacity, larger.size()));
        }
    } catch (...) {
        for (const Column& column : larger) {
            release(column, capacity);
        }
        throw;
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Column& column = columns_[index];
        column.move_out(0, larger[index].data, size());
        std::copy_n(column.held, column.held != nullptr ? size() : 0, larger[index].held);
        release(std::exchange(column, larger[index]), capacity_);
    }
    capacity_ = capacity;
    note_columns();
}

void Table::resize(std::size_t rows) {
    for (std::size_t row = rows; !plain_ && row < size(); ++row) {
        destroy_components(row);
    }
    reserve(rows);
    slots_.resize(rows);
}

void Table::destroy_components(std::size_t row) {
    for (const Column& column : columns_) {
        column.clear(row);
    }
}

void Table::close_gap(std::size_t row) {
    const std::size_t last = size() - 1;
    if (row != last) {
        for (const Column& column : columns_) {
            column.move_to(last, column, row);
        }
        slots_[row] = slots_[last];
    }
    slots_.pop_back();
}

const Column& Table::column_for(const ComponentType& type) {
    if (find(type) == nullptr) {
        columns_.push_back(allocated(type, capacity_, columns_.size()));
        note_columns();
        plain_ = plain_ && !type.transient && type.relocate == nullptr;
        if (type.transient) {
            transients_.push_back(&type);
        }
    }
    return *find(type);
}

void Table::add_column(const ComponentType& type, const void* value) {
    const bool is_new = find(type) == nullptr;
    const Column& column = column_for(type);
    for (std::size_t row = 0; row < size() && (is_new || type.transient); ++row) {
        if (is_new || !column.has(row)) {
            column.fill(row, 1, value);
        }
    }
}

} // namespace throng::detail
