#include <throng/particles/simulation.hpp>

#include <throng/particles/detail/state.hpp>

namespace throng {
namespace {

void expect_finite_point(Vec2 point, const char* doing) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
        throw Error("cannot " + std::string(doing) + " at a point that is NaN or infinite");
    }
}

} // namespace

Simulation::Simulation(const Settings& settings, Paths paths)
    : state_(std::make_unique<detail::SimulationState>(*this, settings, std::move(paths))) {}

Simulation::Simulation(Simulation&& other) noexcept {
    *this = std::move(other);
}

Simulation& Simulation::operator=(Simulation&& other) noexcept {
    state_ = std::move(other.state_);
    if (state_) {
        state_->owner = this;
    }
    return *this;
}

Simulation::~Simulation() = default;

void Simulation::make_plans() {
    if (state_->may_change() && world().storage().loops == 0 &&
        state_->plans.host_bodies != detail::has_host_bodies(world().storage())) {
        state_->plans.all_stale = true;
    }
    if (state_->plans.are_due()) {
        state_->expect_free_to_reshape("make plans");
        const detail::AsBetweenSteps clock(*state_);
        detail::make_plans(*state_);
    }
}

PathRef Simulation::add_path(PathDesign design) {
    state_->change_set_up("add a path");
    return state_->paths.add(std::move(design));
}

Emitter& Simulation::add_emitter(EmitterDesign design) {
    state_->expect_free_to_reshape("add an emitter");
    Emitter& emitter = state_->emitters.add(*state_, std::move(design));
    state_->plans.stale.insert(emitter.index());
    return emitter;
}

void Simulation::remove_emitter(std::string_view name) {
    state_->expect_free_to_reshape("remove an emitter");
    const std::uint32_t index = emitter(name).index();
    if (const std::optional<std::uint32_t> asker = state_->plans.asker_of(index)) {
        throw Error("cannot remove the emitter '" + std::string(name) + "': an action on '" + emitter(*asker).name() +
                    "' makes it give birth. Remove that first");
    }
    detail::clear_out(*state_, index);
    state_->plans.forget(index, world().storage().drop_group(index));
    state_->emitters.remove(*state_, index);
}

void Simulation::rank_by_name() {
    state_->change_set_up("rank the emitters");
    state_->emitters.rank_by_name();
}

std::vector<const void*> Simulation::find_actions(const std::type_info& type) const {
    state_->owner->make_plans();
    std::vector<const void*> found;
    for (const detail::Preparer& preparer : state_->plans.schedule->preparers) {
        if (const void* action = preparer.action->address(type)) {
            found.push_back(action);
        }
    }
    return found;
}

bool Simulation::alive(Entity particle) const {
    const auto* fate = world().try_get<detail::Fate>(particle);
    return fate != nullptr && fate->value == detail::Fate::alive &&
           world().storage().table_of(particle).group() != detail::no_group;
}

bool Simulation::kill(Entity particle, std::string_view cause) {
    if (!alive(particle)) {
        return false;
    }
    world().get<detail::Fate>(particle).value = state_->names.fate_for(cause);
    return true;
}

void Simulation::place(Entity particle, Vec2 position) {
    expect_finite_point(position, "place a particle");
    world().get<Position>(particle).value = position;
    if (auto* previous = world().try_get<PreviousPosition>(particle)) {
        previous->value = position;
    }
}

void Simulation::set_pointer(Vec2 position) {
    expect_finite_point(position, "set the pointer");
    state_->now.pointer = position;
}
const Paths& Simulation::paths() const {
    return state_->paths;
}
std::size_t Simulation::emitter_count() const {
    return state_->emitters.size();
}
Emitter& Simulation::emitter(std::size_t index) {
    return state_->emitters[index];
}
const Emitter& Simulation::emitter(std::size_t index) const {
    return state_->emitters[index];
}
Emitter& Simulation::emitter(std::string_view name) {
    return state_->emitters.named(name);
}
const Emitter& Simulation::emitter(std::string_view name) const {
    return state_->emitters.named(name);
}
std::uint32_t Simulation::rank_of(std::size_t emitter) const {
    return state_->emitters.ranks()[state_->emitters[emitter].index()];
}
std::uint64_t Simulation::ranked_id(std::uint64_t id) const {
    return id >= host_ids ? id : std::uint64_t{rank_of(Id{id}.emitter())} << Id::birth_bits | Id{id}.birth();
}
const std::optional<std::string>& Simulation::failure() const {
    return state_->failure;
}
ActionList& Simulation::actions() {
    return state_->actions;
}
const ActionList& Simulation::actions() const {
    return state_->actions;
}
const Step& Simulation::now() const {
    return state_->now;
}
const Settings& Simulation::settings() const {
    return state_->settings;
}
World& Simulation::world() {
    return state_->world;
}
const World& Simulation::world() const {
    return state_->world;
}
Systems& Simulation::systems() {
    return state_->systems;
}
std::span<const Sprite> Simulation::sprites() const {
    return state_->names.sprites;
}
Workers& Simulation::workers() const {
    return *state_->settings.workers;
}
const detail::EventLog& Simulation::event_log() const {
    return state_->events;
}

Census Simulation::census() const {
    Census census = state_->census;
    // Counted from the tables, so that the sum in Census is a check and not a definition.
    census.alive = 0;
    world().for_tables([&](const Rows& rows) {
        census.alive += rows.table().group() != detail::no_group ? static_cast<std::int64_t>(rows.size()) : 0;
    });
    return census;
}

} // namespace throng
