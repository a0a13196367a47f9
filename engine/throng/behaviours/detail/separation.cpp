#include <throng/behaviours/detail/separation.hpp>

#include <throng/core/detail/simd.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/behaviours/detail/separation.cpp"
#include <hwy/foreach_target.h>

#include <throng/core/detail/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// The share of a push that stays in the velocity. More makes a crowd stiffer, and makes a queue shiver.
constexpr float rebound = 0.5F;
/// Bodies in a heap part at no more than about this many of their radii a second, for each neighbour.
constexpr float fastest_parting = 8;
/// How soon a walker starts to step round the one in its way: a half-life in seconds.
constexpr float notice = 0.03F;
/// How much a blocked walker slows when it only touches the one ahead, and how much more for each share of overlap.
/// More of either keeps a queue looser, and slows a crowd of mixed speeds.
constexpr float braking = 0.5F;
constexpr float braking_by_depth = 30;
/// Walkers whose wishes cross, and who are getting nowhere, edge past each other at this share of their distance.
/// Without it two dense streams would lock.
constexpr float edging = 0.55F;
/// Wishes cross when the square of the cosine between them, with its sign, is below this: at 60 degrees.
constexpr float crossing = 0.25F;

/// To a walker, one of more than this times its radius is a giant.
constexpr float giant = 5;

/// Pairs are resolved this many at a time, at any vector width. They are taken from far apart in the list, so they
/// seldom share a body, and each sees the result of its neighbours before it. That carries a push through a crowd
/// faster than summing all the pushes would.
constexpr std::size_t group = 16;

template <class T>
using Group = std::array<T, group>;

/// One side of a group of pairs: what is read of it, and what is to be added to it.
struct Parties {
    Group<std::uint32_t> place;
    Group<Vec2> velocity;
    Group<Vec2> wish;
    Group<Body> body;
    Group<float> urge;

    Group<Vec2> shift;
    Group<Vec2> kick;
    Group<float> pressure;
    Group<float> blocked;
    Group<float> side;
};

template <class D>
HWY_INLINE hn::Vec<D> dots(const Vectors<D>& a, const Vectors<D>& b) {
    return a.x * b.x + a.y * b.y;
}

/// One side of a vector of pairs.
template <class D>
struct Party {
    Vectors<D> velocity;
    Vectors<D> wish;
    hn::Vec<D> radius;
    hn::Vec<D> inverse_mass;
    hn::Vec<D> urge;
    hn::Vec<D> wish_squared;
    hn::Vec<D> per_wish_squared;

    HWY_INLINE Party(D d, const Parties& parties, std::size_t row)
        : velocity(load_vectors(d, &parties.velocity[row])), wish(load_vectors(d, &parties.wish[row])),
          radius(load_vectors(d, &parties.body[row]).x), inverse_mass(load_vectors(d, &parties.body[row]).y),
          urge(load_numbers(d, &parties.urge[row])), wish_squared(dots(wish, wish)),
          per_wish_squared(hn::Set(d, 1.F) / hn::Max(wish_squared, hn::Set(d, 1e-6F))) {}

    /// 0 at its wished pace, and 1 at a standstill.
    HWY_INLINE hn::Vec<D> stalled(D d) const { return hn::Set(d, 1.F) - dots(velocity, wish) * per_wish_squared; }
};

/// How one of a pair takes the other, who lies `towards`.
template <class D>
struct Response {
    hn::Vec<D> side;
    hn::Vec<D> blocked;
    hn::Vec<D> heels; ///< The speed towards the other that it sheds.

