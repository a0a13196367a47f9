#include <throng/particles/detail/planner.hpp>

#include <cstring>

namespace throng::detail {
namespace {

/// Initializers and actions, with the nested ones. A top-level action counts for each emitter, since each plans it. One
/// that plans no pass of its own, as an obstacle does not, counts only towards the second.
constexpr std::size_t most_of_an_emitter = 2000;
constexpr std::size_t most_of_all_emitters = 200'000;

/// Points the described members that name a path which the simulation was given at its own copy of that.
template <class T>
void adopt_paths(const SimulationState& state, Round& round, T& described) {
    const std::span<const PathRef> given = state.given_paths.all();
    for (std::size_t index = round.own_paths.size(); index < given.size(); ++index) {
        round.own_paths.emplace(&*given[index], state.paths.all()[index]);
    }
    Parameters members;
    described.describe(members);
    for_parts_of(members, [&](const FieldType& type, void* address) {
        if (type.kind == FieldType::Kind::behaviour) {
            round.adopted.insert(type.held(address));
        } else if (const auto own = round.own_paths.find(as<PathRef>(address).shared().get());
                   own != round.own_paths.end()) {
            as<PathRef>(address) = own->second;
        }
    });
}

void expect_steered(const Pass& pass) {
    const bool in_time = pass.phase == Phase::want || (pass.phase == Phase::steer && pass.rank == Rank::first);
    if (!in_time && pass.writes(component_type<Desire>())) {
        throw Error("nothing steers by a Desire that is written outside Phase::want: write it there, change the "
                    "Velocity, or take it as const");
    }
}

/// The simulation owns every behaviour that it plans, and may point them at its paths, and have them prepare.
template <class Model>
Model& owned(const Model& model) {
    return const_cast<Model&>(model);
}

} // namespace

Planner::Planner(SimulationState& simulation, Round& all, Emitter& planned, EmitterPlan& target)
    : state(simulation), round(all), emitter(planned), plan(target) {
    for (const ComponentType* type :
         {&component_type<Position>(), &component_type<Velocity>(), &component_type<Id>(), &component_type<Fate>()}) {
        require(*type);
    }
}

void Planner::require(const ComponentType& type, std::shared_ptr<const void> value) {
    const auto index = static_cast<std::size_t>(std::find(plan.components.begin(), plan.components.end(), &type) -
                                                plan.components.begin());
    if (index == plan.components.size()) {
        if (!value && type.construct == nullptr) {
            throw Error("it needs the component '" + std::string(type.name) +
                        "', which has no default: give it one, or a value through Plan::provide");
        }
        state.world.storage().declare(type);
        plan.components.push_back(&type);
        plan.starting_values.emplace_back();
        for (const ComponentType* required : type.required()) {
            require(*required);
        }
    }
    if (!plan.starting_values[index]) {
        plan.starting_values[index] = std::move(value);
    }
}

void Planner::use(Pass& pass, const Use& use) {
    if (use.of_neighbours && (pass.phase == Phase::spawn || !pass.rows)) {
        throw Error("neighbours can be read only by a pass over rows, and not at birth");
    }
    pass.uses.push_back(use);
    if (!use.optional) {
        require(*use.type);
    }
}

Pass& Planner::add_pass(Phase phase, bool shared) {
    if (shared && phase == Phase::spawn) {
        throw Error("a pass over the whole crowd cannot run at birth");
    }
    Pass& pass = plan.passes.emplace_back();
    pass.phase = phase;
    pass.of_initializer = scope_.initializer;
    pass.action = scope_.action;
    pass.key = next_key();
    pass.cause = state.names.fate_for(scope_.type);
    pass.type = scope_.type;
    pass.emitter = emitter.name();
    pass.stays_finite = scope_.stays_finite;
    pass.ordinal = shared ? scope_.shared_passes++ : 0;
    if ((phase == Phase::spawn) == scope_.initializer) {
        pass.pickers = scope_.pickers;
    }
    if (phase == Phase::want && scope_.every > 1 && !shared) {
        pass.every = scope_.every;
        const std::uint64_t key = Random(scope_.action).keyed(parts_).bits();
        pass.memory = &state.names.type_for(std::string(MotiveMemory::name) + "_" + std::to_string(key),
                                            component_type<MotiveMemory>());
        use(pass, {pass.memory, true});
        use(pass, {&component_type<Desire>(), true});
    }
    return pass;
}

void Planner::push_picker(Selector selector) {
    for (const Use& use : selector.uses) {
        if (use.of_neighbours) {
            throw Error("the test that picks particles cannot read neighbours");
        }
        if (!use.optional) {
            require(*use.type);
        }
    }
    scope_.pickers.push_back(&plan.pickers.emplace_back(Picker{std::move(selector), scope_.key}));
}

void Planner::count_behaviour() {
    ++plan.behaviours;
    if (++round.behaviours > most_of_all_emitters) {
        throw Error("all emitters together may have at most " + std::to_string(most_of_all_emitters) +
                    " initializers and actions, where a top-level action counts for each");
    }
}

template <class Model>
void Planner::plan_in_scope(Model& model, int every, bool stays_finite) {
    count_behaviour();
    if (!state.given_paths.all().empty() && round.adopted.insert(&model).second) {
        adopt_paths(state, round, model);
    }
    const Scope outer = scope_;
    scope_.stays_finite = stays_finite;
    scope_.type = model.type();
    scope_.key = next_key();
    scope_.every = std::max(every, outer.every);
    scope_.shared_passes = 0;
    Plan face(*this);
    const std::size_t passes = plan.passes.size();
    model.plan(face);
    if (plan.passes.size() > passes && ++with_passes_ > most_of_an_emitter) {
        throw Error("an emitter may have at most " + std::to_string(most_of_an_emitter) +
                    " initializers and actions, with the nested and the top-level ones, but for obstacles");
    }
    scope_ = outer;
}

void Planner::plan_nested(const Initializer& initializer) {
    plan_in_scope(owned(initializer.model()), 1, false);
}

void Planner::plan_nested(const Action& action) {
    ActionInterface& model = owned(action.model());
    scope_.listed = scope_.listed != nullptr ? scope_.listed : &model;
    if (model.prepares()) {
        plan.preparers.push_back({&model, scope_.listed, scope_.owner, static_cast<std::uint32_t>(scope_.action)});
    }
    plan_in_scope(model, model.every, model.stays_finite());
}

template <class Behaviour>
void Planner::plan_listed(const Behaviour& behaviour, std::uint64_t id, const SetupError::Culprit& culprit) {
    const bool of_own_list = culprit.emitter && !culprit.initializer;
    scope_ = {.action = id,
              .ranked_action =
                  of_own_list ? std::uint64_t{state.emitters.ranks()[emitter.index()] + 1} << 32U | (id & UINT32_MAX)
                              : id,
              .owner = culprit.emitter ? &emitter : nullptr,
              .initializer = culprit.initializer};
    parts_ = 0;
    const auto planned = std::ssize(plan.passes);
    try {
        if (culprit.emitter ||
            round.checked.insert(&behaviour.model()).second) { // a top-level action needs it only once
            check_parameters(behaviour.model());
        }
        plan_nested(behaviour);
        std::for_each(plan.passes.begin() + planned, plan.passes.end(), expect_steered);
    } catch (const Error& error) {
        throw SetupError("'" + std::string(behaviour.type()) + "' on emitter '" + emitter.name() + "': " + error.what(),
                         culprit);
    }
}

void Planner::plan_initializers() {
    adopt_paths(state, round, emitter.placement());
    for (std::size_t i = 0; i < emitter.initializers().size(); ++i) {
        plan_listed(emitter.initializers()[i], ~std::uint64_t{i}, {emitter.index(), true, i});
    }
}

void Planner::plan_actions() {
    for (const ActionList* list : {&emitter.actions(), &state.actions}) {
        const auto owner = list == &state.actions ? std::nullopt : std::optional<std::size_t>(emitter.index());
        for (std::size_t i = 0; i < list->all().size(); ++i) {
            plan_listed(list->all()[i].action, static_cast<std::uint64_t>(list->all()[i].id), {owner, false, i});
        }
    }
    for (Plan face(*this); !put_off_.empty(); put_off_.pop_front()) {
        scope_ = {.type = put_off_.front().first};
        put_off_.front().second(face);
    }
    plan_built_ins();
    finish_passes();
    plan.sort_passes();
}

void Planner::finish_passes() {
    std::set<const ComponentType*> set_at_birth;
    for (std::size_t i = 0; i < plan.components.size(); ++i) {
        const ComponentType& type = *plan.components[i];
        const auto sets = [&](const Pass& pass) { return pass.phase == Phase::spawn && pass.writes(type); };
        if (type.essential || plan.starting_values[i] || std::any_of(plan.passes.begin(), plan.passes.end(), sets)) {
            set_at_birth.insert(&type);
        }
    }
    for (Pass& pass : plan.passes) {
        std::vector<Use> uses = pass.uses;
        for (const Picker* picker : pass.pickers) {
            uses.insert(uses.end(), picker->selector.uses.begin(), picker->selector.uses.end());
        }
        for (const Use& use : uses) {
            if (use.type != nullptr && !pass.type.empty() && !set_at_birth.contains(use.type)) {
                plan.unset.try_emplace({use.type, plan.has(*use.type)}, &pass);
            }
        }
        pass.transients = Footprint(std::move(uses)).transients;
        for (const Use& use : pass.uses) {
            if (use.writes && !pass.stays_finite) {
                const FloatFields& numbers = round.schedule.numbers.try_emplace(use.type, *use.type).first->second;
                if (!numbers.all.empty() && std::count(pass.guarded.begin(), pass.guarded.end(), &numbers) == 0) {
                    pass.guarded.push_back(&numbers);
                }
            }
        }
    }
}

/// The engine's own passes, each the first of its phase.
void Planner::plan_built_ins() {
    scope_ = {};
    const std::size_t listed = plan.passes.size();
    Plan face(*this);
    if (state.settings.interpolate) {
        face.rows(Phase::want, [](PreviousPosition& previous, const Position& now) { previous.value = now.value; })
            .first()
            .may_sleep();
    }
    // NOLINTNEXTLINE(modernize-loop-convert): an upkeep may add to the list.
    for (std::size_t index = 0; index < plan.components.size(); ++index) {
        const ComponentType* const type = plan.components[index];
        const auto needs = [type](const Pass& pass) {
            return std::any_of(pass.uses.begin(), pass.uses.end(),
                               [type](const Use& use) { return use.type == type && !use.optional; });
        };
        if (type->upkeep != nullptr && std::any_of(plan.passes.begin(), plan.passes.end(), needs)) {
            type->upkeep(face);
        }
    }
    // Also one that a removed motive left behind, so that nothing takes it for a wish.
    const auto clear = [](const Batch& batch) {
        static constexpr std::array<Desire, Batch::capacity> none{};
        // Unless it is clear already, which lets steering sleep.
        const std::span<const Desire> desires = batch.column<const Desire>();
        if (!desires.empty() &&
            std::memcmp(static_cast<const void*>(desires.data()), none.data(), desires.size_bytes()) != 0) {
            std::fill_n(batch.column<Desire>().begin(), desires.size(), Desire{});
        }
    };
    face.batches(Phase::want, clear).first();
    if (plan.has(component_type<Age>())) {
        face.rows(Phase::finish, [](Age& age, const Step& step) { age.seconds += step.dt; });
    }
    plan_latecomers(face, plan);
    std::rotate(plan.passes.begin(), plan.passes.begin() + static_cast<std::ptrdiff_t>(listed), plan.passes.end());
}

} // namespace throng::detail
