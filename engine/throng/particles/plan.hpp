#pragma once

#include <throng/particles/batch.hpp>
#include <throng/particles/events.hpp>
#include <throng/particles/sprite.hpp>

#include <functional>

namespace throng {

class Action;
class Emitter;
class Initializer;
class Pairs;
class Simulation;
class Vicinity;

namespace detail {
struct Pass;
class Planner;

/// Picks rows of a batch.
struct Selector {
    std::function<void(const Batch&, bool* answers)> test;
    std::vector<Use> uses;
    /// For how much of the step each is picked. Unset if that is always all of it.
    std::function<void(const Batch&, float* shares)> share{};
};

template <class F>
void each_row(const Batch& batch, const F& function) {
    // A local copy cannot alias the columns, so its parameters stay in registers. But one that takes a Particle may
    // leave `this` in an effect, which outlives the copy.
    constexpr bool copied = Signature<F>::is_data && std::is_trivially_copyable_v<F> && sizeof(F) <= 128;
    const std::conditional_t<copied, F, const F&> local = function;
    batch.each_apart(local);
}
} // namespace detail

/// A particle that was born at some moment other than the start of this step, as it was then.
struct Latecomer {
    float share; ///< Of the step, that it has lived. Above 1 if it fell due before the step began.
    Vec2 position;
    Vec2 velocity;
};

/// Says more about the pass just planned.
class PassOptions {
public:
    /// The emitter's particles are given these components, with their defaults.
    template <class... Components>
    PassOptions reads() {
        return (use({&component_type<Components>()}), ..., *this);
    }
    template <class... Components>
    PassOptions writes() {
        return (use({&component_type<Components>(), true}), ..., *this);
    }
    /// These are read if they are there.
    template <class... Components>
    PassOptions optional() {
        return (use({&component_type<Components>(), false, true}), ..., *this);
    }
    /// Declares what a function of one particle uses, for a pass that gives it to Batch::each.
    template <class F>
    PassOptions uses(const F& /*function*/) {
        for (const detail::Use& one : detail::Signature<F>::uses()) {
            use(one);
        }
        reaches_out_ = reaches_out_ || detail::Signature<F>::reaches_out;
        return *this;
    }
    /// The pass takes `Neighbours<Components...>` through Batch::each.
    template <class... Components>
    PassOptions neighbours() {
        use({nullptr, false, true, true});
        return (use({&component_type<Components>(), false, true, true}), ..., *this);
    }
    /// The same for a component of a type made at run time.
    PassOptions neighbours(const ComponentType& type) { return use({&type, false, true, true}), *this; }
    /// Writes a component of a type made at run time, which must outlive the simulation.
    PassOptions writes(const ComponentType& type) { return use({&type, true}), *this; }

    /// Runs after the phase's other passes, whatever the written order: to see the sum of all motives, say.
    PassOptions last();
    /// Runs before the phase's other passes, the engine's own too: in Phase::steer, just before steering.
    PassOptions first();
    /// Runs also for those whom an action around this one leaves out: to keep a record, or to finish what was begun.
    PassOptions for_everyone();
    /// A pass at birth runs again, for the living, whenever plans are made. It must leave alone what is right.
    PassOptions on_replan();
    /// Runs only in the steps for which this is true. In the others a pair pass does not even look for its pairs.
    PassOptions when(std::function<bool(const Step&)> due);
    /// Promises that a pass over rows does nothing but work out a particle's declared components from those same
    /// components, `Step::dt` and parameters that `prepare` leaves alone. Where it has once changed nothing in a
    /// standing crowd, it is then left out until somebody writes to one of them. No result changes. Rows that
    /// the host has taken for writing stay awake until they are next sorted, since it may have kept a reference.
    PassOptions may_sleep();
    /// The cause of the deaths that this pass deals, in place of the action's name.
    PassOptions cause(std::string_view name);

private:
    friend class Plan;
    PassOptions(detail::Planner& planner, detail::Pass& pass) : planner_(&planner), pass_(&pass) {}
    void use(detail::Use use);

