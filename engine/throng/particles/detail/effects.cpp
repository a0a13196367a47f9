// Carries out what Particle::affect was asked for.
#include <throng/particles/detail/state.hpp>

#include <cstring>

namespace throng::detail {
namespace {

/// Effects that ask for effects, which ask for more.
constexpr int most_rounds_of_effects = 100;

/// Makes the numbers that the effect may have written finite, and throws Error if any was not.
void expect_finite_effect(SimulationState& state, const EffectKind& kind, const Rows& row) {
    std::string found;
    for (const Use& use : kind.footprint().uses) {
        if (use.writes && use.type != nullptr) {
            const std::string mended =
                make_finite(state.plans.schedule->numbers.try_emplace(use.type, *use.type).first->second, row);
            found = found.empty() ? mended : found;
        }
    }
    if (!found.empty()) {
        const Entity entity = row.entity(0);
        throw Error("it left " + found + " of entity " + std::to_string(entity.index) + "v" +
                    std::to_string(entity.generation));
    }
}

void take_effect(SimulationState& state, const Effect& effect, const std::byte* function, const PassContext& context) {
    const Storage& storage = state.world.storage();
    if (!storage.alive(effect.target)) {
        return;
    }
    const Rows row = row_of(storage, effect.target);
    const std::span<const Fate> fate = row.column<const Fate>();
    if ((fate.empty() || fate.front().value == Fate::alive) && effect.kind->apply(function, Batch(row, context))) {
        expect_finite_effect(state, *effect.kind, row);
    }
}

} // namespace

void take_effects(SimulationState& state) {
    const auto asked = [&] { return state.coming_events.all<EffectBytes>(); };
    if (asked().empty()) {
        return;
    }
    const Timed timed(state.probes.stopwatch, "effects");
    const ShapeLock lock(state.world.storage());
    const Raised in_passes(state.in_passes);
    state.space.forget_positions();
    PassContext context = context_for(state);
    const Random random = context.random.keyed(UINT64_MAX);
    std::uint64_t count = 0;
    std::size_t done = 0;
    for (int round = 0; done < asked().size(); ++round) {
        for (const std::size_t end = asked().size(); done < end;) {
            const auto* const bytes = reinterpret_cast<const std::byte*>(asked().data()) + done;
            Effect effect;
            std::memcpy(&effect, bytes, sizeof effect);
            done += sizeof effect + effect.size;
            context.random = random.keyed(++count);
            context.cause = effect.cause;
            try {
                if (round == most_rounds_of_effects) {
                    throw Error("effects have asked for further effects " + std::to_string(round) + " times over");
                }
                take_effect(state, effect, bytes + sizeof effect, context);
            } catch (...) {
                blame("an effect of '" + std::string(state.names.causes[effect.cause]) + "'");
            }
        }
    }
}

} // namespace throng::detail
