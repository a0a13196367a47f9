#include <throng/ecs/storage/storage.hpp>

#include <throng/core/error.hpp>
#include <throng/ecs/storage/column_pool.hpp>
#include <throng/ecs/storage/with_size.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {
namespace {

constexpr std::uint32_t row_mask = (1U << 24U) - 1;
/// Each new one is compared with all the others.
constexpr std::size_t most_types = 10'000;
static_assert(limits::entities_alike <= row_mask + 1 && limits::tables <= UINT16_MAX);
/// Each query looks at them all. With more, the older half is given up, which costs the next query a new index.
constexpr std::size_t most_loans = 512;

std::uint64_t bytes_at(const void* component) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, component, sizeof bytes);
    return bytes;
}

/// In one store. Compilers write bit-fields piece by piece, and the next read must then wait for all the pieces.
inline void set_slot(Storage::Slot& slot, std::uint64_t generation, std::uint64_t table, std::uint64_t row) {
    const std::uint64_t bits = generation | table << 24U | row << 40U;
    std::memcpy(static_cast<void*>(&slot), &bits, sizeof slot);
}

/// Copies a row of a column to the end of another, if there is one, and its last row to that row.
template <class Size>
void shift_value(std::byte* from, std::byte* to, Size size, std::size_t row, std::size_t last, std::size_t end) {
    if (to != nullptr) {
        std::memcpy(to + end * size, from + row * size, size);
    }
    std::memmove(from + row * size, from + last * size, size);
}

[[gnu::noinline]] void shift_any_value(std::byte* from, std::byte* to, std::size_t size, std::size_t row,
                                       std::size_t last, std::size_t end) {
    with_size(size, [&](auto known) { shift_value(from, to, known, row, last, end); });
}

[[gnu::noinline]] void lend_row(const Table& table, std::size_t row) {
    for (const Column& column : table.columns()) {
        column.lend(row);
    }
}

} // namespace

Storage::Storage() : pool_(std::make_shared<ColumnPool>()) {
    add_table(no_group, {});
}

void Storage::declare(const ComponentType& type) {
    for (const ComponentType* known : types_) {
        if (known == &type) {
            return;
        }
        if (known->name == type.name && known->describe != nullptr && type.describe != nullptr) {
            throw Error("two types of component are named '" + std::string(type.name) + "'");
        }
    }
    if (types_.size() == most_types) {
        throw Error("a world may have at most " + std::to_string(most_types) + " types of component");
    }
    types_.push_back(&type);
    for (const ComponentType* required : type.required()) {
        declare(*required);
    }
}

void Storage::lend(Entity entity, const void* component) {
    if (readers > 0 || table_of(entity).group() == no_group) {
        return;
    }
    if (loans_.size() == most_loans) {
        loans_.erase(loans_.begin(), loans_.begin() + most_loans / 2);
        note_movement();
    }
    loans_.push_back({component, bytes_at(component)});
}

void Storage::notice_writes() {
    if (readers > 0) {
        return;
    }
    bool written = column_lent_;
    for (Loan& loan : loans_) {
        const std::uint64_t now = bytes_at(loan.component);
        written |= std::exchange(loan.seen, now) != now;
    }
    particle_layout_ += written ? 1 : 0;
}

void Storage::seal(std::uint64_t& last) {
    handles_.seal(last);
    for (const std::unique_ptr<Table>& table : tables_) {
        for (const Column& column : table->stamp_count() > 0 ? table->columns() : std::span<const Column>()) {
            for (WriteStamp& stamp : std::span(column.stamps, table->stamp_count())) {
                stamp.seal(last);
            }
        }
    }
}

bool Storage::stores(const ComponentType& type) const {
    return std::any_of(tables_.begin(), tables_.end(), [&](const auto& table) { return table->find(type) != nullptr; });
}

void* Storage::find_resource(const ComponentType& type) const {
    for (const Parcel& parcel : resources) {
        if (&parcel.type() == &type) {
            return parcel.data();
        }
    }
    return nullptr;
}

const void* Storage::resource(const ComponentType& type) const {
    const void* found = find_resource(type);
    if (found == nullptr) {
        throw Error("the world has no resource '" + std::string(type.name) + "': give it one with set_resource");
    }
    return found;
}

void* Storage::set_resource(Parcel value) {
    const ComponentType& type = value.type();
    void* old = find_resource(type);
    if (old == nullptr) {
        declare(type);
        return resources.emplace_back(std::move(value)).data();
    }
    if (type.destroy != nullptr) {
        type.destroy(old);
    }
    value.empty_into(old);
    return old;
}

