#pragma once

#include <throng/ecs/detail/signature.hpp>

#include <array>

namespace throng {

/// Entities and their components. A dead handle or a missing component throws Error in every build. A reference to a
/// component is good until the world next changes shape: until something is created, destroyed, added or removed.
class World {
public:
    template <class... Components>
    Entity create(Components... components) {
        const std::array<const ComponentType*, sizeof...(Components)> types{&component_type<Components>()...};
        const Entity entity = create_bare(types);
        (new (find(entity, component_type<Components>())) Components(std::move(components)), ...);
        return entity;
    }

    /// Particles are refused: Simulation::kill removes them, and accounts for them.
    void destroy(Entity entity);
    bool alive(Entity entity) const { return storage_.alive(entity); }
    std::size_t size() const;

    /// Gives the entity a component, or a new value for one that it has.
    template <class T>
    T& add(Entity entity, T component = {}) {
        return *new (make_room(entity, component_type<T>())) T(std::move(component));
    }

    /// Returns whether the entity had it.
    template <class T>
    bool remove(Entity entity) {
        return remove(entity, component_type<T>());
    }

    template <class T>
    bool has(Entity entity) const {
        return try_get<T>(entity) != nullptr;
    }

    /// Null if the entity is dead or lacks the component.
    template <class T>
    T* try_get(Entity entity) {
        return static_cast<T*>(find(entity, component_type<T>()));
    }
    template <class T>
    const T* try_get(Entity entity) const {
        return static_cast<const T*>(find(entity, component_type<T>()));
    }

    template <class T>
    T& get(Entity entity) {
        return *static_cast<T*>(demand(entity, component_type<T>()));
    }
    template <class T>
    const T& get(Entity entity) const {
        return *static_cast<const T*>(demand(entity, component_type<T>()));
    }

    /// Calls `function` for every entity that has what its arguments name: `T&` to write, `const T&` to read, a
    /// pointer for one that may be missing, and `Entity` for the handle. It may not change the world's shape.
    template <class F>
    void each(F&& function) {
        visit(function);
    }
    template <class F>
    void each(F&& function) const {
        static_assert(detail::Signature<F>::reads_only, "a const World gives only const components");
        visit(function);
    }

    /// Calls `function(const Rows&)` for each table that has entities, to work on whole columns.
    template <class F>
    void each_table(F&& function) const {
        const detail::ShapeLock lock(storage_);
        for (std::size_t number = 0; number < storage_.table_count(); ++number) {
            const detail::Table& table = storage_.table(number);
            if (table.size() > 0) {
                function(Rows(storage_, table, 0, table.size()));
            }
        }
    }

    /// Makes a type known by its name before any entity has it, so that a saved state with it can be restored.
    template <class T>
    void declare() {
        storage_.declare(component_type<T>());
    }

    // For the engine.
    detail::Storage& storage() { return storage_; }
    const detail::Storage& storage() const { return storage_; }

private:
    template <class F>
    void visit(F& function) const {
        each_table([&](const Rows& rows) {
            if (detail::Signature<F>::fits(rows.table())) {
                detail::Signature<F>::visit(rows, function);
            }
        });
    }

    void* find(Entity entity, const ComponentType& type) const {
        const detail::Column* column = alive(entity) ? storage_.table_of(entity).find(type) : nullptr;
        return column != nullptr ? column->at(storage_.slot(entity).row) : nullptr;
    }

    void* demand(Entity entity, const ComponentType& type) const {
        void* component = find(entity, type);
        if (component == nullptr) {
            refuse_missing(entity, type);
        }
        return component;
    }

    [[noreturn]] void refuse_missing(Entity entity, const ComponentType& type) const;
    void expect_alive(Entity entity, std::string_view doing) const;
    void expect_unlocked(std::string_view doing) const;
    Entity create_bare(std::span<const ComponentType* const> types);
    void* make_room(Entity entity, const ComponentType& type);
    bool remove(Entity entity, const ComponentType& type);

    detail::Storage storage_;
};

} // namespace throng
