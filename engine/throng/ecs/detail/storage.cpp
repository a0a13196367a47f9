#include <throng/ecs/detail/storage.hpp>

#include <throng/core/error.hpp>

#include <algorithm>

namespace throng::detail {

void Storage::declare(const ComponentType& type) {
    for (const ComponentType* known : types_) {
        if (known == &type) {
            return;
        }
        if (known->name == type.name && known->describe != nullptr && type.describe != nullptr) {
            throw Error("two types of component are named '" + std::string(type.name) + "'");
        }
    }
    types_.push_back(&type);
}

std::uint32_t Storage::table_for(std::uint32_t group, std::span<const ComponentType* const> types) {
    for (std::uint32_t number = 0; number < tables_.size(); ++number) {
        if (tables_[number]->group() == group && tables_[number]->has_exactly(types)) {
            return number;
        }
    }
    return add_table(group, types);
}

std::uint32_t Storage::add_table(std::uint32_t group, std::span<const ComponentType* const> types) {
    for (const ComponentType* type : types) {
        declare(*type);
    }
    tables_.push_back(std::make_unique<Table>(group, types));
    return static_cast<std::uint32_t>(tables_.size() - 1);
}

void Storage::create(std::uint32_t table, std::size_t count) {
    tables_[table]->reserve(tables_[table]->size() + count);
    const std::size_t reused = std::min(count, free_.size());
    const auto first_new = static_cast<std::uint32_t>(slots_.size());
    slots_.resize(slots_.size() + count - reused);
    const auto revive = [&](std::uint32_t index) {
        ++slots_[index].generation;
        adopt(table, index);
    };
    for (std::size_t i = 0; i < reused; ++i) {
        revive(free_.back());
        free_.pop_back();
    }
    for (std::uint32_t index = first_new; index < slots_.size(); ++index) {
        revive(index);
    }
}

void Storage::adopt(std::uint32_t table, std::uint32_t index) {
    Table& rows = *tables_[table];
    slots_[index].table = table;
    slots_[index].row = static_cast<std::uint32_t>(rows.size());
    rows.append(index);
    note_change(rows);
}

void Storage::close_gap(Table& table, std::uint32_t row) {
    table.close_gap(row);
    if (row < table.size()) {
        slots_[table.slots()[row]].row = row;
    }
    note_change(table);
}

void Storage::destroy(Entity entity) {
    Slot& slot = slots_[entity.index];
    Table& table = *tables_[slot.table];
    table.destroy_components(slot.row);
    close_gap(table, slot.row);
    // A slot that has used up its generations is retired, so that no old handle comes back to life.
    if (++slot.generation != 0) {
        free_.push_back(entity.index);
    }
}

void Storage::move(Entity entity, std::uint32_t to) {
    const Slot old = slots_[entity.index];
    Table& source = *tables_[old.table];
    const Table& target = *tables_[to];
    adopt(to, entity.index);
    for (const Column& column : source.columns()) {
        if (const Column* same = target.find(*column.type)) {
            column.move_out(old.row, same->at(target.size() - 1));
        } else if (column.type->destroy != nullptr) {
            column.type->destroy(column.at(old.row));
        }
    }
    close_gap(source, old.row);
}

void* Storage::add(Entity entity, const ComponentType& type) {
    signature_.clear();
    for (const Column& column : table_of(entity).columns()) {
        signature_.push_back(column.type);
    }
    signature_.push_back(&type);
    move(entity, table_for(table_of(entity).group(), signature_));
    return table_of(entity).find(type)->at(slot(entity).row);
}

void Storage::remove(Entity entity, const ComponentType& type) {
    signature_.clear();
    for (const Column& column : table_of(entity).columns()) {
        if (column.type != &type) {
            signature_.push_back(column.type);
        }
    }
    move(entity, table_for(table_of(entity).group(), signature_));
}

void Storage::renumber(const Table& table) {
    const std::span<const std::uint32_t> indices = table.slots();
    for (std::uint32_t row = 0; row < indices.size(); ++row) {
        slots_[indices[row]].row = row;
    }
    note_change(table);
}

void Storage::reset(std::span<const std::uint32_t> generations, std::span<const std::uint32_t> free) {
    tables_.clear();
    slots_.clear();
    for (const std::uint32_t generation : generations) {
        slots_.push_back({.generation = generation});
    }
    free_.assign(free.begin(), free.end());
    ++particle_layout_;
}

} // namespace throng::detail