std::uint32_t Storage::table_for(std::uint32_t group, Types types) {
    for (std::uint32_t number = nursery + 1; number < tables_.size(); ++number) {
        if (tables_[number]->group() == group && tables_[number]->has_exactly(types)) {
            return number;
        }
    }
    return add_table(group, types);
}

std::uint32_t Storage::add_table(std::uint32_t group, Types types) {
    if (tables_.size() > limits::tables) {
        throw Error("a world may have at most " + std::to_string(limits::tables) + " combinations of components");
    }
    for (const ComponentType* type : types) {
        declare(*type);
    }
    tables_.push_back(std::make_unique<Table>(pool_, group, types));
    const auto number = static_cast<std::uint32_t>(tables_.size() - 1);
    if (group == no_group && number != nursery) {
        ungrouped_.push_back(number);
    }
    return number;
}

void Storage::forget_table_numbers() {
    handles_.touch();
    routes_ = {};
    ungrouped_.clear();
    for (std::uint32_t number = 0; number < tables_.size(); ++number) {
        tables_[number]->edges.clear();
        if (tables_[number]->group() == no_group && number != nursery) {
            ungrouped_.push_back(number);
        }
    }
}

void Storage::add_column(Table& table, const ComponentType& type, const void* value) {
    table.add_column(type, value);
    routes_ = {};
    for (const std::unique_ptr<Table>& any : tables_) {
        any->edges.clear();
    }
}

void Storage::create(std::uint32_t table, std::size_t count) {
    tables_[table]->reserve(tables_[table]->size() + count);
    const std::size_t slots = slots_.size() + count - std::min(count, free_.size());
    if (slots > slots_.capacity()) {
        slots_.reserve(std::max(slots, 2 * slots_.capacity()));
    }
    for (std::size_t i = 0; i < count; ++i) {
        create(table);
    }
}

Entity Storage::create(std::uint32_t table) {
    const bool reused = !free_.empty();
    const auto index = reused ? free_.back() : static_cast<std::uint32_t>(slots_.size());
    Table& rows = *tables_[table];
    const Slot slot{.generation = (reused ? slots_[index].generation + 1U : 1U) % Slot::generations,
                    .table = table & UINT16_MAX,
                    .row = rows.size() & row_mask};
    if (table != nursery) {
        rows.append(index);
    }
    note_change(rows);
    if (reused) {
        free_.pop_back();
        slots_[index] = slot;
    } else {
        slots_.push_back(slot);
    }
    return {index, static_cast<std::uint32_t>(slot.generation)};
}

void Storage::adopt(std::uint32_t table, std::uint32_t index) {
    Table& rows = *tables_[table];
    rows.append(index);
    set_slot(slots_[index], slots_[index].generation, table, rows.size() - 1);
    note_change(rows);
}

void Storage::close_gap(Table& table, std::uint32_t row) {
    table.close_gap(row);
    if (row < table.size()) {
        slots_[table.slots()[row]].row = row & row_mask;
    }
    note_change(table);
}

void Storage::destroy(Entity entity) {
    const Slot slot = slots_[entity.index];
    if (slot.table != nursery) {
        Table& table = *tables_[slot.table];
        table.destroy_components(slot.row);
        close_gap(table, slot.row);
    }
    handles_.touch();
    slots_[entity.index] = {.generation = (slot.generation + 1U) % Slot::generations};
    // A slot that has used up its generations is retired, so that no old handle comes back to life.
    if (slots_[entity.index].generation != 0) {
        free_.push_back(entity.index);
    }
}

std::size_t Storage::clear_group(std::uint32_t group) {
    std::size_t count = 0;
    for (const std::unique_ptr<Table>& table : tables_) {
        for (; table->group() == group && table->size() > 0; ++count) {
            destroy(entity(*table, table->size() - 1));
        }
    }
    return count;
}

std::vector<std::uint32_t> Storage::drop_group(std::uint32_t group) {
    std::vector<std::uint32_t> numbers;
    std::uint32_t next = 0;
    for (const std::unique_ptr<Table>& table : tables_) {
        for (const std::uint32_t index : next != numbers.size() ? table->slots() : std::span<std::uint32_t>()) {
            slots_[index].table = next & UINT16_MAX;
        }
        numbers.push_back(table->group() == group ? nursery : next++);
    }
    std::erase_if(tables_, [group](const auto& table) { return table->group() == group; });
    forget_table_numbers();
    note_movement();
    return numbers;
}