    HWY_INLINE Response(D d, const Party<D>& walker, const Party<D>& other, const Vectors<D>& towards, hn::Vec<D> share,
                        hn::Vec<D> depth, hn::Mask<D> follows, hn::Mask<D> crosses) {
        const auto zero = hn::Zero(d);
        const auto ahead = hn::Max(dots(walker.wish, towards), zero);
        const auto receding = dots(other.velocity, towards);
        // How squarely the other stands in its way, 0..1. One much lighter than itself hardly does.
        const auto block = hn::Max(ahead - hn::Max(receding, zero), zero) * ahead * walker.per_wish_squared *
                           hn::Min(hn::Set(d, 4.F) * share * share, hn::Set(d, 1.F));
        // Round a giant it keeps to the side that it began on, or its lane would draw it back to the middle.
        const auto committed =
            hn::And(other.radius > walker.radius * hn::Set(d, giant), hn::Abs(walker.urge) > hn::Set(d, 0.1F));
        const auto leaning = hn::IfThenElse(committed, walker.urge,
                                            towards.x * (walker.wish.y - other.velocity.y) -
                                                towards.y * (walker.wish.x - other.velocity.x));
        side = hn::IfThenElseZero(hn::Or(follows, crosses), hn::IfThenElse(leaning < zero, hn::Neg(block), block));
        const auto queueing = hn::IfThenElseZero(hn::AndNot(crosses, follows), block * block);
        blocked = queueing * (hn::Set(d, braking) + hn::Set(d, braking_by_depth) * depth);
        // It digs its heels in rather than pass its momentum on, or a queue would be rammed tight from behind.
        heels = queueing * hn::Max(dots(walker.velocity, towards) - receding, zero);
    }
};

struct Resolve {
    Parties* first;
    Parties* second;
    const Vec2* offsets;
    float hz;
    float learning;
    float pressure_gain;

    template <class D>
    HWY_INLINE void answer(D d, Parties& parties, std::size_t row, const Response<D>& response,
                           const Vectors<D>& towards, hn::Vec<D> distance, hn::Vec<D> speed) const {
        const auto slowing = speed + response.heels;
        store_vectors(d, hn::Neg(towards.x * distance), hn::Neg(towards.y * distance), &parties.shift[row]);
        store_vectors(d, hn::Neg(towards.x * slowing), hn::Neg(towards.y * slowing), &parties.kick[row]);
        store_numbers(d, speed * hn::Set(d, pressure_gain), &parties.pressure[row]);
        store_numbers(d, response.blocked, &parties.blocked[row]);
        store_numbers(d, response.side * hn::Set(d, learning), &parties.side[row]);
    }

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto zero = hn::Zero(d);
        const auto one = hn::Set(d, 1.F);
        const Party<D> a(d, *first, row);
        const Party<D> b(d, *second, row);
        const auto offset = load_vectors(d, offsets + row);
        const auto distance = lengths(offset.x, offset.y);
        const auto per_distance = one / distance;
        const Vectors<D> to_b{offset.x * per_distance, offset.y * per_distance};
        const Vectors<D> to_a{hn::Neg(to_b.x), hn::Neg(to_b.y)};
        const auto share_a = a.inverse_mass / (a.inverse_mass + b.inverse_mass);
        const auto share_b = one - share_a;

        const auto agreement = dots(a.wish, b.wish);
        const auto crosses = agreement * hn::Abs(agreement) < hn::Set(d, crossing) * a.wish_squared * b.wish_squared;
        // Only the smaller can make itself thin, so a giant is no more open than anyone.
        const auto smaller = hn::Min(a.radius, b.radius);
        const auto impatience = hn::Min(hn::Max(hn::Max(a.stalled(d), b.stalled(d)), zero) * hn::Set(d, 2.F), one);
        const auto give = hn::IfThenElseZero(crosses, smaller * hn::Set(d, 2 * (1 - edging)) * impatience);
        const auto contact = a.radius + b.radius;
        const auto overlap = hn::Max(contact - give - distance, zero);
        const auto depth = overlap / contact;

        const auto a_follows = dots(a.wish, to_b) + dots(b.wish, to_b) > zero;
        const Response<D> of_a(d, a, b, to_b, share_a, depth, a_follows, crosses);
        const Response<D> of_b(d, b, a, to_a, share_b, depth, hn::Not(a_follows), crosses);

