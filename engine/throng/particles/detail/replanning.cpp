// Plans the emitters that are due, and fits the living to those plans.
#include <throng/particles/detail/planner.hpp>

namespace throng::detail {
namespace {

using Tables = std::vector<Table*>;
/// New plans, by emitter.
using Drafts = std::map<std::uint32_t, std::unique_ptr<EmitterPlan>>;

Drafts draft(SimulationState& state, Round& round, const std::set<std::uint32_t>& due) {
    for (std::uint32_t index = 0; index < round.schedule.emitters.size(); ++index) {
        round.behaviours +=
            due.contains(index) || index >= state.emitters.size() ? 0 : round.schedule.emitters[index]->behaviours;
    }
    Drafts drafts;
    std::deque<Planner> planners;
    for (const std::uint32_t index : due) {
        EmitterPlan& plan = *(drafts[index] = std::make_unique<EmitterPlan>());
        if (Emitter& emitter = state.emitters[index]; !emitter.name().empty()) {
            planners.emplace_back(state, round, emitter, plan).plan_initializers();
        }
    }
    for (Planner& planner : planners) {
        planner.plan_actions();
    }
    return drafts;
}

/// Adds to `due` the emitters whose plans, new or old, ask to be made again. False if there are none.
bool add_outdated(const SimulationState& state, const Drafts& drafts, std::set<std::uint32_t>& due) {
    bool any = false;
    for (std::uint32_t index = 0; index < state.emitters.size(); ++index) {
        const auto drafted = drafts.find(index);
        const EmitterPlan& plan = drafted != drafts.end() ? *drafted->second : state.plans.of(index);
        if (std::any_of(plan.doubts.begin(), plan.doubts.end(), [](const auto& outdated) { return outdated(); })) {
            due.insert(index);
            any = true;
        }
    }
    return any;
}

/// Gives an emitter's tables the components that are new to it, in place, so that no row moves. Those that it `had`
/// and a table lacks were taken away by the host, and stay away.
void fit_tables(Storage& storage, const Tables& tables, const EmitterPlan& plan,
                std::span<const ComponentType* const> had) {
    for (std::size_t i = 0; i < plan.components.size(); ++i) {
        const ComponentType& type = *plan.components[i];
        for (Table* table : tables) {
            if ((table->find(type) == nullptr || type.transient) &&
                std::find(had.begin(), had.end(), &type) == had.end()) {
                storage.add_column(*table, type, plan.starting_values[i].get());
            }
        }
    }
}

std::vector<const ComponentType*> components_stored(const Tables& tables) {
    std::vector<const ComponentType*> types;
    for (const Table* table : tables) {
        for (const Column& column : table->columns()) {
            types.push_back(column.type);
        }
    }
    return types;
}

/// Puts the components that lapse back to their defaults, where nothing writes them any more.
void let_lapse(const Tables& tables, const EmitterPlan& before, const EmitterPlan& now) {
    for (const Table* table : tables) {
        for (const Column& column : table->columns()) {
            const bool lapses = column.type->lapses && before.changes(*column.type) && !now.changes(*column.type);
            for (std::size_t row = 0; lapses && row < table->size(); ++row) {
                column.clear(row);
                column.fill(row, 1, nullptr);
            }
        }
    }
}

/// Gives an emitter the first of its tables that has just its components, or else a new one.
void find_home(Storage& storage, std::uint32_t emitter, std::span<const std::uint32_t> tables, EmitterPlan& plan) {
    const auto fitting = std::find_if(tables.begin(), tables.end(), [&](std::uint32_t number) {
        return storage.table(number).has_exactly(plan.components);
    });
    plan.table = fitting != tables.end() ? *fitting : storage.add_table(emitter, plan.components);
    Table& home = storage.table(plan.table);
    for (const ComponentType* type : plan.components) {
        home.column_for(*type); // it may lack a transient one
    }
    for (Pass& pass : plan.passes) {
        pass.home = pass.transients.empty() && fits(pass.uses, rows_of(storage, home, 0, 0)) ? &home : nullptr;
    }
}

void fit_the_living(SimulationState& state, const Drafts& drafts, bool restored) {
    Storage& storage = state.world.storage();
    std::map<std::uint32_t, std::vector<std::uint32_t>> numbers;
    for (std::uint32_t number = 0; number < storage.table_count(); ++number) {
        if (drafts.contains(storage.table(number).group())) {
            numbers[storage.table(number).group()].push_back(number);
        }
    }
    for (const Emitter* emitter : state.emitters.ranked()) {
        const auto drafted = drafts.find(emitter->index());
        if (drafted == drafts.end() || emitter->name().empty()) {
            continue;
        }
        EmitterPlan& plan = *drafted->second;
        Tables tables;
        for (const std::uint32_t number : numbers[emitter->index()]) {
            tables.push_back(&storage.table(number));
            for (const Column& column : tables.back()->columns()) {
                column.touch(0, tables.back()->size()); // the new passes have not seen it
            }
        }
        if (const EmitterPlan* before = state.plans.last_of(emitter->index()); before != nullptr && !restored) {
            fit_tables(storage, tables, plan, before->components);
            let_lapse(tables, *before, plan);
        } else {
            fit_tables(storage, tables, plan, components_stored(tables));
        }
        find_home(storage, emitter->index(), numbers[emitter->index()], plan);
    }
}

/// Runs, for the living of these emitters, the births of new actions and those that ask for it.
void catch_up(SimulationState& state, const std::set<std::uint32_t>& emitters) {
    std::vector<ActionId>& new_actions = state.plans.new_actions;
    std::sort(new_actions.begin(), new_actions.end());
    for_the_living(state, [&](const Rows& rows, const PassContext& context) {
        if (!emitters.contains(rows.table().group())) {
            return;
        }
        for (const Pass* pass : state.plans.of(rows.table().group()).births) {
            if (pass->on_replan || std::binary_search(new_actions.begin(), new_actions.end(), ActionId{pass->action})) {
                run_pass(*pass, rows, context);
            }
        }
    });
    new_actions.clear();
}

/// Plans the emitters of `due`, or with `all` every one. False if that showed that it must be done again, with more.
bool try_round(SimulationState& state, std::set<std::uint32_t>& due, bool& all, bool restored) {
    Plans& plans = state.plans;
    all = all || std::any_of(due.begin(), due.end(), [&](std::uint32_t index) {
              return plans.last_of(index) != nullptr && plans.last_of(index)->shares;
          });
    for (std::uint32_t index = 0; all && index < state.emitters.size(); ++index) {
        due.insert(due.end(), index);
    }
    std::unique_ptr<Schedule> fresh = all ? std::make_unique<Schedule>() : nullptr;
    Round round{all ? *fresh : *plans.schedule};
    Drafts drafts = draft(state, round, due);
    if (!all && !round.shared.empty()) {
        all = true;
        return false;
    }
    if (add_outdated(state, drafts, due)) {
        return false;
    }
    fit_the_living(state, drafts, restored);
    if (all) {
        fresh->shared = std::move(round.shared);
        plans.schedule = std::move(fresh);
    }
    plans.schedule->emitters.resize(state.emitters.size());
    for (auto& [index, plan] : drafts) {
        plans.schedule->emitters[index] = std::move(plan);
    }
    plans.schedule->arrange(state.emitters.ranks());
    return true;
}

/// Returns the emitters that it planned.
std::set<std::uint32_t> plan_the_due(SimulationState& state, bool restored) {
    constexpr int most_rounds = 100;
    Plans& plans = state.plans;
    const bool host_bodies = has_host_bodies(state.world.storage());
    plans.all_stale |= std::exchange(plans.host_bodies, host_bodies) != host_bodies || restored;
    state.recorded.reset();
    std::set<std::uint32_t> due(plans.stale.begin(), plans.stale.lower_bound(state.emitters.size()));
    for (int round = 1; !try_round(state, due, plans.all_stale, restored); ++round) {
        if (round == most_rounds) {
            throw Error("the plans never settle: a test given to Plan::again_if is always true");
        }
    }
    plans.all_stale = false;
    plans.stale.clear();
    return due;
}

} // namespace

void make_plans(SimulationState& state, bool restored) {
    catch_up(state, plan_the_due(state, restored));
}

void remake_plans(SimulationState& state) {
    state.plans.new_actions.clear();
    plan_the_due(state, true);
}

void declare_for_host_bodies(SimulationState& state) {
    Parcels& resources = state.world.storage().resources;
    const auto count = std::ssize(resources);
    std::set<std::uint32_t> all;
    for (std::uint32_t index = 0; index < state.emitters.size(); ++index) {
        all.insert(all.end(), index);
    }
    {
        const Raised supposing(state.plans.host_bodies);
        Schedule unused;
        Round round{unused};
        draft(state, round, all);
    }
    resources.erase(resources.begin() + count, resources.end());
}

bool has_host_bodies(const Storage& storage) {
    return std::any_of(storage.ungrouped().begin(), storage.ungrouped().end(), [&](std::uint32_t number) {
        return storage.table(number).data<Body>() != nullptr && storage.table(number).data<Position>() != nullptr;
    });
}

void expect_sound_arguments(SimulationState& state) {
    const Storage& storage = state.world.storage();
    for (const Parcel& resource : storage.resources) {
        for (const bool given : {true, false}) {
            const Unset& unset = state.plans.schedule->unset;
            if (const auto taken = unset.find({&resource.type(), given});
                taken != unset.end() && (given || !storage.stores(resource.type()))) {
                throw Error(taken->second->label() + ": " + mistaken_resource(resource.type()));
            }
        }
    }
    for (const Systems::Entry& entry : state.systems.entries()) {
        for (const Use& use : entry.system->uses()) {
            if (use.writes && use.type == &component_type<Desire>()) {
                throw Error("the system '" + entry.name +
                            "' writes a Desire after steering, and the next step clears "
                            "it: write it in an action of Phase::want, change the Velocity, or take it as const");
            }
        }
    }
}

} // namespace throng::detail