void Storage::move(Entity entity, std::uint32_t to) {
    const Slot old = slots_[entity.index];
    Table& source = *tables_[old.table];
    Table& target = *tables_[to];
    // Once a fair share has come, the rest may well follow, and each growth would copy them all.
    if (target.size() == target.capacity() && target.size() >= source.size() / 32) [[unlikely]] {
        target.reserve(std::min(target.size() + source.size(), limits::entities_alike));
    }
    adopt(to, entity.index);
    for (const Column& column : source.columns()) {
        if (const Column* same = target.find(*column.type)) {
            column.move_to(old.row, *same, target.size() - 1);
        } else if (column.held != nullptr && column.has(old.row)) {
            column.move_to(old.row, target.column_for(*column.type), target.size() - 1);
        } else {
            column.clear(old.row);
        }
    }
    if (old.table != nursery) {
        close_gap(source, old.row);
    }
}

[[gnu::noinline]] bool Storage::lay_route(std::uint32_t from, const ComponentType* const* types, bool adds) {
    Table& source = *tables_[from];
    const Table::Edge* const edge = source.known_edge(types, adds);
    if (edge == nullptr || !edge->exact || edge->to == from || from == nursery || !source.is_plain()) {
        return false;
    }
    Table& target = *tables_[edge->to];
    Route& route = routes_.at(adds ? 1 : 0);
    route.types = nullptr;
    route.lanes.resize(source.columns().size());
    std::transform(source.columns().begin(), source.columns().end(), route.lanes.begin(), [&](const Column& column) {
        const Column* const same = target.find(*column.type);
        return Route::Lane{column.data, same != nullptr ? same->data : nullptr, column.type->size};
    });
    // For a removal, any address will do.
    const Column* const added = adds ? target.find(**types) : nullptr;
    const Route::Lane fresh = adds ? Route::Lane{nullptr, added->data, added->type->size}
                                   : Route::Lane{nullptr, reinterpret_cast<std::byte*>(this), 0};
    route = {
        types, from, edge->to, &source, &target, source.capacity(), target.capacity(), fresh, std::move(route.lanes)};
    return true;
}

void* Storage::shift(Entity entity, const ComponentType* const* types, bool adds) { // NOLINT(misc-no-recursion)
    if (!alive(entity)) [[unlikely]] {
        return nullptr;
    }
    Slot* const slots = slots_.data();
    const Slot old = slots[entity.index];
    const Route& route = routes_[adds ? 1 : 0];
    if (route.types != types || route.from != old.table || !route.source->is_plain() ||
        route.source->capacity() != route.source_capacity || route.target->capacity() != route.target_capacity)
        [[unlikely]] {
        return lay_route(old.table, types, adds) ? shift(entity, types, adds) : nullptr;
    }
    Table& source = *route.source;
    Table& target = *route.target;
    const std::size_t row = old.row;
    const std::size_t last = source.size() - 1;
    const std::size_t end = target.size();
    if (end == route.target_capacity) [[unlikely]] {
        return nullptr;
    }
    // Reads come before writes where they can, since a read may have to wait for the writes before it.
    std::uint32_t* const indices = source.slots().data();
    const std::uint32_t filler = indices[last];
    const std::uint64_t generation = slots[filler].generation;
    const std::uint32_t to = route.to;
    void* const fresh = route.fresh.to + end * route.fresh.size;
    const std::span<const Route::Lane> lanes = route.lanes;
    note_change(source);
    if (source.group() != no_group) {
        lend_row(source, row);
        lend_row(target, end);
    }
    source.drop_last();
    target.append(entity.index);
    indices[row] = filler;
    set_slot(slots[filler], generation, old.table, row);
    set_slot(slots[entity.index], entity.generation, to, end);
    for (const Route::Lane& lane : lanes) {
        if (lane.size == sizeof(std::uint64_t)) [[likely]] {
            shift_value(lane.from, lane.to, std::integral_constant<std::size_t, sizeof(std::uint64_t)>(), row, last,
                        end);
        } else {
            shift_any_value(lane.from, lane.to, lane.size, row, last, end);
        }
    }
    return fresh;
}

void Storage::renumber(const Table& table, std::size_t first, std::size_t count) {
    handles_.touch();
    const std::span<const std::uint32_t> indices = table.slots();
    for (std::size_t row = first; row < first + count; ++row) {
        slots_[indices[row]].row = row & row_mask;
    }
}

void Storage::set_slots(std::span<const std::uint32_t> generations, std::span<const std::uint32_t> free) {
    for (const std::uint32_t generation : generations) {
        slots_.push_back({.generation = generation % Slot::generations});
    }
    free_.assign(free.begin(), free.end());
}

} // namespace throng::detail
