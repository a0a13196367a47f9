#include <throng/crowd/detail/rays.hpp>

#include <throng/crowd/solid.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/detail/rays.cpp"
#include <hwy/foreach_target.h>

#include <throng/crowd/detail/spread-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using crowd::Shape, crowd::Shapes;

void aim_rays(const Batch& walkers, crowd::Rays& rays) {
    const auto* const positions = walkers.column<const Position>().data();
    const auto* const desires = walkers.column<const Desire>().data();
    const auto* const bodies = walkers.column<const Body>().data();
    const auto* const roads = walkers.column<const OnRoad>().data();
    rays.count = walkers.size();
    for_lanes(rays.count, [&](auto d, std::size_t row) HWY_ATTR {
        const auto at = load_vectors(d, positions + row);
        const auto wish = load_vectors(d, desires + row);
        const auto speed = lengths(wish.x, wish.y);
        const auto per_speed = hn::Set(d, 1.F) / hn::Max(speed, hn::Set(d, 1e-12F));
        const auto radius = girths(d, bodies, row);
        auto range = hn::Max(speed, hn::Set(d, crowd::least_look));
        if (roads != nullptr) {
            // What lies beyond its next wayline may be beside the road, round a bend.
            const auto [target, along] = load_vector_pairs(d, roads + row);
            const auto straight = (target.x - at.x) * along.x + (target.y - at.y) * along.y;
            range = hn::Max(range, hn::Min(straight, hn::Set(d, 3 * crowd::least_look)));
        }
        hn::StoreU(at.x, d, &rays.x[row]);
        hn::StoreU(at.y, d, &rays.y[row]);
        hn::StoreU(wish.x * per_speed, d, &rays.way_x[row]);
        hn::StoreU(wish.y * per_speed, d, &rays.way_y[row]);
        hn::StoreU(radius, d, &rays.radius[row]);
        hn::StoreU(radius + range, d, &rays.range[row]);
        hn::StoreU(radius + speed * hn::Set(d, 0.25F), d, &rays.keen[row]);
    });
}

/// Casts one vector of rays at the shapes. `first` is how far ahead the middle of each ray's stone is.
HWY_INLINE void cast_lanes(crowd::Rays& rays, std::size_t ray, hn::Vec<Eight> sight,
                           std::span<const Shape* const> shapes, float* first) {
    /// In radii. A body may graze a stone, and counts as touching anything else from a little way off.
    constexpr float grazing = 0.9F;
    constexpr float touching = 1.1F;
    const Eight d;
    const Vectors<Eight> from{hn::Load(d, &rays.x[ray]), hn::Load(d, &rays.y[ray])};
    const Vectors<Eight> way{hn::Load(d, &rays.way_x[ray]), hn::Load(d, &rays.way_y[ray])};
    const Vectors<Eight> slope{hn::Abs(way.x), hn::Abs(way.y)};
    const auto radius = hn::Load(d, &rays.radius[ray]);
    const auto half_sight = sight * hn::Set(d, 0.5F);
    auto least = hn::Load(d, first);
    Vectors<Eight> stone{hn::Load(d, &rays.stone_x[ray]), hn::Load(d, &rays.stone_y[ray])};
    auto stone_radius = hn::Load(d, &rays.stone_radius[ray]);
    for (const Shape* const shape : shapes) {
        const Vec2 middle = (shape->core.min + shape->core.max) / 2.F;
        const Vec2 sides = shape->core.max - middle;
        const bool is_stone = crowd::longer_side(shape->bounds()) < crowd::Rays::stone_size;
        const Vectors<Eight> half{hn::Set(d, sides.x), hn::Set(d, sides.y)};
        const Vectors<Eight> to{hn::Set(d, middle.x) - from.x, hn::Set(d, middle.y) - from.y};
        const auto room = radius * hn::Set(d, is_stone ? grazing : touching) + hn::Set(d, shape->radius);
        // They meet unless a line parts them that is upright, level, or along the ray.
        const auto aside = hn::Abs(way.x * to.y - way.y * to.x) - half.x * slope.y - half.y * slope.x;
        const auto across = hn::Abs(to.x - way.x * half_sight) - slope.x * half_sight - half.x;
        const auto down = hn::Abs(to.y - way.y * half_sight) - slope.y * half_sight - half.y;
        const auto ahead = is_stone ? dots(to, way) : hn::Set(d, -1.F);
        const auto counts = is_stone ? ahead > room * hn::Set(d, 0.1F) : hn::FirstN(d, hn::Lanes(d));
        const auto meets = hn::And(hn::And(hn::Max(aside, hn::Max(across, down)) < room, counts), ahead < least);
        least = hn::IfThenElse(meets, ahead, least);
        stone = {hn::IfThenElse(meets, hn::Set(d, middle.x), stone.x),
                 hn::IfThenElse(meets, hn::Set(d, middle.y), stone.y)};
        stone_radius = hn::IfThenElse(meets, hn::Set(d, is_stone ? length(sides) + shape->radius : -1), stone_radius);
    }
    hn::Store(least, d, first);
    hn::Store(stone.x, d, &rays.stone_x[ray]);
    hn::Store(stone.y, d, &rays.stone_y[ray]);
    hn::Store(stone_radius, d, &rays.stone_radius[ray]);
    rays.barred |= std::uint64_t{bits_of(d, least < hn::Set(d, limits::magnitude))} << ray;
}

