#include <throng/ecs/world.hpp>

#include <throng/core/error.hpp>

#include <algorithm>

namespace throng {
namespace {

std::string label(Entity entity) {
    return "entity " + std::to_string(entity.index) + "v" + std::to_string(entity.generation);
}

} // namespace

void World::expect_alive(Entity entity, std::string_view doing) const {
    if (!alive(entity)) {
        throw Error("cannot " + std::string(doing) + ": " + label(entity) + " is not alive");
    }
}

void World::expect_unlocked(std::string_view doing) const {
    if (storage_.readers > 0) {
        throw Error("cannot " + std::string(doing) +
                    " during a loop over the world: collect the changes, and make them after it");
    }
}

void World::refuse_missing(Entity entity, const ComponentType& type) const {
    expect_alive(entity, "get '" + std::string(type.name) + "'");
    throw Error(label(entity) + " has no component '" + std::string(type.name) + "'");
}

Entity World::create_bare(std::span<const ComponentType* const> types) {
    expect_unlocked("create an entity");
    for (const ComponentType* type : types) {
        if (std::count(types.begin(), types.end(), type) > 1) {
            throw Error("cannot create an entity with two of '" + std::string(type->name) + "'");
        }
    }
    const std::uint32_t number = storage_.table_for(detail::no_group, types);
    storage_.create(number, 1);
    const detail::Table& table = storage_.table(number);
    return storage_.entity(table, table.size() - 1);
}

void World::destroy(Entity entity) {
    expect_alive(entity, "destroy an entity");
    expect_unlocked("destroy an entity");
    if (storage_.table_of(entity).group() != detail::no_group) {
        throw Error("cannot destroy " + label(entity) + ": it is a particle, so use Simulation::kill");
    }
    storage_.destroy(entity);
}

std::size_t World::size() const {
    std::size_t count = 0;
    each_table([&](const Rows& rows) { count += rows.size(); });
    return count;
}

void* World::make_room(Entity entity, const ComponentType& type) {
    expect_alive(entity, "add a component");
    if (void* old = find(entity, type)) {
        if (type.destroy != nullptr) {
            type.destroy(old);
        }
        return old;
    }
    expect_unlocked("add a component");
    return storage_.add(entity, type);
}

bool World::remove(Entity entity, const ComponentType& type) {
    expect_alive(entity, "remove a component");
    if (find(entity, type) == nullptr) {
        return false;
    }
    expect_unlocked("remove a component");
    if (type.essential && storage_.table_of(entity).group() != detail::no_group) {
        throw Error("cannot remove '" + std::string(type.name) + "' from " + label(entity) +
                    ": every particle needs it");
    }
    storage_.remove(entity, type);
    return true;
}

} // namespace throng
