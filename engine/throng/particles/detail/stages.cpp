// Runs the schedule's stages over all the particles.
#include <throng/ecs/detail/permutation.hpp>
#include <throng/particles/detail/state.hpp>

namespace throng::detail {
namespace {

const std::vector<const Pass*>& passes_for(const Stage& stage, const Rows& page) {
    return stage.passes[page.table().group()];
}

template <class F>
void for_uses(const Stage& stage, const F& function) {
    for (const std::vector<const Pass*>& passes : stage.passes) {
        for (const Pass* pass : passes) {
            std::for_each(pass->uses.begin(), pass->uses.end(), function);
        }
    }
}

bool neighbour_passes_rest(const Stage& stage, const Step& step) {
    return std::all_of(stage.passes.begin(), stage.passes.end(), [&](const std::vector<const Pass*>& passes) {
        return passes.empty() || !passes.front()->reads_neighbours() || passes.front()->rests(step);
    });
}

/// The same as the end of `run_rows`, with a reading after each pass.
void run_rows_inspected(SimulationState& state, const Stage& stage) {
    Stopwatch* const stopwatch = state.stopwatch.get();
    if (stopwatch != nullptr) {
        stopwatch->fork(state.pages.size());
    }
    for_batches(state, state.pages.size(), context_for(state), [&](std::size_t page, const PassContext& context) {
        auto since = Stopwatch::Clock::now();
        const auto lap = [&](const Pass* pass) {
            since = stopwatch != nullptr ? stopwatch->lap(page, pass, since) : since;
        };
        for (const Pass* pass : passes_for(stage, state.pages[page])) {
            run_pass(*pass, state.pages[page], context);
            lap(pass);
            if (state.motive_log && MotiveLog::concerns(*pass)) {
                state.motive_log->note(page, state.pages[page], *pass);
                lap(nullptr);
            }
        }
    });
    if (stopwatch != nullptr) {
        stopwatch->join();
    }
}

void run_rows(SimulationState& state, const Stage& stage) {
    if (!neighbour_passes_rest(stage, state.now)) {
        state.neighbourhood.frozen.clear();
        for_uses(stage, [&](const Use& use) {
            if (use.of_neighbours && use.type != nullptr) {
                state.neighbourhood.frozen.add_frozen(*use.type, state.pages);
            }
        });
    }
    if (state.stopwatch || state.motive_log) {
        return run_rows_inspected(state, stage);
    }
    for_batches(state, state.pages.size(), context_for(state), [&](std::size_t page, const PassContext& context) {
        for (const Pass* pass : passes_for(stage, state.pages[page])) {
            run_pass(*pass, state.pages[page], context);
        }
    });
}

/// Calls `function(page, rows)` for the rows that take part in a shared stage.
template <class F>
void for_members(SimulationState& state, const Stage& stage, const F& function) {
    const PassContext context = context_for(state);
    for (std::size_t page = 0; page < state.pages.size(); ++page) {
        const Rows& rows = state.pages[page];
        const std::vector<const Pass*>& passes = passes_for(stage, rows);
        std::array<bool, Batch::capacity> member{};
        for (const Pass* pass : passes) {
            std::array<bool, Batch::capacity> picked;
            pick_rows(*pass, rows, context, picked.data());
            std::transform(picked.begin(), picked.begin() + rows.size(), member.begin(), member.begin(),
                           std::bit_or<bool>());
        }
        for_runs(rows, member.data(), [&](const Rows& run) { function(page, run); });
    }
}

void run_crowd(SimulationState& state, const Stage& stage) {
    const Timed timed(state.stopwatch, stage.shared->type, false);
    const PassContext context = keyed_for(*stage.shared, context_for(state));
    state.batches.clear();
    for_members(state, stage,
                [&](std::size_t /*page*/, const Rows& rows) { state.batches.emplace_back(rows, context); });
    stage.shared->crowd(state.batches);
    for (std::size_t page = 0; state.motive_log && MotiveLog::concerns(*stage.shared) && page < state.pages.size();
         ++page) {
        if (const std::vector<const Pass*>& passes = passes_for(stage, state.pages[page]); !passes.empty()) {
            state.motive_log->note(page, state.pages[page], *passes.front());
        }
    }
}

PairFinder::Members members_of(SimulationState& state, const Stage& stage) {
    const auto wholly_in = [&](const Rows& page) {
        const std::vector<const Pass*>& passes = passes_for(stage, page);
        return page.table().data<Body>() == nullptr ||
               (!passes.empty() && passes.front()->pickers.empty() && fits(passes.front()->uses, page.table()));
    };
    if (std::all_of(state.pages.begin(), state.pages.end(), wholly_in)) {
        return {};
    }
    state.members.assign(state.pages.size() * Batch::capacity, 0);
    for_members(state, stage, [&](std::size_t page, const Rows& rows) {
        std::fill_n(&state.members[page * Batch::capacity + rows.first() - state.pages[page].first()], rows.size(), 1);
    });
    return state.members;
}

void run_pairs(SimulationState& state, const Stage& stage) {
    const Timed timed(state.stopwatch, stage.shared->type, false);
    const SpatialIndex& index = state.index;
    const PassContext context = keyed_for(*stage.shared, context_for(state));
    const PairFinder::Members members = members_of(state, stage);
    state.directory.clear();
    for_uses(stage, [&](const Use& use) { state.directory.add(*use.type, state.pages); });

    const auto resolve = [&](std::span<const Pair> pairs) {
        if (!pairs.empty()) {
            stage.shared->pairs(Pairs(pairs, state.directory, context));
        }
    };

    // The pairs of large bodies are found side by side, but they may share anyone, so they are resolved in turn.
    constexpr std::size_t large_in_a_task = 16;
    constexpr std::size_t most_large_tasks = 32;
    const std::size_t tasks = (index.large().size() + large_in_a_task - 1) / large_in_a_task;
    state.pair_finders.resize(std::max(state.settings.workers->count(), most_large_tasks));
    for (std::size_t done = 0; done < tasks; done += most_large_tasks) {
        std::array<std::span<const Pair>, most_large_tasks> found;
        state.settings.workers->each(std::min(most_large_tasks, tasks - done), [&](std::size_t task,
                                                                                   std::size_t /*worker*/) {
            const std::span rest = index.large().subspan((done + task) * large_in_a_task);
            found[task] =
                state.pair_finders[task].of_large(index, rest.first(std::min(rest.size(), large_in_a_task)), members);
        });
        std::for_each(found.begin(), found.end(), resolve);
    }

    // A run of strips shares particles only with the runs beside it, so every other one can go at once. The strips wrap
    // round, which makes the last of an odd number a neighbour of the first.
    const std::size_t runs = index.runs().size() - 1;
    const auto run_every_other = [&](std::size_t first, std::size_t count) {
        state.settings.workers->each(count, [&](std::size_t task, std::size_t worker) {
            const std::size_t run = first + 2 * task;
            for (std::size_t strip = index.runs()[run]; strip < index.runs()[run + 1]; ++strip) {
                resolve(state.pair_finders[worker].in_strip(index, strip, members));
            }
        });
    };
    run_every_other(0, runs / 2);
    run_every_other(1, runs / 2);
    run_every_other(runs - 1, runs % 2);
}

} // namespace

void run_stages(SimulationState& state) {
    const ShapeLock lock(state.world.storage());
    const Raised in_passes(state.in_passes);
    list_pages(state.world.storage(), state.pages);
    if (state.motive_log) {
        state.motive_log->begin(state.pages, state.now.number);
    }
    state.indexed_layout.reset();
    bool indexed_for_interaction = false;
    for (const Stage& stage : state.schedule->stages) {
        if (stage.shared != nullptr && stage.shared->rests(state.now)) {
            continue;
        }
        const bool of_pairs = stage.shared != nullptr && stage.shared->pairs;
        // The passes of Phase::interact share one index, although they nudge positions.
        if ((of_pairs || !neighbour_passes_rest(stage, state.now)) &&
            (stage.phase != Phase::interact || !indexed_for_interaction)) {
            state.current_index();
            indexed_for_interaction = stage.phase == Phase::interact;
        }
        if (stage.shared == nullptr) {
            run_rows(state, stage);
        } else if (of_pairs) {
            run_pairs(state, stage);
        } else {
            run_crowd(state, stage);
        }
        if (stage.moves) {
            state.indexed_layout.reset();
        }
    }
    if (indexed_for_interaction) {
        tidy_rows(state);
    }
    state.indexed_layout.reset();
}

void tidy_rows(SimulationState& state) {
    /// Below this many particles everything fits the cache in any order.
    constexpr std::int64_t least_worth_it = 6000;
    constexpr std::int64_t steps_between = 32;
    if (state.census.alive < least_worth_it || state.now.number % steps_between != 0) {
        return;
    }
    const Timed timed(state.stopwatch, "re-sorting");
    Storage& storage = state.world.storage();
    state.orders.resize(storage.table_count());
    state.order_of_page.clear();
    for (std::size_t number = 0; number < storage.table_count(); ++number) {
        const Table& table = storage.table(number);
        const std::size_t rows = table.group() != no_group ? table.size() : 0;
        state.orders[number].clear();
        state.orders[number].reserve(rows);
        state.order_of_page.insert(state.order_of_page.end(), (rows + Batch::capacity - 1) / Batch::capacity,
                                   &state.orders[number]);
    }
    for (std::size_t strip = 0; strip < state.index.strip_count(); ++strip) {
        for (const SpatialIndex::Entry& entry : state.index.strip(strip)) {
            if (!entry.is_ghost()) {
                const std::size_t page = page_of(entry.mark);
                state.order_of_page[page]->push_back(
                    static_cast<std::uint32_t>(state.pages[page].first() + row_of(entry.mark)));
            }
        }
    }
    for (std::size_t number = 0; number < storage.table_count(); ++number) {
        Table& table = storage.table(number);
        if (state.orders[number].size() > Batch::capacity) {
            permute_rows(storage, table, state.orders[number], *state.settings.workers, state.permute_scratch);
        }
    }
}

} // namespace throng::detail
