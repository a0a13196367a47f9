#include <throng/particles/plan.hpp>

#include <throng/particles/detail/planner.hpp>

namespace throng {

void PassOptions::use(detail::Use use) {
    planner_->use(*pass_, use);
}

PassOptions PassOptions::first() {
    pass_->rank = detail::Rank::first;
    return *this;
}

PassOptions PassOptions::last() {
    pass_->rank = detail::Rank::last;
    return *this;
}

PassOptions PassOptions::when(std::function<bool(const Step&)> due) {
    if (pass_->vicinities) {
        throw Error("a pass over vicinities cannot rest with `when`, since some bodies would lose every turn");
    }
    pass_->due = std::move(due);
    return *this;
}

PassOptions PassOptions::may_sleep() {
    if (!pass_->rows) {
        throw Error("only a pass over rows may sleep");
    }
    if (reaches_out_) {
        throw Error("a pass that takes a Particle or a Resource may not sleep, since nothing would wake it for those");
    }
    pass_->may_sleep = true;
    return *this;
}

PassOptions PassOptions::cause(std::string_view name) {
    pass_->cause = planner_->state.names.fate_for(name);
    return *this;
}

PassOptions PassOptions::for_everyone() {
    pass_->pickers.clear();
    return *this;
}

PassOptions PassOptions::on_replan() {
    pass_->on_replan = true;
    return *this;
}

PassOptions Plan::batches(Phase phase, std::function<void(const Batch&)> function) {
    detail::Pass& pass = planner_->add_pass(phase);
    pass.rows = std::move(function);
    return {*planner_, pass};
}

PassOptions Plan::latecomers(Phase phase, std::function<void(const Batch&, std::span<const Latecomer>)> function) {
    const PassOptions options = batches(phase, [&own = core_of(emitter()).state, &planned = planner_->plan,
                                                function = std::move(function)](const Batch& batch) {
        const std::size_t first = std::max(batch.first(), own.first_latecomer);
        const std::size_t end = std::min(batch.first() + batch.size(), own.first_latecomer + own.latecomers.size());
        if (first < end && &batch.table() == &batch.storage().table(planned.table)) {
            function(batch.part(first - batch.first(), end - first),
                     std::span(own.latecomers).subspan(first - own.first_latecomer, end - first));
        }
    });
    options.pass_->for_latecomers = true;
    return options;
}

PassOptions Plan::pairs(std::function<void(const Pairs&)> function) {
    detail::Pass& pass = planner_->add_pass(Phase::interact, true);
    pass.pairs = std::move(function);
    return PassOptions(*planner_, pass).writes<Position>().reads<Body, Id>();
}

PassOptions Plan::vicinities(std::function<void(const Vicinity&)> function) {
    detail::Pass& pass = planner_->add_pass(Phase::interact, true);
    pass.vicinities = std::move(function);
    return PassOptions(*planner_, pass).reads<Position, Body>();
}

PassOptions Plan::crowd(Phase phase, std::function<void(std::span<const Batch>)> function) {
    return bursts(phase, [function = std::move(function)](Simulation& /*simulation*/, std::span<const Batch> batches) {
        function(batches);
    });
}

PassOptions Plan::bursts(Phase phase, std::function<void(Simulation&, std::span<const Batch>)> function) {
    detail::Pass& pass = planner_->add_pass(phase, true);
    pass.crowd = std::move(function);
    return {*planner_, pass};
}

void Plan::after_restore(std::function<void()> function) {
    planner_->plan.after_restore.push_back(std::move(function));
}

void Plan::before_step(std::function<void(const Simulation&)> function) {
    planner_->plan.preludes.push_back({planner_->type(), &planner_->emitter, std::move(function)});
}

void Plan::on_death(std::function<void(Simulation&, const Died&)> function) {
    planner_->add_pass(Phase::finish).on_death = std::move(function);
}

void Plan::include(const Action& action) {
    planner_->plan_nested(action);
}
void Plan::include(const Initializer& initializer) {
    planner_->plan_nested(initializer);
}

void Plan::include_picked(const Action& action, detail::Selector selector) {
    planner_->push_picker(std::move(selector));
    include(action);
    planner_->pop_picker();
}

void Plan::include_picked(const Initializer& initializer, detail::Selector selector) {
    planner_->push_picker(std::move(selector));
    include(initializer);
    planner_->pop_picker();
}

void Plan::provide(const ComponentType& type, std::shared_ptr<const void> value) {
    if (type.copy == nullptr) {
        throw Error("the component '" + std::string(type.name) +
                    "' cannot be copied, so it cannot have a starting value");
    }
    planner_->require(type, std::move(value));
}

const ComponentType& Plan::renamed(const ComponentType& model, const std::string& name) {
    const ComponentType& type = planner_->state.names.type_for(name, model);
    if (type.describe != model.describe) {
        throw Error("two types of component are named '" + name + "'");
    }
    return type;
}

bool Plan::has(const ComponentType& type) const {
    return planner_->plan.has(type);
}

bool Plan::initialized(const ComponentType& type) const {
    const auto& passes = planner_->plan.passes;
    return std::any_of(passes.begin(), passes.end(), [&](const detail::Pass& pass) {
        return pass.of_initializer && pass.phase == Phase::spawn && pass.writes(type);
    });
}

void* Plan::kept(Keeper keeper, const std::type_info& type, std::shared_ptr<void> (*make)()) {
    detail::Round& round = planner_->round;
    planner_->plan.shares |= keeper == Keeper::round;
    detail::Kept& all = keeper == Keeper::emitter ? planner_->plan.own
                        : keeper == Keeper::round ? round.shared
                                                  : round.schedule.lasting;
    std::shared_ptr<void>& value = all[type];
    return (value ? value : value = make()).get();
}

void Plan::afterwards(std::string_view name, std::function<void(Plan&)> function) {
    planner_->put_off(name, std::move(function));
}

World& Plan::world() {
    return planner_->state.world;
}

void Plan::again_if(std::function<bool()> outdated) {
    planner_->plan.doubts.push_back(std::move(outdated));
}

void Plan::incomplete() {
    planner_->plan.incomplete = true;
}

std::uint32_t Plan::target(std::string_view emitter) {
    return planner_->plan.targets.emplace_back(simulation().emitter(emitter).index());
}

std::uint16_t Plan::sprite(const Sprite& picture) {
    return planner_->state.names.sprite_for(picture);
}
bool Plan::picked() const {
    return planner_->picked();
}
bool Plan::host_bodies() const {
    return planner_->state.plans.host_bodies;
}
int Plan::every() const {
    return planner_->every();
}
const Emitter& Plan::emitter() const {
    return planner_->emitter;
}
const Simulation& Plan::simulation() const {
    return *planner_->state.owner;
}

} // namespace throng
