#include <throng/ecs/world.hpp>

#include <throng/core/error.hpp>
#include <throng/ecs/detail/reshaping.hpp>

#include <algorithm>

namespace throng {
namespace {

using detail::Listing;
using detail::Storage;

std::string label(Entity entity) {
    return "entity " + std::to_string(entity.index) + "v" + std::to_string(entity.generation);
}

[[noreturn]] void refuse(const char* doing, const std::string& why) {
    throw Error("cannot " + std::string(doing) + why);
}

std::vector<const ComponentType*> types_in(const detail::Parcels& parcels) {
    std::vector<const ComponentType*> types(parcels.size());
    std::transform(parcels.begin(), parcels.end(), types.begin(),
                   [](const detail::Parcel& parcel) { return &parcel.type(); });
    return types;
}

} // namespace

void Rows::refuse_writing(const ComponentType& type) {
    throw Error("a const World gives only const components: ask for the column of '" + std::string(type.name) +
                "' as `const`");
}

inline void World::expect_alive(Entity entity, const char* doing) const {
    if (!alive(entity)) [[unlikely]] {
        refuse(doing, ": " + label(entity) + " is not alive");
    }
}

void World::expect_unlocked(const char* doing) const {
    if (storage_.readers > 0) [[unlikely]] {
        refuse(doing, " in an action's pass, a parallel system or a query's filter: do it in a plain system, or after");
    }
}

void World::expect_components(const detail::Footprint& footprint) const {
    for (const detail::Use& use : footprint.uses) {
        if (storage_.has_resource(*use.type) && !storage_.stores(*use.type)) {
            throw Error(detail::mistaken_resource(*use.type));
        }
    }
}

inline void World::expect_no_particle(Entity entity, const char* doing, const char* instead) const {
    if (storage_.table_of(entity).group() != detail::no_group) [[unlikely]] {
        refuse(doing, ": " + label(entity) + " is a particle, so use " + instead);
    }
}

void World::refuse_missing(Entity entity, const ComponentType& type) const {
    expect_alive(entity, ("get '" + std::string(type.name) + "'").c_str());
    const bool waits = storage_.slot(entity).table == Storage::nursery;
    throw Error(label(entity) + " has no component '" + std::string(type.name) + "'" +
                (waits ? " yet: it was created in this loop" : ""));
}

void World::declare(detail::Types types) {
    for (const ComponentType* type : types) {
        storage_.declare(*type);
    }
}

std::size_t World::size() const {
    std::size_t count = 0;
    for_tables([&](const Rows& rows) { count += rows.size(); });
    return count;
}

std::vector<const ComponentType*> World::components(Entity entity) const {
    expect_alive(entity, "list an entity's components");
    std::vector<const ComponentType*> types;
    for (const detail::Column& column : storage_.table_of(entity).columns()) {
        if (column.has(storage_.slot(entity).row)) {
            types.push_back(column.type);
        }
    }
    std::stable_sort(types.begin(), types.end(), [](const auto* a, const auto* b) { return a->name < b->name; });
    return types;
}

Rows World::add_rows(detail::Types types, std::size_t count) {
    const detail::Table::Edge edge = edge_adding(storage_, Storage::nursery, types, Listing::constant);
    detail::Table& table = storage_.table(edge.to);
    if (count == 1) {
        storage_.create(edge.to);
    } else {
        storage_.create(edge.to, count);
    }
    if (!edge.exact && count > 0) {
        complete_rows(storage_.table(Storage::nursery), table, types, table.size() - count, count);
    }
    return {storage_, table, table.size() - count, count};
}

Entity World::create_from(detail::Parcels components, detail::Types types) {
    expect_unlocked("create an entity");
    // A mistake is reported here, and not when the loop ends.
    if (types.empty()) {
        edge_adding(storage_, Storage::nursery, types_in(components), Listing::passing);
    } else {
        edge_adding(storage_, Storage::nursery, types, Listing::constant);
    }
    Change change{Change::Kind::create, storage_.create(Storage::nursery), std::move(components), types};
    if (is_held()) {
        return changes_.emplace_back(std::move(change)).entity;
    }
    apply(change);
    return change.entity;
}

Entity World::copy(Entity entity) {
    expect_alive(entity, "copy an entity");
    expect_no_particle(entity, "copy an entity", "its emitter");
    if (storage_.slot(entity).table == Storage::nursery) {
        refuse("copy an entity", ": " + label(entity) + " was created in this loop, and has no components yet");
    }
    detail::Parcels copies;
    for (const detail::Column& column : storage_.table_of(entity).columns()) {
        if (const std::size_t row = storage_.slot(entity).row; column.has(row)) {
            copies.push_back(detail::Parcel::made(*column.type, column.at(row)));
        }
    }
    return create_from(std::move(copies));
}

void World::destroy(Entity entity) {
    expect_alive(entity, "destroy an entity");
    expect_no_particle(entity, "destroy an entity", "Simulation::kill");
    if (is_held()) [[unlikely]] {
        expect_unlocked("destroy an entity");
        changes_.push_back({Change::Kind::destroy, entity});
    } else {
        storage_.destroy(entity);
    }
}

void World::make_room(Entity entity, detail::Types types, bool constant) {
    expect_alive(entity, "add a component");
    const auto from = static_cast<std::uint32_t>(storage_.slot(entity).table);
    const detail::Table& source = storage_.table(from);
    const detail::Table::Edge edge =
        edge_adding(storage_, from, types, constant ? Listing::constant : Listing::passing);
    if (edge.to != from) {
        storage_.move(entity, edge.to);
    }
    detail::Table& target = storage_.table(edge.to);
    if (!edge.exact) {
        complete_rows(source, target, types, storage_.slot(entity).row, 1);
    }
    for (const ComponentType* type : types) {
        if (type->destroy != nullptr && !type->transient && source.find(*type) != nullptr) {
            type->destroy(target.find(*type)->at(storage_.slot(entity).row));
        }
        if (type->searched && target.group() != detail::no_group) {
            storage_.note_movement();
        }
    }
}

void World::put(Entity entity, detail::Parcels& components, detail::Types types) {
    if (types.empty()) {
        make_room(entity, types_in(components), false);
    } else {
        make_room(entity, types);
    }
    for (detail::Parcel& parcel : components) {
        parcel.empty_into(storage_.table_of(entity).find(parcel.type())->at(storage_.slot(entity).row));
    }
}

void* World::add_parcels(Entity entity, detail::Parcels components, detail::Types types) {
    expect_alive(entity, "add a component");
    expect_unlocked("add a component");
    if (!is_held()) {
        put(entity, components, types);
        return nullptr;
    }
    const detail::Parcels& waiting =
        changes_.emplace_back(Change{Change::Kind::add, entity, std::move(components), types}).added;
    return waiting.empty() ? nullptr : waiting.front().data();
}

bool World::remove(Entity entity, detail::Types types) {
    expect_alive(entity, "remove a component");
    const Rows row = detail::row_of(storage_, entity);
    const bool had = std::any_of(types.begin(), types.end(), [&](const ComponentType* type) { return row.has(*type); });
    if (is_held()) [[unlikely]] {
        expect_unlocked("remove a component");
        changes_.push_back({.kind = Change::Kind::remove, .entity = entity, .types = types});
    } else if (had) {
        take_away(storage_, entity, types);
    }
    return had;
}

bool World::remove_resource(const ComponentType& type) {
    if (is_held()) {
        refuse("remove a resource", " during a loop over the world");
    }
    return std::erase_if(storage_.resources, [&](const detail::Parcel& one) { return &one.type() == &type; }) > 0;
}

void World::apply(Change& change) {
    if (!alive(change.entity)) {
        return;
    }
    if (change.kind == Change::Kind::destroy) {
        storage_.destroy(change.entity);
    } else if (change.kind == Change::Kind::remove) {
        remove(change.entity, change.types);
    } else {
        try {
            put(change.entity, change.added, change.types);
        } catch (...) {
            if (change.kind == Change::Kind::create) {
                storage_.destroy(change.entity);
            }
            throw;
        }
    }
}

std::exception_ptr World::end_loop(bool wrote) const {
    // Writes and changes can only have been asked for through a World that is not const.
    auto& self = const_cast<World&>(*this);
    if (wrote) {
        self.storage_.note_movement();
    }
    if (--storage_.loops > 0) {
        return nullptr;
    }
    self.storage_.end_column_loans();
    std::exception_ptr first_failure;
    for (Change& change : std::exchange(self.changes_, {})) {
        try {
            self.apply(change);
        } catch (...) {
            first_failure = first_failure ? first_failure : std::current_exception();
        }
    }
    return first_failure;
}

} // namespace throng
