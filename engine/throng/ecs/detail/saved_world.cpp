#include <throng/ecs/detail/saved_world.hpp>

#include <throng/core/described.hpp>
#include <throng/core/detail/base64.hpp>
#include <throng/ecs/detail/layout.hpp>

#include <bit>
#include <cstring>

namespace throng::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "saved columns are little-endian");

[[noreturn]] void refuse(const Value& where, const std::string& what) {
    throw InputError(where.location, "the saved state is damaged: " + what);
}

Value save_numbers(std::span<const std::uint32_t> numbers) {
    return Value::of_text(to_base64(std::as_bytes(numbers)));
}

std::vector<std::byte> bytes_of(const Value& text) {
    std::optional<std::vector<std::byte>> bytes = from_base64(text.text);
    if (!bytes) {
        refuse(text, "this is not base 64");
    }
    return std::move(*bytes);
}

std::vector<std::uint32_t> numbers_of(const Value& object, std::string_view key) {
    const std::vector<std::byte> bytes = bytes_of(saved_member(object, key, Value::Kind::text));
    std::vector<std::uint32_t> numbers(bytes.size() / sizeof(std::uint32_t));
    std::copy_n(bytes.data(), numbers.size() * sizeof(std::uint32_t), reinterpret_cast<std::byte*>(numbers.data()));
    return numbers;
}

/// Says how the bytes of a plain field are to be read, so that a field whose type has changed is not misread.
std::string encoding_of(const FieldType& type) {
    using enum FieldType::Kind;
    if (type.kind == number || type.kind == point || type.kind == range) {
        return type.kind != number ? "f32x2" : "f" + std::to_string(8 * type.size);
    }
    return (type.kind == integer && type.lowest < 0 ? "i" : "u") + std::to_string(8 * type.size);
}

std::byte* member_at(const Column& column, const Leaf& leaf, std::size_t row) {
    return static_cast<std::byte*>(column.at(row)) + leaf.offset;
}

Value save_field(const Column& column, const Leaf& leaf, std::size_t rows) {
    if (!leaf.is_plain()) {
        Value values = Value::of_list();
        for (std::size_t row = 0; row < rows; ++row) {
            values.items.push_back(write(*leaf.type, member_at(column, leaf, row)));
        }
        return values;
    }
    std::vector<std::byte> bytes(rows * leaf.type->size);
    for (std::size_t row = 0; row < rows; ++row) {
        std::memcpy(&bytes[row * leaf.type->size], member_at(column, leaf, row), leaf.type->size);
    }
    Value packed = Value::of_object();
    packed.set(encoding_of(*leaf.type), Value::of_text(to_base64(bytes)));
    return packed;
}

void restore_field(const Value& saved, const Column& column, const Leaf& leaf, std::size_t rows) {
    const FieldType& type = *leaf.type;
    if (!leaf.is_plain() && saved.kind == Value::Kind::list) {
        if (saved.items.size() != rows) {
            refuse(saved, "'" + leaf.name + "' has the wrong number of values");
        }
        for (std::size_t row = 0; row < rows; ++row) {
            read(saved.items[row], type, member_at(column, leaf, row));
        }
    } else if (const Value* packed = leaf.is_plain() ? saved.find(encoding_of(type)) : nullptr) {
        const std::vector<std::byte> bytes = bytes_of(*packed);
        if (bytes.size() != rows * type.size) {
            refuse(saved, "'" + leaf.name + "' has the wrong number of values");
        }
        for (std::size_t row = 0; row < rows; ++row) {
            std::byte* member = member_at(column, leaf, row);
            std::memcpy(member, &bytes[row * type.size], type.size);
            if ((type.kind == FieldType::Kind::boolean && *member > std::byte{1}) ||
                (type.kind == FieldType::Kind::choice &&
                 static_cast<std::size_t>(type.get_integer(member)) >= type.choices.size())) {
                refuse(saved, "'" + leaf.name + "' has a value that it cannot take");
            }
        }
    }
}

Value save_table(const Table& table, std::span<const std::string> group_names) {
    Value components = Value::of_object();
    for (const Column& column : table.columns()) {
        if (column.type->transient || (column.type->describe == nullptr && table.size() == 0)) {
            continue;
        }
        if (column.type->describe == nullptr) {
            throw Error("cannot save the component '" + std::string(column.type->name) +
                        "': give it a `name` and `describe`, or declare it `transient`");
        }
        Value& fields = components.set(column.type->name, Value::of_object());
        for (const Leaf& leaf : table.size() > 0 ? leaves_of(*column.type, column.at(0)) : std::vector<Leaf>()) {
            fields.set(leaf.name, save_field(column, leaf, table.size()));
        }
    }
    Value saved = Value::of_object();
    if (table.group() != no_group) {
        saved.set("emitter", Value::of_text(group_names[table.group()]));
    }
    saved.set("entities", save_numbers(table.slots()));
    saved.set("components", std::move(components));
    return saved;
}

