#include <throng/particles/snapshot.hpp>

#include <throng/core/described.hpp>
#include <throng/core/detail/reader.hpp>
#include <throng/ecs/detail/saved_column.hpp>
#include <throng/ecs/detail/saved_world.hpp>
#include <throng/particles/detail/state.hpp>

#include <charconv>

namespace throng {
namespace {

using detail::saved_member;
using detail::SimulationState;

constexpr int format_version = 1;
constexpr double any_count = 0x1p53;

struct SavedEmitter {
    std::string name;
    detail::EmitterState state;
    Vec2 at{0, 0};
    float angle = 0;

    void describe(Parameters& p) {
        p("name", name);
        p("state", state);
        p("at", at).between(-any_count, any_count);
        p("angle", angle).between(-any_count, any_count);
    }
};

struct SavedClock {
    std::int64_t step = 0;
    int hz = 60;
    std::string seed; ///< In decimal, since a number in a file holds only 53 bits.
    Vec2 pointer{0, 0};
    Census census;
    std::vector<SavedEmitter> emitters;

    void describe(Parameters& p) {
        p("step", step).between(0, any_count);
        p("hz", hz).between(1, limits::steps_per_second);
        p("seed", seed);
        p("pointer", pointer);
        p("spawned", census.spawned).between(0, any_count);
        p("peak_alive", census.peak_alive).between(0, any_count);
        p("arrived", census.arrived).between(0, any_count);
        p("killed", census.killed).between(0, any_count);
        p("refused", census.refused).between(0, any_count);
        p("emitters", emitters);
    }

