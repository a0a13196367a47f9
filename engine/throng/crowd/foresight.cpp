#include <throng/crowd/foresight.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/roads.hpp>
#include <throng/crowd/solid.hpp>
#include <throng/particles/vicinity.hpp>
#include <throng/spatial/repose.hpp>

#include <bit>
#include <limits>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/foresight.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// A walker steps aside for those that it would meet within so many seconds.
constexpr float horizon = 0.9F;
/// It means to pass them at this times the sum of their radii.
constexpr float berth = 1.25F;
/// It steps aside this many times as fast as would just do, so that it is clear in good time.
constexpr float eagerness = 2;
/// The most of its speed that goes sideways.
constexpr float widest = 0.75F;
/// It goes to the right of one who comes towards it, unless it is already this share of their distance to the left. So
/// opposing streams sort into a few broad lanes, which do not lock as many thin ones do.
constexpr float keep_right = 0.7F;
/// A stranger who crosses at right angles gets a wider berth, and a quicker dodge: this much quicker to go behind it,
/// and in front.
constexpr float crossing_berth = 0.9F;
constexpr float going_behind = 2.7F;
constexpr float going_in_front = 0.7F;
/// It also leans upstream of that one, at this share of its speed. Otherwise two streams would carry each other off
/// their roads, or into a corner between their walls.
constexpr float leaning = 0.4F;
/// Walkers are strangers where the cosine between their wishes is below this. Nobody queues behind a stranger, or
/// two streams that met would both stand for ever.
constexpr float strangeness = 0.5F;
/// Those on one path, within so many legs of each other, are never strangers: their ways differ only by a bend.
constexpr std::uint32_t fellow_legs = 2;
/// It closes the gap to the one ahead in twice the time that it needs to stop, but within these seconds.
constexpr float least_braking_time = 0.01F;
constexpr float most_braking_time = 0.35F;
/// With no time gap, it is content to go this many times as fast as the one ahead. That shoves the slow along in a
/// moving crowd, and nobody in a standing one.
constexpr float shoving = 1.2F;
/// A stranger with a twentieth of the greatest urgency upsets a walker wholly.
constexpr float upset_gain = 20;

constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();
constexpr std::size_t party_size = Sighting::party_size;
/// A party heeds at most so many. Of a heap, that is a sample.
constexpr std::size_t most_heeded = 256;

using Lanes = hn::CappedTag<float, party_size>;
using Numbers = hn::Vec<Lanes>;

/// A sighting's spots as columns.
struct Seen {
    static constexpr std::size_t columns = 11;
    float* x;
    float* y; ///< For one on another storey, NaN, which fails every comparison.
    float* radius;
    float* velocity_x;
    float* velocity_y;
    float* inverse_mass;
    float* way_x; ///< The unit vector of its wish, or zero.
    float* way_y;
    float* speed; ///< Of its wish.
    /// Counts the legs of all roads, with a gap between two paths. NaN for one who is on none, or goes round an
    /// obstacle.
    float* leg;
    float* storey; ///< Room for `judge_by_storeys`.

    /// Turns wishes into ways and speeds.
    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto wish_x = hn::LoadU(d, way_x + row);
        const auto wish_y = hn::LoadU(d, way_y + row);
        const auto wished = lengths(wish_x, wish_y);
        const auto per_speed = hn::Set(d, 1.F) / hn::Max(wished, hn::Set(d, 1e-12F));
        hn::StoreU(wish_x * per_speed, d, way_x + row);
        hn::StoreU(wish_y * per_speed, d, way_y + row);
        hn::StoreU(wished, d, speed + row);
    }
};

/// The way on from a place may lead back through those who are still coming, so each leg to one stands apart.
HWY_INLINE float leg_to(std::uint32_t number, const crowd::Roads::Gate& gate) {
    return gate.is_place ? -static_cast<float>(2 * fellow_legs * (number + 1))
                         : static_cast<float>(number + 2 * fellow_legs * gate.path);
}

