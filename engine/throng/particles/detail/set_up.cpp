#include <throng/particles/detail/set_up.hpp>

#include <throng/core/described.hpp>

namespace throng::detail {
namespace {

/// As `write`, but a file goes by the last part of its name, and keys that an author chose are in order.
Value outline(const FieldType& type, void* address, std::string_view names = {}) { // NOLINT(misc-no-recursion)
    using enum FieldType::Kind;
    if ((type.kind == list || type.kind == optional) && type.key == nullptr) {
        Value items = Value::of_list();
        for (std::size_t index = 0; index < type.count(address); ++index) {
            items.items.push_back(outline(type.item(), type.at(address, index), names));
        }
        return items;
    }
    Value value = Value::of_object();
    Parameters members;
    if (type.kind == object) {
        type.describe(address, members);
    } else if (type.kind == behaviour && type.held(address) != nullptr) {
        value.set("type", Value::of_text(std::string(type.held(address)->type())));
        type.held(address)->describe(members);
    } else {
        value = write(type, address);
        value.sort_keys();
        value.text.erase(0, names == "file" || names == "sprite" ? value.text.find_last_of("/\\") + 1 : 0);
    }
    for (const Field& field : members.fields()) {
        value.members.push_back({std::string(field.name), {}, outline(*field.type, field.address, field.names)});
    }
    return value;
}

template <class T>
Value outline(const T& described) {
    return outline(field_type<T>(), const_cast<T*>(&described));
}

} // namespace

SetUp::SetUp(const SimulationState& state)
    : paths_(state.paths.version()), actions_{state.actions.entries_, state.actions.next_id_},
      ranks_(state.emitters.ranks().begin(), state.emitters.ranks().end()) {
    for (std::uint32_t index = 0; index < state.emitters.size(); ++index) {
        const Emitter& emitter = state.emitters[index];
        names_.push_back(emitter.name());
        behaviours_.push_back({emitter.counter(),
                               emitter.initializers_,
                               {emitter.actions_.entries_, emitter.actions_.next_id_},
                               core_of(emitter).delay,
                               core_of(emitter).duration});
    }
}

void SetUp::revert(SimulationState& state) const {
    const auto revert_list = [](ActionList& list, const Actions& saved) {
        list.entries_ = saved.entries;
        list.next_id_ = saved.next_id;
    };
    state.plans = {};
    state.paths.revert(paths_);
    revert_list(state.actions, actions_);
    state.emitters.revert(state, names_, ranks_);
    for (std::uint32_t index = 0; index < behaviours_.size(); ++index) {
        Emitter& emitter = state.emitters[index];
        const Behaviours& saved = behaviours_[index];
        emitter.initializers_ = saved.initializers;
        revert_list(emitter.actions_, saved.actions);
        core_of(emitter).counter = saved.counter;
        core_of(emitter).delay = saved.delay;
        core_of(emitter).duration = saved.duration;
    }
}

Value SetUp::outline_of(const ActionList& list) {
    // The turn in which an action was added keys its random numbers.
    const auto serial = [](std::uint64_t id) { return Value::of_number(static_cast<std::uint32_t>(id)); };
    Value actions = Value::of_object();
    for (const ActionList::Entry& entry : list.all()) {
        Value action = outline(entry.action);
        action.set("(serial)", serial(static_cast<std::uint64_t>(entry.id)));
        actions.members.push_back({std::to_string(actions.members.size() + 1) + " " + std::string(entry.action.type()),
                                   {},
                                   std::move(action)});
    }
    actions.members.push_back({"(ever added)", {}, serial(list.next_id_)});
    return actions;
}

Value SetUp::outline_of(const SimulationState& state) {
    Value paths = Value::of_object();
    for (const PathRef& path : state.paths.all()) {
        paths.members.push_back({path->name(), {}, outline(path->design())});
    }
    paths.sort_keys();
    Value emitters = Value::of_object();
    for (const Emitter* emitter : state.emitters.ranked()) {
        if (emitter->name().empty()) {
            continue;
        }
        Value own = outline(emitter->placement());
        own.set("(turn)", Value::of_number(state.emitters.ranks()[emitter->index()]));
        own.set("counter", outline(emitter->counter()));
        own.set("delay", outline(core_of(*emitter).delay));
        own.set("duration", outline(core_of(*emitter).duration));
        own.set("initializers", outline(emitter->initializers_));
        own.set("actions", outline_of(emitter->actions()));
        emitters.members.push_back({emitter->name(), {}, std::move(own)});
    }
    Value all = Value::of_object();
    all.set("capacity", outline(state.settings.capacity));
    all.set("paths", std::move(paths));
    all.set("emitters", std::move(emitters));
    all.set("actions", outline_of(state.actions));
    return all;
}

} // namespace throng::detail