std::uint32_t group_of(const Value& table, const RestoreGuide& guide, bool is_empty) {
    const Value* name = table.find("emitter");
    if (name == nullptr) {
        return no_group;
    }
    const auto found = std::find(guide.group_names.begin(), guide.group_names.end(), name->text);
    if (found == guide.group_names.end() && !is_empty) {
        throw InputError(name->location,
                         "the saved state has particles of an emitter '" + name->text + "', and there is none");
    }
    return found != guide.group_names.end() ? static_cast<std::uint32_t>(found - guide.group_names.begin()) : no_group;
}

void restore_table(const Value& saved, const RestoreGuide& guide, Storage& storage, std::vector<bool>& placed) {
    const std::vector<std::uint32_t> indices = numbers_of(saved, "entities");
    const std::uint32_t number = storage.add_table(group_of(saved, guide, indices.empty()), {});
    Table& table = storage.table(number);
    for (const std::uint32_t index : indices) {
        if (index >= placed.size() || placed[index] || storage.slots()[index].generation % 2 == 0) {
            refuse(saved, "an entity is dead, unknown or listed twice");
        }
        placed[index] = true;
        storage.adopt(number, index);
    }
    for (const Value::Member& component : saved_member(saved, "components", Value::Kind::object).members) {
        const auto known = std::find_if(guide.types.begin(), guide.types.end(), [&](const ComponentType* type) {
            return type->name == component.key && type->describe != nullptr;
        });
        if (known == guide.types.end() || table.find(**known) != nullptr) {
            continue;
        }
        const void* start = guide.starting_value(table.group(), **known);
        if (start == nullptr && (*known)->construct == nullptr) {
            throw Error("cannot restore the component '" + component.key + "', which has no default");
        }
        table.add_column(**known, start);
        const Column& column = table.columns().back();
        for (const Leaf& leaf : table.size() > 0 ? leaves_of(**known, column.at(0)) : std::vector<Leaf>()) {
            if (const Value* field = component.value.find(leaf.name)) {
                restore_field(*field, column, leaf, table.size());
            }
        }
    }
}

} // namespace

const Value& saved_member(const Value& object, std::string_view key, Value::Kind kind) {
    const Value* member = object.find(key);
    if (member == nullptr || member->kind != kind) {
        refuse(object, "'" + std::string(key) + "' is missing or of the wrong kind");
    }
    return *member;
}

Value save_storage(const Storage& storage, std::span<const std::string> group_names) {
    std::vector<std::uint32_t> generations;
    for (const Storage::Slot& slot : storage.slots()) {
        generations.push_back(slot.generation);
    }
    Value saved = Value::of_object();
    saved.set("generations", save_numbers(generations));
    saved.set("free", save_numbers(storage.free_slots()));
    Value& tables = saved.set("tables", Value::of_list());
    for (std::size_t number = 0; number < storage.table_count(); ++number) {
        tables.items.push_back(save_table(storage.table(number), group_names));
    }
    return saved;
}

Storage restore_storage(const Value& saved, const RestoreGuide& guide) {
    const std::vector<std::uint32_t> generations = numbers_of(saved, "generations");
    const std::vector<std::uint32_t> free = numbers_of(saved, "free");
    Storage storage;
    storage.reset(generations, free);
    for (const ComponentType* type : guide.types) {
        storage.declare(*type);
    }
    std::vector<bool> placed(generations.size());
    for (const Value& table : saved_member(saved, "tables", Value::Kind::list).items) {
        restore_table(table, guide, storage, placed);
    }
    for (const std::uint32_t index : free) {
        if (index >= placed.size() || placed[index] || generations[index] % 2 == 1) {
            refuse(saved, "a free handle is in use");
        }
        placed[index] = true;
    }
    for (std::size_t index = 0; index < placed.size(); ++index) {
        if (!placed[index] && generations[index] % 2 == 1) {
            refuse(saved, "a living entity is in no table");
        }
    }
    return storage;
}

} // namespace throng::detail
