#include <throng/particles/detail/steering.hpp>

#include <throng/core/detail/simd.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/particles/detail/steering.cpp"
#include <hwy/foreach_target.h>

#include <throng/core/detail/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

struct Steer {
    Velocity* velocity;
    const Desire* desire;
    const Steering* steering;
    const Inertia* inertia;
    const Height* height;
    float dt;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto one = hn::Set(d, 1.F);
        const auto now = load_vectors(d, velocity + row);
        const auto wanted = load_vectors(d, desire + row);
        const auto strength = load_numbers(d, steering + row) * (one - load_or_zero(d, inertia, row));
        const auto most = hn::IfThenZeroElse(load_or_zero(d, height, row) > hn::Zero(d), strength * hn::Set(d, dt));
        const auto x = wanted.x - now.x;
        const auto y = wanted.y - now.y;
        const auto share = hn::Min(one, most / hn::Max(lengths(x, y), hn::Set(d, 1e-12F)));
        store_vectors(d, now.x + x * share, now.y + y * share, velocity + row);
    }
};

void steer_rows(const Batch& batch) {
    for_lanes(batch.size(), Steer{batch.column<Velocity>().data(), batch.column<const Desire>().data(),
                                  batch.column<const Steering>().data(), batch.column<const Inertia>().data(),
                                  batch.column<const Height>().data(), batch.step().dt});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(steer_rows);

void detail::steer(const Batch& batch) {
    HWY_DYNAMIC_DISPATCH(steer_rows)(batch);
}

} // namespace throng
#endif
