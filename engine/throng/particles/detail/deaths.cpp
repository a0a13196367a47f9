// Removes particles.
#include <throng/particles/detail/state.hpp>

namespace throng::detail {
namespace {

void list_doomed(SimulationState& state) {
    state.bench.doomed.clear();
    for (const Rows& page : state.bench.pages) {
        if (is_as_seen_by(deaths_watcher, page, component_type<Fate>())) {
            continue;
        }
        const std::span<const Fate> fates = page.column<const Fate>();
        std::uint16_t any = Fate::alive;
        for (const Fate& fate : fates) {
            any |= fate.value;
        }
        if (any == Fate::alive) {
            show_to(deaths_watcher, page, component_type<Fate>());
        }
        for (std::size_t row = 0; any != Fate::alive && row < fates.size(); ++row) {
            if (fates[row].value != Fate::alive) {
                state.bench.doomed.push_back(page.entity(row));
            }
        }
    }
}

void report(SimulationState& state, Entity entity, Grave grave) {
    const Storage& storage = state.world.storage();
    const World& world = state.world;
    const std::uint32_t emitter = storage.table_of(entity).group();
    const std::uint16_t fate = world.get<Fate>(entity).value;
    const Died death{entity,
                     world.get<Id>(entity).value,
                     emitter,
                     world.get<Position>(entity).value,
                     world.get<Velocity>(entity).value,
                     state.names.causes[fate],
                     grave};
    --state.census.alive;
    if (fate == Fate::arrived) {
        ++state.census.arrived;
        state.coming_events.add(Arrived{entity, death.id, emitter, death.position, death.velocity, grave});
        return;
    }
    ++state.census.killed;
    state.coming_events.add(death);
    for (const Pass* pass : state.plans.of(emitter).deaths) {
        blaming(*pass, [&] {
            bool picked = false;
            pick_rows(*pass, row_of(storage, entity), context_for(state), &picked);
            if (picked) {
                pass->on_death(*state.owner, death);
            }
        });
    }
}

} // namespace

void clear_out(SimulationState& state, std::uint32_t emitter) {
    const auto count = static_cast<std::int64_t>(state.world.storage().clear_group(emitter));
    state.census.alive -= count;
    state.census.killed += count;
}

void remove_doomed(SimulationState& state) {
    const Timed timed(state.probes.stopwatch, "removal");
    list_doomed(state);
    std::uint32_t grave = 0;
    for (const Entity entity : state.bench.doomed) {
        report(state, entity, {&state.graveyard, grave++});
    }
    // Before the dead go, so that what they leave behind can inherit from them.
    spawn_bursts(state);
    state.graveyard.bury(state.bench.doomed);
    for (const Entity entity : state.bench.doomed) {
        state.world.storage().destroy(entity);
    }
}

} // namespace throng::detail
