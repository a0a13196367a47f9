// What is known at run time about the C++ type of a described field. A type with a `static FieldType field_type()` says
// so itself. Reading, writing, checking and documenting walk these tables, so that none of them is a template.
#pragma once

#include <throng/core/colour.hpp>
#include <throng/core/error.hpp>
#include <throng/core/random.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace throng {
class Parameters;
struct Value;
} // namespace throng

namespace throng::meta {

class Object;

struct FieldType {
    enum class Kind {
        boolean,
        integer,
        number,
        text,
        point,
        range,
        colour,
        choice, ///< An enum whose values count from 0, written by name.
        optional,
        list,
        object,    ///< A struct with `describe`.
        behaviour, ///< A zone, counter, initializer or action: an object whose "type" picks its struct.
        reference, ///< A shared thing, such as a path, written by name.
        any,       ///< A Value: an object with whatever keys its author likes.
    };

    Kind kind;
    std::size_t size = 0; ///< In bytes. A `number` is a float or a double.
    /// Of a behaviour, a reference or a Named list: "zone", "action", "path" and so on.
    std::string_view family{};

    // integer, choice
    std::int64_t (*get_integer)(const void*) = nullptr;
    void (*set_integer)(void*, std::int64_t) = nullptr;
    double lowest = 0;
    double highest = 0;
    std::span<const std::string_view> choices{};

    // text: null for a std::string. Otherwise they spell a value, and read one, unless the text is none.
    std::string (*spell)(const void*) = nullptr;
    bool (*parse)(void*, std::string_view) = nullptr;

    // list, optional (a list of at most one)
    const FieldType& (*item)() = nullptr;
    std::size_t (*count)(const void*) = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    void* (*at)(void*, std::size_t) = nullptr;
    std::string& (*key)(void* item) = nullptr; ///< Only for a Named list: the item's name.
    /// Only for a Named list whose items have `adapt`.
    std::shared_ptr<const void> (*copy_item)(const void* item) = nullptr;
    void (*adapt_item)(void* item, const void* original, const Value& changes) = nullptr;

    // object
    void (*describe)(void*, Parameters&) = nullptr;
    void (*validate)(const void*) = nullptr;
    void (*locate)(void*, const Location&) = nullptr;

    // behaviour
    Object* (*held)(void*) = nullptr; ///< Null when empty.
    void (*hold)(void*, std::unique_ptr<Object>) = nullptr;

    // reference
    std::string_view (*name)(const void*) = nullptr; ///< Empty when unset.
    void (*refer)(void*, const std::shared_ptr<const void>&) = nullptr;

    /// A value as default construction makes it, for documenting the items of an empty list.
    std::shared_ptr<void> (*make)() = nullptr;
};

template <class T>
concept Described = requires(T& value, Parameters& parameters) { value.describe(parameters); };

/// Calls the struct's own `validate() const`, if it has one, which throws Error for parameters that disagree.
template <class T>
void validate_if_able(const T& value) {
    if constexpr (requires { value.validate(); }) {
        value.validate();
    }
}

/// Tells a struct that has a member `Location location` where it was written.
template <class T>
void locate_if_able([[maybe_unused]] T& value, [[maybe_unused]] const Location& location) {
    if constexpr (requires { value.location = location; }) {
        value.location = location;
    }
}

template <class T>
const FieldType& field_type();

template <class T>
T& as(void* address) {
    return *static_cast<T*>(address);
}
template <class T>
const T& as(const void* address) {
    return *static_cast<const T*>(address);
}

template <class T>
FieldType whole_number_type() {
    FieldType type{.kind = FieldType::Kind::integer};
    type.get_integer = [](const void* at) { return static_cast<std::int64_t>(as<T>(at)); };
    type.set_integer = [](void* at, std::int64_t number) { as<T>(at) = static_cast<T>(number); };
    if constexpr (std::is_enum_v<T>) {
        static constexpr auto names = choices_of(T{});
        type.kind = FieldType::Kind::choice;
        type.choices = names;
    } else {
        constexpr double exact = 0x1p53; // beyond it a double skips whole numbers
        type.lowest = std::max(static_cast<double>(std::numeric_limits<T>::min()), -exact);
        type.highest = std::min(static_cast<double>(std::numeric_limits<T>::max()), exact);
    }
    return type;
}

template <class T>
FieldType sequence_type() {
    FieldType type{.kind = FieldType::Kind::list, .item = field_type<typename T::value_type>};
    if constexpr (std::is_same_v<T, std::optional<typename T::value_type>>) {
        type.kind = FieldType::Kind::optional;
        type.count = [](const void* at) -> std::size_t { return as<T>(at).has_value() ? 1 : 0; };
        type.resize = [](void* at, std::size_t count) { as<T>(at) = count > 0 ? T(std::in_place) : T(); };
        type.at = [](void* at, std::size_t) -> void* { return &as<T>(at).value(); };
    } else {
        type.count = [](const void* at) { return as<T>(at).size(); };
        type.resize = [](void* at, std::size_t count) { as<T>(at).resize(count); };
        type.at = [](void* at, std::size_t index) -> void* { return &as<T>(at)[index]; };
    }
    return type;
}

template <class T>
FieldType classify() {
    using Kind = FieldType::Kind;
    if constexpr (requires { T::field_type(); }) {
        return T::field_type();
    } else if constexpr (std::is_same_v<T, bool>) {
        return {.kind = Kind::boolean};
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return whole_number_type<T>();
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return {.kind = Kind::number};
    } else if constexpr (std::is_same_v<T, std::string>) {
        return {.kind = Kind::text};
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return {.kind = Kind::point};
    } else if constexpr (std::is_same_v<T, Range>) {
        return {.kind = Kind::range};
    } else if constexpr (std::is_same_v<T, Colour>) {
        return {.kind = Kind::colour};
    } else if constexpr (std::is_same_v<T, Value>) {
        return {.kind = Kind::any};
    } else if constexpr (Described<T>) {
        return {.kind = Kind::object,
                .describe = [](void* at, Parameters& parameters) { as<T>(at).describe(parameters); },
                .validate = [](const void* at) { validate_if_able(as<T>(at)); },
                .locate = [](void* at, const Location& location) { locate_if_able(as<T>(at), location); }};
    } else {
        static_assert(
            requires { typename T::value_type; }, "this type cannot be a parameter: give it describe()");
        return sequence_type<T>();
    }
}

template <class T>
const FieldType& field_type() {
    static const FieldType type = [] {
        FieldType made = classify<T>();
        made.size = sizeof(T);
        made.make = [] {
            return std::shared_ptr<void>(
                new T(), +[](void* at) { delete static_cast<T*>(at); });
        };
        return made;
    }();
    return type;
}

} // namespace throng::meta

namespace throng::detail {
using namespace meta; // NOLINT(google-build-using-namespace): the engine walks descriptions everywhere
} // namespace throng::detail
