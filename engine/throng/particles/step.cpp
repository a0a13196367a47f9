// One step, from top to bottom.
#include <throng/particles/detail/state.hpp>

namespace throng {
namespace {

void prepare_actions(detail::SimulationState& state) {
    const auto run = [&](std::string_view type, const Emitter* owner, const auto& work) {
        const detail::Timed timed(state.probes.stopwatch, type, false);
        try {
            work();
        } catch (...) {
            detail::blame("'" + std::string(type) + "'" +
                          (owner != nullptr ? " on emitter '" + owner->name() + "'" : ""));
        }
    };
    for (const detail::Preparer& preparer : state.plans.schedule->preparers) {
        run(preparer.action->type(), preparer.owner, [&] { preparer.action->prepare(*state.owner); });
    }
    for (const detail::Prelude* prelude : state.plans.schedule->preludes) {
        run(prelude->type, prelude->owner, [&] { prelude->function(*state.owner); });
    }
}

void publish_events(detail::SimulationState& state) {
    std::swap(state.events, state.coming_events);
    state.coming_events.clear();
}

void run_systems(detail::SimulationState& state) {
    if (state.systems.entries().empty()) {
        return;
    }
    const detail::Timed timed(state.probes.stopwatch, "systems", false);
    const detail::Raised in_systems(state.in_systems);
    try {
        state.systems.run(state.world, state.settings.workers.get());
    } catch (...) {
        detail::blame("the system '" + state.systems.last_begun() + "'");
    }
}

/// The table in docs/architecture.md.
void take_step(detail::SimulationState& state) {
    prepare_actions(state);
    spawn_due(state);
    run_stages(state); // want, steer, move, interact, constrain and finish
    take_effects(state);
    remove_doomed(state);
    publish_events(state);
    run_systems(state);
}

} // namespace

void Simulation::step() {
    detail::SimulationState& state = *state_;
    state.expect_between_steps("take a step");
    state.expect_whole("take a step");
    const detail::Timed timed(state.probes.stopwatch, "bookkeeping");
    make_plans();
    expect_sound_arguments(state);
    world().storage().notice_writes();
    world().storage().end_loans();
    if (state.last_seal) {
        world().storage().seal(*state.last_seal);
    }
    const detail::Raised stepping(state.stepping);
    halting_on_failure(state, [&] { take_step(state); });
    state.set_clock(state.now.number + 1);
    if (state.probes.stopwatch) {
        state.probes.stopwatch->count_step();
    }
}

} // namespace throng
