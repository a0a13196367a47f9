#include <throng/behaviours/actions/rotate_to_direction.hpp>

#include <throng/crowd/step_decay.hpp>
#include <throng/particles/simulation.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/behaviours/actions/rotate_to_direction.cpp"
#include <hwy/foreach_target.h>

#include <throng/crowd/thrown-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

struct Face {
    /// Below this share of its walking speed a particle is being jostled rather than going anywhere, so it turns ever
    /// more slowly. One with no walking speed does so below `crawl` units/s.
    static constexpr float amble = 0.75F;
    static constexpr float crawl = 5;

    Heading* heading;
    const Velocity* velocity;
    const Speed* walking;
    const Height* height;
    const Flight* flight;
    float share;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto v = load_vectors(d, velocity + row);
        const auto moves = dots(v, v) > hn::Zero(d);
        if (hn::AllFalse(d, moves)) {
            return;
        }
        const auto now = load_numbers(d, heading + row);
        const auto pace = hn::Max(load_or_zero(d, walking, row) * hn::Set(d, amble), hn::Set(d, crawl));
        const auto trust = hn::Min((v.x * v.x + v.y * v.y) / (pace * pace), hn::Set(d, 1.F));
        const auto rate = hn::IfThenZeroElse(are_thrown(d, height, flight, row), trust * hn::Set(d, share));
        const auto turn = wrapped_lanes(d, degrees_of_lanes(d, v) - now);
        store_numbers(d, hn::IfThenElse(moves, wrapped_lanes(d, now + turn * rate), now), heading + row);
    }
};

void face_rows(const Batch& batch, float share) {
    for_lanes(batch.size(), Face{batch.column<Heading>().data(), batch.column<const Velocity>().data(),
                                 batch.column<const Speed>().data(), batch.column<const Height>().data(),
                                 batch.column<const Flight>().data(), share});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(face_rows);

void RotateToDirection::plan(Plan& plan) const {
    const auto start_facing = [](Heading& heading, const Velocity& velocity) {
        if (velocity.value != Vec2{0, 0}) {
            heading.degrees = degrees_of(velocity.value);
        }
    };
    const auto face = [this, fading = crowd::StepDecay(plan.simulation().now().dt, half_life)](const Batch& batch) {
        HWY_DYNAMIC_DISPATCH(face_rows)(batch, 1 - fading.over(batch.step().dt, half_life));
    };
    plan.rows(Phase::spawn, start_facing).last();
    plan.batches(Phase::finish, face).writes<Heading>().reads<Velocity>().optional<Speed, Height, Flight>().may_sleep();
}

} // namespace throng
#endif
