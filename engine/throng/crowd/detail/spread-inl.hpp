// What the kernels that ask the ground have in common. Highway includes this once for each instruction set.
#if defined(THRONG_SPREAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SPREAD_INL
#undef THRONG_SPREAD_INL
#else
#define THRONG_SPREAD_INL
#endif

#include <throng/crowd/detail/shapes.hpp>
#include <throng/crowd/solid.hpp>
#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

using Eight = hn::CappedTag<float, 8>;

/// Beyond so many shapes, it is cheaper for each body to ask the ground.
inline constexpr std::size_t handful = 48;

template <class D>
HWY_INLINE hn::Vec<D> girths(D d, const Body* bodies, std::size_t row) {
    const auto radius = bodies != nullptr ? load_vectors(d, bodies + row).x : hn::Zero(d);
    return hn::IfThenElse(radius > hn::Zero(d), hn::Max(radius, hn::Set(d, crowd::least_footprint)),
                          hn::Set(d, crowd::bare_footprint));
}

/// The bounds of some discs.
struct Spread {
    hn::Vec<Eight> low_x;
    hn::Vec<Eight> low_y;
    hn::Vec<Eight> high_x;
    hn::Vec<Eight> high_y;

    static HWY_INLINE Spread of_none() {
        const auto far = hn::Set(Eight(), crowd::nowhere_box.min.x);
        return {far, far, hn::Neg(far), hn::Neg(far)};
    }
    HWY_INLINE void add(hn::Vec<Eight> x, hn::Vec<Eight> y, hn::Vec<Eight> radius) {
        // In this order a NaN cannot take the place of the bounds so far.
        low_x = hn::Min(x - radius, low_x);
        low_y = hn::Min(y - radius, low_y);
        high_x = hn::Max(x + radius, high_x);
        high_y = hn::Max(y + radius, high_y);
    }
    HWY_INLINE Box box() const {
        const Eight d;
        return {{hn::GetLane(hn::MinOfLanes(d, low_x)), hn::GetLane(hn::MinOfLanes(d, low_y))},
                {hn::GetLane(hn::MaxOfLanes(d, high_x)), hn::GetLane(hn::MaxOfLanes(d, high_y))}};
    }
};

/// The bounds of some points. `load(d, i)` gives their numbers from the ith on, x and y by turns, which spares
/// taking those apart.
template <class F>
HWY_INLINE Box bounds_of_pairs(std::size_t count, const F& load) {
    const Eight d;
    constexpr std::size_t lanes = hn::MaxLanes(Eight());
    Spread both = Spread::of_none(); // of even vectors, and of odd ones
    std::size_t i = 0;
    for (; i + 2 * lanes <= 2 * count; i += 2 * lanes) {
        both.add(load(d, i), load(d, i + lanes), hn::Zero(d));
    }
    std::array<float, 2 * lanes> low;
    std::array<float, 2 * lanes> high;
    hn::StoreU(both.low_x, d, low.data());
    hn::StoreU(both.low_y, d, low.data() + lanes);
    hn::StoreU(both.high_x, d, high.data());
    hn::StoreU(both.high_y, d, high.data() + lanes);
    Box box = crowd::nowhere_box;
    for (std::size_t lane = 0; lane < low.size(); lane += 2) {
        box = box.joined({{low[lane], low[lane + 1]}, {high[lane], high[lane + 1]}});
    }
    for (const hn::CappedTag<float, 1> one; i < 2 * count; i += 2) {
        box = box.joined(crowd::box_at({hn::GetLane(load(one, i)), hn::GetLane(load(one, i + 1))}));
    }
    return box;
}

/// `T` is a struct of two floats.
template <class T>
HWY_INLINE Box bounds_of_column(std::span<const T> column) {
    static_assert(sizeof(T) == sizeof(Vec2));
    const auto* const numbers = reinterpret_cast<const float*>(column.data());
    return bounds_of_pairs(column.size(),
                           [numbers](auto d, std::size_t i) HWY_ATTR { return hn::LoadU(d, numbers + i); });
}

/// No vector within these bounds is longer.
HWY_INLINE float longest_in(const Box& box) {
    return std::max(-box.min.x, box.max.x) + std::max(-box.min.y, box.max.y);
}

/// With a little to spare, for rounding.
HWY_INLINE float widest_girth(const Batch& batch) {
    return 1.01F * std::max(bounds_of_column(batch.column<const Body>()).max.x, crowd::bare_footprint);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
