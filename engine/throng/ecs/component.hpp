#pragma once

#include <throng/core/parameters.hpp>
#include <throng/ecs/storage/column_memory.hpp>

#include <array>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

namespace throng {

class Plan;

/// What a world knows about a type of component, which is told from others by this object's address.
///
/// Any movable type can be a component, and an empty one is a tag. Its moves and its default constructor must not
/// throw. It may have:
/// - `static constexpr auto name` and `describe`, which make it part of the state: it is hashed, saved, and can be
///   made from JSON. A tag needs only the name;
/// - `static constexpr bool transient = true`, which leaves it out of the state: giving or taking it moves no row;
/// - `static constexpr bool copyable = false`, which a struct around a container of move-only values must say;
/// - `using Requires = Other;`, or an Aspect of several. An entity that is given it gets those too, and keeps them;
/// - `static constexpr bool hidden = true`, which keeps inspectors and scripts from seeing it.
///
/// A component of particles may also have:
/// - `static constexpr bool lapses = true`: it goes back to its default when the last action that writes it is removed;
/// - `static void upkeep(Plan&)`, which plans the passes that go with it, for each emitter whose actions need it;
/// - `essential_to_particles` and `searched_by_queries`, as Position has.
struct ComponentType {
    std::string_view name;
    std::size_t size = 0;
    bool transient = false;
    bool hidden = false;
    bool lapses = false;
    void (*upkeep)(Plan&) = nullptr;
    bool essential = false;                             ///< No particle can be without it.
    bool searched = false;                              ///< The spatial index is built from it. It has eight bytes.
    std::uint8_t bucket = 0;                            ///< Where a table looks for it first.
    void (*describe)(void*, Parameters&) = nullptr;     ///< Null if it is not described.
    void (*construct)(void*) = nullptr;                 ///< Null if it has no default.
    void (*copy)(void* to, const void* from) = nullptr; ///< Constructs. Null if it cannot be copied.
    void (*assign)(void*, const void* from) = nullptr;  ///< If set, it copies over a value and reuses its memory.
    void (*relocate)(void* to, void* from) = nullptr;   ///< Null if copying its bytes does that.
    void (*destroy)(void*) = nullptr;                   ///< Null if there is nothing to do.
    std::span<const ComponentType* const> (*required)() = [] { return std::span<const ComponentType* const>(); };
};

template <class T>
constexpr const ComponentType& component_type();

namespace detail {

inline constexpr std::size_t type_buckets = 64;

using Types = std::span<const ComponentType* const>;

template <class... Components>
struct TypeList {
    static constexpr std::array<const ComponentType*, sizeof...(Components)> types{&component_type<Components>()...};
};

template <class T>
concept AspectType = requires { typename T::PartList; };

/// The types of an aspect's parts, or the one type of a component.
template <class T>
constexpr Types types_of() {
    if constexpr (AspectType<T>) {
        return T::PartList::types;
    } else {
        return TypeList<T>::types;
    }
}

template <class T>
concept HasName = requires { std::integral_constant<std::size_t, std::string_view(T::name).size()>{}; };

/// The compiler's spelling of a type, for messages.
template <class T>
constexpr std::string_view spelling() {
#if defined(__GNUC__) || defined(__clang__)
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    constexpr std::size_t start = signature.find("T = ") + 4;
    return signature.substr(start, signature.find_first_of(";]", start) - start);
#else
    constexpr std::string_view signature = __FUNCSIG__;
    constexpr std::size_t start = signature.find("spelling<") + 9;
    return signature.substr(start, signature.rfind(">(") - start);
#endif
}

constexpr std::uint8_t bucket_of(std::string_view name) {
    std::uint32_t hash = 0;
    for (const char letter : name) {
        hash = (hash + static_cast<unsigned char>(letter)) * 0x9e3779b1U;
    }
    return static_cast<std::uint8_t>((hash >> 16U) % type_buckets);
}

/// Containers claim to be copyable whatever they hold, and fail only when the copy is compiled.
template <class T>
constexpr bool is_copyable() {
    if constexpr (requires { requires !T::copyable; }) {
        return false;
    } else if constexpr (requires { typename T::allocator_type; }) {
        return std::is_copy_constructible_v<T> && is_copyable<typename T::value_type>();
    } else {
        return std::is_copy_constructible_v<T>;
    }
}

template <class T>
constexpr ComponentType make_component_type() {
    static_assert(!AspectType<T>, "an aspect is a view of components: to create or add them, give it `::of(...)`");
    static_assert(std::is_move_constructible_v<T> && alignof(T) <= column_alignment,
                  "a component must be movable, and aligned to at most 64 bytes");
    ComponentType type{.name = spelling<T>(), .size = sizeof(T)};
    if constexpr (HasName<T>) {
        type.name = T::name;
    }
    type.bucket = bucket_of(type.name);
    type.transient = requires { requires T::transient; };
    type.essential = requires { requires T::essential_to_particles; };
    type.hidden = requires { requires T::hidden; };
    type.lapses = requires { requires T::lapses; };
    if constexpr (requires(Plan& plan) { T::upkeep(plan); }) {
        type.upkeep = T::upkeep;
    }
    if constexpr (requires { requires T::searched_by_queries; }) {
        static_assert(sizeof(T) == sizeof(std::uint64_t));
        type.searched = true;
    }
    if constexpr (requires { typename T::Requires; }) {
        type.required = [] { return types_of<typename T::Requires>(); };
    }
    if constexpr (HasName<T> && Described<T>) {
        type.describe = [](void* at, Parameters& parameters) { as<T>(at).describe(parameters); };
    } else if constexpr (HasName<T> && std::is_empty_v<T>) {
        type.describe = [](void* /*at*/, Parameters& /*parameters*/) {};
    }
    if constexpr (std::is_default_constructible_v<T>) {
        type.construct = [](void* at) { new (at) T(); };
    }
    if constexpr (is_copyable<T>()) {
        type.copy = [](void* to, const void* from) { new (to) T(as<T>(from)); };
    }
    if constexpr (!std::is_trivially_copyable_v<T>) {
        // A container claims to be assignable whatever it holds, but what a description names always is.
        if constexpr (Described<T> && is_copyable<T>() && std::is_copy_assignable_v<T>) {
            type.assign = [](void* to, const void* from) { as<T>(to) = as<T>(from); };
        }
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
