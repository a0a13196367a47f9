#pragma once

#include <throng/ecs/detail/table.hpp>

#include <memory>

namespace throng::detail {

/// A world's tables and handles, with no types and no checks. World is its safe face.
class Storage {
public:
    struct Slot {
        std::uint32_t generation = 0; ///< Odd while an entity lives in it.
        std::uint32_t table = 0;
        std::uint32_t row = 0;
    };

    bool alive(Entity entity) const {
        return entity.index < slots_.size() && slots_[entity.index].generation == entity.generation &&
               entity.generation % 2 == 1;
    }
    const Slot& slot(Entity entity) const { return slots_[entity.index]; }
    Table& table(std::size_t number) const { return *tables_[number]; }
    Table& table_of(Entity entity) const { return table(slot(entity).table); }
    std::size_t table_count() const { return tables_.size(); }
    Entity entity(const Table& table, std::size_t row) const {
        const std::uint32_t index = table.slots()[row];
        return {index, slots_[index].generation};
    }

    /// The number of the table with exactly these components, which is made if there is none.
    std::uint32_t table_for(std::uint32_t group, std::span<const ComponentType* const> types);
    /// Adds `count` entities at the end of a table. The caller constructs their components.
    void create(std::uint32_t table, std::size_t count);
    void destroy(Entity entity);
    /// Returns where the caller must construct the component.
    void* add(Entity entity, const ComponentType& type);
    void remove(Entity entity, const ComponentType& type);
    /// Points the handles at their rows again after the table's columns were permuted.
    void renumber(const Table& table);

    /// Changes whenever a particle's row is made, moved or removed.
    std::uint64_t particle_layout() const { return particle_layout_; }

    /// Every type that was ever stored or declared, so that a saved one can be found by name.
    std::span<const ComponentType* const> types() const { return types_; }
    /// Throws Error if another described type has its name.
    void declare(const ComponentType& type);

    // What a save needs, to hand out the same handles afterwards.
    std::span<const Slot> slots() const { return slots_; }
    std::span<const std::uint32_t> free_slots() const { return free_; }
    /// Drops every table, and takes these generations. `adopt` then puts the living entities back.
    void reset(std::span<const std::uint32_t> generations, std::span<const std::uint32_t> free);
    std::uint32_t add_table(std::uint32_t group, std::span<const ComponentType* const> types);
    void adopt(std::uint32_t table, std::uint32_t index);

    /// Above 0 while something loops over the tables, which must then keep their shape.
    mutable int readers = 0;

private:
    void move(Entity entity, std::uint32_t to);
    void close_gap(Table& table, std::uint32_t row);
    void note_change(const Table& table) { particle_layout_ += table.group() != no_group ? 1 : 0; }

    std::vector<std::unique_ptr<Table>> tables_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    std::vector<const ComponentType*> types_;
    std::vector<const ComponentType*> signature_;
    std::uint64_t particle_layout_ = 0;
};

/// Forbids changes of shape for as long as it lives.
class ShapeLock {
public:
    explicit ShapeLock(const Storage& storage) : storage_(storage) { ++storage_.readers; }
    ShapeLock(const ShapeLock&) = delete;
    ShapeLock& operator=(const ShapeLock&) = delete;
    ~ShapeLock() { --storage_.readers; }

private:
    const Storage& storage_;
};

} // namespace throng::detail
