// Turns a function of one entity's components into a loop over rows.
#pragma once

#include <throng/ecs/rows.hpp>

namespace throng::detail {

/// One component that a function touches.
struct Use {
    const ComponentType* type = nullptr; ///< Null for the neighbours' mere presence.
    bool writes = false;
    bool optional = false;
    bool of_neighbours = false; ///< Read from other rows, as they were before the pass.
};

/// Supplies an argument of the type `Argument` for each row. `Plain` is there to specialise on.
template <class Argument, class Plain = std::remove_cvref_t<Argument>>
class Cursor {
public:
    using Stored = std::conditional_t<std::is_reference_v<Argument>, std::remove_reference_t<Argument>, const Plain>;

    static void declare(std::vector<Use>& uses) {
        uses.push_back({&component_type<Plain>(), !std::is_const_v<Stored>});
    }
    static bool fits(const Table& table) { return table.data<Plain>() != nullptr; }
    explicit Cursor(const Rows& rows) : data_(rows.column<Stored>().data()) {}
    Stored& operator[](std::size_t row) const { return data_[row]; }

private:
    Stored* data_;
};

/// The base of cursors for arguments that every table can supply.
struct FreeCursor {
    static void declare(std::vector<Use>& /*uses*/) {}
    static bool fits(const Table& /*table*/) { return true; }
};

template <class Argument, class T>
class Cursor<Argument, T*> : public FreeCursor {
public:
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

template <class... Arguments>
struct ArgumentList {
    static constexpr bool reads_only = ((std::is_const_v<std::remove_pointer_t<std::remove_reference_t<Arguments>>> ||
                                         !(std::is_reference_v<Arguments> || std::is_pointer_v<Arguments>)) &&
                                        ...);

    static std::vector<Use> uses() {
        std::vector<Use> found;
        (Cursor<Arguments>::declare(found), ...);
        return found;
    }

    static bool fits([[maybe_unused]] const Table& table) { return (Cursor<Arguments>::fits(table) && ...); }

    /// Calls `function` for each row in order.
    template <class Source, class F>
    static void visit(const Source& rows, F& function) {
        [&function, size = rows.size()](Cursor<Arguments>... cursors) {
            for (std::size_t row = 0; row < size; ++row) {
                function(cursors[row]...);
            }
        }(Cursor<Arguments>(rows)...);
    }

    template <class Source, class F>
    static void test(const Source& rows, const F& predicate, bool* answers) {
        [&](Cursor<Arguments>... cursors) {
            for (std::size_t row = 0; row < rows.size(); ++row) {
                answers[row] = predicate(cursors[row]...);
            }
        }(Cursor<Arguments>(rows)...);
    }
};

template <class Result, class Owner, class... Arguments>
ArgumentList<Arguments...> arguments_of(Result (Owner::*)(Arguments...) const);
template <class Result, class Owner, class... Arguments>
ArgumentList<Arguments...> arguments_of(Result (Owner::*)(Arguments...));

template <class F>
using Signature = decltype(arguments_of(&std::remove_cvref_t<F>::operator()));

} // namespace throng::detail