    detail::Planner* planner_;
    detail::Pass* pass_;
    bool reaches_out_ = false;
};

/// What an action or initializer with `void plan(Plan&) const` tells the engine about one emitter: its passes, and the
/// components that they use. An emitter is planned again whenever one of its actions is added, removed or retuned, and
/// all are for a top-level action or a path. The struct outlives its passes, so they may capture `this`. Passes run on
/// several threads at once, and must not change the struct.
class Plan {
public:
    /// A pass of a function of one particle. Its arguments say what it uses: `T&` and `const T&` are components that
    /// the particles are given, `T*` and `const T*` are null where they lack one, and `Step`, `Particle`, `Entity` and
    /// `Neighbours` are supplied. `With` and `Without` choose whom it runs for, and so does a tag that is const.
    template <class F>
    PassOptions rows(Phase phase, const F& function) {
        if constexpr (constexpr auto mistake = detail::mistake_in_function<F>(); mistake != detail::Mistake::none) {
            detail::refuse_mistake<mistake, F>();
            return batches(phase, nullptr);
        } else {
            return batches(phase, [function](const Batch& batch) { detail::each_row(batch, function); }).uses(function);
        }
    }

    /// A pass over the columns of a batch, for kernels. It declares what it uses through the result.
    PassOptions batches(Phase phase, std::function<void(const Batch&)> function);

    /// The same for this step's latecomers alone, one to each row, which costs the rest of the crowd nothing. An action
    /// takes back here what it did for the time that they have not lived. Velocity, Position and Age are seen to.
    PassOptions latecomers(Phase phase, std::function<void(const Batch&, std::span<const Latecomer>)> function);

    /// A pass of Phase::interact over the touching bodies of all the emitters that list an action of this type. It
    /// runs once a step however many do, as one of them planned it. Position, Body and Id are declared already.
    PassOptions pairs(std::function<void(const Pairs&)> function);
    /// The same for bodies that are some way apart: a few times a second, each sees those round it. Position and Body
    /// are declared already.
    PassOptions vicinities(std::function<void(const Vicinity&)> function);

    /// A pass, on one thread, over all the particles of all the emitters that list an action of this type. It too runs
    /// once a step.
    PassOptions crowd(Phase phase, std::function<void(std::span<const Batch>)> function);
    /// The same for one that asks emitters for bursts.
    PassOptions bursts(Phase phase, std::function<void(Simulation&, std::span<const Batch>)> function);

    /// Calls the function, on one thread, before each step's births and after every action's `prepare`.
    void before_step(std::function<void(const Simulation&)> function);
    /// Calls the function after a Snapshot is restored, for what `own`, `shared` or `lasting` have worked out from the
    /// state and keep from one step to the next.
    void after_restore(std::function<void()> function);
    /// Calls the function, on one thread, for each particle that died in a step, while it is still in the world.
    /// Bursts that it asks for are born in the same step.
    void on_death(std::function<void(Simulation&, const Died&)> function);

    /// Plans a nested Action or Initializer for the particles for which `picks`, a function as for `rows`, is true.
    /// An action's passes at birth run for everyone. All of one behaviour's `picks` see the same random numbers.
    template <class Nested, class F>
    void include(const Nested& nested, F picks) {
        include_picked(nested, {[picks = std::move(picks)](const Batch& batch, bool* answers) {
                                    detail::Signature<F>::test(batch, picks, answers);
                                },
                                detail::Signature<F>::uses()});
    }
    /// The same for an action that may end within a step. `share` gives the part of the step, from 0 to 1, for which it
    /// runs on a particle: its `Step::dt` is that much shorter, and what it adds to the Desire that much less. Passes
    /// over pairs or the whole crowd take any part for the whole.
    template <class F>
    void include_partly(const Action& action, const F& share) {
        const auto ask = [share](const Batch& batch, auto* answers) {
            detail::Signature<F>::test(batch, share, answers);
        };
        include_picked(action, {ask, detail::Signature<F>::uses(), ask});
    }
    void include(const Action& action);
    void include(const Initializer& initializer);