HWY_INLINE Seen fetch(const Vicinity& vicinity, const crowd::Roads& roads, bool& any_raised) {
    const std::span<const Sighting::Spot> spots = vicinity.sighting().spots;
    const std::size_t rows = spots.size() + party_size;
    std::vector<float>& room = vicinity.scratch();
    if (room.size() < Seen::columns * rows) {
        room.resize(2 * Seen::columns * rows);
    }
    const auto column = [&](std::size_t number) { return room.data() + number * rows; };
    const Seen seen{column(0), column(1), column(2), column(3), column(4), column(5),
                    column(6), column(7), column(8), column(9), column(10)};
    const auto velocities = vicinity.column<const Velocity>();
    const auto bodies = vicinity.column<const Body>();
    const auto heights = vicinity.column<const Height>();
    const auto desires = vicinity.column<const Desire>();
    const auto detours = vicinity.column<const crowd::Detour>();
    const auto progress = vicinity.column<const Progress>();
    for (std::size_t row = 0; row < spots.size(); ++row) {
        const auto [at, radius, number] = spots[row];
        const Vec2 velocity = velocities[number].value;
        const Vec2 wish = desires.value_or(number, {}).value;
        seen.x[row] = at.x;
        seen.y[row] = at.y;
        any_raised |= heights.value_or(number, {}).value > 0;
        seen.radius[row] = radius;
        seen.velocity_x[row] = velocity.x;
        seen.velocity_y[row] = velocity.y;
        seen.inverse_mass[row] = bodies[number].inverse_mass;
        seen.way_x[row] = wish.x;
        seen.way_y[row] = wish.y;
        const std::uint32_t gate = progress.value_or(number, {}).wayline;
        const auto* const detour = detours.find(number);
        const bool on_road = gate < roads.gate_count() && (detour == nullptr || detour->side == 0);
        seen.leg[row] = on_road ? leg_to(gate, roads.gate(gate)) : nowhere;
    }
    return for_lanes(spots.size(), seen);
}

/// The bounds of a party's walkers.
struct Extent {
    Box places{Vec2(limits::magnitude), Vec2(-limits::magnitude)};
    Box wishes = places;
    float radius = 0;
    float headway = 0;
};

/// Lists those of the stretch that some of the party may meet within the horizon, and returns the end of the list.
HWY_INLINE std::uint32_t* list_in_the_way(const Seen& seen, const Extent& party, Sighting::Stretch stretch,
                                          std::uint32_t* next) {
    const Lanes d;
    const hn::CappedTag<std::uint32_t, party_size> whole;
    const std::uint32_t end = stretch.first + stretch.size;
    for (std::uint32_t first = stretch.first; first < end; first += party_size) {
        std::uint32_t bits = 0;
        for (std::size_t lane = 0; lane < party_size; lane += hn::Lanes(d)) {
            const std::size_t row = first + lane;
            const auto room =
                hn::LoadU(d, seen.radius + row) * hn::Set(d, berth) + hn::Set(d, party.radius * berth + party.headway);
            const auto meets = [&](const float* places, const float* velocities, int axis) {
                const auto at = hn::LoadU(d, places + row);
                const auto velocity = hn::LoadU(d, velocities + row);
                const auto back = hn::Min(hn::Set(d, party.wishes.min[axis]) - velocity, hn::Zero(d));
                const auto forth = hn::Max(hn::Set(d, party.wishes.max[axis]) - velocity, hn::Zero(d));
                return hn::And(at + room > hn::Set(d, party.places.min[axis]) + back * hn::Set(d, horizon),
                               at - room < hn::Set(d, party.places.max[axis]) + forth * hn::Set(d, horizon));
            };
            bits |= bits_of(d, hn::And(meets(seen.x, seen.velocity_x, 0), meets(seen.y, seen.velocity_y, 1))) << lane;
        }
        bits &= (1U << std::min<std::uint32_t>(end - first, party_size)) - 1;
        next = list_bits(bits, hn::Set(whole, first), next);
    }
    return next;
}

