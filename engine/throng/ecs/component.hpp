#pragma once

#include <throng/core/parameters.hpp>

#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

namespace throng {

/// What a world knows about a type of component, which is told from others by this object's address.
///
/// Any movable type can be a component. One with `static constexpr auto name` and `describe` is part of the state:
/// it is hashed and saved. One with `static constexpr bool transient = true` is left out of both.
struct ComponentType {
    std::string_view name;
    std::size_t size = 0;
    bool transient = false;
    bool essential = false;                             ///< No particle can be without it.
    void (*describe)(void*, Parameters&) = nullptr;     ///< Null if it is not described.
    void (*construct)(void*) = nullptr;                 ///< Null if it has no default.
    void (*copy)(void* to, const void* from) = nullptr; ///< Constructs. Null if it cannot be copied.
    void (*relocate)(void* to, void* from) = nullptr;   ///< Null if copying its bytes does that.
    void (*destroy)(void*) = nullptr;                   ///< Null if there is nothing to do.
};

namespace detail {

inline constexpr std::size_t column_alignment = 64;

template <class T>
concept Named = requires { std::integral_constant<std::size_t, std::string_view(T::name).size()>{}; };

/// The compiler's spelling of a type, for messages.
template <class T>
constexpr std::string_view spelling() {
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    constexpr std::size_t start = signature.find("T = ") + 4;
    return signature.substr(start, signature.find_first_of(";]", start) - start);
}

template <class T>
constexpr ComponentType make_component_type() {
    static_assert(std::is_move_constructible_v<T> && alignof(T) <= column_alignment);
    ComponentType type{.name = spelling<T>(), .size = sizeof(T)};
    if constexpr (Named<T>) {
        type.name = T::name;
    }
    if constexpr (requires { requires T::transient; }) {
        type.transient = true;
    }
    if constexpr (requires { requires T::essential; }) {
        type.essential = true;
    }
    if constexpr (Named<T> && Described<T>) {
        type.describe = [](void* at, Parameters& parameters) { as<T>(at).describe(parameters); };
    }
    if constexpr (std::is_default_constructible_v<T>) {
        type.construct = [](void* at) { new (at) T(); };
    }
    if constexpr (std::is_copy_constructible_v<T>) {
        type.copy = [](void* to, const void* from) { new (to) T(as<T>(from)); };
    }
    if constexpr (!std::is_trivially_copyable_v<T>) {
        type.destroy = [](void* at) { as<T>(at).~T(); };
        type.relocate = [](void* to, void* from) {
            new (to) T(std::move(as<T>(from)));
            as<T>(from).~T();
        };
    }
    return type;
}

template <class T>
inline constexpr ComponentType component_type_of = make_component_type<T>();

} // namespace detail

template <class T>
constexpr const ComponentType& component_type() {
    return detail::component_type_of<std::remove_cv_t<T>>;
}

} // namespace throng
