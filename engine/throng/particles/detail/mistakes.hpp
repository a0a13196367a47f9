// Tells, in one compile error, what is wrong with an action or with a function of one particle.
#pragma once

#include <throng/ecs/world.hpp>

namespace throng {

class Simulation;

namespace detail {

enum class Mistake {
    none,
    no_name,
    no_phase,
    no_function,
    plan_arguments,
    no_signature,
    not_const,
    takes_world,
    writes_resource,
    bare_value,
    copied_component,
};

/// `T` is only there to be named in the message.
template <Mistake mistake, class T>
void refuse_mistake() {
    using enum Mistake;
    static_assert(mistake != no_name, "an action needs a name: static constexpr auto name = \"...\";");
    static_assert(mistake != no_phase, "an action needs a phase: static constexpr auto phase = Phase::...;");
    static_assert(mistake != no_function, "an action needs a const `operator()`, or else `void plan(Plan&) const`");
    static_assert(mistake != plan_arguments, "an action's `plan` must be `void plan(Plan&) const`");
    static_assert(mistake != no_signature,
                  "an action has one `operator()`, whose argument types say what it uses, so none may be `auto`");
    static_assert(mistake != not_const, "an action runs on several threads at once, so its `operator()` must be const");
    static_assert(mistake != takes_world, "an action cannot take the World or the Simulation: see others through "
                                          "`Neighbours`, change them with `Particle::affect`, or write a system");
    static_assert(mistake != writes_resource,
                  "actions run side by side, so they take resources only as const; a system can change them");
    static_assert(mistake != bare_value,
                  "an action's arguments are components, such as Position; its parameters are its members");
    static_assert(mistake != copied_component, "take a component as `T&` to write it, or as `const T&` to read it");
}

template <class T>
inline constexpr bool is_writable_resource = false;
template <class T>
inline constexpr bool is_writable_resource<Resource<T>> = !std::is_const_v<T>;

template <class Argument>
constexpr Mistake mistake_in_argument() {
    using Plain = std::remove_cv_t<std::remove_pointer_t<std::remove_reference_t<Argument>>>;
    if constexpr (std::is_same_v<Plain, World> || std::is_same_v<Plain, Simulation>) {
        return Mistake::takes_world;
    } else if constexpr (is_writable_resource<Plain>) {
        return Mistake::writes_resource;
    } else if constexpr (std::is_arithmetic_v<Plain> || std::is_same_v<Plain, Vec2>) {
        return Mistake::bare_value;
    } else if constexpr (std::is_lvalue_reference_v<Argument> || std::is_pointer_v<Argument>) {
        return Mistake::none;
    } else {
        constexpr bool is_component = requires { typename Cursor<const Plain&>::Stored; };
        return is_component && !std::is_empty_v<Plain> ? Mistake::copied_component : Mistake::none;
    }
}

template <class... Arguments>
constexpr Mistake mistake_among(const ArgumentList<Arguments...>* /*arguments*/) {
    Mistake first = Mistake::none;
    ((first = first != Mistake::none ? first : mistake_in_argument<Arguments>()), ...);
    return first;
}

template <class Result, class Owner, class... Arguments>
void as_const_call(Result (Owner::*)(Arguments...) const);

/// In a function of one particle.
template <class F>
constexpr Mistake mistake_in_function() {
    if constexpr (!HasSignature<F>) {
        return Mistake::no_signature;
    } else if constexpr (std::is_class_v<F> && !requires { as_const_call(&F::operator()); }) {
        return Mistake::not_const;
    } else {
        return mistake_among(static_cast<const Signature<F>*>(nullptr));
    }
}

} // namespace detail
} // namespace throng
