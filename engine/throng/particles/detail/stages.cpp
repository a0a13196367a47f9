// Runs the schedule's stages over all the particles.
#include <throng/particles/detail/state.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/vicinity.hpp>
#include <throng/simd/prefetch.hpp>

#include <bit>

namespace throng::detail {
namespace {

/// Below this many particles everything fits the cache in any order.
constexpr std::int64_t least_worth_tidying = 4000;
constexpr std::int64_t steps_between_tidying = 64;
/// Not the first step, whose events may hold the births of the whole crowd: the two together would be the peak of
/// memory.
constexpr std::int64_t first_tidying = 3;

const std::vector<const Pass*>& passes_for(const Stage& stage, const Rows& page) {
    return stage.passes[page.table().group()];
}

bool rests(const Pass& pass, const Step& step) {
    bool resting = false;
    blaming(pass, [&] { resting = pass.rests(step); });
    return resting;
}

bool neighbour_passes_rest(const Stage& stage, const Step& step) {
    return std::all_of(stage.neighbour_passes.begin(), stage.neighbour_passes.end(),
                       [&](const Pass* pass) { return rests(*pass, step); });
}

/// The same as the end of `run_rows`, with a reading after each pass.
void run_rows_inspected(SimulationState& state, const Stage& stage) {
    Stopwatch* const stopwatch = state.probes.stopwatch.get();
    if (stopwatch != nullptr) {
        stopwatch->fork(state.bench.pages.size());
    }
    for_batches(state, state.bench.pages.size(), context_for(state), [&](std::size_t page, const PassContext& context) {
        auto since = Stopwatch::Clock::now();
        const auto lap = [&](const Pass* pass) {
            since = stopwatch != nullptr ? stopwatch->lap(page, pass, since) : since;
        };
        for (const Pass* pass : passes_for(stage, state.bench.pages[page])) {
            run_pass(*pass, state.bench.pages[page], context);
            lap(pass);
            if (state.probes.motive_log && MotiveLog::concerns(*pass)) {
                state.probes.motive_log->note(page, state.bench.pages[page], *pass);
                lap(nullptr);
            }
        }
    });
    if (stopwatch != nullptr) {
        stopwatch->join();
    }
}

/// A batch of a few rows is mostly waiting for its table to say where the columns are, so that is asked for early.
void call_up(const Pages& pages, std::size_t page, const Stage& stage) {
    constexpr std::size_t lead = 3;
    const Table& table = pages[std::min(page + lead, pages.size() - 1)].table();
    for (std::uint64_t buckets = stage.buckets; buckets != 0; buckets &= buckets - 1) {
        fetch_line(&table.bucket(static_cast<std::size_t>(std::countr_zero(buckets))));
    }
    fetch_line(&table.bucket(type_buckets - 1) + 1); // the members that follow
}

void run_rows(SimulationState& state, const Stage& stage) {
    if (!neighbour_passes_rest(stage, state.now)) {
        const Timed timed(state.probes.stopwatch, "index");
        state.neighbourhood.freeze(state.world.storage(), state.bench.pages, stage.of_others, *state.settings.workers);
    }
    if (state.probes.stopwatch || state.probes.motive_log) {
        return run_rows_inspected(state, stage);
    }
    for_batches(state, state.bench.pages.size(), context_for(state), [&](std::size_t page, const PassContext& context) {
        call_up(state.bench.pages, page, stage);
        const Rows& rows = state.bench.pages[page];
        const std::uint32_t emitter = rows.table().group();
        (is_drowsy(rows, state.now) ? run_drowsily : run_calls)(stage.calls_of(emitter), rows, context,
                                                                state.bench.late[emitter] != 0);
    });
}

bool applies_to_all(const Pass& pass, const Rows& rows) {
    return pass.pickers.empty() && pass.transients.empty() && pass.fits(rows);
}

/// Calls `function(page, rows)` for the rows that take part in a shared stage.
template <class F>
void for_members(SimulationState& state, const Stage& stage, const F& function) {
    const PassContext context = context_for(state);
    for (std::size_t page = 0; page < state.bench.pages.size(); ++page) {
        const Rows& rows = state.bench.pages[page];
        const std::vector<const Pass*>& passes = passes_for(stage, rows);
        if (!passes.empty() && applies_to_all(*passes.front(), rows)) {
            function(page, rows);
            continue;
        }
        std::array<bool, Batch::capacity> member{};
        for (const Pass* pass : passes) {
            std::array<bool, Batch::capacity> picked;
            pick_rows(*pass, rows, context, picked.data());
            std::transform(picked.begin(), picked.begin() + rows.size(), member.begin(), member.begin(),
                           std::bit_or<bool>());
        }
        for_runs(rows, member.data(), [&](const Rows& run) {
            run.for_alike(passes.front()->transients, [&](const Rows& alike) { function(page, alike); });
        });
    }
}

void expect_all_finite(SimulationState& state, const Stage& stage) {
    if (stage.shared->guarded.empty()) {
        return;
    }
    for_batches(state, state.bench.pages.size(), {}, [&](std::size_t page, const PassContext& /*context*/) {
        if (const std::vector<const Pass*>& passes = passes_for(stage, state.bench.pages[page]); !passes.empty()) {
            expect_finite(*passes.front(), state.bench.pages[page]);
        }
    });
}

void run_crowd(SimulationState& state, const Stage& stage) {
    const Timed timed(state.probes.stopwatch, stage.shared->type, false);
    const PassContext context = keyed_for(*stage.shared, context_for(state));
    state.bench.batches.clear();
    for_members(state, stage,
                [&](std::size_t /*page*/, const Rows& rows) { state.bench.batches.emplace_back(rows, context); });
    stage.shared->crowd(*state.owner, state.bench.batches);
    for (std::size_t page = 0;
         state.probes.motive_log && MotiveLog::concerns(*stage.shared) && page < state.bench.pages.size(); ++page) {
        if (const std::vector<const Pass*>& passes = passes_for(stage, state.bench.pages[page]); !passes.empty()) {
            state.probes.motive_log->note(page, state.bench.pages[page], *passes.front());
        }
    }
}

Members members_of(SimulationState& state, const Stage& stage) {
    const auto wholly_in = [&](const Rows& page) {
        const std::span<const Call> calls = stage.calls_of(page.table().group());
        return (!calls.empty() &&
                (calls.front().plain_for == &page.table() || applies_to_all(*calls.front().pass, page))) ||
               page.table().data<Body>() == nullptr;
    };
    if (std::all_of(state.bench.pages.begin(), state.bench.pages.end(), wholly_in)) {
        return {};
    }
    state.bench.members.assign(state.bench.pages.size() * Batch::capacity, 0);
    for_members(state, stage, [&](std::size_t page, const Rows& rows) {
        std::fill_n(&state.bench.members[page * Batch::capacity + rows.first() - state.bench.pages[page].first()],
                    rows.size(), 1);
    });
    return state.bench.members;
}

void run_vicinities(SimulationState& state, const Stage& stage, Members members) {
    state.bench.directory.confine_writes(state.indexed([&](Space& space) { return space.strips(stage.whom).awake(); }));
    const auto view = [&](Sighting& sighting) {
        stage.shared->vicinities(Vicinity(sighting, state.bench.directory, state.now));
    };
    const int period = std::max(state.now.hz / Vicinity::turns_a_second, 1);
    state.space.for_sightings(members, state.now.number, static_cast<std::size_t>(period), std::cref(view));
}

void run_pairs(SimulationState& state, const Stage& stage, Members members) {
    const Space::PairRequest request{members, stage.whom, state.now.number, stage.keeps_pairs};
    const auto [tasks, awake] = state.indexed([&](Space& space) { return space.prepare_pairs(request); });
    state.bench.directory.confine_writes(awake);
    std::vector<EventLog>& events = state.bench.events;
    events.resize(std::max(events.size(), tasks));
    const PassContext context = keyed_for(*stage.shared, context_for(state));
    const auto resolve = [&](std::span<const Pair> pairs, std::size_t task) {
        PassContext own = context;
        own.events = &events[task];
        stage.shared->pairs(Pairs(pairs, state.bench.directory, own));
    };
    state.space.for_pairs(request, std::cref(resolve));
    for (std::size_t task = 0; task < tasks; ++task) {
        state.coming_events.take(events[task]);
    }
}

void run_search(SimulationState& state, const Stage& stage) {
    const Timed timed(state.probes.stopwatch, stage.shared->type, false);
    state.bench.directory.list(stage.of_others, state.bench.pages, *state.settings.workers);
    (stage.pairs() ? run_pairs : run_vicinities)(state, stage, members_of(state, stage));
}

} // namespace

void run_stages(SimulationState& state) {
    const ShapeLock lock(state.world.storage());
    const Raised in_passes(state.in_passes);
    list_pages(state.world.storage(), state.bench.pages);
    if (state.probes.motive_log) {
        state.probes.motive_log->begin(state.bench.pages, state.now.number);
    }
    state.space.forget_positions();
    state.space.forget_pairs();
    bool searched = false;
    for (const Stage& stage : state.plans.schedule->stages) {
        if (stage.shared != nullptr && rests(*stage.shared, state.now)) {
            continue;
        }
        if (stage.shared == nullptr) {
            if (!neighbour_passes_rest(stage, state.now)) {
                searched = true;
            }
            run_rows(state, stage);
        } else {
            blaming(*stage.shared, [&] {
                (stage.shared->searches() ? run_search : run_crowd)(state, stage);
                expect_all_finite(state, stage);
            });
            searched = searched || stage.shared->searches();
        }
        if (stage.moves) {
            state.space.forget_positions();
        }
        if (stage.moves && !stage.pairs()) {
            state.space.forget_pairs();
        }
    }
    if (searched && state.census.alive >= least_worth_tidying &&
        state.now.number % steps_between_tidying == first_tidying) {
        const Timed timed(state.probes.stopwatch, "re-sorting");
        state.space.tidy(state.world.storage());
    }
    state.space.forget_positions();
}

} // namespace throng::detail
