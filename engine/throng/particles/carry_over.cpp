#include <throng/particles/carry_over.hpp>

#include <throng/core/described.hpp>
#include <throng/particles/detail/state.hpp>
#include <throng/particles/snapshot.hpp>

namespace throng {
namespace {

using detail::Pass;
using detail::SimulationState;

/// An emitter with no birth for this long counts as finished.
constexpr int silent_seconds = 20;

bool same(const Value& a, const Value& b) {                                       // NOLINT(misc-no-recursion)
    const auto same_member = [](const Value::Member& x, const Value::Member& y) { // NOLINT(misc-no-recursion)
        return x.key == y.key && same(x.value, y.value);
    };
    return a.kind == b.kind && a.boolean == b.boolean && a.number == b.number && a.text == b.text &&
           std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same) &&
           std::equal(a.members.begin(), a.members.end(), b.members.begin(), b.members.end(), same_member);
}

Value& member(Value& object, std::string_view key) {
    return const_cast<Value&>(*object.find(key));
}

const detail::EmitterPlan& plan_of(const Simulation& simulation, const Emitter& emitter) {
    return state_of(simulation).plans.of(emitter.index());
}

bool sets_motion(const Pass& pass) {
    return pass.writes(component_type<Position>()) || pass.writes(component_type<Velocity>());
}

/// The passes of the initializers that `was` has nothing just like.
std::vector<const Pass*> changed_initializers(const Emitter& was, const Emitter& now, const Simulation& after) {
    std::vector<const Pass*> changed;
    for (const Pass* pass : plan_of(after, now).initializers) {
        const Value written = to_value(now.initializers()[static_cast<std::size_t>(~pass->action)]);
        const auto is_same = [&](const Initializer& old) { return same(to_value(old), written); };
        const auto overwrites = [&](const Pass* earlier) {
            return !sets_motion(*earlier) &&
                   std::any_of(earlier->uses.begin(), earlier->uses.end(),
                               [&](const detail::Use& use) { return use.writes && pass->writes(*use.type); });
        };
        if (std::none_of(was.initializers().begin(), was.initializers().end(), is_same) ||
            (!sets_motion(*pass) && std::any_of(changed.begin(), changed.end(), overwrites))) {
            changed.push_back(pass);
        }
    }
    return changed;
}

/// The new placement, but where it moves as the old one did, as far as that has come.
Placement carried(const Placement& was, Placement now) {
    if (now.velocity != Vec2{0, 0} && now.velocity == was.velocity) {
        now.at = was.at;
    }
    if (now.spin != 0 && now.spin == was.spin) {
        now.angle = was.angle;
    }
    return now;
}

/// Tries out the new counter from the old state. It leaves `now` to be restored.
bool has_finished(const Emitter& was, Emitter& now, const Step& step) {
    core_of(now).state = core_of(was).state;
    for (int tick = 0; tick < silent_seconds * step.hz; ++tick) {
        if (core_of(now).advance(step, Random(static_cast<std::uint64_t>(tick)), now.name()) > 0) {
            return false;
        }
    }
    return now.counter() && core_of(was).state.counted > 0 && !core_of(was).state.paused && !core_of(was).state.stopped;
}

/// What becomes of one emitter of the new simulation.
struct Succession {
    const Emitter* was = nullptr;
    Placement placement;
    bool restarts = false;
};

Succession succession_of(const Simulation& before, Simulation& after, Emitter& now) {
    Succession next{state_of(before).emitters.find(now.name()), now.placement()};
    if (next.was == nullptr) {
        return next;
    }
    const Emitter& was = *next.was;
    const Placement written = now.placement();
    next.placement = carried(was.placement(), written);
    const std::vector<const Pass*> changed = changed_initializers(was, now, after);
    const bool born_otherwise =
        !same(to_value(was.counter()), to_value(now.counter())) ||
        !same(to_value(was.placement()), to_value(next.placement)) ||
        std::any_of(changed.begin(), changed.end(), [](const Pass* p) { return sets_motion(*p); });
    next.restarts = (born_otherwise || was.alive() == 0) && has_finished(was, now, before.now());
    now.placement() = written;
    if (next.restarts) {
        next.placement = written;
    }
    return next;
}

/// Those of a type that the old list had fewer of have yet to run their passes at birth.
void list_new_actions(const ActionList& was, const ActionList& now, std::vector<ActionId>& ids) {
    std::map<std::string_view, int> had;
    for (const ActionList::Entry& entry : was.all()) {
        ++had[entry.action.type()];
    }
    for (const ActionList::Entry& entry : now.all()) {
        if (had[entry.action.type()]-- <= 0) {
            ids.push_back(entry.id);
        }
    }
}

bool has(const detail::EmitterPlan& plan, std::string_view component) {
    return std::any_of(plan.components.begin(), plan.components.end(),
                       [&](const ComponentType* type) { return type->name == component; });
}

/// A type that is made at run time has another address in each simulation, and may change its layout.
bool alike(const ComponentType& a, const ComponentType& b) {
    return a.name == b.name && a.describe == b.describe;
}

/// Whether the living of the emitter keep a component that was made at run time. If so, `after` now knows its type.
bool takes_over(const ComponentType& made, Simulation& after, const Emitter& now) {
    if (!has(plan_of(after, now), made.name) && !plan_of(after, now).incomplete) {
        return false;
    }
    const ComponentType& type = state_of(after).names.type_for(std::string(made.name), made);
    after.world().storage().declare(type);
    return alike(type, made);
}

void drop_unused_components(Value& table, const Simulation& before, const Emitter& was, Simulation& after,
                            const Emitter& now) {
    std::erase_if(member(table, "components").members, [&](const Value::Member& component) {
        const auto& made = state_of(before).names.made_types;
        if (const auto found = made.find(component.key); found != made.end()) {
            return !takes_over(found->second, after, now);
        }
        return has(plan_of(before, was), component.key) && !has(plan_of(after, now), component.key);
    });
}

/// Restores `after` from a save of `before`, without the components that are no longer used.
void take_state(const Simulation& before, Simulation& after) {
    Value saved = save_as_it_is(before);
    for (Value& table : member(member(saved, "world"), "tables").items) {
        if (const Value* name = table.find("emitter")) {
            drop_unused_components(table, before, before.emitter(name->text), after, after.emitter(name->text));
        }
    }
    restore_state(after, saved, Unknown::drop);
}

void initialize_the_living(SimulationState& state, const Emitter& emitter, std::span<const Pass* const> passes) {
    for_the_living(state, [&](const Rows& rows, const detail::PassContext& context) {
        for (const Pass* pass : passes) {
            if (rows.table().group() == emitter.index() && !sets_motion(*pass)) {
                run_pass(*pass, rows, context);
            }
        }
    });
}

/// Runs passes at birth for the living, and takes back what they did to any component but these.
void run_only_for(std::span<const ComponentType* const> types, std::span<const Pass* const> passes, const Rows& rows,
                  const detail::PassContext& context) {
    std::vector<std::pair<std::byte*, std::vector<std::byte>>> kept;
    for (const detail::Column& column : rows.table().columns()) {
        const ComponentType& type = *column.type;
        if (type.relocate == nullptr && type.destroy == nullptr &&
            std::find(types.begin(), types.end(), &type) == types.end()) {
            auto* const first = static_cast<std::byte*>(column.at(rows.first(), rows.size()));
            kept.emplace_back(first, std::vector(first, first + rows.size() * type.size));
        }
    }
    for (const Pass* pass : passes) {
        run_pass(*pass, rows, context);
    }
    for (const auto& [first, bytes] : kept) {
        std::copy(bytes.begin(), bytes.end(), first);
    }
}

/// Gives the living the components that are new to their emitter's plan, as its actions would have set them at birth.
/// Some may have one already: those born before a script broke have its columns, and those born since have not.
void grow_the_living(const Simulation& before, const Emitter& was, Simulation& after, const Emitter& now,
                     std::span<const ActionId> caught_up) {
    SimulationState& state = state_of(after);
    const detail::EmitterPlan& plan = plan_of(after, now);
    const std::vector<const ComponentType*>& planned = plan_of(before, was).components;
    detail::Storage& storage = state.world.storage();
    for (std::size_t number = 0; number < storage.table_count(); ++number) {
        detail::Table& table = storage.table(number);
        if (table.group() != now.index() || table.size() == 0) {
            continue;
        }
        const auto had = state_of(before).world.storage().table_of(storage.entity(table, 0)).columns();
        std::vector<const ComponentType*> grown;
        for (std::size_t index = 0; index < plan.components.size(); ++index) {
            const ComponentType& type = *plan.components[index];
            if (std::none_of(planned.begin(), planned.end(), [&](const auto* old) { return alike(*old, type); }) &&
                std::none_of(had.begin(), had.end(), [&](const auto& old) { return alike(*old.type, type); })) {
                grown.push_back(&type);
                storage.add_column(table, type, plan.starting_values[index].get());
            }
        }
        std::vector<const Pass*> passes;
        std::copy_if(plan.births.begin(), plan.births.end(), std::back_inserter(passes), [&](const Pass* pass) {
            return std::find(caught_up.begin(), caught_up.end(), ActionId{pass->action}) == caught_up.end() &&
                   std::any_of(grown.begin(), grown.end(), [&](const auto* type) { return pass->writes(*type); });
        });
        if (!passes.empty()) {
            for_the_living(state, [&](const Rows& rows, const detail::PassContext& context) {
                if (&rows.table() == &table) {
                    run_only_for(grown, passes, rows, context);
                }
            });
        }
    }
    state.space.forget_positions();
}

} // namespace

