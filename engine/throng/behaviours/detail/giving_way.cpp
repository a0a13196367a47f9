#include <throng/behaviours/detail/separation.hpp>

#include <throng/core/detail/simd.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/behaviours/detail/giving_way.cpp"
#include <hwy/foreach_target.h>

#include <throng/core/detail/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// How soon a walker forgets the one that was in its way: a half-life in seconds.
constexpr float forget = 0.08F;
/// The share of its wanted speed at which a walker steps aside.
constexpr float sidestep = 0.7F;
/// Under this many times its own strength in pressure, a walker has stopped pushing; it eases off from a third of that.
/// This bounds the squeeze in a queue.
constexpr float endurance = 6;

/// Whatever is very small becomes zero: fading for ever would reach denormal numbers, which are slow.
template <class D>
HWY_INLINE hn::Vec<D> faded(D d, hn::Vec<D> value, float kept) {
    return hn::IfThenElseZero(hn::Abs(value) > hn::Set(d, 1e-6F), value * hn::Set(d, kept));
}

struct GiveWay {
    Pressure* pressure;
    detail::Avoidance* avoidance;
    Desire* desire;
    const Steering* steering;
    float pressure_kept;
    float kept;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto squeeze = faded(d, load_numbers(d, pressure + row), pressure_kept);
        store_numbers(d, squeeze, pressure + row);
        if (desire == nullptr || steering == nullptr) {
            return;
        }
        const auto one = hn::Set(d, 1.F);
        auto* memory = reinterpret_cast<float*>(avoidance + row);
        Vectors<D> old_wish;
        hn::Vec<D> blocked;
        hn::Vec<D> side;
        hn::LoadInterleaved4(d, memory, old_wish.x, old_wish.y, blocked, side);
        blocked = hn::Min(blocked, one);
        side = hn::Max(hn::Min(side, one), hn::Neg(one));
        const auto wish = load_vectors(d, desire + row);
        hn::StoreInterleaved4(wish.x, wish.y, faded(d, blocked, kept), faded(d, side, kept), d, memory);

        const auto most = load_numbers(d, steering + row) * hn::Set(d, endurance) + hn::Set(d, 1e-6F);
        const auto ease = hn::Max(hn::Min(hn::Set(d, 1.5F) * (one - squeeze / most), one), hn::Zero(d));
        const auto forward = one - blocked;
        const auto aside = side * hn::Set(d, sidestep);
        // Stepping aside is no reason to hurry.
        const auto scale = ease / hn::Max(lengths(forward, aside), one);
        store_vectors(d, (wish.x * forward - wish.y * aside) * scale, (wish.y * forward + wish.x * aside) * scale,
                      desire + row);
    }
};

void give_way_rows(const Batch& batch) {
    const float dt = batch.step().dt;
    for_lanes(batch.size(), GiveWay{batch.column<Pressure>().data(), batch.column<detail::Avoidance>().data(),
                                    batch.column<Desire>().data(), batch.column<const Steering>().data(),
                                    decay(dt, detail::pressure_half_life), decay(dt, forget)});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(give_way_rows);

void detail::give_way(const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(give_way_rows)(batch);
}

} // namespace throng
#endif
