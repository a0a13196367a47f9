#include <throng/crowd/detail/heading_on.hpp>

#include <throng/components/walker.hpp>
#include <throng/crowd/detail/sparing.hpp>
#include <throng/crowd/solid.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/detail/heading_on.cpp"
#include <hwy/foreach_target.h>

#include <throng/crowd/detail/spread-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// One that stands and wishes for nothing holds its ground with this share of its strength, so that others get through.
constexpr float yielding = 0.15F;

struct HeadOn {
    Bearing* bearings;
    Desire* desires;
    Steering* steerings;
    const Speed* speeds;
    const Velocity* velocities;
    const Plight* plights;
    float strength;
    float dt;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        static_assert(sizeof(Bearing) == 3 * sizeof(float) && sizeof(Plight) == sizeof(float) &&
                      offsetof(Plight, stranded) == 0);
        auto* const bearing = reinterpret_cast<float*>(bearings + row);
        hn::Vec<D> x;
        hn::Vec<D> y;
        hn::Vec<D> left;
        hn::LoadInterleaved3(d, bearing, x, y, left);
        const auto velocity = load_vectors(d, velocities + row);
        left = hn::Max(left - dots(velocity, Vectors<D>{x, y}) * hn::Set(d, dt), hn::Zero(d));
        hn::StoreInterleaved3(x, y, left, d, bearing);

        const auto speed = load_numbers(d, speeds + row);
        const auto before = load_vectors(d, desires + row);
        const Vectors<D> wish{before.x + x * speed, before.y + y * speed};
        store_vectors(d, wish.x, wish.y, desires + row);

        const hn::RebindToUnsigned<D> whole;
        const auto stranded = hn::TestBit(hn::BitCast(whole, load_numbers(d, plights + row)), hn::Set(whole, 1));
        const auto stands = (dots(wish, wish) + dots(velocity, velocity)) * hn::Set(d, 16.F) < speed * speed;
        const auto yields = hn::AndNot(hn::RebindMask(d, stranded), stands);
        store_numbers(d, hn::IfThenElse(yields, hn::Set(d, strength * yielding), hn::Set(d, strength)),
                      steerings + row);
    }
};

void head_rows_on(const Batch& batch, Bearing* bearings, Steering* steerings, float strength) {
    for_lanes(batch.size(), HeadOn{bearings, batch.column<Desire>().data(), steerings,
                                   batch.column<const Speed>().data(), batch.column<const Velocity>().data(),
                                   batch.column<const Plight>().data(), strength, batch.step().dt});
}

struct Nearing {
    const Position* positions;
    const Velocity* velocities;
    const Body* bodies;
    Box bounds;
    float dt;
    std::uint32_t any = 0;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) {
        const auto at = load_vectors(d, positions + row);
        const auto velocity = load_vectors(d, velocities + row);
        const auto reach =
            girths(d, bodies, row) + hn::Abs(velocity.x * hn::Set(d, dt)) + hn::Abs(velocity.y * hn::Set(d, dt));
        const auto across = hn::Max(hn::Set(d, bounds.min.x) - at.x, at.x - hn::Set(d, bounds.max.x));
        const auto down = hn::Max(hn::Set(d, bounds.min.y) - at.y, at.y - hn::Set(d, bounds.max.y));
        any |= bits_of(d, hn::Max(across, down) <= reach);
    }
};

bool may_rows_arrive(const Batch& batch, const Box& bounds) {
    const float reach =
        widest_girth(batch) + 2 * longest_in(bounds_of_column(batch.column<const Velocity>())) * batch.step().dt;
    if (!bounds_of_column(batch.column<const Position>()).grown(reach).meets(bounds)) {
        return false;
    }
    return for_lanes(batch.size(), Nearing{batch.column<const Position>().data(), batch.column<const Velocity>().data(),
                                           batch.column<const Body>().data(), bounds, batch.step().dt})
               .any != 0;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(head_rows_on);
HWY_EXPORT(may_rows_arrive);

void crowd::head_on(const Batch& batch, Bearing* bearings, float strength) {
    write_sparingly<Steering>(batch, [&](Steering* steerings) {
        HWY_DYNAMIC_DISPATCH(head_rows_on)(batch, bearings, steerings, strength);
    });
}

bool crowd::may_any_arrive(const Batch& batch, const Box& bounds) {
    return HWY_DYNAMIC_DISPATCH(may_rows_arrive)(batch, bounds);
}

} // namespace throng
#endif