        // The rebound stops them closing, but adds little once they are parting, or a heap would go off like a bomb.
        const auto closing = dots(a.velocity, to_b) + dots(b.velocity, to_a) - of_a.heels - of_b.heels;
        const auto speed =
            hn::Min(overlap * hn::Set(d, rebound * hz), hn::Max(closing + hn::Set(d, fastest_parting) * smaller, zero));
        answer(d, *first, row, of_a, to_b, overlap * share_a, speed * share_a);
        answer(d, *second, row, of_b, to_a, overlap * share_b, speed * share_b);
    }
};

/// Moves parties between their columns and a group.
struct Columns {
    Pairs::Column<Position> positions;
    Pairs::Column<Velocity> velocities;
    Pairs::Column<const Body> bodies;
    Pairs::Column<const Height> heights;
    Pairs::Column<detail::Avoidance> avoidances;
    Pairs::Column<Pressure> pressures;

    HWY_INLINE bool is_airborne(std::uint32_t place) const {
        const Height* height = heights.find(place);
        return height != nullptr && height->value > 0;
    }

    HWY_INLINE bool can_touch(Pair pair) const {
        return (bodies[pair.a].inverse_mass > 0 || bodies[pair.b].inverse_mass > 0) && !is_airborne(pair.a) &&
               !is_airborne(pair.b);
    }

    HWY_INLINE void read(std::uint32_t place, Parties& parties, std::size_t row) const {
        parties.place[row] = place;
        parties.velocity[row] = velocities[place].value;
        parties.wish[row] = avoidances[place].wish;
        parties.body[row] = bodies[place];
        parties.urge[row] = avoidances[place].side;
    }

    HWY_INLINE void write(const Parties& parties, std::size_t row) const {
        const std::uint32_t place = parties.place[row];
        positions[place].value += parties.shift[row];
        velocities[place].value += parties.kick[row];
        pressures[place].value += parties.pressure[row];
        detail::Avoidance& avoidance = avoidances[place];
        avoidance.blocked = avoidance.blocked > parties.blocked[row] ? avoidance.blocked : parties.blocked[row];
        avoidance.side += parties.side[row];
    }
};

void separate_pairs(const Pairs& pairs) {
    /// Bodies nearer than this have no direction between them, and are given one.
    constexpr float least_distance = 1e-6F;
    const Columns columns{pairs.column<Position>(),     pairs.column<Velocity>(),          pairs.column<const Body>(),
                          pairs.column<const Height>(), pairs.column<detail::Avoidance>(), pairs.column<Pressure>()};
    Parties first{};
    Parties second{};
    Group<Vec2> offsets{};
    const float dt = pairs.step().dt;
    const Resolve resolve{&first,
                          &second,
                          offsets.data(),
                          1 / dt,
                          1 - decay(dt, notice),
                          (1 - decay(dt, detail::pressure_half_life)) / dt};
    const std::span<const Pair> all(pairs.begin(), pairs.end());
    // In a short list, pairs this far apart are still strangers.
    const std::size_t stride = std::max<std::size_t>((all.size() + group - 1) / group, 8);
    for (std::size_t start = 0; start < std::min(stride, all.size()); ++start) {
        std::size_t count = 0;
        for (std::size_t next = start; next < all.size(); next += stride) {
            const Pair pair = all[next];
            // A branch, so that the next pair's loads need not wait for this count.
            if (!columns.can_touch(pair)) [[unlikely]] {
                continue;
            }
            columns.read(pair.a, first, count);
            columns.read(pair.b, second, count);
            offsets[count] = columns.positions[pair.b].value - columns.positions[pair.a].value;
            if (!(length_squared(offsets[count]) > least_distance * least_distance)) [[unlikely]] {
                offsets[count] = pairs.random(pair).direction() * least_distance;
            }
            ++count;
        }
        // Whole vectors: the rows beyond the count hold earlier pairs, whose answers are not used.
        const hn::CappedTag<float, group> d;
        for (std::size_t row = 0; row < count; row += hn::Lanes(d)) {
            resolve(d, row);
        }
        for (std::size_t row = 0; row < count; ++row) {
            columns.write(first, row);
            columns.write(second, row);
        }
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(separate_pairs);

void detail::separate(const Pairs& pairs) {
    HWY_DYNAMIC_DISPATCH(separate_pairs)(pairs);
}

} // namespace throng
#endif