/// What a party's walkers make of the others, one walker to a lane.
struct alignas(32) Verdict {
    std::array<float, party_size> time_gap{};
    std::array<float, party_size> strength{};
    std::array<float, party_size> blocked{};
    std::array<float, party_size> side{};
    std::array<float, party_size> upset{};
};

/// For one vector of a party, which begins in `row` of the columns and in `lane` of the verdict. It works in each
/// walker's own frame, with x ahead and y to the right. The others come one at a time, so sums have one order at any
/// vector width.
HWY_INLINE void heed(const Seen& seen, std::size_t row, std::span<const std::uint32_t> others, Verdict& verdict,
                     std::size_t lane) {
    const Lanes d;
    const auto zero = hn::Zero(d);
    const auto one = hn::Set(d, 1.F);
    const auto tiny = hn::Set(d, 1e-12F);
    const Vectors<Lanes> at{hn::LoadU(d, seen.x + row), hn::LoadU(d, seen.y + row)};
    const Vectors<Lanes> way{hn::LoadU(d, seen.way_x + row), hn::LoadU(d, seen.way_y + row)};
    const auto speed = hn::Max(hn::LoadU(d, seen.speed + row), tiny);
    const auto radius = hn::LoadU(d, seen.radius + row);
    const auto lightness = hn::Max(hn::LoadU(d, seen.inverse_mass + row), tiny);
    const auto leg = hn::LoadU(d, seen.leg + row);
    const auto time_gap = hn::Load(d, &verdict.time_gap[lane]);
    const auto stopping = (speed + speed) / hn::Max(hn::Load(d, &verdict.strength[lane]), tiny);
    const auto braking_time = hn::Max(hn::Min(stopping, hn::Set(d, most_braking_time)), hn::Set(d, least_braking_time));
    const auto per_time = one / hn::Max(time_gap, braking_time);
    const auto headway = time_gap * speed;
    const auto trust = (one - time_gap * per_time) * hn::Set(d, shoving);
    const auto walks = speed > tiny;
    const auto in_frame = [&](Numbers x, Numbers y) -> Vectors<Lanes> {
        return {way.x * x + way.y * y, way.x * y - way.y * x};
    };

    auto aside = zero;
    auto braking = zero;
    auto upset = zero;
    for (const std::uint32_t other : others) {
        const Vectors<Lanes> to{hn::Set(d, seen.x[other]) - at.x, hn::Set(d, seen.y[other]) - at.y};
        const Vectors<Lanes> their_way{hn::Set(d, seen.way_x[other]), hn::Set(d, seen.way_y[other])};
        const auto [ahead, beside] = in_frame(to.x, to.y);
        const auto [leaving, passing] =
            in_frame(hn::Set(d, seen.velocity_x[other]), hn::Set(d, seen.velocity_y[other]));
        const auto contact = hn::Set(d, seen.radius[other]) + radius;
        const auto share = lightness / (lightness + hn::Set(d, seen.inverse_mass[other]));
        const auto agreement = dots(way, their_way);
        // It keeps to a speed at which it could stop behind one in its file, unless that one is much lighter.
        const auto across = contact * contact - beside * beside;
        const auto gap = hn::Max(ahead - hn::Sqrt(hn::Abs(across)), zero);
        const auto excess = speed - hn::Max(leaving, zero) * trust - gap * per_time;
        // Of two whose ways meet, only one waits.
        const auto leads = hn::And(ahead > hn::Max(hn::Neg(dots(to, their_way)), zero), across > zero);
        const auto brake = hn::IfThenElseZero(leads, excess * hn::Min(share * share * hn::Set(d, 4.F), one));

        // Were both to go on, the other would pass `miss` to the right, after coming `along` nearer. Both of a pair
        // find the same sign, so they never dodge into each other.
        const auto gaining = speed - leaving;
        const auto per_rate = one / hn::Max(lengths(gaining, passing), tiny);
        const auto along = (ahead * gaining - beside * passing) * per_rate;
        const auto miss = (beside * gaining + ahead * passing) * per_rate;
        const auto soon = one - hn::Max(along - contact - headway, zero) * per_rate * hn::Set(d, 1 / horizon);
        const auto urgency_within = [&](Numbers wide) {
            const auto in_sight = hn::And(along > zero, along < contact * hn::Set(d, Sighting::range));
            return hn::IfThenElseZero(hn::And(in_sight, hn::Abs(miss) < wide), hn::Max(soon, zero) * share);
        };
        const auto differs = hn::And(agreement < hn::Set(d, strangeness), walks);
        if (seen.speed[other] <= 0 || hn::AllFalse(d, differs)) { // what follows, with no stranger in it
            const auto wide = contact * hn::Set(d, berth);
            const auto shift = miss + hn::IfThenElse(miss > zero, hn::Neg(wide), wide);
            braking = hn::Max(braking, brake);
            aside = aside + urgency_within(wide) * (shift * gaining / hn::Max(along, contact));
            continue;
        }
        const auto fellow = hn::Abs(hn::Set(d, seen.leg[other]) - leg) <= hn::Set(d, fellow_legs);
        const auto stranger = hn::AndNot(fellow, differs);
        const auto flow = hn::IfThenElseZero(stranger, way.x * their_way.y - way.y * their_way.x);
        const auto wide = contact * (hn::Set(d, berth) + hn::Abs(flow) * hn::Set(d, crossing_berth));
        const auto urgency = urgency_within(wide);
        const auto goes_left = miss > contact * hn::Max(agreement * hn::Set(d, -keep_right), zero);
        const auto shift = miss + hn::IfThenElse(goes_left, hn::Neg(wide), wide);
        const auto behind = hn::IfThenElse(goes_left, flow, hn::Neg(flow));
        const auto haste = one + hn::Max(behind * hn::Set(d, going_behind), behind * hn::Set(d, -going_in_front));
        const auto dodge = haste * shift * gaining / hn::Max(along, contact) - flow * speed * hn::Set(d, leaning);
        braking = hn::Max(braking, hn::IfThenZeroElse(stranger, brake));
        aside = aside + urgency * dodge;
        upset = hn::Max(upset, hn::IfThenElseZero(stranger, urgency));
    }
    const auto side = aside * hn::Set(d, eagerness) / speed;
    hn::Store(braking / speed, d, &verdict.blocked[lane]);
    hn::Store(hn::Max(hn::Min(side, hn::Set(d, widest)), hn::Set(d, -widest)), d, &verdict.side[lane]);
    hn::Store(hn::Min(upset * hn::Set(d, upset_gain), one), d, &verdict.upset[lane]);
}

