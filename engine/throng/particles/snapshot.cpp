#include <throng/particles/snapshot.hpp>

#include <throng/core/described.hpp>
#include <throng/ecs/storage/saved_world.hpp>
#include <throng/particles/detail/action_states.hpp>

#include <charconv>

namespace throng {
namespace {

using detail::saved_member;
using detail::SimulationState;

constexpr int format_version = 1;

struct SavedEmitter {
    std::string name;
    detail::EmitterState state;
    Vec2 at{0, 0};
    float angle = 0;

    void describe(Parameters& p) {
        p("name", name);
        p("state", state);
        p("at", at).between(-limits::state, limits::state);
        p("angle", angle).between(-limits::state, limits::state);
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
        p("step", step).between(0, limits::state);
        p("hz", hz).between(1, limits::steps_per_second);
        p("seed", seed);
        p("pointer", pointer);
        p("spawned", census.spawned).between(0, limits::state);
        p("peak_alive", census.peak_alive).between(0, limits::state);
        p("arrived", census.arrived).between(0, limits::state);
        p("killed", census.killed).between(0, limits::state);
        p("refused", census.refused).between(0, limits::state);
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

Value clock_of(const SimulationState& state, std::span<Emitter* const> emitters) {
    SavedClock clock{state.now.number, state.now.hz, std::to_string(state.settings.seed), state.now.pointer,
                     state.census};
    clock.census.refused = std::min(clock.census.refused, static_cast<std::int64_t>(limits::state));
    for (const Emitter* emitter : emitters) {
        if (!emitter->name().empty()) {
            clock.emitters.push_back(
                {emitter->name(), core_of(*emitter).state, emitter->placement().at, emitter->placement().angle});
        }
    }
    return to_value(clock);
}

/// Actions may count in steps, so a state cannot be converted to another rate.
void check_clock(const SimulationState& state, const SavedClock& clock, const Value& saved, Unknown unknown,
                 detail::Losses& losses) {
    if (clock.hz != state.settings.hz) {
        const std::string hz = std::to_string(clock.hz);
        const std::string mismatch = "this state was saved at " + hz +
                                     " steps a second, and the simulation was made for " +
                                     std::to_string(state.settings.hz);
        if (unknown == Unknown::refuse) {
            throw InputError(saved.location, mismatch + ": give it Settings::hz = " + hz +
                                                 ", or restore with Unknown::drop to take the save's");
        }
        losses.add(saved.location, mismatch + ": its hz is now " + hz);
    }
    for (const SavedEmitter& emitter : clock.emitters) {
        if (state.emitters.find(emitter.name) == nullptr) {
            losses.add(saved.location,
                       "the saved state of the emitter '" + emitter.name + "' is left out: that is gone");
        }
    }
}

std::vector<std::string> emitter_names(const SimulationState& state) {
    std::vector<std::string> names;
    names.reserve(state.emitters.size());
    for (std::uint32_t index = 0; index < state.emitters.size(); ++index) {
        names.push_back(state.emitters[index].name());
    }
    return names;
}

detail::Storage restore_world(const SimulationState& state, const Value& saved, Unknown unknown,
                              detail::Losses& losses) {
    const auto starting_value = [&](std::uint32_t group, const ComponentType& type) -> const void* {
        if (group == detail::no_group) {
            return nullptr;
        }
        const detail::EmitterPlan& plan = state.plans.of(group);
        const auto found = std::find(plan.components.begin(), plan.components.end(), &type);
        return found != plan.components.end() ? plan.starting_values[found - plan.components.begin()].get() : nullptr;
    };
    return detail::restore_storage(
        saved, {emitter_names(state), state.world.storage().types(), starting_value, unknown == Unknown::drop, losses});
}

/// A motive's memory is named by its place among the passes, which another release may plan otherwise. The motive
/// then thinks anew, and the save is not refused for a column that nothing asks for.
void declare_memories(SimulationState& state, const Value& world) {
    for (const Value& table : saved_member(world, "tables", Value::Kind::list).items) {
        for (const Value::Member& column : saved_member(table, "components", Value::Kind::object).members) {
            if (column.key.starts_with(detail::MotiveMemory::name)) {
                state.world.storage().declare(state.names.type_for(column.key, component_type<detail::MotiveMemory>()));
            }
        }
    }
}

bool holds_host_bodies(const Value& world) {
    const std::vector<Value>& tables = saved_member(world, "tables", Value::Kind::list).items;
    return std::any_of(tables.begin(), tables.end(), [](const Value& table) {
        return table.find("emitter") == nullptr &&
               saved_member(table, "components", Value::Kind::object).find(Body::name) != nullptr;
    });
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
    for (Emitter* emitter : state.emitters.all()) {
        core_of(*emitter).state = {};
    }
    for (const SavedEmitter& saved : clock.emitters) {
        if (Emitter* emitter = state.emitters.find(saved.name)) {
            core_of(*emitter).state = saved.state;
            emitter->placement().at = saved.at;
            emitter->placement().angle = saved.angle;
        }
    }
}

/// Turns the saved numbers of sprites, causes and emitters into this simulation's.
void renumber(SimulationState& state, const SavedNames& names) {
    std::vector<std::uint16_t> sprites;
    sprites.reserve(names.sprites.size());
    for (const Sprite& sprite : names.sprites) {
        sprites.push_back(state.names.sprite_for(sprite));
    }
    state.world.each([&](Image& image) { image.sprite = image.sprite < sprites.size() ? sprites[image.sprite] : 0; });
    state.world.each([&](detail::Fate& fate) {
        if (fate.value > detail::Fate::arrived) {
            fate.value = state.names.fate_for(fate.value < names.causes.size() ? names.causes[fate.value] : "killed");
        }
    });
    state.world.each_table([](const Rows& rows) {
        for (Id& id : rows.table().group() != detail::no_group ? rows.column<Id>() : std::span<Id>()) {
            id.value = std::uint64_t{rows.table().group()} << Id::birth_bits | id.birth();
        }
    });
}

} // namespace

Value detail::progress_of(const SimulationState& state) {
    state.owner->make_plans();
    Value progress = Value::of_object();
    progress.set("clock", clock_of(state, state.emitters.ranked()));
    progress.set("actions", action_states_of(state));
    return progress;
}

Value save_state(const Simulation& simulation) {
    state_of(simulation).expect_whole("save the state");
    return save_as_it_is(simulation);
}

Value save_as_it_is(const Simulation& simulation) {
    const SimulationState& state = state_of(simulation);
    state.expect_between_steps("save the state");
    state.owner->make_plans();
    Value saved = Value::of_object();
    saved.set("clock", clock_of(state, state.emitters.all()));
    saved.set("actions", detail::save_action_states(state));
    SavedNames names{.causes = {state.names.causes.begin(), state.names.causes.end()}};
    for (const Sprite& sprite : state.names.sprites) {
        names.sprites.push_back({sprite});
    }
    saved.set("version", Value::of_number(format_version));
    saved.set("names", to_value(names));
    saved.set("world", detail::save_storage(state.world.storage(), emitter_names(state)));
    return saved;
}

std::vector<Diagnostic> restore_state(Simulation& simulation, const Value& state, Unknown unknown) {
    SimulationState& target = state_of(simulation);
    target.expect_between_steps("restore a state");
    simulation.make_plans();
    for (const Systems::Entry& entry : target.systems.entries()) {
        for (const detail::Use& use : entry.system->uses()) {
            target.world.storage().declare(*use.type);
        }
    }
    for (const std::unique_ptr<detail::EmitterPlan>& plan : target.plans.schedule->emitters) {
        for (const detail::Pass& pass : plan->passes) {
            for (const detail::Use& use : pass.uses) {
                if (use.type != nullptr) {
                    target.world.storage().declare(*use.type);
                }
            }
        }
    }
    if (const Value& version = saved_member(state, "version", Value::Kind::number); version.number != format_version) {
        throw InputError(version.location, "this state was saved by a newer release of Throng");
    }
    const auto clock = from_value<SavedClock>(saved_member(state, "clock", Value::Kind::object));
    const auto names = from_value<SavedNames>(saved_member(state, "names", Value::Kind::object));
    detail::Losses losses;
    check_clock(target, clock, *state.find("clock"), unknown, losses);
    const detail::ActionRestorer actions(target, saved_member(state, "actions", Value::Kind::object), losses);
    const Value& world = saved_member(state, "world", Value::Kind::object);
    declare_memories(target, world);
    if (!target.plans.host_bodies && holds_host_bodies(world)) {
        target.world.declare<Body>();
        detail::declare_for_host_bodies(target);
    }
    detail::Storage storage = restore_world(target, world, unknown, losses);
    expect_all_counted(clock.census, storage, *state.find("clock"));

    take_restored(target.world.storage(), std::move(storage));
    restore_clock(target, clock);
    actions.restore();
    renumber(target, names);
    target.events.clear();
    target.coming_events.clear();
    target.bench.events.clear();
    target.litter.parents.clear();
    target.failure.reset();
    detail::make_plans(target, true);
    target.world.each([](PreviousPosition& previous, const Position& position) { previous.value = position.value; });
    return losses.warnings();
}

} // namespace throng
