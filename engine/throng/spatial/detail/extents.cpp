#include <throng/spatial/detail/extents.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/spatial/detail/extents.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

Box find_bounds(std::span<const Position> positions) {
    constexpr float far = std::numeric_limits<float>::infinity();
    Box box{Vec2(far), Vec2(-far)};
    const auto take = [&](Vec2 low, Vec2 high) {
        box = {{std::min(box.min.x, low.x), std::min(box.min.y, low.y)},
               {std::max(box.max.x, high.x), std::max(box.max.y, high.y)}};
    };
    const hn::ScalableTag<float> d;
    Vectors<decltype(d)> low{hn::Set(d, far), hn::Set(d, far)};
    Vectors<decltype(d)> high{hn::Set(d, -far), hn::Set(d, -far)};
    std::size_t row = 0;
    for (; row + hn::Lanes(d) <= positions.size(); row += hn::Lanes(d)) {
        const auto [x, y] = load_vectors(d, &positions[row]);
        low = {hn::IfThenElse(x < low.x, x, low.x), hn::IfThenElse(y < low.y, y, low.y)};
        high = {hn::IfThenElse(x > high.x, x, high.x), hn::IfThenElse(y > high.y, y, high.y)};
    }
    take({hn::GetLane(hn::MinOfLanes(d, low.x)), hn::GetLane(hn::MinOfLanes(d, low.y))},
         {hn::GetLane(hn::MaxOfLanes(d, high.x)), hn::GetLane(hn::MaxOfLanes(d, high.y))});
    for (; row < positions.size(); ++row) {
        take(positions[row].value, positions[row].value);
    }
    return box;
}

/// The bits of numbers from 0 up are in the numbers' order, and a search among whole numbers is vectorised.
float find_largest(std::span<const Body> bodies) {
    std::int32_t largest = 0;
    for (const Body& body : bodies) {
        largest = std::max(largest, __builtin_bit_cast(std::int32_t, body.radius));
    }
    return __builtin_bit_cast(float, largest);
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(find_bounds);
HWY_EXPORT(find_largest);

Box detail::bounds_of(std::span<const Position> positions) {
    return HWY_DYNAMIC_DISPATCH(find_bounds)(positions);
}

float detail::largest_radius_of(std::span<const Body> bodies) {
    return HWY_DYNAMIC_DISPATCH(find_largest)(bodies);
}

} // namespace throng
#endif