/// Returns false if the level has too many shapes among the rays.
HWY_INLINE bool cast_at_level(crowd::Rays& rays, const Shapes::Level& level, float* first) {
    const Eight d;
    const auto sight_of = [&](std::size_t ray) HWY_ATTR {
        return hn::Min(hn::Load(d, &rays.range[ray]),
                       hn::Load(d, &rays.keen[ray]) + hn::Set(d, crowd::sizes_seen * level.largest));
    };
    Spread spread = Spread::of_none();
    for (std::size_t ray = 0; ray < rays.count; ray += hn::Lanes(d)) {
        const auto x = hn::Load(d, &rays.x[ray]);
        const auto y = hn::Load(d, &rays.y[ray]);
        const auto room = hn::Load(d, &rays.radius[ray]) * hn::Set(d, 1.2F);
        spread.add(x, y, room);
        spread.add(x + hn::Load(d, &rays.way_x[ray]) * sight_of(ray), y + hn::Load(d, &rays.way_y[ray]) * sight_of(ray),
                   room);
    }
    std::array<const Shape*, handful> shapes;
    const std::size_t found = level.list(spread.box(), shapes, 0);
    for (std::size_t ray = 0; found > 0 && found <= shapes.size() && ray < rays.count; ray += hn::Lanes(d)) {
        cast_lanes(rays, ray, sight_of(ray), {shapes.data(), found}, first + ray);
    }
    return found <= shapes.size();
}

void cast_rays(const crowd::Ground& ground, crowd::Rays& rays) {
    const std::size_t count = rays.count;
    const std::size_t last = count - 1;
    while (rays.count % 8 != 0) {
        rays.add({rays.x[last], rays.y[last]}, {rays.way_x[last], rays.way_y[last]}, rays.radius[last],
                 rays.range[last], rays.keen[last]);
    }
    alignas(32) crowd::Rays::Numbers first;
    first.fill(limits::magnitude);
    rays.stone_x.fill(0);
    rays.stone_y.fill(0);
    rays.stone_radius.fill(0);
    bool sure = true;
    ground.for_solid_levels([&](const Shapes::Level& level)
                                HWY_ATTR { sure = sure && cast_at_level(rays, level, first.data()); });
    if (!sure) {
        rays.barred = UINT64_MAX;
        rays.stone_radius.fill(-1);
    }
    rays.count = count;
    rays.barred &= UINT64_MAX >> (crowd::Rays::most - count);
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(aim_rays);
HWY_EXPORT(cast_rays);

void crowd::Rays::aim(const Batch& walkers) {
    HWY_DYNAMIC_DISPATCH(aim_rays)(walkers, *this);
}

void crowd::Rays::cast(const Ground& ground) {
    barred = 0;
    if (count > 0) {
        HWY_DYNAMIC_DISPATCH(cast_rays)(ground, *this);
    }
}

} // namespace throng
#endif
