#include <throng/crowd/detail/sifting.hpp>

#include <throng/crowd/barriers.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/detail/sifting.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using crowd::Shape, crowd::Shapes;
using Eight = hn::CappedTag<float, 8>;

/// Beyond so many shapes, it is cheaper for each body to ask the ground.
using Handful = std::array<const Shape*, 48>;

template <class D>
HWY_INLINE hn::Vec<D> girths(D d, const Body* bodies, std::size_t row) {
    return hn::Max(bodies != nullptr ? load_vectors(d, bodies + row).x : hn::Zero(d),
                   hn::Set(d, crowd::least_footprint));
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
        low_x = hn::Min(low_x, x - radius);
        low_y = hn::Min(low_y, y - radius);
        high_x = hn::Max(high_x, x + radius);
        high_y = hn::Max(high_y, y + radius);
    }
    HWY_INLINE Box box() const {
        const Eight d;
        return {{hn::GetLane(hn::MinOfLanes(d, low_x)), hn::GetLane(hn::MinOfLanes(d, low_y))},
                {hn::GetLane(hn::MaxOfLanes(d, high_x)), hn::GetLane(hn::MaxOfLanes(d, high_y))}};
    }
};

/// The discs within which some bodies have moved.
struct Moves {
    static constexpr std::size_t most = 32;
    alignas(32) std::array<float, most> x;
    alignas(32) std::array<float, most> y;
    alignas(32) std::array<float, most> reach;

    /// The last one fills the places that are left.
    HWY_INLINE Box take(const crowd::Departure* from, const Position* to, const Body* bodies, std::size_t count) {
        for_lanes(count, [&](auto d, std::size_t row) HWY_ATTR {
            const auto start = load_vectors(d, from + row);
            const auto end = load_vectors(d, to + row);
            hn::StoreU(start.x, d, &x[row]);
            hn::StoreU(start.y, d, &y[row]);
            hn::StoreU(lengths(end.x - start.x, end.y - start.y) + girths(d, bodies, row), d, &reach[row]);
        });
        for (std::size_t row = count; row < most; ++row) {
            x[row] = x[row - 1];
            y[row] = y[row - 1];
            reach[row] = reach[row - 1];
        }
        const Eight d;
        Spread spread = Spread::of_none();
        for (std::size_t row = 0; row < most; row += hn::Lanes(d)) {
            spread.add(hn::Load(d, &x[row]), hn::Load(d, &y[row]), hn::Load(d, &reach[row]));
        }
        return spread.box();
    }

    /// A bit for each that touches the shape, or the bounds of a zone.
    HWY_INLINE std::uint32_t touching(const Shape& shape) const {
        const Eight d;
        const auto beyond = [&](hn::Vec<Eight> at, int axis) HWY_ATTR {
            return at - hn::Min(hn::Max(at, hn::Set(d, shape.core.min[axis])), hn::Set(d, shape.core.max[axis]));
        };
        std::uint32_t bits = 0;
        for (std::size_t row = 0; row < most; row += hn::Lanes(d)) {
            const Vectors<Eight> away{beyond(hn::Load(d, &x[row]), 0), beyond(hn::Load(d, &y[row]), 1)};
            const auto room = hn::Load(d, &reach[row]) + hn::Set(d, shape.radius);
            bits |= bits_of(d, dots(away, away) < room * room) << row;
        }
        return bits;
    }
};

HWY_INLINE void list_rows(std::uint32_t bits, std::size_t first, crowd::RowList& list) {
    std::uint32_t* end = list.rows.data() + list.count;
    for (std::size_t row = 0; row < Moves::most; row += 8) {
        const auto number = static_cast<std::uint32_t>(first + row);
        end = list_bits(bits >> row & 255U, hn::Set(hn::CappedTag<std::uint32_t, 8>(), number), end);
    }
    list.count = static_cast<std::size_t>(end - list.rows.data());
}

void sift_move_rows(const crowd::Ground& ground, const Batch& batch, crowd::RowList& near, crowd::RowList& unsure) {
    const auto* const from = batch.column<const crowd::Departure>().data();
    const auto* const to = batch.column<const Position>().data();
    const auto* const bodies = batch.column<const Body>().data();
    const Box solid = ground.solid_bounds();
    Moves moves;
    Handful shapes;
    for (std::size_t first = 0; first < batch.size(); first += Moves::most) {
        const std::size_t count = std::min(Moves::most, batch.size() - first);
        const Box box = moves.take(from + first, to + first, bodies != nullptr ? bodies + first : nullptr, count);
        if (!crowd::overlap(box, solid)) {
            continue;
        }
        const std::size_t found = ground.list_solids(box, shapes);
        std::uint32_t touching = 0;
        std::uint32_t doubtful = found > shapes.size() ? UINT32_MAX : 0;
        for (std::size_t number = 0; found <= shapes.size() && number < found; ++number) {
            (shapes[number]->zone != nullptr ? doubtful : touching) |= moves.touching(*shapes[number]);
        }
        const std::uint32_t present = UINT32_MAX >> (Moves::most - count);
        list_rows(touching & present, first, near);
        if (doubtful != 0) {
            list_rows(doubtful & ~touching & present, first, unsure);
        }
    }
}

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
    Handful shapes;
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

HWY_EXPORT(sift_move_rows);
HWY_EXPORT(aim_rays);
HWY_EXPORT(cast_rays);

void crowd::sift_moves(const Ground& ground, const Batch& batch, RowList& near, RowList& unsure) {
    HWY_DYNAMIC_DISPATCH(sift_move_rows)(ground, batch, near, unsure);
}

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
