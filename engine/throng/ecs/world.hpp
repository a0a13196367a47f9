#pragma once

#include <throng/ecs/detail/signature.hpp>

#include <exception>
#include <memory>

namespace throng {

struct Value;
namespace detail {
template <class T>
class SystemModel;
}

/// Entities, their components, and resources. A dead handle or a missing component throws Error in every build. A
/// reference to a component is good until the world next changes shape. Worlds share nothing, and a handle means
/// something only in its own. One that was moved from can only be assigned to.
///
/// During `each` or a system, changes of shape (`create`, `copy`, `add`, `remove`, `destroy`) wait until the outermost
/// loop ends, and are then made in the order of asking. Until then the world looks as it did, but that a new entity is
/// alive, with no components. A change to an entity that an earlier one destroyed is dropped.
class World {
public:
    /// Takes components, and what Aspect::of gives.
    template <class... Components>
    Entity create(Components... components) {
        if constexpr ((detail::is_bundle<Components> || ...)) {
            return std::apply([this](auto... parts) { return create(std::move(parts)...); },
                              std::tuple_cat(detail::values_of(std::move(components))...));
        } else {
            if (is_held()) [[unlikely]] {
                return create_from(detail::parcels_of(std::move(components)...),
                                   detail::TypeList<Components...>::types);
            }
            const Rows rows = add_rows(detail::TypeList<Components...>::types, 1);
            (new (rows.column<Components>().data()) Components(std::move(components)), ...);
            return rows.entity(0);
        }
    }

    /// So many entities, each with copies of these. They are taken by value, since they may be another entity's.
    template <class... Components>
    std::vector<Entity> create_many(std::size_t count, Components... components) { // NOLINT(*-value-param)
        if constexpr ((detail::is_bundle<Components> || ...)) {
            return std::apply([&](auto... parts) { return create_many(count, std::move(parts)...); },
                              std::tuple_cat(detail::values_of(std::move(components))...));
        } else {
            std::vector<Entity> entities(count);
            if (is_held() || !(std::is_nothrow_copy_constructible_v<Components> && ...)) {
                for (Entity& entity : entities) {
                    entity = create(components...);
                }
                return entities;
            }
            const Rows rows = add_rows(detail::TypeList<Components...>::types, count);
            (std::uninitialized_fill_n(rows.column<Components>().data(), count, components), ...);
            for (std::size_t row = 0; row < count; ++row) {
                entities[row] = rows.entity(row);
            }
            return entities;
        }
    }

    /// A new entity with copies of what this one has now. Particles are refused: their emitter makes them.
    Entity copy(Entity entity);
    /// Particles are refused: Simulation::kill removes them, and accounts for them.
    void destroy(Entity entity);
    bool alive(Entity entity) const { return storage_.alive(entity); }
    std::size_t size() const;

    /// Gives the entity a component, or a new value for one that it has. In a loop, it returns the value that waits.
    template <class T>
    T& add(Entity entity, T component = {}) {
        if (is_held()) [[unlikely]] {
            return *static_cast<T*>(
                add_parcels(entity, detail::parcels_of(std::move(component)), detail::types_of<T>()));
        }
        if (void* const place = storage_.shift(entity, detail::types_of<T>().data(), true)) {
            return *lent(entity, new (place) T(std::move(component)));
        }
        make_room(entity, detail::types_of<T>());
        return *lent(entity, new (storage_.find<T>(entity)) T(std::move(component)));
    }
    /// The same for what Aspect::of gives.
    template <class... Components>
    void add(Entity entity, detail::Bundle<Components...> parts) {
        add_parcels(entity, detail::parcels_of(std::move(std::get<Components>(parts.values))...),
                    detail::TypeList<Components...>::types);
    }

    /// Takes away a component, or the parts of an aspect, and returns whether the entity had any. Throws Error for one
    /// that another of its components requires.
    template <class T>
    bool remove(Entity entity) {
        return (!is_held() && storage_.shift(entity, detail::types_of<T>().data(), false) != nullptr) ||
               remove(entity, detail::types_of<T>());
    }

