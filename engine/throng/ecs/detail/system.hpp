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
    virtual void describe_state(Parameters& parameters) = 0;
    /// The struct, if it is of this type; else null.
    virtual void* address(const std::type_info& wanted) = 0;

protected:
    /// Cuts the tables that fit into pieces, and calls `job(piece, worker)` for them side by side.
    void share_out(World& world, Workers* workers, bool (*fits)(const Table&), Workers::Job job);

    std::vector<SystemRows> pieces_;
};

template <class T>
class SystemModel final : public System {
public:
    static constexpr bool loops = requires { typename Signature<T>; };
    static constexpr bool has_before = requires { &T::before; };
    static constexpr bool has_after = requires { &T::after; };
    static_assert(loops || has_before || has_after,
                  "a system is a function, or a struct with one `operator()`, `before` or `after`, none of whose "
                  "arguments is `auto`");

    explicit SystemModel(T system) : system_(std::move(system)) {}

    void run(World& world, [[maybe_unused]] Workers* workers) override {
        if constexpr (has_before) {
            call_once<decltype(arguments_of(&T::before))>(world, [this](auto&&... all) { system_.before(all...); });
        }
        if constexpr (loops) {
            loop<Signature<T>>(world, workers);
        }
        if constexpr (has_after) {
            call_once<decltype(arguments_of(&T::after))>(world, [this](auto&&... all) { system_.after(all...); });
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
        Arguments::visit(SystemRows{{world.storage(), world.storage().table(Storage::nursery), 0, 1}, &world},
                         function);
    }

    template <class Arguments>
    void loop(World& world, [[maybe_unused]] Workers* workers) {
        if constexpr (!Arguments::needs_a_row) {
            call_once<Arguments>(world, system_);
        } else if constexpr (requires { requires T::parallel; }) {
            static_assert(Arguments::keeps_to_its_row, "a parallel system takes the World and resources only as const");
            const auto task = [this](std::size_t piece, std::size_t /*worker*/) {
                Arguments::visit(pieces_[piece], std::as_const(system_));
            };
            world.as_loop(!Arguments::reads_only,
                          [&] { share_out(world, workers, Arguments::fits, Workers::Job(task)); });
        } else {
            world.as_loop(!Arguments::reads_only, [&] {
                world.for_tables([&](const Rows& rows) {
                    if (Arguments::fits(rows.table())) {
                        Arguments::visit(SystemRows{rows, &world}, system_);
                    }
                });
            });
        }
    }

    T system_;
};

} // namespace throng::detail
