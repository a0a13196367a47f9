// Makes particles.
#include <throng/particles/detail/state.hpp>
#include <throng/simd/prefetch.hpp>

namespace throng::detail {
namespace {

/// Where an emitter is, and which way it points.
struct Frame {
    Vec2 origin;
    float angle;
    Vec2 velocity{0, 0};
};

const Table& home_of(const SimulationState& state, const Emitter& emitter) {
    return state.world.storage().table(state.plans.of(emitter.index()).table);
}

/// `rows` are those that the emitter's table will have by then. The dead keep theirs until their young are born.
std::size_t admit(SimulationState& state, std::int64_t wanted, std::size_t rows) {
    Census& census = state.census;
    const std::int64_t room =
        std::min(state.settings.capacity - census.alive, static_cast<std::int64_t>(limits::entities_alike - rows));
    const std::int64_t count = std::clamp<std::int64_t>(room, 0, wanted);
    census.refused += std::min(wanted - count, INT64_MAX - census.refused);
    census.spawned += count;
    census.alive += count;
    census.peak_alive = std::max(census.peak_alive, census.alive);
    return static_cast<std::size_t>(count);
}

Rows add_rows(SimulationState& state, Emitter& emitter, std::size_t count) {
    const EmitterPlan& plan = state.plans.of(emitter.index());
    Storage& storage = state.world.storage();
    const Table& table = storage.table(plan.table);
    const Rows rows = rows_of(storage, table, table.size(), count);
    storage.create(plan.table, count);
    for (std::size_t i = 0; i < plan.components.size(); ++i) {
        table.find(*plan.components[i])->fill(rows.first(), count, plan.starting_values[i].get());
    }
    const ShapeLock lock(storage);
    const std::span<Id> ids = rows.column<Id>();
    for (std::size_t row = 0; row < count; ++row) {
        ids[row].value = std::uint64_t{emitter.index()} << Id::birth_bits |
                         static_cast<std::uint64_t>(core_of(emitter).state.births++);
        state.coming_events.add(Spawned{rows.entity(row)});
    }
    return rows;
}

void run_for_newborn(SimulationState& state, const std::vector<const Pass*>& passes, const Rows& rows) {
    PassContext context = context_for(state, true);
    context.parents = state.litter.parents;
    context.origins = state.litter.origins;
    context.first_born = rows.first();
    const std::size_t batches = passes.empty() ? 0 : (rows.size() + Batch::capacity - 1) / Batch::capacity;
    for_batches(state, batches, context, [&](std::size_t number, const PassContext& own) {
        const std::size_t first = number * Batch::capacity;
        for (const Pass* pass : passes) {
            run_pass(*pass, rows.part(first, std::min(Batch::capacity, rows.size() - first)), own);
        }
    });
}

/// Takes what the initializers made from the emitter's frame into the world. `frame_of(row)` gives the frame.
void place_litter(const Rows& rows, const auto& frame_of) {
    const std::span<Position> positions = rows.column<Position>();
    const std::span<Velocity> velocities = rows.column<Velocity>();
    const std::span<Heading> headings = rows.column<Heading>();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Frame frame = frame_of(row);
        if (frame.angle != 0) {
            const Vec2 turn = direction_of(frame.angle);
            positions[row].value = rotated(positions[row].value, turn);
            velocities[row].value = rotated(velocities[row].value, turn);
        }
        positions[row].value += frame.origin;
        velocities[row].value += frame.velocity;
        if (!headings.empty()) {
            headings[row].degrees += frame.angle;
        }
    }
}

/// Makes so many, who are admitted already, with one run of the emitter's passes. `place(rows)` follows the
/// initializers.
Rows give_birth(SimulationState& state, Emitter& emitter, std::size_t count, const auto& place) {
    const EmitterPlan& plan = state.plans.of(emitter.index());
    const Rows rows = add_rows(state, emitter, count);
    const ShapeLock lock(state.world.storage()); // or the columns would count as lent, and could not sleep
    run_for_newborn(state, plan.initializers, rows);
    place(rows);
    run_for_newborn(state, plan.births, rows);
    const std::span<const Position> positions = rows.column<const Position>();
    const std::span<PreviousPosition> previous = rows.column<PreviousPosition>();
    for (std::size_t row = 0; row < previous.size(); ++row) {
        previous[row].value = positions[row].value;
    }
    state.litter.parents.clear();
    state.litter.origins.clear();
    return rows;
}

void make_up_time(const Rows& rows, float seconds, bool moving) {
    for (Age& age : rows.column<Age>()) {
        age.seconds += seconds;
    }
    const std::span<Position> positions = rows.column<Position>();
    const std::span<const Velocity> velocities = rows.column<const Velocity>();
    for (std::size_t row = 0; moving && row < rows.size(); ++row) {
        positions[row].value += velocities[row].value * seconds;
    }
}

Rows give_bursts(SimulationState& state, Emitter& emitter, std::span<Burst> bursts) {
    const std::size_t before = home_of(state, emitter).size();
    std::size_t total = 0;
    for (Burst& burst : bursts) {
        const std::size_t count = admit(state, burst.count, before + total);
        burst.count = static_cast<std::int64_t>(count);
        if (burst.parent) {
            state.litter.parents.resize(total);
            state.litter.parents.resize(total + count, burst.parent);
            state.litter.origins.resize(total + count, burst.at.value_or(core_of(emitter).state.position));
        }
        total += count;
    }
    const bool moving = state.plans.of(emitter.index()).changes(component_type<Position>(), Phase::move);
    return give_birth(state, emitter, total, [&](const Rows& rows) {
        std::size_t first = 0;
        for (const Burst& burst : bursts) {
            const Rows litter = rows.part(first, static_cast<std::size_t>(burst.count));
            const Frame frame{burst.at.value_or(core_of(emitter).state.position),
                              core_of(emitter).state.angle + burst.angle, burst.velocity};
            place_litter(litter, [&](std::size_t /*row*/) { return frame; });
            if (burst.ago > 0) {
                make_up_time(litter, burst.ago, moving);
            }
            first += litter.size();
        }
    });
}

/// Each of the counter's births is where the emitter was at its moment.
void give_counted(SimulationState& state, Emitter& emitter, std::size_t count, const Frame& from) {
    EmitterState& own = core_of(emitter).state;
    const float turn = wrapped_degrees(own.angle - from.angle);
    const auto moment_of = [&](std::size_t row) { return core_of(emitter).moment_of(static_cast<std::int64_t>(row)); };
    const Rows rows = give_birth(state, emitter, count, [&](const Rows& born) {
        place_litter(born, [&](std::size_t row) {
            const float share = moment_of(row).value_or(static_cast<float>(row + 1) / static_cast<float>(count));
            return Frame{mix(from.origin, own.position, share), from.angle + turn * share};
        });
    });
    if (const float lag = core_of(emitter).lag(state.now.hz); lag > 0 || moment_of(count - 1).value_or(0) > 0) {
        const std::span<const Position> positions = rows.column<const Position>();
        const std::span<const Velocity> velocities = rows.column<const Velocity>();
        own.first_latecomer = rows.first();
        for (std::size_t row = 0; row < count; ++row) {
            own.latecomers.push_back(
                {1 - moment_of(row).value_or(0) + lag, positions[row].value, velocities[row].value});
        }
    }
}

/// Each of thousands of emitters would wait for its parts, one after another, so those are asked for early.
void call_up(std::span<Emitter* const> emitters, std::size_t rank) {
    constexpr std::size_t lead = 4;
    constexpr std::size_t line = 64;
    if (rank + 3 * lead >= emitters.size()) {
        return;
    }
    for (std::size_t offset = 0; offset < sizeof(Emitter); offset += line) {
        fetch_line(reinterpret_cast<const char*>(emitters[rank + 3 * lead]) + offset);
    }
    for (std::size_t offset = 0; offset < sizeof(EmitterCore); offset += line) {
        fetch_line(reinterpret_cast<const char*>(&core_of(*emitters[rank + 2 * lead])) + offset);
    }
    if (const Counter& counter = core_of(*emitters[rank + lead]).counter) {
        fetch_line(&counter.model());
    }
}

/// A pass that calls `function(component, latecomer, step)`.
template <class Component, class F>
PassOptions plan_for_latecomers(Plan& plan, Phase phase, const F& function) {
    const auto pass = [function](const Batch& batch, std::span<const Latecomer> born) {
        for (std::size_t row = 0; row < born.size(); ++row) {
            function(batch.column<Component>()[row], born[row], batch.step());
        }
    };
    return plan.latecomers(phase, pass).template writes<Component>();
}

} // namespace