void carry_over(const Simulation& before, Simulation& after) {
    SimulationState& state = state_of(after);
    state_of(before).owner->make_plans();
    const std::vector<Emitter*> emitters = state.emitters.all();
    // An emitter that is gone stands in until the state is restored, and then takes its particles with it.
    std::vector<std::string> gone;
    for (const Emitter* emitter : state_of(before).emitters.all()) {
        if (state.emitters.find(emitter->name()) == nullptr) {
            gone.push_back(after.add_emitter({.name = emitter->name()}).name());
        }
    }
    after.make_plans();

    std::vector<Succession> successions;
    std::vector<ActionId> new_actions;
    list_new_actions(before.actions(), after.actions(), new_actions);
    for (Emitter* emitter : emitters) {
        if (const Emitter* was = successions.emplace_back(succession_of(before, after, *emitter)).was) {
            list_new_actions(was->actions(), emitter->actions(), new_actions);
        }
    }
    state.plans.new_actions = new_actions;
    take_state(before, after);

    for (std::size_t number = 0; number < emitters.size(); ++number) {
        Emitter& emitter = *emitters[number];
        const Succession& next = successions[number];
        emitter.placement() = next.placement;
        if (next.restarts) {
            clear_out(state, emitter.index());
            emitter.restart();
            core_of(emitter).state.travelled = 0;
        } else if (next.was != nullptr) {
            // Restoring made new plans, so the passes are looked up again.
            initialize_the_living(state, emitter, changed_initializers(*next.was, emitter, after));
            grow_the_living(before, *next.was, after, emitter, new_actions);
        }
    }
    for (const std::string& name : gone) {
        after.remove_emitter(name);
    }
}

} // namespace throng
