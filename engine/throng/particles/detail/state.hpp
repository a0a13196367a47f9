#pragma once

#include <throng/core/value.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/detail/blame.hpp>
#include <throng/particles/detail/finite.hpp>
#include <throng/particles/detail/graveyard.hpp>
#include <throng/particles/detail/names.hpp>
#include <throng/particles/detail/probes.hpp>
#include <throng/particles/detail/roster.hpp>
#include <throng/particles/detail/schedule.hpp>
#include <throng/particles/neighbours.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/spatial/space.hpp>

namespace throng::detail {

/// What running passes keeps from step to step, so that a steady step allocates nothing.
struct Bench {
    Pages pages;
    std::vector<EventLog> events;             ///< For each task.
    std::vector<std::exception_ptr> failures; ///< For each task.
    PageDirectory directory;
    std::vector<std::uint8_t> members;
    std::vector<Batch> batches;
    std::vector<Entity> doomed;
    std::vector<std::uint8_t> late; ///< For each emitter: whether it may have latecomers in this step.
};

/// Those who are being born, or just were.
struct Litter {
    std::vector<Entity> parents;
    std::vector<Vec2> origins;
    std::vector<Entity> handles;
};

struct SetUp;

/// The parts of a Simulation. It stays at one address.
struct SimulationState {
    SimulationState(Simulation& simulation, const Settings& chosen, Paths roads);

    // The set-up.
    Simulation* owner;
    Settings settings;
    Paths given_paths; ///< Those that it was made with, which others may share.
    Paths paths;       ///< Its own, which begin with copies of those.
    Roster emitters;
    ActionList actions;
    Systems systems;
    /// It outlives the world and the snapshots, which point to its types.
    std::shared_ptr<Names> shared_names = std::make_shared<Names>();
    Names& names = *shared_names;
    /// A copy of the set-up, which snapshots share for as long as that stays as it is. Null until one needs it.
    mutable std::shared_ptr<const SetUp> recorded;
    mutable std::optional<std::uint64_t> last_seal; ///< See WriteStamp. None until a snapshot is taken.

    // The state.
    Step now;
    World world;
    Census census;
    std::optional<std::string> failure; ///< Why the last step, or a birth, was left half done.
    EventLog events;                    ///< Of the last step.
    EventLog coming_events;             ///< Since then.
    bool stepping = false;
    bool in_systems = false; ///< All of the step is done but for them.
    bool in_passes = false;  ///< Behaviours are running side by side.

    // Worked out from those. Asking a question may build these two, and changes no answer.
    mutable Space space;
    mutable Probes probes;
    Neighbourhood neighbourhood;
    Graveyard graveyard{world.storage()};
    Plans plans;
    Bench bench;
    Litter litter;

    void set_clock(std::int64_t step);
    /// A part of `space`, with the time that it takes to build put down to the index.
    template <class Part>
    decltype(auto) indexed(const Part& part) const {
        const Timed timed(probes.stopwatch, stepping ? "index" : "index for queries");
        return std::invoke(part, space);
    }
    /// Throws Error during a step.
    void expect_between_steps(std::string_view doing) const;
    /// Between steps, and in a system.
    bool may_change() const { return (!stepping || in_systems) && !in_passes && world.storage().readers == 0; }
    /// Throws Error unless `may_change`, and in a loop over the world.
    void expect_free_to_reshape(std::string_view doing) const;
    /// Throws Error unless `may_change`. Has one emitter planned again, or all.
    void change_set_up(std::string_view doing, std::optional<std::uint32_t> emitter = std::nullopt);
    /// Throws Error after a failure.
    void expect_whole(std::string_view doing) const;
};

/// Holds a flag up for as long as it lives, also if an action throws.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = before_; }

private:
    bool& flag_;
    bool before_;
};

/// For as long as it lives, what a system does has the clock that it would have just after the step.
class AsBetweenSteps {
public:
    explicit AsBetweenSteps(SimulationState& state) : state_(state), early_(state.in_systems) {
        state.set_clock(state.now.number + (early_ ? 1 : 0));
        state.in_systems = false;
    }
    AsBetweenSteps(const AsBetweenSteps&) = delete;
    AsBetweenSteps& operator=(const AsBetweenSteps&) = delete;
    ~AsBetweenSteps() {
        state_.set_clock(state_.now.number - (early_ ? 1 : 0));
        state_.in_systems = early_;
    }

private:
    SimulationState& state_;
    bool early_;
};

/// If `work` throws, the simulation takes no more steps until it is restored.
template <class F>
void halting_on_failure(SimulationState& state, const F& work) {
    try {
        work();
    } catch (...) {
        state.failure = current_message();
        throw;
    }
}

