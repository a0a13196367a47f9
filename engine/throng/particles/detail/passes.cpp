// Runs one pass for one batch.
#include <throng/particles/detail/state.hpp>

namespace throng::detail {
namespace {

/// Particles take their turns at a motive with `every` in blocks of this many rows, so that kernels keep their speed.
constexpr std::size_t rows_in_a_turn = 64;

void run_turn(const Pass& pass, const Rows& block, const PassContext& context) {
    const std::span<Desire> desires = block.column<Desire>();
    const std::span memories(static_cast<MotiveMemory*>(block.column(*pass.memory)), block.size());
    bool due = (static_cast<std::int64_t>(block.first() / rows_in_a_turn) + context.step->number) % pass.every == 0;
    for (const MotiveMemory& memory : memories) {
        due |= memory.value.x == MotiveMemory::nothing_yet;
    }
    if (!due) {
        for (std::size_t row = 0; row < block.size(); ++row) {
            desires[row].value += memories[row].value;
        }
        return;
    }
    for (std::size_t row = 0; row < block.size(); ++row) {
        memories[row].value = desires[row].value;
    }
    pass.rows(Batch(block, context));
    for (std::size_t row = 0; row < block.size(); ++row) {
        memories[row].value = desires[row].value - memories[row].value;
    }
}

void run_picked(const Pass& pass, const Rows& rows, const PassContext& context) {
    if (pass.every == 1) {
        pass.rows(Batch(rows, context));
    }
    for (std::size_t row = 0; pass.every > 1 && row < rows.size();) {
        const std::size_t count = std::min(rows_in_a_turn - (rows.first() + row) % rows_in_a_turn, rows.size() - row);
        run_turn(pass, rows.part(row, count), context);
        row += count;
    }
    if (!pass.guarded.empty()) {
        expect_finite(pass, rows);
    }
}

void pick_alike(const Pass& pass, const Rows& rows, PassContext context, bool* picked) {
    std::fill_n(picked, rows.size(), pass.fits(rows));
    const Random random = context.random;
    for (const Picker* picker : pass.pickers) {
        std::array<bool, Batch::capacity> answers;
        if (fits(picker->selector.uses, rows)) {
            context.random = random.keyed(picker->key);
            picker->selector.test(Batch(rows, context), answers.data());
        } else {
            std::fill_n(answers.begin(), rows.size(), false);
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            picked[row] &= answers[row];
        }
    }
}

/// For a share of the step that is below 1.
void run_briefly(const Pass& pass, const Rows& rows, PassContext context, float share) {
    Step brief = *context.step;
    brief.dt *= share;
    context.step = &brief;
    const std::span<Desire> desires = pass.phase == Phase::want ? rows.column<Desire>() : std::span<Desire>();
    const std::vector<Desire> before(desires.begin(), desires.end());
    run_picked(pass, rows, context);
    for (std::size_t row = 0; row < desires.size(); ++row) {
        desires[row].value = mix(before[row].value, desires[row].value, share);
    }
}

/// For rows that are all picked, though some perhaps for only a part of the step.
void run_shares(const Pass& pass, const Rows& rows, const PassContext& context, const Selector& selector) {
    std::array<float, Batch::capacity> shares;
    selector.share(Batch(rows, context), shares.data());
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
        do {
            ++end;
        } while (end < rows.size() && shares[end] == shares[first]);
        if (shares[first] < 1) {
            run_briefly(pass, rows.part(first, end - first), context, shares[first]);
        } else {
            run_picked(pass, rows.part(first, end - first), context);
        }
    }
}

void run_alike(const Pass& pass, const Rows& rows, const PassContext& context) {
    const PassContext own = keyed_for(pass, context);
    if (pass.pickers.empty()) {
        if (pass.fits(rows)) {
            run_picked(pass, rows, own);
        }
        return;
    }
    std::array<bool, Batch::capacity> picked;
    pick_alike(pass, rows, context, picked.data());
    const auto partly = std::find_if(pass.pickers.rbegin(), pass.pickers.rend(),
                                     [](const Picker* picker) { return picker->selector.share != nullptr; });
    for_runs(rows, picked.data(), [&](const Rows& run) {
        partly != pass.pickers.rend() ? run_shares(pass, run, own, (*partly)->selector) : run_picked(pass, run, own);
    });
}

} // namespace

PassContext context_for(SimulationState& state, bool birth) {
    const std::uint64_t moment = birth ? UINT64_MAX : static_cast<std::uint64_t>(state.now.number);
    return {.step = &state.now,
            .world = &state.world,
            .random = Random(state.settings.seed).keyed(moment),
            .events = &state.coming_events,
            .neighbourhood = &state.neighbourhood,
            .ranks = state.emitters.ranks().data(),
            .at_birth = birth};
}

void pick_rows(const Pass& pass, const Rows& rows, const PassContext& context, bool* picked) {
    rows.for_alike(pass.transients,
                   [&](const Rows& run) { pick_alike(pass, run, context, picked + (run.first() - rows.first())); });
}

void run_calls(std::span<const Call> calls, const Rows& rows, const PassContext& context, bool late) {
    PassContext own = context;
    for (const Call& call : calls) {
        if (call.for_latecomers && !late) {
            continue;
        }
        if (call.plain_for != &rows.table()) {
            run_pass(*call.pass, rows, context);
            continue;
        }
        own.random = context.random.keyed(call.key);
        own.cause = call.cause;
        blaming(*call.pass, [&] {
            call.rows(Batch(rows, own));
            if (call.guarded && (call.only_guarded == nullptr || !looks_finite(*call.only_guarded, rows))) {
                expect_finite(*call.pass, rows);
            }
        });
    }
}

void run_pass(const Pass& pass, const Rows& rows, const PassContext& context) {
    blaming(pass, [&] {
        if (!pass.rests(*context.step)) {
            rows.for_alike(pass.transients, [&](const Rows& run) { run_alike(pass, run, context); });
        }
    });
}

} // namespace throng::detail
