#pragma once

#include <throng/ecs/storage/parcel.hpp>
#include <throng/ecs/storage/table.hpp>

#include <memory>

namespace throng::detail {

/// A world's tables, handles and resources, with no types and few checks. World is its safe face.
class Storage {
public:
    /// Eight bytes, since a million creeps have a million, and each `get` waits for one.
    struct Slot {
        static constexpr std::uint32_t generations = 1U << 24U;
        std::uint64_t generation : 24 = 0; ///< Odd while an entity lives in it.
        std::uint64_t table : 16 = 0;
        std::uint64_t row : 24 = 0;
    };

    /// The table, with no columns and no rows, that the slots of entities in no other name.
    static constexpr std::uint32_t nursery = 0;

    Storage();

    bool alive(Entity entity) const {
        return entity.index < slots_.size() && slots_[entity.index].generation == entity.generation &&
               entity.generation % 2 == 1;
    }
    const Slot& slot(Entity entity) const { return slots_[entity.index]; }
    Table& table(std::size_t number) { return *tables_[number]; }
    const Table& table(std::size_t number) const { return *tables_[number]; }
    const Table& table_of(Entity entity) const { return table(slot(entity).table); }
    std::size_t table_count() const { return tables_.size(); }
    /// The numbers of the tables that belong to no group, but for the nursery.
    std::span<const std::uint32_t> ungrouped() const { return ungrouped_; }
    Entity entity(const Table& table, std::size_t row) const {
        const std::uint32_t index = table.slots()[row];
        return {index, static_cast<std::uint32_t>(slots_[index].generation)};
    }

    /// Null if the entity is dead or lacks the component. A dead slot names the nursery, which has none.
    template <class T>
    T* find(Entity entity) {
        const T* const found = std::as_const(*this).find<T>(entity);
        if (!std::is_const_v<T> && found != nullptr) {
            table_of(entity).find(component_type<T>())->lend(slot(entity).row);
        }
        return const_cast<T*>(found);
    }
    template <class T>
    const T* find(Entity entity) const {
        if (entity.index >= slots_.size()) [[unlikely]] {
            return nullptr;
        }
        const Slot at = slots_[entity.index];
        const Column* column = at.generation == entity.generation ? table(at.table).find(component_type<T>()) : nullptr;
        if (column == nullptr || (component_type<T>().transient && !column->has(at.row))) {
            return nullptr;
        }
        // Through a reference, so that the compiler knows that it is not null.
        const T& component = reinterpret_cast<const T*>(column->data)[at.row];
        return std::addressof(component);
    }

    /// The number of the table with exactly these components, which is made if there is none.
    std::uint32_t table_for(std::uint32_t group, Types types);
    /// Gives a table's entities a component in place: copies of `value`, or for null the default.
    void add_column(Table& table, const ComponentType& type, const void* value);
    /// Adds `count` entities at the end of a table. The caller constructs their components.
    void create(std::uint32_t table, std::size_t count);
    /// The same for one, which may be for the nursery.
    Entity create(std::uint32_t table);
    void destroy(Entity entity);
    /// Destroys a group's entities, and returns how many they were.
    std::size_t clear_group(std::uint32_t group);
    /// Takes out the tables of a group that has no entities. Returns, by its old number, each table's new one.
    std::vector<std::uint32_t> drop_group(std::uint32_t group);
    /// Takes along the transient components, and those that the other table has too. The caller constructs the rest.
    void move(Entity entity, std::uint32_t to);
    /// The same along an edge, if all is plain: the entity is alive, the edge known and exact, no component more than
    /// its bytes, and the other table has room. Returns null if it did nothing, and else, if it adds, the place for the
    /// first type.
    void* shift(Entity entity, const ComponentType* const* types, bool adds);
    /// Points the handles of some rows at them again, after the table's columns were permuted.
    void renumber(const Table& table, std::size_t first, std::size_t count);

    /// Changes whenever a particle's row is made, moved or removed, or the particle may have been moved.
    std::uint64_t particle_layout() const { return particle_layout_; }
    void note_movement() { ++particle_layout_; }
    /// The caller gets a reference to a searched component, through which it may or may not write.
    void lend(Entity entity, const void* component);
    /// The same for a whole column, which a loop may write to until the outermost ends.
    void lend_column() const {
        if (readers == 0 && loops > 0) {
            column_lent_ = true;
        }
    }
    /// Notes a movement if what was lent may have been written to since the last call.
    void notice_writes();
    void end_column_loans() { particle_layout_ += std::exchange(column_lent_, false) ? 1 : 0; }
    void end_loans() { loans_.clear(); }

    /// Call it when nothing that was given out for writing is in use, but for what was lent. See WriteStamp::seal.
    void seal(std::uint64_t& last);

    /// Every type that was ever stored or declared, so that a saved one can be found by name.
    Types types() const { return types_; }
    /// Throws Error if another described type has its name.
    void declare(const ComponentType& type);

    bool has_resource(const ComponentType& type) const { return find_resource(type) != nullptr; }
    /// Throws Error if there is none.
    const void* resource(const ComponentType& type) const;
    /// Whether any entity has had the component, or would get it from its emitter.
    bool stores(const ComponentType& type) const;
    /// One that is replaced keeps its address.
    void* set_resource(Parcel value);
    Parcels resources;

    // What a save needs, to hand out the same handles afterwards.
    std::span<const Slot> slots() const { return slots_; }
    std::span<const std::uint32_t> free_slots() const { return free_; }
    /// Gives a new storage these generations. `adopt` then puts the living entities back.
    void set_slots(std::span<const std::uint32_t> generations, std::span<const std::uint32_t> free);
    std::uint32_t add_table(std::uint32_t group, Types types);
    void adopt(std::uint32_t table, std::uint32_t index);

    /// Above 0 while several threads, or the spatial index, rely on the tables' shape: a change is then refused.
    mutable int readers = 0;
    /// Above 0 during a loop or a system: a change of shape then waits.
    mutable int loops = 0;

private:
    friend class Mirror;

    struct Loan {
        const void* component;
        std::uint64_t seen; ///< Its bytes, at the last look.
    };

    /// An edge that `shift` took, with all that it had to look up. The next entity mostly goes the same way, and each
    /// look-up would wait for the one before.
    struct Route {
        struct Lane {
            std::byte* from;
            std::byte* to; ///< Null for a component that is dropped.
            std::size_t size;
        };
        const void* types = nullptr;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        Table* source = nullptr;
        Table* target = nullptr;
        std::size_t source_capacity = 0; ///< Columns stay where they are for as long as these two hold.
        std::size_t target_capacity = 0;
        Lane fresh{}; ///< Of the component that is added.
        std::vector<Lane> lanes;
    };

    /// False if the edge is not one for `shift`.
    bool lay_route(std::uint32_t from, const ComponentType* const* types, bool adds);
    void* find_resource(const ComponentType& type) const;
    /// After tables were taken out or replaced.
    void forget_table_numbers();
    void close_gap(Table& table, std::uint32_t row);
    void note_change(const Table& table) {
        handles_.touch();
        if (table.group() != no_group) {
            note_movement();
            loans_.clear();
        }
    }

    std::shared_ptr<ColumnPool> pool_;
    std::vector<std::unique_ptr<Table>> tables_;
    std::vector<std::uint32_t> ungrouped_;
    ColumnVector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    WriteStamp handles_; ///< For those two, and each table's slots.
    std::vector<const ComponentType*> types_;
    std::uint64_t particle_layout_ = 0;
    std::vector<Loan> loans_;
    std::array<Route, 2> routes_; ///< The last for removing, and for adding.
    mutable bool column_lent_ = false;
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