void plan_latecomers(Plan& plan, const EmitterPlan& planned) {
    if (planned.changes(component_type<Velocity>(), Phase::steer)) {
        plan_for_latecomers<Velocity>(plan, Phase::steer, [](Velocity& now, const Latecomer& born, const Step&) {
            now.value = mix(born.velocity, now.value, std::min(born.share, 1.F));
        }).last();
    }
    if (planned.changes(component_type<Position>(), Phase::move)) {
        plan_for_latecomers<Position>(plan, Phase::move, [](Position& now, const Latecomer& born, const Step&) {
            now.value = mix(born.position, now.value, born.share);
        }).last();
    }
    if (planned.changes(component_type<Age>(), Phase::finish)) {
        plan_for_latecomers<Age>(plan, Phase::finish, [](Age& age, const Latecomer& born, const Step& step) {
            age.seconds -= (1 - born.share) * step.dt;
        });
    }
}

void spawn_due(SimulationState& state) {
    const Timed timed(state.probes.stopwatch, "births");
    const Random random = context_for(state).random;
    const std::span<Emitter* const> emitters = state.emitters.ranked();
    state.bench.late.assign(emitters.size(), 0);
    for (std::size_t rank = 0; rank < emitters.size(); ++rank) {
        call_up(emitters, rank);
        Emitter& emitter = *emitters[rank];
        if (emitter.name().empty()) {
            continue;
        }
        if (core_of(emitter).state.waited + core_of(emitter).state.ticks == 0) {
            core_of(emitter).settle(state.now.pointer);
        }
        core_of(emitter).state.latecomers.clear();
        const Frame from{core_of(emitter).state.position, core_of(emitter).state.angle};
        const std::int64_t due = core_of(emitter).advance(state.now, random.keyed(rank), emitter.name());
        if (const std::size_t count = due > 0 ? admit(state, due, home_of(state, emitter).size()) : 0; count > 0) {
            give_counted(state, emitter, count, from);
            state.bench.late[emitter.index()] = 1;
        }
    }
    spawn_bursts(state);
}

void spawn_bursts(SimulationState& state) {
    const Timed timed(state.probes.stopwatch, "births");
    for (Emitter* const next : state.emitters.ranked()) {
        Emitter& emitter = *next;
        if (std::vector<Burst>& bursts = core_of(emitter).state.bursts; !bursts.empty()) {
            give_bursts(state, emitter, bursts);
            bursts.clear();
            core_of(emitter).state.asked = 0;
        }
    }
}

Rows spawn_now(SimulationState& state, Emitter& emitter, const Burst& burst) {
    const Timed timed(state.probes.stopwatch, "births");
    Burst admitted = burst;
    return give_bursts(state, emitter, {&admitted, 1});
}

} // namespace throng::detail