/// For the rows for which `is_own` is true.
template <class F>
void judge(const Vicinity& vicinity, const Seen& seen, const F& is_own) {
    const std::span<const Sighting::Spot> spots = vicinity.sighting().spots;
    const auto time_gaps = vicinity.column<const TimeGap>();
    const auto steerings = vicinity.column<const Steering>();
    const auto hindrances = vicinity.column<Hindrance>();
    const auto walks = [&](std::size_t row) {
        return seen.speed[row] > 0 && seen.inverse_mass[row] > 0 && !std::isnan(seen.y[row]) && is_own(row);
    };
    std::array<std::uint32_t, 4 * Sighting::longest_stretch + party_size> others;
    for (const auto& [members, stretches] : vicinity.sighting().parties) {
        Extent party;
        Verdict verdict;
        for (std::size_t lane = 0, row = members.first; lane < members.size; ++lane, ++row) {
            if (walks(row)) {
                const Vec2 wish = Vec2{seen.way_x[row], seen.way_y[row]} * seen.speed[row];
                verdict.time_gap[lane] = time_gaps.value_or(spots[row].number, {}).seconds;
                verdict.strength[lane] = steerings.value_or(spots[row].number, {}).strength;
                party = {party.places.joined({spots[row].at, spots[row].at}), party.wishes.joined({wish, wish}),
                         std::max(party.radius, spots[row].radius),
                         std::max(party.headway, verdict.time_gap[lane] * seen.speed[row])};
            }
        }
        if (party.radius > 0) {
            std::uint32_t* end = others.data();
            for (const Sighting::Stretch stretch : stretches) {
                end = list_in_the_way(seen, party, stretch, end);
            }
            auto count = static_cast<std::size_t>(end - others.data());
            if (const std::size_t stride = count / most_heeded + 1; stride > 1) {
                count /= stride;
                for (std::size_t i = 0; i < count; ++i) {
                    others[i] = others[i * stride];
                }
            }
            for (std::size_t lane = 0; lane < members.size; lane += hn::Lanes(Lanes())) {
                heed(seen, members.first + lane, {others.data(), count}, verdict, lane);
            }
        }
        for (std::size_t lane = 0, row = members.first; lane < members.size; ++lane, ++row) {
            if (!is_own(row)) {
                continue;
            }
            const std::uint32_t number = spots[row].number;
            hindrances[number] = walks(row) ? Hindrance{verdict.blocked[lane], verdict.side[lane]} : Hindrance{};
            if (verdict.upset[lane] > 0 && walks(row)) {
                Upset& upset = vicinity.column<Upset>()[number];
                upset.value = std::max(upset.value, verdict.upset[lane]);
            }
        }
    }
}

