#include <throng/particles/emitter.hpp>

#include <throng/particles/detail/state.hpp>

namespace throng {
namespace {

void check(const Burst& burst) {
    const Vec2 at = burst.at.value_or(Vec2{0, 0});
    if (burst.count < 0 || !std::isfinite(at.x + at.y + burst.angle + burst.velocity.x + burst.velocity.y)) {
        throw Error("a burst needs a count of at least 0, and a finite place, angle and velocity");
    }
    if (!std::isfinite(burst.ago) || burst.ago < 0) {
        throw Error("a burst's 'ago' must be finite, and at least 0");
    }
}

/// Whether so many bursts wait that they alone would fill the world. Looked into only now and then, as a queue grows.
bool is_swamped(const detail::SimulationState& simulation, std::size_t queue) {
    constexpr std::size_t between_looks = 4096;
    if (queue == 0 || queue % between_looks != 0) {
        return false;
    }
    std::int64_t waiting = 0;
    for (const Emitter* emitter : simulation.emitters.ranked()) {
        waiting += std::ssize(core_of(*emitter).state.bursts);
        if (waiting >= simulation.settings.capacity) {
            return true;
        }
    }
    return false;
}

} // namespace

void Placement::describe(Parameters& p) {
    p("at", at, "Where the emitter is; its zones are relative to this");
    p("angle", angle, "Turns its zones, velocities and headings").unit("degrees");
    p("velocity", velocity, "Moves the emitter").unit("units/s");
    p("spin", spin, "Turns the emitter").unit("degrees/s");
    p("along", along, "A path that the emitter travels, facing along it; `at` and `angle` are then offsets");
    p("speed", speed, "How fast it travels that path").unit("units/s");
    p("follow_pointer", follow_pointer, "`at` is an offset from the pointer");
}

void EmitterDesign::describe(Parameters& p) {
    p("name", name, "What dumps, events and other emitters call it");
    p("counter", counter, "When particles are born; without one, only in bursts");
    p("initializers", initializers, "What each particle starts with");
    p("actions", actions, "What its particles do in every step");
    placement.describe(p);
    p("delay", delay, "The time before the counter starts").unit("s").at_least(0);
    p("duration", duration, "The time for which the counter runs").unit("s").at_least(0);
}

void Burst::describe(Parameters& p) {
    p("count", count).between(0, limits::state);
    p("at", at).between(-limits::state, limits::state);
    p("angle", angle).between(-limits::state, limits::state);
    p("velocity", velocity).between(-limits::state, limits::state);
    p("parent", parent);
    p("ago", ago).between(0, limits::state);
}

Emitter::Emitter(detail::SimulationState& simulation, std::uint32_t index, EmitterDesign design)
    : simulation_(&simulation), index_(index), name_(std::move(design.name)),
      initializers_(std::move(design.initializers)), actions_(simulation, index),
      core_(new detail::EmitterCore{std::move(design.counter), design.placement, design.delay, design.duration}) {
    for (Action& action : design.actions) {
        add(std::move(action));
    }
    core_->settle(simulation.now.pointer);
}

Emitter::~Emitter() = default;

void Emitter::expect_present() const {
    if (name_.empty()) {
        throw Error("emitter " + std::to_string(index_) + " was removed");
    }
}

bool Emitter::gives(const ComponentType& type) const {
    simulation_->owner->make_plans();
    return simulation_->plans.of(index_).has(type);
}

std::int64_t Emitter::alive() const {
    std::size_t count = 0;
    simulation_->world.each_table([&](const Rows& rows) { count += rows.table().group() == index_ ? rows.size() : 0; });
    return static_cast<std::int64_t>(count);
}

void Emitter::add(Initializer initializer) {
    meta::check_parameters(initializer.model());
    simulation_->change_set_up("add an initializer", index_);
    initializers_.push_back(std::move(initializer));
}

void Emitter::set_counter(Counter counter) {
    if (counter) {
        meta::check_parameters(counter.model());
    }
    core_->counter = std::move(counter);
    simulation_->recorded.reset();
}

void Emitter::burst(const Burst& burst) {
    check(burst);
    expect_present();
    if (core_->state.asked >= simulation_->settings.capacity || is_swamped(*simulation_, core_->state.bursts.size())) {
        std::int64_t& refused = simulation_->census.refused;
        refused += std::min(burst.count, INT64_MAX - refused);
    } else if (burst.count > 0) {
        core_->state.bursts.push_back(burst);
        core_->state.asked += std::min(burst.count, limits::particles);
    }
}

std::span<const Entity> Emitter::spawn(const Burst& burst) {
    check(burst);
    expect_present();
    simulation_->expect_free_to_reshape("spawn at once");
    simulation_->owner->make_plans();
    const detail::AsBetweenSteps clock(*simulation_);
    core_->settle(simulation_->now.pointer);
    const Rows rows = detail::spawn_now(*simulation_, *this, burst);
    std::vector<Entity>& handles = simulation_->litter.handles;
    handles.clear();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        handles.push_back(rows.entity(row));
    }
    return handles;
}

const Counter& Emitter::counter() const {
    return core_->counter;
}
Placement& Emitter::placement() {
    return core_->placement;
}
const Placement& Emitter::placement() const {
    return core_->placement;
}
void Emitter::pause() {
    core_->state.paused = true;
}
void Emitter::resume() {
    core_->state.paused = false;
}
void Emitter::stop() {
    core_->state.stopped = true;
}

void Emitter::restart() {
    core_->state.waited = core_->state.ticks = core_->state.counted = 0;
    core_->state.stopped = core_->state.paused = false;
}

} // namespace throng