    /// Whether the entity is alive and has the component, or all the parts of the aspect.
    template <class T>
    bool has(Entity entity) const {
        return alive(entity) && detail::Cursor<const T&>::fits(detail::row_of(storage_, entity));
    }

    /// Null if the entity is dead or lacks the component.
    template <class T>
    T* try_get(Entity entity) {
        return lent(entity, storage_.find<T>(entity));
    }
    template <class T>
    const T* try_get(Entity entity) const {
        return storage_.find<T>(entity);
    }

    template <class T>
    T& get(Entity entity)
        requires(!detail::AspectType<T>)
    {
        return *lent(entity, found(entity, storage_.find<T>(entity)));
    }
    template <class T>
    const T& get(Entity entity) const
        requires(!detail::AspectType<T>)
    {
        return *found(entity, storage_.find<T>(entity));
    }
    template <detail::AspectType T>
    T get(Entity entity) {
        return view<T>(*this, entity, typename T::PartList());
    }
    template <detail::AspectType T>
    T get(Entity entity) const {
        static_assert(detail::ArgumentList<T>::reads_only, "a const World gives only const components");
        return view<T>(*this, entity, typename T::PartList());
    }

    /// The types of the entity's components, by name.
    std::vector<const ComponentType*> components(Entity entity) const;

    /// Calls `function` for every entity that has what its arguments name: `T&` to write, `const T&` to read, a
    /// pointer for one that may be missing, an Aspect, `Without<T...>`, `Resource<T>`, and `Entity` for the handle.
    template <class F>
    void each(F&& function) {
        visit(function);
    }
    template <class F>
    void each(F&& function) const {
        static_assert(detail::Signature<F>::reads_only, "a const World gives only const components");
        visit(function);
    }

    /// Calls `function(const Rows&)` for each run of entities that have the same components, to work on whole columns.
    template <class F>
    void each_table(F&& function) {
        for_runs(true, function);
    }
    /// These rows give only `const T`.
    template <class F>
    void each_table(F&& function) const {
        for_runs(false, function);
    }

    /// The same for each table whole, though its rows may differ in transient components. It holds back no change of
    /// shape, so `function` must ask for none.
    template <class F>
    void for_tables(F&& function) const {
        for_rows(false, function);
    }

    /// Gives the world its one `T`, or a new value for it. Like a component, it is saved if it is described. Its
    /// address holds until it is removed.
    template <class T>
    T& set_resource(T value = {}) {
        expect_unlocked("set a resource");
        return *static_cast<T*>(storage_.set_resource(detail::Parcel::of(std::move(value))));
    }
    /// Throws Error if there is none.
    template <class T>
    T& resource() {
        return const_cast<T&>(std::as_const(*this).resource<T>());
    }
    template <class T>
    const T& resource() const {
        return *static_cast<const T*>(storage_.resource(component_type<T>()));
    }
    /// Returns whether there was one.
    template <class T>
    bool remove_resource() {
        return remove_resource(component_type<T>());
    }
    template <class T>
    bool has_resource() const {
        return storage_.has_resource(component_type<T>());
    }

    /// Makes components, or the parts of aspects, known by name before any entity has them, so that they can be made
    /// from JSON or restored.
    template <class... Components>
    void declare() {
        (declare(detail::types_of<Components>()), ...);
    }

    /// Every type of component that was ever stored or declared.
    std::span<const ComponentType* const> component_types() const { return storage_.types(); }

    /// The tables themselves, with no types and few checks, for a layer that keeps groups of entities, as particles do.
    /// They may change with any release.
    detail::Storage& storage() { return storage_; }
    const detail::Storage& storage() const { return storage_; }

private:
    template <class T>
    friend class detail::SystemModel;
    friend Entity create_entity(World& world, const Value& description);

    /// A change of shape that waits for a loop to end.
    struct Change {
        enum class Kind { create, add, remove, destroy };
        Kind kind;
        Entity entity;
        detail::Parcels added;
        detail::Types types; ///< Those to remove, or those of `added` if that list is a constant.
    };

