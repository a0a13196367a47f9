// Turns a function of one entity's components into a loop over rows.
#pragma once

#include <throng/ecs/arguments.hpp>
#include <throng/ecs/aspect.hpp>
#include <throng/ecs/rows.hpp>

namespace throng::detail {

/// One component that a function touches.
struct Use {
    const ComponentType* type = nullptr; ///< Null for the neighbours' mere presence.
    bool writes = false;
    bool optional = false;
    bool of_neighbours = false; ///< Read from other rows, as they were before the pass.
    bool excluded = false;      ///< Those who have it are left out. It counts as optional too.
    bool selects = false;       ///< Those who lack it are left out, and not given it. So does this.

    bool fits(const Rows& rows) const {
        return excluded ? !rows.has(*type) : (optional && !selects) || rows.has(*type);
    }
};

/// All that a function touches.
struct Footprint {
    explicit Footprint(std::vector<Use> all) : uses(std::move(all)) {
        for (const Use& use : uses) {
            if (!use.of_neighbours && use.type->transient) {
                transients.push_back(use.type);
            }
        }
    }

    std::vector<Use> uses;
    std::vector<const ComponentType*> transients; ///< Among those.
};

/// The message for a resource that was taken as if it were a component.
inline std::string mistaken_resource(const ComponentType& type) {
    return "'" + std::string(type.name) + "' is a resource, not a component: take it as `Resource<const T>`";
}

/// What a function may change through an argument, in rising order.
enum class Writes { nothing, own_row, anything };

/// Supplies an argument of the type `Argument` for each row. `Plain` is there to specialise on.
template <class Argument, class Plain = std::remove_cvref_t<Argument>>
class Cursor {
public:
    static_assert(std::is_lvalue_reference_v<Argument> || std::is_empty_v<Plain>,
                  "take a component as `T&` to write it, or as `const T&` to read it; the time is in `const Step&`");

    using Stored = std::conditional_t<std::is_reference_v<Argument>, std::remove_reference_t<Argument>, const Plain>;
    static constexpr Writes writes = std::is_const_v<Stored> ? Writes::nothing : Writes::own_row;
    static constexpr bool of_row = true;
    static constexpr bool is_data = std::is_trivially_copyable_v<Plain>;
    static constexpr bool reaches_out = false;

    static void declare(std::vector<Use>& uses) {
        // A tag has nothing to read, so one that is only looked at can only be meant as `With`.
        constexpr bool selects = std::is_empty_v<Plain> && std::is_const_v<Stored>;
        uses.push_back({.type = &component_type<Plain>(),
                        .writes = !std::is_const_v<Stored>,
                        .optional = selects,
                        .selects = selects});
    }
    static bool fits(const Rows& rows) { return rows.has<Plain>(); }
    explicit Cursor(const Rows& rows) : data_(rows.column<Stored>().data()) {}
    Stored& operator[](std::size_t row) const { return data_[row]; }

private:
    Stored* data_;
};

/// The base of cursors for arguments that every table can supply.
struct FreeCursor {
    static constexpr Writes writes = Writes::nothing;
    static constexpr bool of_row = true;       ///< Whether it needs an entity.
    static constexpr bool is_data = true;      ///< Whether it is plain values, through which no row reaches another.
    static constexpr bool reaches_out = false; ///< Whether it leads to more than components and the step.

    static void declare(std::vector<Use>& /*uses*/) {}
    static bool fits(const Rows& /*rows*/) { return true; }
};

template <class Argument, class T>
class Cursor<Argument, T*> : public FreeCursor {
public:
    static constexpr Writes writes = std::is_const_v<T> ? Writes::nothing : Writes::own_row;

    static void declare(std::vector<Use>& uses) { uses.push_back({&component_type<T>(), !std::is_const_v<T>, true}); }
    explicit Cursor(const Rows& rows) : data_(rows.column<T>().data()) {}
    T* operator[](std::size_t row) const { return data_ != nullptr ? data_ + row : nullptr; }

private:
    T* data_;
};

template <class Argument>
class Cursor<Argument, Entity> : public FreeCursor {
public:
    explicit Cursor(const Rows& rows) : rows_(rows) {}
    Entity operator[](std::size_t row) const { return rows_.entity(row); }

private:
    Rows rows_;
};

template <class Argument, class... Components>
class Cursor<Argument, With<Components...>> : public FreeCursor {
public:
    static_assert(!(AspectType<Components> || ...), "`With` takes components: list the parts");

    static void declare(std::vector<Use>& uses) {
        (uses.push_back({.type = &component_type<Components>(), .optional = true, .selects = true}), ...);
    }
    static bool fits([[maybe_unused]] const Rows& rows) { return (rows.has<Components>() && ...); }
    explicit Cursor(const Rows& /*rows*/) {}
    With<Components...> operator[](std::size_t /*row*/) const { return {}; }
};

template <class Argument, class... Components>
class Cursor<Argument, Without<Components...>> : public FreeCursor {
public:
    static_assert(!(AspectType<Components> || ...), "`Without` takes components: list the parts to leave out");

