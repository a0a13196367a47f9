// The machinery that lets a function or a plain struct be a system.
#pragma once

#include <throng/core/workers.hpp>
#include <throng/ecs/world.hpp>

#include <typeinfo>

namespace throng::detail {

/// Rows that know their world.
struct SystemRows : Rows {
    World* world;
};

template <class Argument>
class Cursor<Argument, World> : public FreeCursor {
public:
    static_assert(std::is_lvalue_reference_v<Argument>, "take the World by reference");
    static constexpr Writes writes =
        std::is_const_v<std::remove_reference_t<Argument>> ? Writes::nothing : Writes::anything;
    static constexpr bool of_row = false;
    static constexpr bool is_data = false;

    explicit Cursor(const SystemRows& rows) : world_(rows.world) {}
    World& operator[](std::size_t /*row*/) const { return *world_; }

private:
    World* world_;
};

class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Without workers, a parallel system runs on the calling thread.
    virtual void run(World& world, Workers* workers) = 0;
    /// The components that its loop names.
    virtual std::span<const Use> uses() const = 0;
    virtual void describe_state(Parameters& parameters) = 0;
    /// The struct, if it is of this type; else null.
    virtual void* address(const std::type_info& wanted) = 0;

protected:
    /// Cuts rows into pieces, and adds them to the list.
    void add_pieces(World& world, const Rows& rows);
    /// Calls `job(piece, worker)` for the pieces side by side.
    void share_out(World& world, Workers* workers, Workers::Job job) const;

    std::vector<SystemRows> pieces;
};

/// A name that `T` has too is ambiguous in this, which tells of members whose address cannot be taken.
struct SystemMembers {
    void before();
    void after();
    void operator()();
};
template <class T>
struct BesideMembers : std::conditional_t<std::is_class_v<T> && !std::is_final_v<T>, T, Without<>>, SystemMembers {};

template <class T>
concept HasBefore = requires { &T::before; };
template <class T>
concept HasAfter = requires { &T::after; };

template <class T>
class SystemModel final : public System {
public:
    static_assert(HasSignature<T> || HasBefore<T> || HasAfter<T>,
                  "a system is a function, or a struct with `operator()`, `before` or `after`");
    static_assert((HasSignature<T> || HasSignature<BesideMembers<T>>)&&(HasBefore<T> || HasBefore<BesideMembers<T>>)&&(
                      HasAfter<T> || HasAfter<BesideMembers<T>>),
                  "a system has at most one each of `operator()`, `before` and `after`, with no `auto` arguments");

    explicit SystemModel(T&& system) : system_(std::move(system)) {}

    void run(World& world, [[maybe_unused]] Workers* workers) override {
        if constexpr (HasBefore<T>) {
            call_once<decltype(arguments_of(&T::before))>(world, [this](auto&&... all) { system_.before(all...); });
        }
        if constexpr (HasSignature<T>) {
            loop<Signature<T>>(world, workers);
        }
        if constexpr (HasAfter<T>) {
            call_once<decltype(arguments_of(&T::after))>(world, [this](auto&&... all) { system_.after(all...); });
        }
    }

    std::span<const Use> uses() const override {
        if constexpr (HasSignature<T>) {
            return Signature<T>::footprint().uses;
        } else {
            return {};
        }
    }

    void describe_state([[maybe_unused]] Parameters& parameters) override {
        if constexpr (requires { system_.state(parameters); }) {
            system_.state(parameters);
        }
    }

    void* address(const std::type_info& wanted) override { return wanted == typeid(T) ? &system_ : nullptr; }

private:
    template <class Arguments, class F>
    static void call_once(World& world, F&& function) {
        static_assert(!Arguments::needs_a_row, "`before` and `after` take only the World and resources");
        Arguments::visit(SystemRows{rows_of(world.storage(), world.storage().table(Storage::nursery), 0, 1), &world},
                         function);
    }

    template <class Arguments>
    void loop(World& world, [[maybe_unused]] Workers* workers) {
        if constexpr (!Arguments::needs_a_row) {
            call_once<Arguments>(world, system_);
        } else if constexpr (requires { requires T::parallel; }) {
            static_assert(Arguments::keeps_to_its_row, "a parallel system takes the World and resources only as const");
            const auto task = [this](std::size_t number, std::size_t /*worker*/) {
                Arguments::visit_apart(pieces[number], std::as_const(system_));
            };
            pieces.clear();
            world.for_matches<Arguments>([&](const Rows& rows) { add_pieces(world, rows); });
            world.as_loop(!Arguments::reads_only, [&] { share_out(world, workers, Workers::Job(task)); });
        } else {
            world.as_loop(!Arguments::reads_only, [&] {
                world.for_matches<Arguments>([&](const Rows& rows) {
                    Arguments::visit(SystemRows{rows, &world}, system_);
                });
            });
        }
    }

    T system_;
};

} // namespace throng::detail
