#include <throng/core/described.hpp>

#include <throng/core/spelling.hpp>
#include <throng/reflect/reader.hpp>

#include <cstdio>

namespace throng::meta {
namespace {

using Kind = FieldType::Kind;

Value pair_of(float first, float second) {
    return Value::of_list({Value::of_number(widened(first)), Value::of_number(widened(second))});
}

Value colour_text(Colour colour) {
    std::array<char, sizeof "#rrggbbaa"> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "#%02x%02x%02x%02x", colour.red, colour.green,
                                    colour.blue, colour.alpha));
    return Value::of_text({text.data(), colour.alpha == 255 ? 7U : 9U});
}

Value with_members(Value object, const Parameters& parameters) {
    for (const Field& field : parameters.fields()) {
        if (Value value = write(*field.type, field.address); value.kind != Value::Kind::null) {
            object.set(field.name, std::move(value));
        }
    }
    return object;
}

Value write_list(const FieldType& type, void* address) {
    Value list = type.key != nullptr ? Value::of_object() : Value::of_list();
    for (std::size_t index = 0; index < type.count(address); ++index) {
        void* const item = type.at(address, index);
        if (type.key != nullptr) {
            list.members.push_back({type.key(item), {}, write(type.item(), item)});
        } else {
            list.items.push_back(write(type.item(), item));
        }
    }
    return list;
}

Value write_behaviour(const Object& held) {
    Value object = Value::of_object();
    object.set("type", Value::of_text(std::string(held.type())));
    return with_members(std::move(object), detail::members_to_read(held));
}

} // namespace

Value write(const FieldType& type, const void* address) {
    // `describe` hands out writable addresses, but nothing is written through them here.
    void* const at = const_cast<void*>(address);
    switch (type.kind) {
    case Kind::boolean:
        return Value::of_boolean(as<bool>(at));
    case Kind::integer:
        return Value::of_number(static_cast<double>(type.get_integer(at)));
    case Kind::number:
        return Value::of_number(type.size == sizeof(float) ? widened(as<float>(at)) : as<double>(at));
    case Kind::text:
        return Value::of_text(type.spell != nullptr ? type.spell(at) : as<std::string>(at));
    case Kind::point:
        return pair_of(as<Vec2>(at).x, as<Vec2>(at).y);
    case Kind::range: {
        const Range range = as<Range>(at);
        return range.low == range.high ? Value::of_number(widened(range.low)) : pair_of(range.low, range.high);
    }
    case Kind::colour:
        return colour_text(as<Colour>(at));
    case Kind::choice: {
        const auto index = static_cast<std::size_t>(type.get_integer(at));
        return index < type.choices.size() ? Value::of_text(std::string(type.choices[index])) : Value();
    }
    case Kind::optional:
        return type.count(at) > 0 ? write(type.item(), type.at(at, 0)) : Value();
    case Kind::list:
        return write_list(type, at);
    case Kind::object: {
        Parameters parameters;
        type.describe(at, parameters);
        return with_members(Value::of_object(), parameters);
    }
    case Kind::behaviour:
        return type.held(at) != nullptr ? write_behaviour(*type.held(at)) : Value();
    case Kind::reference:
        return type.name(at).empty() ? Value() : Value::of_text(std::string(type.name(at)));
    case Kind::any:
        return as<Value>(at);
    }
    return {};
}

void read(const Value& value, const FieldType& type, void* address) {
    Reader reader;
    reader.read(value, {.type = &type, .address = address});
    reader.finish();
}

} // namespace throng::meta