/// Each storey that has anybody takes its turn, and sees only those whom it can meet.
HWY_NOINLINE void judge_by_storeys(const Vicinity& vicinity, const Seen& seen) {
    const std::span<const Sighting::Spot> spots = vicinity.sighting().spots;
    const auto heights = vicinity.column<const Height>();
    const auto flights = vicinity.column<const Flight>();
    const auto storey_in = [&](std::size_t row) { return static_cast<Storey>(static_cast<int>(seen.storey[row])); };
    std::uint32_t present = 0;
    for (std::size_t row = 0; row < spots.size(); ++row) {
        const auto own =
            static_cast<std::uint32_t>(storey_of(heights.find(spots[row].number), flights.find(spots[row].number)));
        seen.storey[row] = static_cast<float>(own);
        present |= 1U << own;
    }
    for (; present != 0; present &= present - 1) {
        const auto storey = static_cast<Storey>(std::countr_zero(present));
        for (std::size_t row = 0; row < spots.size(); ++row) {
            seen.y[row] = can_meet(storey, storey_in(row)) ? spots[row].at.y : nowhere;
        }
        judge(vicinity, seen, [&](std::size_t row) { return storey_in(row) == storey; });
    }
}

void look_ahead(const Vicinity& vicinity, const crowd::Roads& roads) {
    bool any_raised = false;
    const Seen seen = fetch(vicinity, roads, any_raised);
    if (any_raised) {
        judge_by_storeys(vicinity, seen);
    } else {
        judge(vicinity, seen, [](std::size_t /*row*/) { return true; });
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(look_ahead);

void crowd::plan_foresight(Plan& plan) {
    const Roads& roads = roads_of(plan);
    const auto look = [&roads](const Vicinity& vicinity) { HWY_DYNAMIC_DISPATCH(look_ahead)(vicinity, roads); };
    plan.vicinities(look)
        .writes<Hindrance, Upset>()
        .reads<Velocity, detail::Repose>()
        .optional<Desire, Steering, Height, Flight, TimeGap, Progress, Detour>();
}

} // namespace throng
#endif
