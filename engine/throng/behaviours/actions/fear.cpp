#include <throng/behaviours/actions/fear.hpp>

#include <throng/behaviours/initializers/traits.hpp>
#include <throng/particles/neighbours.hpp>

#include <bit>

namespace throng {
namespace {

/// Panic below this is calm, so that a crowd that has got over it costs nothing.
constexpr float least_panic = 0.02F;
/// How often a particle listens to its neighbours, which sets how fast panic travels: an earshot or so each time.
constexpr int listens_a_second = 10;

/// The greatest panic in the crowd this step.
struct Alarm {
    float level = 0;
};

float hearing(const Traits* traits) {
    return traits != nullptr ? 1 - traits->deafness : 1;
}

void frighten(Panic& panic, Vec2 away) {
    if (length_squared(away) > length_squared(panic.away)) {
        panic.away = away;
    }
}

/// Fright is full over the inner half of a source, and falls to nothing at its edge.
Vec2 fright_at(Vec2 position, Entity self, const detail::Sources& sources) {
    Vec2 sum{0, 0};
    float greatest = 0;
    sources.visit(position, self, [&](const detail::Sources::Disc& source) {
        const Vec2 offset = position - source.at;
        const float level = source.strength * std::clamp(2 - 2 * length(offset) / source.radius, 0.F, 1.F);
        sum += unit(offset) * level;
        greatest = std::max(greatest, level);
    });
    return unit(sum) * greatest;
}

void plan_spreading(Plan& plan, const Fear& fear) {
    auto& alarm = plan.shared<Alarm>();
    const auto measure = [&alarm](std::span<const Batch> batches) {
        // Floats that are not negative order as their bits do, and a greatest integer vectorises.
        std::int32_t squared = 0;
        for (const Batch& batch : batches) {
            for (const Panic& panic : batch.column<const Panic>()) {
                squared = std::max(squared, std::bit_cast<std::int32_t>(length_squared(panic.away)));
            }
        }
        alarm.level = std::sqrt(std::bit_cast<float>(squared));
    };
    plan.crowd(Phase::interact, measure).reads<Panic>();

    const auto listen = [&fear, &alarm, every = plan.every()](const Batch& batch) {
        const Step& step = batch.step();
        const int listens = std::clamp(step.hz / every, 1, listens_a_second);
        batch.each([&](Panic& panic, const Id& id, const Traits* traits, const Neighbours<Panic>& near) {
            const float share = fear.spread * hearing(traits);
            if (step.is_turn_of(id.value, listens) && length(panic.away) < alarm.level * share) {
                near.each(fear.earshot, [&](const Neighbour& /*other*/, const Panic& theirs) {
                    frighten(panic, theirs.away * share);
                });
            }
        });
    };
    plan.batches(Phase::interact, listen)
        .writes<Panic>()
        .optional<Traits>()
        .neighbours<Panic>()
        .when([&fear, &alarm](const Step& /*step*/) { return alarm.level * fear.spread >= least_panic; });
}

} // namespace

void Fear::plan(Plan& plan) const {
    // Panic fades at every step, whatever `every` is.
    const auto fade = [this](const Batch& batch) {
        batch.each([kept = decay(batch.step().dt, half_life)](Panic& panic) {
            panic.away *= length_squared(panic.away) > least_panic * least_panic ? kept : 0.F;
        });
    };
    plan.batches(Phase::finish, fade).writes<Panic>();
    detail::plan_response(plan, Phase::finish, sources,
                          [this, every = plan.every()](Panic& panic, Entity self, const Position& position,
                                                       const Traits* traits, const Step& step) {
                              if ((every == 1 || (step.number + self.index) % every == 0) &&
                                  !sources.near(position.value).empty()) {
                                  frighten(panic, fright_at(position.value, self, sources) * hearing(traits));
                              }
                          });
    plan.rows(Phase::want, [this](Desire& desire, const Panic& panic, const Speed& speed, const Traits* traits) {
        desire.value += panic.away * (weight * speed.value * (traits != nullptr ? traits->timidity : 1));
    });
    if (spread > 0 && earshot > 0) {
        plan_spreading(plan, *this);
    }
}

} // namespace throng