    /// Holds back changes of shape until the outermost `work` is done or has thrown.
    template <class F>
    void as_loop(bool writes, const F& work) const {
        // Under a lock nothing can change, and other threads may be looping too.
        if (storage_.readers > 0) {
            work();
            return;
        }
        ++storage_.loops;
        try {
            work();
        } catch (...) {
            end_loop(writes);
            throw;
        }
        if (const std::exception_ptr refusal = end_loop(writes)) {
            std::rethrow_exception(refusal);
        }
    }

    template <class F>
    void for_rows(bool writes, F&& function) const {
        for (std::size_t number = 0; number < storage_.table_count(); ++number) {
            Rows rows(storage_, storage_.table(number), 0, storage_.table(number).size());
            rows.read_only_ = !writes;
            if (rows.size() > 0) {
                function(std::as_const(rows));
            }
        }
    }

    template <class F>
    void for_runs(bool writes, F& function) const {
        as_loop(writes, [&] {
            for_rows(writes, [&](const Rows& rows) { rows.for_alike(rows.table().transients(), function); });
        });
    }

    /// Calls `function(rows)` for the entities that have what a detail::ArgumentList names.
    template <class Arguments, class F>
    void for_matches(const F& function) const {
        const detail::Footprint& footprint = Arguments::footprint();
        expect_components(footprint);
        for_rows(!Arguments::reads_only, [&](const Rows& rows) {
            rows.for_alike(footprint.transients, [&](const Rows& run) {
                if (Arguments::fits(run)) {
                    function(run);
                }
            });
        });
    }

    template <class F>
    void visit(F& function) const {
        static_assert(detail::HasSignature<F>,
                      "a loop finds its entities by the types of its arguments, so none may be `auto`");
        using Signature = detail::Signature<F>;
        as_loop(!Signature::reads_only,
                [&] { for_matches<Signature>([&](const Rows& rows) { Signature::visit(rows, function); }); });
    }

    template <class T>
    T* found(Entity entity, T* component) const {
        if (component == nullptr) [[unlikely]] {
            refuse_missing(entity, component_type<T>());
        }
        return component;
    }

    template <class T, class Self, class... Parts>
    static T view(Self& self, Entity entity, detail::TypeList<Parts...> /*parts*/) {
        return T{Aspect<Parts...>(self.template get<Parts>(entity)...)};
    }

    /// Lets spatial queries see what is written through a pointer that is handed out.
    template <class T>
    T* lent(Entity entity, T* component) {
        if (!std::is_const_v<T> && component_type<T>().searched && component != nullptr) {
            storage_.lend(entity, component);
        }
        return component;
    }

    bool is_held() const { return (storage_.loops | storage_.readers) != 0; }
    [[noreturn]] void refuse_missing(Entity entity, const ComponentType& type) const;
    void expect_alive(Entity entity, const char* doing) const;
    void expect_unlocked(const char* doing) const;
    void expect_components(const detail::Footprint& footprint) const;
    void expect_no_particle(Entity entity, const char* doing, const char* instead) const;
    void declare(detail::Types types);

    /// `types` is their list as a constant of the program, or empty if there is none.
    Entity create_from(detail::Parcels components, detail::Types types = {});
    // The caller constructs the components of these types.
    Rows add_rows(detail::Types types, std::size_t count);
    void make_room(Entity entity, detail::Types types, bool constant = true);

    /// In a loop, returns where the first of the values waits.
    void* add_parcels(Entity entity, detail::Parcels components, detail::Types types);
    void put(Entity entity, detail::Parcels& components, detail::Types types);
    bool remove(Entity entity, detail::Types types);
    bool remove_resource(const ComponentType& type);
    void apply(Change& change);
    /// Returns the error of the first change that was refused, if any.
    std::exception_ptr end_loop(bool wrote) const;

    detail::Storage storage_;
    std::vector<Change> changes_;
};

} // namespace throng