    /// Plans more once all the emitter's actions have been, for what several of them add up to. Its passes are for
    /// everyone, and go by `name`, a literal, as an action's go by its own.
    void afterwards(std::string_view name, std::function<void(Plan&)> function);

    /// Gives the particles a component, and the value that it starts with. Of several values the first holds.
    template <class T>
    void provide(T value) {
        provide(component_type<T>(), std::make_shared<const T>(std::move(value)));
    }

    /// The same for a component that is laid out and described as `T`, under a name that is known only at run time.
    /// Throws Error if another type has that name.
    template <class T>
    const ComponentType& provide(const std::string& name, T value) {
        const ComponentType& type = named<T>(name);
        provide(type, std::make_shared<const T>(std::move(value)));
        return type;
    }

    /// The type of that component, without giving it.
    template <class T>
    const ComponentType& named(const std::string& name) {
        return renamed(component_type<T>(), name);
    }

    /// Whether one of the emitter's initializers, planned before this, writes the component.
    template <class T>
    bool initialized() const {
        return initialized(component_type<T>());
    }

    /// Whether the behaviours planned so far give the particles the component.
    template <class T>
    bool has() const {
        return has(component_type<T>());
    }

    /// The one `T`, made by default, that this emitter's behaviours share until it is next planned. It is no part of
    /// the state, so it may hold only what can be worked out again.
    template <class T>
    T& own() {
        return kept<T>(Keeper::emitter);
    }
    /// The same for all the emitters, whose initializers are planned first. A change to one that takes it has them all
    /// planned again.
    template <class T>
    T& shared() {
        return kept<T>(Keeper::round);
    }
    /// The same without that cost: it lasts while single emitters are planned again, so it must not point into their
    /// behaviours, and planning one twice must do it no harm.
    template <class T>
    T& lasting() {
        return kept<T>(Keeper::schedule);
    }
    /// The world's one `T`, made by default if it has none. It is part of the state if it is described, and may be
    /// changed only on one thread: in `before_step`, or in a pass over the whole crowd.
    template <class T>
    T& resource() {
        return world().has_resource<T>() ? world().resource<T>() : world().set_resource<T>();
    }
    /// Makes a component known to the world, for a save in which entities of the host's have it.
    template <class T>
    void declare() {
        world().declare<T>();
    }
    /// For a plan that rests on something that other plans may change. This is asked whenever any have been made, and
    /// if it is true the emitter is planned again.
    void again_if(std::function<bool()> outdated);
    /// Says that the behaviour, for a fault, cannot tell which components it would name at run time. `carry_over` then
    /// lets the living keep all of those.
    void incomplete();

    /// The index of an emitter that is to be asked for bursts, and so cannot be removed. Throws Error if there is none.
    std::uint32_t target(std::string_view emitter);
    /// The value for Image::sprite that stands for this picture.
    std::uint16_t sprite(const Sprite& picture);

    /// Whether an action around this one picks the particles that its passes run for.
    bool picked() const;
    /// Whether entities of the host's have had a Position and a Body. All are planned again when the first does.
    bool host_bodies() const;
    /// A motive's `every`. Its passes in Phase::want take turns by themselves; others may do less often by this.
    int every() const;

    const Emitter& emitter() const;
    const Simulation& simulation() const;

private:
    friend class detail::Planner;
    enum class Keeper { emitter, round, schedule };

    explicit Plan(detail::Planner& planner) : planner_(&planner) {}

    template <class T>
    T& kept(Keeper keeper) {
        return *static_cast<T*>(kept(keeper, typeid(T), [] { return std::shared_ptr<void>(std::make_shared<T>()); }));
    }
    World& world();
    void include_picked(const Action& action, detail::Selector selector);
    void include_picked(const Initializer& initializer, detail::Selector selector);
    void provide(const ComponentType& type, std::shared_ptr<const void> value);
    const ComponentType& renamed(const ComponentType& model, const std::string& name);
    bool initialized(const ComponentType& type) const;
    bool has(const ComponentType& type) const;
    void* kept(Keeper keeper, const std::type_info& type, std::shared_ptr<void> (*make)());

    detail::Planner* planner_;
};

} // namespace throng
