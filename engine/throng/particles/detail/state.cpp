#include <throng/particles/detail/state.hpp>

namespace throng::detail {
namespace {

Settings completed(Settings settings) {
    if (settings.hz < 1 || settings.hz > limits::steps_per_second) {
        throw Error("hz must be from 1 to " + std::to_string(limits::steps_per_second) + ", not " +
                    std::to_string(settings.hz));
    }
    if (settings.capacity < 0 || settings.capacity > limits::particles) {
        throw Error("capacity must be from 0 to " + std::to_string(limits::particles));
    }
    if (!settings.workers) {
        settings.workers = make_thread_pool(settings.threads);
    }
    return settings;
}

void expect_changeable(const SimulationState& state, std::string_view doing) {
    if (!state.may_change()) {
        throw Error("cannot " + std::string(doing) + " during " +
                    (state.stepping ? "a step" : "a loop over the world") +
                    ": do it between steps, or in a plain system");
    }
}

} // namespace

SimulationState::SimulationState(Simulation& simulation, const Settings& chosen, Paths roads)
    : owner(&simulation), settings(completed(chosen)), given_paths(std::move(roads)), paths(given_paths.apart()),
      actions(*this, std::nullopt), space(world.storage(), *settings.workers) {
    set_clock(0);
    world.set_resource(Host{&owner, &now});
}

void SimulationState::set_clock(std::int64_t step) {
    now = {step, settings.hz, 1 / static_cast<float>(settings.hz), static_cast<double>(step) / settings.hz,
           now.pointer};
}

void SimulationState::expect_between_steps(std::string_view doing) const {
    if (stepping || world.storage().readers + world.storage().loops > 0) {
        throw Error("cannot " + std::string(doing) + " during " + (stepping ? "a step" : "a loop over the world"));
    }
}

void SimulationState::expect_free_to_reshape(std::string_view doing) const {
    expect_changeable(*this, doing);
    if (world.storage().loops > 0) {
        throw Error("cannot " + std::string(doing) +
                    " during a loop over the world: do it afterwards, as in a system's `after`");
    }
}

void SimulationState::change_set_up(std::string_view doing, std::optional<std::uint32_t> emitter) {
    expect_changeable(*this, doing);
    if (emitter) {
        plans.stale.insert(*emitter);
    } else {
        plans.all_stale = true;
    }
}

void SimulationState::expect_whole(std::string_view doing) const {
    if (failure) {
        throw Error("cannot " + std::string(doing) + ": step " + std::to_string(now.number) +
                    " was left half done, when " + *failure + ". Restore a saved state, or make the simulation anew");
    }
}

} // namespace throng::detail
