#pragma once

#include <throng/components/walker.hpp> // for actions: the particles themselves know no walker
#include <throng/particles/plan.hpp>
#include <throng/reflect/object.hpp>

namespace throng {

namespace detail {

template <class T>
concept Planned = requires(const T& behaviour, Plan& plan) { behaviour.plan(plan); };
template <class T>
concept Callable = requires { &T::operator(); };
template <class T>
concept Phased = requires { Phase{T::phase}; };

template <class T>
constexpr bool in_phase(Phase phase) {
    if constexpr (Phased<T>) {
        return T::phase == phase;
    }
    return false;
}

/// A name that `T` has too is ambiguous in `BesideCall<T>`, which tells of an `operator()` with `auto` arguments.
struct AnyCall {
    void operator()();
};
template <class T>
struct BesideCall : std::conditional_t<std::is_class_v<T> && !std::is_final_v<T>, T, With<>>, AnyCall {};
template <class T>
concept HasAnyCall = Callable<T> || !Callable<BesideCall<T>>;

/// Tells a struct that is meant as an action or initializer, even a faulty one, from anything else.
template <class T>
concept MeantAsAction = Phased<T> || Planned<T> || (HasName<T> && (requires { &T::plan; } || HasAnyCall<T>));

template <class T>
constexpr Mistake mistake_in_action() {
    if constexpr (!HasName<T>) {
        return Mistake::no_name;
    } else if constexpr (Planned<T>) {
        return Mistake::none;
    } else if constexpr (!HasAnyCall<T>) {
        return requires { &T::plan; } ? Mistake::plan_arguments : Mistake::no_function;
    } else if constexpr (!Phased<T>) {
        return Mistake::no_phase;
    } else {
        return mistake_in_function<T>();
    }
}

/// Null after the one error that a faulty struct gets.
template <class Interface, template <class> class ModelOf, class T>
Interface* new_model([[maybe_unused]] T& behaviour) {
    if constexpr (constexpr Mistake mistake = mistake_in_action<T>(); mistake != Mistake::none) {
        refuse_mistake<mistake, T>();
        return nullptr;
    } else {
        return new ModelOf<T>(std::move(behaviour));
    }
}

/// Plans a struct's `plan`, or else its `operator()` as one pass.
template <class T>
void plan_struct(const T& behaviour, Plan& plan, Phase phase) {
    if constexpr (Planned<T>) {
        behaviour.plan(plan);
    } else {
        plan.batches(phase, [&behaviour](const Batch& batch) { each_row(batch, behaviour); }).uses(behaviour);
    }
}

class ActionInterface : public Object {
public:
    static constexpr std::string_view family = "action";
    virtual void plan(Plan& plan) const = 0;
    virtual void prepare(Simulation& simulation) = 0;
    virtual bool prepares() const = 0;
    virtual bool is_motive() const = 0;
    virtual bool stays_finite() const = 0;
    /// What `prepare` changes, for the hash and for saves.
    virtual void describe_state(Parameters& parameters) = 0;

    void describe_every(Parameters& parameters);

    int every = 1;
};

template <class T>
class ActionModel final : public Model<ActionInterface, T, ActionModel<T>> {
    using Base = Model<ActionInterface, T, ActionModel<T>>;

    // A hook that is slightly wrong would otherwise never be called.
    static_assert(
        !requires { &T::prepare; } || requires(T& action, Simulation& simulation) { action.prepare(simulation); },
        "an action's `prepare` takes a `Simulation&` and nothing else");
    static_assert(
        !requires { requires std::is_member_function_pointer_v<decltype(&T::state)>; } ||
            requires(T& action, Parameters& parameters) { action.state(parameters); },
        "an action's `state` takes a `Parameters&` and nothing else");

public:
    using Base::Base;

    void plan(Plan& plan) const override {
        if constexpr (Phased<T>) {
            plan_struct(this->value, plan, T::phase);
        } else {
            this->value.plan(plan);
        }
    }
    void prepare([[maybe_unused]] Simulation& simulation) override {
        if constexpr (requires { this->value.prepare(simulation); }) {
            this->value.prepare(simulation);
        }
    }
    bool prepares() const override {
        return requires(T& action, Simulation& simulation) { action.prepare(simulation); };
    }
    bool is_motive() const override { return in_phase<T>(Phase::want); }
    bool stays_finite() const override {
        return requires { requires T::stays_finite; };
    }
    void describe_state([[maybe_unused]] Parameters& parameters) override {
        if constexpr (requires { this->value.state(parameters); }) {
            this->value.state(parameters);
        }
    }
    void describe(Parameters& parameters) override {
        Base::describe(parameters);
        this->describe_every(parameters);
    }
    std::unique_ptr<Object> clone() const override {
        auto* copy = new ActionModel(this->value);
        copy->every = this->every;
        copy->location = this->location;
        return std::unique_ptr<Object>(copy);
    }
};

} // namespace detail

/// A struct is an action if it has a `name`, and either a `phase` with a const `operator()` of one particle (see
/// Plan::rows) or `void plan(Plan&) const`. It may also have:
/// - `help`, `describe(Parameters&)` and `validate() const`;
/// - `prepare(Simulation&)`, called on one thread before each step, and the only place where it may change itself;
/// - `state(Parameters&)`, which describes what `prepare` carries from one step to the next;
/// - `static constexpr bool stays_finite = true`, which spares its passes the look for NaN and infinity.
/// One whose `phase` is Phase::want is a motive.
template <class T>
concept ActionType = detail::HasName<T> && !detail::in_phase<T>(Phase::spawn) &&
                     (detail::Planned<T> || (detail::Phased<T> && detail::Callable<T>));

/// Any action, held by value.
class Action : public meta::Polymorphic<detail::ActionInterface> {
public:
    Action() = default;
    /// `T` is an ActionType. One that falls short is told why.
    template <detail::MeantAsAction T>
        requires(!detail::in_phase<T>(Phase::spawn))
    Action(T action) : Polymorphic(detail::new_model<detail::ActionInterface, detail::ActionModel>(action)) {}

    /// A copy of a motive that each particle thinks over only every so many steps, and holds to in between.
    Action every(int steps) const;

    /// Whether it holds one; that struct's `name`; and by `get<T>()` the struct itself, or null if it is no `T`.
    using Polymorphic::operator bool, Polymorphic::type, Polymorphic::get;

    static meta::FieldType field_type() { return field_type_of<Action>(); }
};

} // namespace throng
