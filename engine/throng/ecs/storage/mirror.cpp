#include <throng/ecs/storage/mirror.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {
namespace {

/// More share out worse, and fewer are slower to copy.
constexpr std::size_t bytes_in_a_task = std::size_t{128} << 10U;

void expect_copy_of(const ComponentType& type, const char* kind) {
    if (type.copy == nullptr && !type.transient) {
        throw Error("cannot take a snapshot of the " + std::string(kind) + " '" + std::string(type.name) +
                    "': let it be copied, or declare it `transient`");
    }
}

bool have_one_shape(const Table& a, const Table& b) {
    const auto lasting = [](const Table& table) { return table.columns().size() - table.transients().size(); };
    return a.group() == b.group() && lasting(a) == lasting(b) &&
           std::all_of(a.columns().begin(), a.columns().end(),
                       [&](const Column& column) { return column.type->transient || b.find(*column.type) != nullptr; });
}

/// `from` may lack the value, and `to` has one if `occupied`.
void copy_value(const Column& from, const Column& to, std::size_t row, bool occupied) {
    const ComponentType& type = *from.type;
    if (occupied && from.has(row) && type.assign != nullptr) {
        return type.assign(to.at(row), from.read(row));
    }
    if (occupied) {
        to.clear(row);
    }
    if (from.has(row) && (type.copy != nullptr || type.construct != nullptr)) {
        to.fill(row, 1, type.copy != nullptr ? from.read(row) : nullptr);
    }
}

void copy_resources(const Storage& from, Storage& to) {
    std::erase_if(to.resources,
                  [&](const Parcel& own) { return !own.type().transient && !from.has_resource(own.type()); });
    for (const Parcel& resource : from.resources) {
        const ComponentType& type = resource.type();
        if (type.transient) {
            continue;
        }
        if (to.has_resource(type)) {
            copy_value({&type, static_cast<std::byte*>(resource.data())},
                       {&type, static_cast<std::byte*>(const_cast<void*>(to.resource(type)))}, 0, true);
        } else {
            to.resources.push_back(Parcel::made(type, resource.data()));
        }
    }
}

} // namespace

void Mirror::expect_copyable(const Storage& storage) {
    for (const std::unique_ptr<Table>& table : storage.tables_) {
        for (const Column& column : table->size() > 0 ? table->columns() : std::span<const Column>()) {
            expect_copy_of(*column.type, "component");
        }
    }
    for (const Parcel& resource : storage.resources) {
        expect_copy_of(resource.type(), "resource");
    }
}

void Mirror::match_tables(const Storage& from, Storage& to) {
    bool changed = to.tables_.size() != from.tables_.size();
    to.tables_.resize(from.tables_.size());
    for (std::size_t number = 0; number < from.tables_.size(); ++number) {
        std::unique_ptr<Table>& table = to.tables_[number];
        if (!table || !have_one_shape(from.table(number), *table)) {
            table = std::make_unique<Table>(to.pool_, from.table(number).group(), Types());
            changed = true;
        }
        for (const Column& column : from.table(number).columns()) {
            table->column_for(*column.type);
        }
    }
    if (changed) {
        to.forget_table_numbers();
    }
}

void Mirror::list(void* to, const void* from, std::size_t bytes) {
    for (std::size_t done = 0; done < bytes;) {
        if (room_in_task_ == 0) {
            task_ends_.emplace_back();
            room_in_task_ = bytes_in_a_task;
        }
        const std::size_t part = std::min(bytes - done, room_in_task_);
        stretches_.push_back({static_cast<std::byte*>(to) + done, static_cast<const std::byte*>(from) + done, part});
        task_ends_.back() = stretches_.size();
        room_in_task_ -= part;
        done += part;
    }
}

bool Mirror::is_stale(WriteStamp& stamp, const WriteStamp& original) const {
    const bool stale = !stamp.matches(original);
    if (target_ == Target::snapshot) {
        stamp = original;
    } else {
        stamp.follow(original);
    }
    return stale;
}

void Mirror::copy_bytes(const Column& from, const Column& to, std::size_t rows, std::size_t kept) {
    const auto list_rows = [&](std::size_t first, std::size_t end) {
        const std::size_t size = to.type->size;
        list(to.data + first * size, from.data + first * size, (end - first) * size);
        if (to.held != nullptr) {
            list(to.held + first, from.held + first, end - first);
        }
    };
    std::size_t done = 0;
    for (std::size_t first = 0; to.stamps != nullptr && first < rows; first += Column::rows_to_a_stamp) {
        const std::size_t page = first / Column::rows_to_a_stamp;
        // A stamp says nothing of rows that only one side had.
        if (!is_stale(to.stamps[page], from.stamps != nullptr ? from.stamps[page] : WriteStamp()) &&
            first + Column::rows_to_a_stamp <= kept) {
            list_rows(std::exchange(done, first + Column::rows_to_a_stamp), first);
        }
    }
    list_rows(done, rows);
}

void Mirror::copy_rows(const Table& from, Table& to, bool with_slots) {
    const std::size_t kept = std::min(from.size(), to.size());
    to.resize(from.size());
    list(to.slots().data(), from.slots().data(), with_slots ? from.slots().size_bytes() : 0);
    for (const Column& column : to.columns()) {
        const Column* const original = from.find(*column.type);
        if (original == nullptr) {
            for (std::size_t row = 0; row < kept; ++row) {
                column.clear(row);
            }
        } else if (column.type->relocate == nullptr && column.type->copy != nullptr) {
            copy_bytes(*original, column, from.size(), kept);
        } else {
            for (std::size_t row = 0; row < from.size(); ++row) {
                copy_value(*original, column, row, row < kept && column.has(row));
            }
        }
    }
}

void Mirror::copy(const Storage& from, Storage& to, Target target, Workers& workers) try {
    target_ = target;
    stretches_.clear();
    task_ends_.assign(1, 0);
    room_in_task_ = 0;
    match_tables(from, to);
    const bool with_slots = is_stale(to.handles_, from.handles_);
    if (with_slots) {
        to.slots_.resize(from.slots_.size());
        to.free_.resize(from.free_.size());
        list(to.slots_.data(), from.slots_.data(), from.slots().size_bytes());
        list(to.free_.data(), from.free_.data(), from.free_slots().size_bytes());
    }
    for (std::size_t number = 0; number < from.tables_.size(); ++number) {
        copy_rows(from.table(number), to.table(number), with_slots);
    }
    workers.each(task_ends_.size(), [&](std::size_t task, std::size_t /*worker*/) {
        if (task == 0) {
            return copy_resources(from, to);
        }
        for (std::size_t number = task_ends_[task - 1]; number < task_ends_[task]; ++number) {
            std::memcpy(stretches_[number].to, stretches_[number].from, stretches_[number].bytes);
        }
    });
    to.end_loans();
    to.note_movement();
} catch (...) { // the stamps have run ahead of the copy
    to.handles_.touch();
    for (const std::unique_ptr<Table>& table : to.tables_) {
        for (const Column& column : table ? table->columns() : std::span<const Column>()) {
            column.touch(0, table->capacity());
        }
    }
    throw;
}

} // namespace throng::detail
