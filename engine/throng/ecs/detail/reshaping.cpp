#include <throng/ecs/detail/reshaping.hpp>

#include <algorithm>

namespace throng::detail {
namespace {

bool holds(Types types, const ComponentType* type) {
    return std::find(types.begin(), types.end(), type) != types.end();
}

std::string quoted(const ComponentType& type) {
    return "'" + std::string(type.name) + "'";
}

std::vector<const ComponentType*> lasting_types_but(const Table& table, Types left_out) {
    std::vector<const ComponentType*> types;
    for (const Column& column : table.columns()) {
        if (!column.type->transient && !holds(left_out, column.type)) {
            types.push_back(column.type);
        }
    }
    return types;
}

/// An entity stays where it is if only transient components come or go.
std::uint32_t destination(Storage& storage, std::uint32_t from, Types types) {
    const Table& table = storage.table(from);
    return from != Storage::nursery && table.has_exactly(types) ? from : storage.table_for(table.group(), types);
}

[[noreturn]] void refuse_removal(const ComponentType& type, const ComponentType& other) {
    throw Error("cannot remove " + quoted(type) + ": " + quoted(other) + " requires it");
}

[[gnu::noinline]] Table::Edge new_edge_adding(Storage& storage, std::uint32_t from, Types added) {
    std::vector<const ComponentType*> types = lasting_types_but(storage.table(from), added);
    const std::size_t first_added = types.size();
    for (const ComponentType* type : added) {
        if (holds(types, type)) {
            throw Error("an entity cannot have two of " + quoted(*type));
        }
        types.push_back(type);
    }
    const std::size_t asked_for = types.size();
    for (std::size_t i = first_added; i < types.size(); ++i) {
        for (const ComponentType* required : types[i]->required()) {
            if (holds(types, required)) {
                continue;
            }
            if (required->construct == nullptr) {
                throw Error(quoted(*types[i]) + " requires " + quoted(*required) +
                            ", which has no default: give the entity one");
            }
            types.push_back(required);
        }
    }
    bool exact = types.size() == asked_for;
    for (const ComponentType* type : added) {
        storage.declare(*type);
        exact = exact && !type->transient;
    }
    return {added.data(), true, exact, destination(storage, from, types)};
}

[[gnu::noinline]] Table::Edge new_edge_removing(Storage& storage, std::uint32_t from, Types removed) {
    const Table& table = storage.table(from);
    const std::vector<const ComponentType*> kept = lasting_types_but(table, removed);
    for (const ComponentType* type : removed) {
        if (type->essential && table.group() != no_group) {
            throw Error("cannot remove " + quoted(*type) + ": every particle needs it");
        }
        for (const ComponentType* other : kept) {
            if (holds(other->required(), type) && table.find(*type) != nullptr) {
                refuse_removal(*type, *other);
            }
        }
    }
    return {removed.data(), false, true, destination(storage, from, kept)};
}

/// Gives rows the transient components that these require, and that they lack. `seen` breaks circles.
void fill_transients(Table& table, std::size_t first, std::size_t count, Types types, // NOLINT(misc-no-recursion)
                     std::vector<const ComponentType*>& seen) {
    for (const ComponentType* type : types) {
        if (holds(seen, type)) {
            continue;
        }
        seen.push_back(type);
        if (type->transient && type->construct != nullptr && !table.column_for(*type).has(first)) {
            table.find(*type)->fill(first, count, nullptr);
        }
        fill_transients(table, first, count, type->required(), seen);
    }
}

} // namespace

Table::Edge edge_adding(Storage& storage, std::uint32_t from, Types types, Listing listing) {
    Table& table = storage.table(from);
    if (listing == Listing::passing) {
        return new_edge_adding(storage, from, types);
    }
    const Table::Edge* known = table.known_edge(types.data(), true);
    return known != nullptr ? *known : table.edges.emplace_back(new_edge_adding(storage, from, types));
}

void take_away(Storage& storage, Entity entity, Types types) {
    const Storage::Slot slot = storage.slot(entity);
    const auto from = static_cast<std::uint32_t>(slot.table);
    Table& table = storage.table(from);
    const Table::Edge* known = table.known_edge(types.data(), false);
    const std::uint32_t to =
        (known != nullptr ? *known : table.edges.emplace_back(new_edge_removing(storage, from, types))).to;
    for (const ComponentType* other : table.transients()) {
        for (const ComponentType* required : other->required()) {
            if (holds(types, required) && !holds(types, other) && table.find(*other)->has(slot.row)) {
                refuse_removal(*required, *other);
            }
        }
    }
    for (const ComponentType* type : table.transients()) {
        if (holds(types, type)) {
            table.find(*type)->clear(slot.row);
        }
    }
    if (to != from) {
        storage.move(entity, to);
    }
}

void complete_rows(const Table& from, Table& to, Types given, std::size_t first, std::size_t count) {
    for (const Column& column : to.columns()) {
        if (column.held == nullptr && from.find(*column.type) == nullptr && !holds(given, column.type)) {
            column.fill(first, count, nullptr);
        }
    }
    for (const ComponentType* type : given) {
        if (type->transient) {
            const Column& column = to.column_for(*type);
            column.clear(first);
            column.touch(first, count);
            std::fill_n(column.held + first, count, 1);
        }
    }
    std::vector<const ComponentType*> seen;
    for (const ComponentType* type : given) {
        fill_transients(to, first, count, type->required(), seen);
    }
}

} // namespace throng::detail
