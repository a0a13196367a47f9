#include <throng/behaviours/actions/resistance.hpp>

#include <throng/crowd/step_decay.hpp>
#include <throng/particles/simulation.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/behaviours/actions/resistance.cpp"
#include <hwy/foreach_target.h>

#include <throng/crowd/thrown-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

struct Resist {
    /// Slower than this, in units/s, is at rest. Halving for ever would reach denormal numbers, which are slow.
    static constexpr float least_speed = 1e-6F;

    Velocity* velocity;
    const Speed* walking;
    const Height* height;
    const Flight* flight;
    float kept;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto now = load_vectors(d, velocity + row);
        if (hn::AllTrue(d, hn::And(now.x == hn::Zero(d), now.y == hn::Zero(d)))) {
            return;
        }
        const auto speed = lengths(now.x, now.y);
        const auto walk = load_or_zero(d, walking, row);
        const auto least = hn::Set(d, least_speed);
        const auto slowed =
            hn::IfThenElseZero(speed > least, (walk + (speed - walk) * hn::Set(d, kept)) / hn::Max(speed, least));
        const auto applies = hn::AndNot(are_thrown(d, height, flight, row), speed > walk);
        const auto factor = hn::IfThenElse(applies, slowed, hn::Set(d, 1.F));
        store_vectors(d, now.x * factor, now.y * factor, velocity + row);
    }
};

void resist_rows(const Batch& batch, float kept) {
    for_lanes(batch.size(), Resist{batch.column<Velocity>().data(), batch.column<const Speed>().data(),
                                   batch.column<const Height>().data(), batch.column<const Flight>().data(), kept});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(resist_rows);

void Resistance::plan(Plan& plan) const {
    const auto resist = [this, fading = crowd::StepDecay(plan.simulation().now().dt, half_life)](const Batch& batch) {
        HWY_DYNAMIC_DISPATCH(resist_rows)(batch, fading.over(batch.step().dt, half_life));
    };
    plan.batches(Phase::steer, resist).writes<Velocity>().optional<Speed, Height, Flight>().may_sleep();
}

} // namespace throng
#endif
