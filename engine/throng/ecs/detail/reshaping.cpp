#include <throng/ecs/detail/reshaping.hpp>

#include <algorithm>

namespace throng::detail {
namespace {

bool holds(Types types, const ComponentType* type) {
    return std::find(types.begin(), types.end(), type) != types.end();
}

Types required_of(const ComponentType& type) {
    return type.required != nullptr ? type.required() : Types();
}

std::string quoted(const ComponentType& type) {
    return "'" + std::string(type.name) + "'";
}

const Table::Edge* known_edge(const Table& table, Types types, bool adds) {
    for (const Table::Edge& edge : table.edges) {
        if (edge.types == types.data() && edge.adds == adds) {
            return &edge;
        }
    }
    return nullptr;
}

std::vector<const ComponentType*> types_but(const Table& table, Types left_out) {
    std::vector<const ComponentType*> types;
    for (const Column& column : table.columns()) {
        if (!holds(left_out, column.type)) {
            types.push_back(column.type);
        }
    }
    return types;
}

[[gnu::noinline]] Table::Edge new_edge_adding(Storage& storage, const Table& table, Types added) {
    std::vector<const ComponentType*> types = types_but(table, added);
    const std::size_t first_added = types.size();
    for (const ComponentType* type : added) {
        if (holds(types, type)) {
            throw Error("an entity cannot have two of " + quoted(*type));
        }
        types.push_back(type);
    }
    const std::size_t asked_for = types.size();
    for (std::size_t i = first_added; i < types.size(); ++i) {
        for (const ComponentType* required : required_of(*types[i])) {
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
    return {added.data(), true, types.size() == asked_for, storage.table_for(table.group(), types)};
}

[[gnu::noinline]] Table::Edge new_edge_removing(Storage& storage, const Table& table, Types removed) {
    const std::vector<const ComponentType*> kept = types_but(table, removed);
    for (const ComponentType* type : removed) {
        if (type->essential && table.group() != no_group) {
            throw Error("cannot remove " + quoted(*type) + ": every particle needs it");
        }
        for (const ComponentType* other : kept) {
            if (holds(required_of(*other), type) && table.find(*type) != nullptr) {
                throw Error("cannot remove " + quoted(*type) + ": " + quoted(*other) + " requires it");
            }
        }
    }
    return {removed.data(), false, true, storage.table_for(table.group(), kept)};
}

} // namespace

Table::Edge edge_adding(Storage& storage, std::uint32_t from, Types types, Listing listing) {
    Table& table = storage.table(from);
    if (listing == Listing::passing) {
        return new_edge_adding(storage, table, types);
    }
    const Table::Edge* known = known_edge(table, types, true);
    return known != nullptr ? *known : table.edges.emplace_back(new_edge_adding(storage, table, types));
}

Table::Edge edge_removing(Storage& storage, std::uint32_t from, Types types) {
    Table& table = storage.table(from);
    const Table::Edge* known = known_edge(table, types, false);
    return known != nullptr ? *known : table.edges.emplace_back(new_edge_removing(storage, table, types));
}

void fill_required(const Table& from, const Table& to, Types given, std::size_t count) {
    for (const Column& column : to.columns()) {
        if (from.find(*column.type) == nullptr && !holds(given, column.type)) {
            column.fill(to.size() - count, count, nullptr);
        }
    }
}

} // namespace throng::detail
