#include <throng/reflect/object.hpp>

#include <throng/core/spelling.hpp>
#include <throng/reflect/bounds.hpp>

namespace throng::meta {
namespace {

using Kind = FieldType::Kind;

void check(const Field& field, const FieldType& type, void* address);

void check_that(const std::string& complaint) {
    if (!complaint.empty()) {
        throw Error(complaint);
    }
}

/// Puts the name before the message of an Error that has no place.
void check_as(std::string_view name, const std::function<void()>& checks) {
    try {
        checks();
    } catch (const InputError&) {
        throw;
    } catch (const Error& error) {
        throw Error(std::string(name) + ": " + error.what());
    }
}

void check_all(const Parameters& parameters) {
    for (const Field& field : parameters.fields()) {
        check(field, *field.type, field.address);
    }
}

void check_set(bool set, const Field& field, const FieldType& type) {
    const bool item_of_list = field.type != &type;
    if (!set && (field.required || item_of_list)) {
        throw Error(in_quotes(field.name) + " needs " + with_article(type.family));
    }
}

void check(const Field& field, const FieldType& type, void* address) {
    const auto check_number = [&](double number) { check_that(complaint_about(number, field, type)); };
    switch (type.kind) {
    case Kind::integer:
        return check_number(static_cast<double>(type.get_integer(address)));
    case Kind::number:
        return check_number(type.size == sizeof(float) ? widened(as<float>(address)) : as<double>(address));
    case Kind::point:
        check_number(as<Vec2>(address).x);
        return check_number(as<Vec2>(address).y);
    case Kind::range:
        check_number(as<Range>(address).low);
        return check_number(as<Range>(address).high);
    case Kind::choice:
        if (static_cast<std::size_t>(type.get_integer(address)) >= type.choices.size()) {
            throw Error(in_quotes(field.name) + " is none of its choices");
        }
        return;
    case Kind::list:
        check_that(complaint_about_items(type.count(address), field));
        [[fallthrough]];
    case Kind::optional:
        for (std::size_t index = 0; index < type.count(address); ++index) {
            check(field, type.item(), type.at(address, index));
        }
        return;
    case Kind::object: {
        Parameters parameters;
        type.describe(address, parameters);
        check_all(parameters);
        return type.validate(address);
    }
    case Kind::behaviour:
        if (const Object* const held = type.held(address)) {
            return check_parameters(*held);
        }
        return check_set(false, field, type);
    case Kind::reference:
        return check_set(!type.name(address).empty(), field, type);
    case Kind::boolean:
    case Kind::text:
    case Kind::colour:
    case Kind::any:
        return;
    }
}

void for_parts(const FieldType& type, void* address, const std::function<void(const FieldType&, void*)>& function) {
    Parameters members;
    if (type.kind == Kind::optional || type.kind == Kind::list) {
        for (std::size_t index = 0; index < type.count(address); ++index) {
            for_parts(type.item(), type.at(address, index), function);
        }
    } else if (type.kind == Kind::object) {
        type.describe(address, members);
    } else if (type.kind == Kind::reference) {
        function(type, address);
    } else if (type.kind == Kind::behaviour && type.held(address) != nullptr) {
        function(type, address);
        type.held(address)->describe(members);
    }
    for_parts_of(members, function);
}

} // namespace

void for_parts_of(const Parameters& members, const std::function<void(const FieldType&, void*)>& function) {
    for (const Field& field : members.fields()) {
        for_parts(*field.type, field.address, function);
    }
}

Parameters members_of(Object& object) {
    Parameters parameters;
    object.describe(parameters);
    return parameters;
}

void check_parameters(const Object& object) {
    check_as(object.type(), [&] {
        check_all(detail::members_to_read(object));
        object.validate();
    });
}

void check_parameters(std::string_view name, const FieldType& type, void* address) {
    check_as(name, [&] { check({.name = name, .type = &type, .address = address}, type, address); });
}

void refuse_empty(std::string_view family) {
    throw Error("an empty " + std::string(family) + " was used: give it a value first");
}

} // namespace throng::meta
