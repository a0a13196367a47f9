// Turns each Velocity towards its Desire, by at most its Steering. Inertia weakens that, and the thrown cannot.
#include <throng/particles/action.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/steering.cpp"
#include <hwy/foreach_target.h>

#include <throng/crowd/thrown-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// Under this many times its own strength in pressure, a walker that stands has stopped pushing; it eases off from half
/// of that. This bounds the squeeze in a queue.
constexpr float endurance = 1.6F;
/// One at its full pace bears so many times as much, or each knock would start a jam.
constexpr float momentum = 20;
/// Bodies sink deeper into each other in a longer step, so below this many steps a second a walker bears less.
constexpr float firm_rate = 60;
/// Past what it can bear, it backs off at this share of its wish. That frees bodies that are wedged in a door.
constexpr float backing = 0.02F;

struct Steer {
    Velocity* velocity;
    const Desire* desire;
    const Steering* steering;
    const Inertia* inertia;
    const Height* height;
    const Flight* flight;
    const Hindrance* hindrance;
    const Pressure* pressure;
    const Upset* upset;
    float dt;

    template <class D>
    HWY_INLINE Vectors<D> giving_way(D d, std::size_t row, const Vectors<D>& wish, const Vectors<D>& now) const {
        const auto zero = hn::Zero(d);
        const auto one = hn::Set(d, 1.F);
        const auto [blocked, side] = load_vectors(d, hindrance + row);
        // Among strangers it presses on: that is what drives files of one stream through the other.
        const auto calm = one - load_or_zero(d, upset, row);
        const float firmness = std::min(1 / (firm_rate * dt), 1.F);
        const auto wished = dots(wish, wish);
        const auto bearable = (wished + hn::Max(dots(now, wish), zero) * hn::Set(d, momentum)) *
                              load_numbers(d, steering + row) * hn::Set(d, endurance * firmness);
        const auto squeeze = load_or_zero(d, pressure, row) * wished / hn::Max(bearable, hn::Set(d, 1e-12F));
        const auto ease = hn::Max(hn::Min(squeeze + squeeze - one, hn::Set(d, 1 + backing * firmness)), zero) * calm;
        const auto forward = hn::Max(one - blocked * (one + calm) * hn::Set(d, 0.5F), zero);
        // Stepping aside is no reason to hurry.
        const auto scale = hn::Max(one - ease, zero) / hn::Max(lengths(forward, side), one);
        const auto on = forward * scale + hn::Min(one - ease, zero);
        const auto aside = side * scale;
        return {wish.x * on - wish.y * aside, wish.y * on + wish.x * aside};
    }

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto one = hn::Set(d, 1.F);
        const auto now = load_vectors(d, velocity + row);
        const auto wish = load_vectors(d, desire + row);
        const auto wanted = hindrance != nullptr ? giving_way(d, row, wish, now) : wish;
        const auto strength = load_numbers(d, steering + row) * (one - load_or_zero(d, inertia, row));
        const auto most = hn::IfThenZeroElse(are_thrown(d, height, flight, row), strength * hn::Set(d, dt));
        const auto x = wanted.x - now.x;
        const auto y = wanted.y - now.y;
        const auto share = hn::Min(most / hn::Max(lengths(x, y), hn::Set(d, 1e-12F)), one);
        store_vectors(d, now.x + x * share, now.y + y * share, velocity + row);
    }
};

void steer_rows(const Batch& batch) {
    for_lanes(batch.size(), Steer{batch.column<Velocity>().data(), batch.column<const Desire>().data(),
                                  batch.column<const Steering>().data(), batch.column<const Inertia>().data(),
                                  batch.column<const Height>().data(), batch.column<const Flight>().data(),
                                  batch.column<const Hindrance>().data(), batch.column<const Pressure>().data(),
                                  batch.column<const Upset>().data(), batch.step().dt});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(steer_rows);

void Desire::upkeep(Plan& plan) {
    const auto steer = [](const Batch& batch) { HWY_DYNAMIC_DISPATCH(steer_rows)(batch); };
    plan.batches(Phase::steer, steer)
        .writes<Velocity>()
        .reads<Desire, Steering>()
        .optional<Inertia, Height, Flight, Hindrance, Upset, Pressure>()
        .may_sleep();
}

} // namespace throng
#endif
