// Saves a simulation in a Snapshot, and goes back to it.
#include <throng/particles/snapshot.hpp>

#include <throng/ecs/storage/mirror.hpp>
#include <throng/particles/detail/set_up.hpp>
#include <throng/particles/detail/tape.hpp>

namespace throng {

struct Snapshot::Contents {
    std::shared_ptr<const detail::Names> names;  ///< The simulation's own, so it also tells whose this is.
    std::shared_ptr<const detail::SetUp> set_up; ///< Null until all is saved.
    std::uint64_t seed = 0;
    Step now;
    Census census;
    detail::EventLog events;
    detail::EventLog coming_events;
    std::vector<std::pair<Placement, detail::EmitterState>> emitters;
    std::vector<Systems::Entry> systems;
    detail::Tape states; ///< Of the actions and the systems.
    detail::Storage storage;
    detail::Graveyard graveyard{storage};
    detail::Mirror mirror;

    void pass_states(const detail::SimulationState& state, bool recording) {
        states.rewind(recording);
        for (const detail::Preparer& preparer : state.plans.schedule->preparers) {
            states.pass([&](Parameters& members) { preparer.action->describe_state(members); });
        }
        for (const Systems::Entry& entry : systems) {
            states.pass([&](Parameters& members) { entry.system->describe_state(members); });
        }
    }

    void take(const detail::SimulationState& state) {
        seed = state.settings.seed;
        now = state.now;
        census = state.census;
        events = state.events;
        coming_events = state.coming_events;
        graveyard.copy(state.graveyard);
        emitters.resize(state.emitters.size());
        for (std::size_t index = 0; index < emitters.size(); ++index) {
            emitters[index].first = core_of(state.emitters[index]).placement;
            emitters[index].second = core_of(state.emitters[index]).state;
        }
        const std::span<const Systems::Entry> entries = state.owner->systems().entries();
        systems.assign(entries.begin(), entries.end());
        pass_states(state, true);
        mirror.copy(state.world.storage(), storage, detail::Mirror::Target::snapshot, *state.settings.workers);
    }

    /// All but `states`, which need the plans.
    void put_back(detail::SimulationState& state) {
        state.settings.seed = seed;
        state.settings.hz = now.hz;
        state.now = now;
        state.census = census;
        state.events = events;
        state.coming_events = coming_events;
        state.graveyard.copy(graveyard);
        for (std::size_t index = 0; index < emitters.size(); ++index) {
            core_of(state.emitters[index]).placement = emitters[index].first;
            core_of(state.emitters[index]).state = emitters[index].second;
        }
        state.systems.revert(systems);
        mirror.copy(storage, state.world.storage(), detail::Mirror::Target::world, *state.settings.workers);
    }
};

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

std::optional<std::int64_t> Snapshot::step() const {
    return contents_ && contents_->set_up ? std::optional(contents_->now.number) : std::nullopt;
}

void Simulation::save(Snapshot& snapshot) const {
    const detail::SimulationState& state = *state_;
    state.expect_between_steps("take a snapshot");
    state.expect_whole("take a snapshot");
    state.owner->make_plans();
    detail::Mirror::expect_copyable(state.world.storage());
    state.last_seal = state.last_seal.value_or(detail::WriteStamp::first_number);
    if (!state.recorded) {
        state.recorded = std::make_shared<const detail::SetUp>(state);
    }
    if (!snapshot.contents_ || snapshot.contents_->names != state.shared_names) {
        snapshot.contents_ = std::make_unique<Snapshot::Contents>();
        snapshot.contents_->names = state.shared_names;
    }
    snapshot.contents_->set_up.reset();
    snapshot.contents_->take(state);
    snapshot.contents_->set_up = state.recorded;
}

void Simulation::restore(const Snapshot& snapshot) {
    detail::SimulationState& state = *state_;
    state.expect_between_steps("restore a snapshot");
    if (!snapshot.step()) {
        throw Error("cannot restore a snapshot that is empty");
    }
    Snapshot::Contents& saved = *snapshot.contents_;
    if (saved.names != state.shared_names) {
        throw Error("cannot restore a snapshot of another simulation: use save_state and restore_state");
    }
    halting_on_failure(state, [&] {
        const bool replans = state.plans.are_due() || state.recorded != saved.set_up;
        if (replans) {
            saved.set_up->revert(state);
        }
        saved.put_back(state);
        if (replans) {
            remake_plans(state);
            state.recorded = saved.set_up;
        }
        saved.pass_states(state, false);
        for (const std::unique_ptr<detail::EmitterPlan>& plan : state.plans.schedule->emitters) {
            for (const std::function<void()>& function : plan->after_restore) {
                function();
            }
        }
    });
    state.space.forget_positions();
    // What a step that failed may have left.
    if (std::exchange(state.failure, std::nullopt)) {
        state.bench.events.clear();
        state.litter = {};
    }
}

} // namespace throng