    static void declare(std::vector<Use>& uses) {
        (uses.push_back({.type = &component_type<Components>(), .optional = true, .excluded = true}), ...);
    }
    static bool fits([[maybe_unused]] const Rows& rows) { return (!rows.has<Components>() && ...); }
    explicit Cursor(const Rows& /*rows*/) {}
    Without<Components...> operator[](std::size_t /*row*/) const { return {}; }
};

template <class Argument, class T>
class Cursor<Argument, Resource<T>> : public FreeCursor {
public:
    static constexpr Writes writes = std::is_const_v<T> ? Writes::nothing : Writes::anything;
    static constexpr bool reaches_out = true;
    static constexpr bool of_row = false;

    // A const World runs no function that writes.
    explicit Cursor(const Rows& rows)
        : value_(const_cast<T*>(static_cast<const T*>(rows.storage().resource(component_type<T>())))) {}
    Resource<T> operator[](std::size_t /*row*/) const { return Resource<T>(*value_); }

private:
    T* value_;
};

template <class View, class Parts = typename View::PartList>
class AspectCursor;

template <class View, class... Parts>
class AspectCursor<View, TypeList<Parts...>> : public FreeCursor {
public:
    static constexpr Writes writes = (std::is_const_v<Parts> && ...) ? Writes::nothing : Writes::own_row;

    static void declare(std::vector<Use>& uses) { (Cursor<Parts&>::declare(uses), ...); }
    static bool fits(const Rows& rows) { return (Cursor<Parts&>::fits(rows) && ...); }
    explicit AspectCursor(const Rows& rows) : columns_(rows.column<Parts>().data()...) {}
    View operator[](std::size_t row) const { return View{Aspect<Parts...>(std::get<Parts*>(columns_)[row]...)}; }

private:
    std::tuple<Parts*...> columns_;
};

template <class Argument, AspectType View>
class Cursor<Argument, View> : public AspectCursor<View> {
public:
    using AspectCursor<View>::AspectCursor;
};

template <class... Arguments>
struct ArgumentList {
    static constexpr bool reads_only = ((Cursor<Arguments>::writes == Writes::nothing) && ...);
    /// Whether rows can go through the function side by side.
    static constexpr bool keeps_to_its_row = ((Cursor<Arguments>::writes != Writes::anything) && ...);
    static constexpr bool is_data = (Cursor<Arguments>::is_data && ...);
    static constexpr bool reaches_out = (Cursor<Arguments>::reaches_out || ...);
    static constexpr bool needs_a_row = (Cursor<Arguments>::of_row || ...);

    static std::vector<Use> uses() {
        std::vector<Use> found;
        (Cursor<Arguments>::declare(found), ...);
        return found;
    }

    static const Footprint& footprint() {
        static const Footprint all(uses());
        return all;
    }

    /// The rows must be alike in the footprint's transient components.
    static bool fits([[maybe_unused]] const Rows& rows) { return (Cursor<Arguments>::fits(rows) && ...); }

    /// Calls `function` for each row in order.
    template <class Source, class F>
    static void visit(const Source& rows, F& function) {
        [&function, size = rows.size()](Cursor<Arguments>... cursors) {
            for (std::size_t row = 0; row < size; ++row) {
                function(cursors[row]...);
            }
        }(Cursor<Arguments>(rows)...);
    }

    /// The same where the rows have nothing to do with each other. g++ vectorises through GLM's unions only when it is
    /// told so, and the count is a constant.
    template <class Source, class F>
    static void visit_apart(const Source& rows, F& function) {
        if constexpr (is_data) {
            [&function, size = rows.size()](Cursor<Arguments>... cursors) {
                constexpr std::size_t block = 16;
                std::size_t first = 0;
                for (; first + block <= size; first += block) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#pragma GCC unroll 1
#endif
                    for (std::size_t row = 0; row < block; ++row) {
                        function(cursors[first + row]...);
                    }
                }
                for (; first < size; ++first) {
                    function(cursors[first]...);
                }
            }(Cursor<Arguments>(rows)...);
        } else {
            visit(rows, function);
        }
    }

    template <class Source, class F, class Answer>
    static void test(const Source& rows, const F& predicate, Answer* answers) {
        [&](Cursor<Arguments>... cursors) {
            for (std::size_t row = 0; row < rows.size(); ++row) {
                answers[row] = static_cast<Answer>(predicate(cursors[row]...));
            }
        }(Cursor<Arguments>(rows)...);
    }
};

template <class Result, class Owner, class... Arguments>
ArgumentList<Arguments...> arguments_of(Result (Owner::*)(Arguments...) const);
template <class Result, class Owner, class... Arguments>
ArgumentList<Arguments...> arguments_of(Result (Owner::*)(Arguments...));
template <class Result, class... Arguments>
ArgumentList<Arguments...> arguments_of(Result (*)(Arguments...));
template <class F, class = decltype(&F::operator())>
auto arguments_of(const F& /*function*/) {
    return decltype(arguments_of(&F::operator())){};
}

template <class F>
concept HasSignature = requires(const std::decay_t<F>& function) { arguments_of(function); };

template <class F>
using Signature = decltype(arguments_of(std::declval<const std::decay_t<F>&>()));

} // namespace throng::detail