/// For the hash, the state that is not in the world: the clock, the census, and that of the emitters and actions.
Value progress_of(const SimulationState& state);
std::uint64_t digest_of(const Value& value);

// The parts of a step, one to a file.

/// Plans the emitters that are due, gives the living any components that they now need, and runs new actions' births
/// for them.
void make_plans(SimulationState& state, bool restored = false);
/// Plans them all for a world that is as those plans had left it.
void remake_plans(SimulationState& state);
/// Makes known the components that the plans would need if the host had bodies, and changes nothing else.
void declare_for_host_bodies(SimulationState& state);
/// Whether a table of the host's has a Position and a Body, even if it has no rows now.
bool has_host_bodies(const Storage& storage);

/// Throws Error for an action or system whose arguments cannot do what they seem to.
void expect_sound_arguments(SimulationState& state);

/// Runs a row pass for those of the rows that it applies to.
void run_pass(const Pass& pass, const Rows& rows, const PassContext& context);
/// The same for several, one after another. `late` is false if their emitter has no latecomers.
void run_calls(std::span<const Call> calls, const Rows& rows, const PassContext& context, bool late);
/// A glance at whether a page stands still, and is large enough to sleep.
bool is_drowsy(const Rows& page, const Step& step);
/// `run_calls` for such a page. It leaves out the passes that are known to change nothing.
void run_drowsily(std::span<const Call> calls, const Rows& page, const PassContext& context, bool late);
/// Whether the pass applies to each of at most Batch::capacity rows.
void pick_rows(const Pass& pass, const Rows& rows, const PassContext& context, bool* picked);
/// Calls `function(run)` for each run of adjacent rows that are picked.
template <class F>
void for_runs(const Rows& rows, const bool* picked, const F& function) {
    const bool* const end = picked + rows.size();
    for (const bool* run = std::find(picked, end, true); run != end;) {
        const bool* const gap = std::find(run, end, false);
        function(rows.part(static_cast<std::size_t>(run - picked), static_cast<std::size_t>(gap - run)));
        run = std::find(gap, end, true);
    }
}
inline PassContext keyed_for(const Pass& pass, PassContext context) {
    context.random = context.random.keyed(pass.key);
    context.cause = pass.cause;
    return context;
}
/// The context for this step's passes, or for births, whose random numbers do not depend on the step.
PassContext context_for(SimulationState& state, bool birth = false);
/// Calls `function(number, context)` for each of so many batches, side by side, and gathers their events in order.
/// If any throw, the others still run, so that the failure is the same on any number of threads: that of the first.
template <class F>
void for_batches(SimulationState& state, std::size_t count, const PassContext& context, const F& function) {
    const ShapeLock lock(state.world.storage());
    const Raised in_passes(state.in_passes);
    state.bench.events.resize(std::max(state.bench.events.size(), count));
    state.bench.failures.assign(count, nullptr);
    const auto task = [&](std::size_t number, std::size_t /*worker*/) {
        PassContext own = context;
        own.events = &state.bench.events[number];
        try {
            function(number, own);
        } catch (...) {
            state.bench.failures[number] = std::current_exception();
        }
    };
    state.settings.workers->each(count, task);
    for (std::size_t number = 0; number < count; ++number) {
        state.coming_events.take(state.bench.events[number]);
        if (state.bench.failures[number]) {
            halting_on_failure(state, [&] { std::rethrow_exception(state.bench.failures[number]); });
        }
    }
}

/// Calls `function(rows, context)` for every page of particles, side by side, with the context of a birth.
template <class F>
void for_the_living(SimulationState& state, const F& function) {
    Pages& pages = state.bench.pages;
    list_pages(state.world.storage(), pages);
    for_batches(state, pages.size(), context_for(state, true),
                [&](std::size_t page, const PassContext& context) { function(pages[page], context); });
    state.space.forget_positions();
}

void run_stages(SimulationState& state);

/// Runs the counters, and makes the births that they and the bursts ask for.
void spawn_due(SimulationState& state);
void spawn_bursts(SimulationState& state);
/// The passes that give a particle only its share of the step in which it is born. Call it after the others.
void plan_latecomers(Plan& plan, const EmitterPlan& planned);
/// Returns the rows of the newborn.
Rows spawn_now(SimulationState& state, Emitter& emitter, const Burst& burst);

/// Carries out what the passes have asked for through Particle::affect.
void take_effects(SimulationState& state);
/// Reports and removes the particles that died or arrived.
void remove_doomed(SimulationState& state);
/// Removes an emitter's particles at once, and counts them as killed.
void clear_out(SimulationState& state, std::uint32_t emitter);

} // namespace throng::detail
