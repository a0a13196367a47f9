#pragma once

#include <throng/particles/detail/state.hpp>

namespace throng::detail {

/// What the emitters that are planned together have in common.
struct Round {
    Schedule& schedule;
    Kept shared;
    std::size_t behaviours = 0;               ///< Of all the emitters, also those whose plans hold.
    std::set<const Object*> checked;          ///< Listed behaviours whose parameters were found sound.
    std::set<const Object*> adopted;          ///< Those that have been pointed at the simulation's own paths.
    std::map<const Path*, PathRef> own_paths; ///< By the given ones.
};

/// Takes down what one emitter's behaviours say through Plan.
class Planner {
public:
    Planner(SimulationState& simulation, Round& all, Emitter& planned, EmitterPlan& target);

    /// Plans the emitter's initializers, and later its actions and the top-level ones. Throws SetupError.
    void plan_initializers();
    void plan_actions();

    void plan_nested(const Action& action);
    void plan_nested(const Initializer& initializer);
    /// Until `pop_picker`, what is planned applies only to the rows that this picks.
    void push_picker(Selector selector);
    void pop_picker() { scope_.pickers.pop_back(); }

    void put_off(std::string_view type, std::function<void(Plan&)> function) {
        put_off_.emplace_back(type, std::move(function));
    }

    bool picked() const { return !scope_.pickers.empty(); }
    std::string_view type() const { return scope_.type; }
    int every() const { return scope_.every; }

    Pass& add_pass(Phase phase, bool shared = false);
    void use(Pass& pass, const Use& use);
    void require(const ComponentType& type, std::shared_ptr<const void> value = nullptr);

    SimulationState& state;
    Round& round;
    Emitter& emitter;
    EmitterPlan& plan;

private:
    /// The behaviour being planned.
    struct Scope {
        std::string_view type;
        std::uint64_t action = 0;
        std::uint64_t ranked_action = 0; ///< The same, with its emitter's rank in place of its index.
        ActionInterface* listed = nullptr;
        const Emitter* owner = nullptr; ///< Of the listed one.
        bool stays_finite = true;
        std::uint64_t key = 0;
        bool initializer = false;
        int every = 1;
        int shared_passes = 0;
        std::vector<const Picker*> pickers;
    };

    template <class Behaviour>
    void plan_listed(const Behaviour& behaviour, std::uint64_t id, const SetupError::Culprit& culprit);
    template <class Model>
    void plan_in_scope(Model& model, int every, bool stays_finite);
    std::uint64_t next_key() { return Random(scope_.ranked_action).keyed(++parts_).bits(); }
    void plan_built_ins();
    /// Works out what follows from all that the passes use.
    void finish_passes();
    /// Throws Error for one too many.
    void count_behaviour();

    std::deque<std::pair<std::string_view, std::function<void(Plan&)>>> put_off_;
    Scope scope_;
    std::size_t with_passes_ = 0; ///< Behaviours that have planned any.
    std::uint64_t parts_ = 0;     ///< Passes and nested behaviours so far, within the listed one.
};

} // namespace throng::detail