    /// Counters multiply a time by a rate, which must fit a whole number.
    void validate() const {
        const auto is_too_late = [this](std::int64_t steps) { return steps / hz > std::int64_t{1'000'000'000}; };
        if (is_too_late(step) || std::any_of(emitters.begin(), emitters.end(), [&](const SavedEmitter& emitter) {
                return is_too_late(emitter.state.ticks);
            })) {
            throw Error("the saved state is damaged: a clock has run for more than 1e9 seconds");
        }
    }
};

struct SavedSprite : Sprite {
    void describe(Parameters& p) {
        p("name", name);
        p("frames", frames).at_least(1);
        p("frame_rate", frame_rate);
        p("additive", additive);
    }
};

/// What the numbers in Image and Fate stand for.
struct SavedNames {
    std::vector<SavedSprite> sprites;
    std::vector<std::string> causes;

    void describe(Parameters& p) {
        p("sprites", sprites);
        p("causes", causes);
    }
};

/// Calls `function(key, fields)` for each system, and each action that has state. An action's key is its type and its
/// number among those.
template <class F>
void for_action_states(const SimulationState& state, const F& function) {
    std::map<std::string_view, int> seen;
    for (detail::ActionInterface* action : state.schedule->preparers) {
        Parameters parameters;
        action->describe_state(parameters);
        if (!parameters.fields().empty()) {
            function(std::string(action->type()) + ' ' + std::to_string(++seen[action->type()]), parameters.fields());
        }
    }
    for (Systems::Entry& system : state.owner->systems().entries()) {
        Parameters parameters;
        parameters("(enabled)", system.enabled);
        system.system->describe_state(parameters);
        function("system: " + system.name, parameters.fields());
    }
}

/// With `for_real` off it reads into scratch values, to find what is damaged before anything is changed.
void restore_actions(const SimulationState& state, const Value& saved, bool for_real) {
    for_action_states(state, [&](const std::string& key, const std::vector<detail::Field>& fields) {
        for (const detail::Field& field : fields) {
            if (const Value* value = saved.find(key) != nullptr ? saved.find(key)->find(field.name) : nullptr) {
                const std::shared_ptr<void> scratch = field.type->make();
                detail::Field target = field;
                target.address = for_real ? field.address : scratch.get();
                detail::Reader reader;
                reader.read(*value, target);
                reader.finish();
            }
        }
    });
}

std::vector<std::string> emitter_names(const SimulationState& state) {
    std::vector<std::string> names;
    names.reserve(state.emitters.size());
    for (const Emitter& emitter : state.emitters) {
        names.push_back(emitter.name());
    }
    return names;
}

detail::Storage restore_world(const SimulationState& state, const Value& saved, Unknown unknown) {
    const auto starting_value = [&](std::uint32_t group, const ComponentType& type) -> const void* {
        if (group == detail::no_group) {
            return nullptr;
        }
        const detail::EmitterPlan& plan = state.schedule->emitters[group];
        const auto found = std::find(plan.components.begin(), plan.components.end(), &type);
        return found != plan.components.end() ? plan.starting_values[found - plan.components.begin()].get() : nullptr;
    };
    return detail::restore_storage(
        saved, {emitter_names(state), state.world.storage().types(), starting_value, unknown == Unknown::drop});
}

void expect_all_counted(const Census& census, const detail::Storage& storage, const Value& saved) {
    std::int64_t accounted = census.arrived + census.killed;
    for (std::size_t number = 0; number < storage.table_count(); ++number) {
        const detail::Table& table = storage.table(number);
        accounted += table.group() != detail::no_group ? static_cast<std::int64_t>(table.size()) : 0;
    }
    if (accounted != census.spawned) {
        detail::refuse_damaged(saved, std::to_string(census.spawned) + " particles were born, but " +
                                          std::to_string(accounted) + " are alive, arrived or killed");
    }
}

void restore_clock(SimulationState& state, const SavedClock& clock) {
    std::from_chars(clock.seed.data(), clock.seed.data() + clock.seed.size(), state.settings.seed);
    state.settings.hz = clock.hz;
    state.now.pointer = clock.pointer;
    state.set_clock(clock.step);
    state.census = clock.census;
    state.census.alive = state.owner->census().alive;
    for (Emitter& emitter : state.emitters) {
        emitter.state() = {};
    }
    for (const SavedEmitter& saved : clock.emitters) {
        if (const auto found = state.emitters_by_name.find(saved.name); found != state.emitters_by_name.end()) {
            Emitter& emitter = *found->second;
            emitter.state() = saved.state;
            emitter.placement().at = saved.at;
            emitter.placement().angle = saved.angle;
        }
    }
}

/// Turns the saved numbers of sprites, causes and emitters into this simulation's.
void renumber(SimulationState& state, const SavedNames& names) {
    std::vector<std::uint16_t> sprites;
    sprites.reserve(names.sprites.size());
    for (const Sprite& sprite : names.sprites) {
        sprites.push_back(state.sprite_for(sprite));
    }
    state.world.each([&](Image& image) { image.sprite = image.sprite < sprites.size() ? sprites[image.sprite] : 0; });
    state.world.each([&](detail::Fate& fate) {
        if (fate.value > detail::Fate::arrived) {
            fate.value = state.fate_for(fate.value < names.causes.size() ? names.causes[fate.value] : "killed");
        }
    });
    state.world.each_table([](const Rows& rows) {
        for (Id& id : rows.table().group() != detail::no_group ? rows.column<Id>() : std::span<Id>()) {
            id.value = std::uint64_t{rows.table().group()} << Id::birth_bits | id.birth();
        }
    });
}

} // namespace

Value detail::save_progress(const SimulationState& state) {
    state.owner->prepare();
    SavedClock clock{state.now.number, state.now.hz, std::to_string(state.settings.seed), state.now.pointer,
                     state.census};
    clock.census.refused = std::min(clock.census.refused, static_cast<std::int64_t>(any_count));
    for (const Emitter& emitter : state.emitters) {
        clock.emitters.push_back({emitter.name(), emitter.state(), emitter.placement().at, emitter.placement().angle});
    }
    Value saved = Value::of_object();
    saved.set("clock", to_value(clock));
    Value& actions = saved.set("actions", Value::of_object());
    for_action_states(state, [&](const std::string& key, const std::vector<Field>& fields) {
        Value& action = actions.set(key, Value::of_object());
        for (const Field& field : fields) {
            action.set(field.name, write(*field.type, field.address));
        }
    });
    return saved;
}

Value save_state(const Simulation& simulation) {
    const SimulationState& state = simulation.state();
    state.expect_between_steps("save the state");
    Value saved = detail::save_progress(state);
    SavedNames names{.causes = {state.causes.begin(), state.causes.end()}};
    for (const Sprite& sprite : state.sprites) {
        names.sprites.push_back({sprite});
    }
    saved.set("version", Value::of_number(format_version));
    saved.set("names", to_value(names));
    saved.set("world", detail::save_storage(state.world.storage(), emitter_names(state)));
    return saved;
}

void restore_state(Simulation& simulation, const Value& state, Unknown unknown) {
    SimulationState& target = simulation.state();
    target.expect_between_steps("restore a state");
    simulation.prepare();
    for (const Systems::Entry& entry : target.systems.entries()) {
        entry.system->declare(target.world);
    }
    if (const Value& version = saved_member(state, "version", Value::Kind::number); version.number != format_version) {
        throw InputError(version.location, "this state was saved by a newer release of Throng");
    }
    const auto clock = from_value<SavedClock>(saved_member(state, "clock", Value::Kind::object));
    const auto names = from_value<SavedNames>(saved_member(state, "names", Value::Kind::object));
    const Value& actions = saved_member(state, "actions", Value::Kind::object);
    restore_actions(target, actions, false);
    detail::Storage storage = restore_world(target, saved_member(state, "world", Value::Kind::object), unknown);
    expect_all_counted(clock.census, storage, *state.find("clock"));

    take_restored(target.world.storage(), std::move(storage));
    restore_clock(target, clock);
    restore_actions(target, actions, true);
    renumber(target, names);
    target.events.clear();
    target.coming_events.clear();
    detail::make_plans(target, true);
    target.world.each([](PreviousPosition& previous, const Position& position) { previous.value = position.value; });
}

} // namespace throng
