#include <throng/crowd/contacts.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/detail/fading.hpp>
#include <throng/crowd/detail/sparing.hpp>
#include <throng/crowd/foresight.hpp>
#include <throng/crowd/immovables.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/spatial/repose.hpp>

#include <hwy/cache_control.h>

#include <bit>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/contacts.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// The share of their closing speed that two who touch lose, besides what their overlap takes. It firms a queue.
constexpr float damping = 0.7F;
/// Bodies in a heap part at no more than about this many of their radii a second, for each neighbour.
constexpr float fastest_parting = 8;
/// A list of pairs is gone over again, up to so many times in all, while more than one in `few` overlap by more than
/// `deep` of their distance. A crowd that has room needs one sweep.
constexpr int most_sweeps = 4;
constexpr std::size_t few = 128;
constexpr float deep = 0.06F;

/// Pairs are resolved this many at a time, at any vector width. They are taken from far apart in the list, so they
/// seldom share a body, and each sees the result of its neighbours before it. That carries a push through a crowd
/// faster than summing all the pushes would.
constexpr std::size_t group = 32;
/// A longer list is resolved in parts, each of which stays in the cache through its sweeps.
constexpr std::size_t most_groups = 48;
constexpr std::size_t most_pairs = group * most_groups;

template <class T>
using Group = std::array<T, group>;

/// A group of pairs, with what stays the same from sweep to sweep. Rows beyond the count, up to a whole vector, repeat
/// the first pair; their answers are not used.
struct alignas(64) Contacts {
    Group<std::uint32_t> a;
    Group<std::uint32_t> b;
    Group<float> contact; ///< The sum of the radii, or zero for two that pass through each other.
    Group<float> share;   ///< Of the way apart, that `a` goes.
    Group<float> parting; ///< The speed at which they part at most.
    Group<float> pushed;  ///< The speeds that the sweeps have given them.
};

/// How the second of each pair lies from the first, and what is to be added to both.
struct alignas(64) Pushes {
    /// Bodies nearer than this have no direction between them, and are given one.
    static constexpr float least_distance = 1e-6F;

    Group<float> x;
    Group<float> y;
    Group<float> distance;
    Group<float> closing_x;
    Group<float> closing_y;
    std::array<Group<Vec2>, 2> shift;
    std::array<Group<Vec2>, 2> kick;
};

/// As one store, which a later load of both floats can be served from.
HWY_INLINE void add_to(Vec2& sum, const Vec2& term) {
    const hn::CappedTag<float, 2> d;
    for (std::size_t lane = 0; lane < 2; lane += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, &sum.x + lane) + hn::LoadU(d, &term.x + lane), d, &sum.x + lane);
    }
}

/// The parts are functions of their own, with copies of the columns, so that all they need stays in registers.
template <template <class> class Column>
struct Solver {
    Column<Position> positions;
    Column<Velocity> velocities;
    Column<const Body> bodies;
    Column<const Height> heights;
    Column<const Flight> flights;
    Column<Pressure> pressures;

    HWY_NOINLINE bool are_on_one_storey(std::uint32_t a, std::uint32_t b) const {
        const auto storey = [this](std::uint32_t place) {
            const Height height = heights.value_or(place, {});
            const Flight flight = flights.value_or(place, {});
            return storey_of(&height, &flight);
        };
        return can_meet(storey(a), storey(b));
    }

    /// Finding the pairs has left their positions and bodies in the cache, but not the rest.
    HWY_INLINE void call_up(std::span<const Pair> pairs) const {
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 3) {
            for (const std::uint32_t place : {pairs[i].a, pairs[i + 1].b}) {
                hwy::Prefetch(&velocities[place]);
                hwy::Prefetch(&pressures[place]);
            }
        }
    }

    HWY_NOINLINE HWY_FLATTEN void weigh(Contacts& contacts, std::size_t count) const {
        const Solver own = *this;
        const hn::ScalableTag<float> d;
        const auto zero = hn::Zero(d);
        for (std::size_t row = 0; row < count; row += hn::Lanes(d)) {
            const auto a = gather_vectors(d, own.bodies, own.bodies, &contacts.a[row]).first;
            const auto b = gather_vectors(d, own.bodies, own.bodies, &contacts.b[row]).first;
            const auto lightness = a.y + b.y;
            store_numbers(d, hn::IfThenElseZero(lightness > zero, a.x + b.x), &contacts.contact[row]);
            store_numbers(d, hn::IfThenElseZero(lightness > zero, a.y / lightness), &contacts.share[row]);
            store_numbers(d, hn::Set(d, fastest_parting) * hn::Min(a.x, b.x), &contacts.parting[row]);
            store_numbers(d, zero, &contacts.pushed[row]);
        }
        for (std::size_t row = 0; own.heights.exists() && row < count; ++row) {
            if ((own.heights.value_or(contacts.a[row], {}).value > 0 ||
                 own.heights.value_or(contacts.b[row], {}).value > 0) &&
                !are_on_one_storey(contacts.a[row], contacts.b[row])) {
                contacts.contact[row] = 0;
            }
        }
    }

    /// Its long wait for a root is a loop of its own, so that the waits of several vectors overlap.
    HWY_NOINLINE HWY_FLATTEN void measure(const Contacts& contacts, std::size_t count, Pushes& pushes,
                                          const Pairs& pairs) const {
        const Solver own = *this;
        const hn::ScalableTag<float> d;
        std::uint32_t apart = 0;
        for (std::size_t row = 0; row < count; row += hn::Lanes(d)) {
            const auto [from, going] = gather_vectors(d, own.positions, own.velocities, &contacts.a[row]);
            const auto [to, leaving] = gather_vectors(d, own.positions, own.velocities, &contacts.b[row]);
            const auto gap = lengths(to.x - from.x, to.y - from.y);
            const auto per_gap = hn::Set(d, 1.F) / gap;
            store_numbers(d, (to.x - from.x) * per_gap, &pushes.x[row]);
            store_numbers(d, (to.y - from.y) * per_gap, &pushes.y[row]);
            store_numbers(d, gap, &pushes.distance[row]);
            store_numbers(d, going.x - leaving.x, &pushes.closing_x[row]);
            store_numbers(d, going.y - leaving.y, &pushes.closing_y[row]);
            apart |= bits_of(d, gap > hn::Set(d, Pushes::least_distance)) << row;
        }
        for (auto row = static_cast<std::size_t>(std::countr_one(apart)); row < count; ++row) {
            if (!(pushes.distance[row] > Pushes::least_distance)) {
                const Vec2 direction = pairs.random({contacts.a[row], contacts.b[row]}).direction();
                pushes.x[row] = direction.x;
                pushes.y[row] = direction.y;
                pushes.distance[row] = Pushes::least_distance;
            }
        }
    }

    HWY_NOINLINE void push(const Contacts& contacts, std::size_t count, const Pushes& pushes) const {
        const Solver own = *this;
        for (std::size_t row = 0; row < count; ++row) {
            const std::uint32_t a = contacts.a[row];
            const std::uint32_t b = contacts.b[row];
            add_to(own.positions[a].value, pushes.shift[0][row]);
            add_to(own.velocities[a].value, pushes.kick[0][row]);
            add_to(own.positions[b].value, pushes.shift[1][row]);
            add_to(own.velocities[b].value, pushes.kick[1][row]);
        }
    }

    HWY_NOINLINE void press(const Contacts& contacts, std::size_t count, float gain) const {
        const Solver own = *this;
        for (std::size_t row = 0; row < count; ++row) {
            const float both = contacts.pushed[row] * gain;
            const float of_a = both * contacts.share[row];
            own.pressures[contacts.a[row]].value += of_a;
            own.pressures[contacts.b[row]].value += both - of_a;
        }
    }
};

/// Returns how many overlapped deeply.
HWY_NOINLINE std::size_t resolve(Contacts& contacts, std::size_t count, Pushes& pushes, float hz) {
    const hn::ScalableTag<float> d;
    const auto zero = hn::Zero(d);
    std::uint64_t deep_ones = 0;
    for (std::size_t row = 0; row < count; row += hn::Lanes(d)) {
        const auto x = load_numbers(d, &pushes.x[row]);
        const auto y = load_numbers(d, &pushes.y[row]);
        const auto contact = load_numbers(d, &contacts.contact[row]);
        const auto overlap = hn::Max(contact - load_numbers(d, &pushes.distance[row]), zero);

        // The push stays in their velocities. It stops them closing, but adds little once they are parting, or a heap
        // would go off like a bomb.
        const auto closing = load_numbers(d, &pushes.closing_x[row]) * x + load_numbers(d, &pushes.closing_y[row]) * y;
        const auto damped = hn::IfThenElseZero(overlap > zero, hn::Max(closing, zero) * hn::Set(d, damping));
        const auto speed = hn::Min(overlap * hn::Set(d, hz) + damped,
                                   hn::Max(closing + load_numbers(d, &contacts.parting[row]), zero));
        store_numbers(d, load_numbers(d, &contacts.pushed[row]) + speed, &contacts.pushed[row]);
        const auto answer = [&](std::size_t side, hn::Vec<decltype(d)> share) {
            store_vectors(d, x * share * overlap, y * share * overlap, &pushes.shift[side][row]);
            store_vectors(d, x * share * speed, y * share * speed, &pushes.kick[side][row]);
        };
        const auto share = load_numbers(d, &contacts.share[row]);
        answer(0, hn::Neg(share));
        answer(1, hn::Set(d, 1.F) - share);
        deep_ones |= std::uint64_t{bits_of(d, overlap > contact * hn::Set(d, deep))} << row;
    }
    return hwy::PopCount(deep_ones & ((std::uint64_t{1} << count) - 1));
}

template <template <class> class Column>
void separate_part(const Solver<Column>& solver, std::span<const Pair> part, const Pairs& pairs) {
    solver.call_up(part);
    const std::size_t size = part.size();
    // In a short list, pairs this far apart are still strangers.
    const std::size_t stride = std::max<std::size_t>((size + group - 1) / group, 8);
    const std::size_t groups = std::min(stride, size);
    const std::size_t least = size / stride;
    const auto count_of = [&, longer = size % stride](std::size_t number) { return least + (number < longer ? 1 : 0); };

    std::array<Contacts, most_groups> all;
    for (std::size_t number = 0; number < groups; ++number) {
        Contacts& contacts = all[number];
        contacts.a.fill(part[number].a);
        contacts.b.fill(part[number].b);
        for (std::size_t row = 1, at = number + stride; at < size; ++row, at += stride) {
            contacts.a[row] = part[at].a;
            contacts.b[row] = part[at].b;
        }
    }
    for (std::size_t number = 0; number < groups; ++number) {
        solver.weigh(all[number], count_of(number));
    }
    const float dt = pairs.step().dt;
    Pushes pushes;
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        std::size_t deep_ones = 0;
        for (std::size_t number = 0; number < groups; ++number) {
            solver.measure(all[number], count_of(number), pushes, pairs);
            deep_ones += resolve(all[number], count_of(number), pushes, 1 / dt);
            solver.push(all[number], count_of(number), pushes);
        }
        if (deep_ones <= size / few) {
            break;
        }
    }
    const float pressure_gain = (1 - decay(dt, crowd::Fading::pressure_half_life)) / dt;
    for (std::size_t number = 0; number < groups; ++number) {
        solver.press(all[number], count_of(number), pressure_gain);
    }
}

template <template <class> class Column, class... Others>
void separate_in(const Pairs& pairs, Column<Position> positions, Others... others) {
    const Solver<Column> solver{positions, others...};
    std::span<const Pair> rest(pairs.begin(), pairs.end());
    for (std::size_t parts = (rest.size() + most_pairs - 1) / most_pairs; parts > 0; --parts) {
        const std::size_t size = rest.size() / parts;
        separate_part(solver, rest.first(size), pairs);
        rest = rest.subspan(size);
    }
}

void separate_pairs(const Pairs& pairs) {
    pairs.with_columns<Position, Velocity, const Body, const Height, const Flight, Pressure>(
        [&](auto... columns) { separate_in(pairs, columns...); });
}

struct Fade {
    float* values;
    float most;
    float kept;

    /// Whatever is very small becomes zero: fading for ever would reach denormal numbers, which are slow.
    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto before = load_numbers(d, values + row);
        if (const hn::RebindToUnsigned<D> whole; hn::AllTrue(whole, hn::BitCast(whole, before) == hn::Zero(whole))) {
            return; // which spares the memory of those at rest a write
        }
        const auto value = hn::Max(hn::Min(before, hn::Set(d, most)), hn::Set(d, -most));
        store_numbers(d, hn::IfThenElseZero(hn::Abs(value) > hn::Set(d, 1e-6F), value * hn::Set(d, kept)),
                      values + row);
    }
};

/// A body is still if it lies as it did a step ago, is too slow to leave that place, and is hardly squeezed. Whatever
/// changes one of those wakes it: a blast, an order, an obstacle, or the host's hand.
struct Settle {
    /// As a share of its radius, by which its neighbours push it in a step.
    static constexpr float least_squeeze = 0.001F;

    detail::Repose* repose;
    const Position* position;
    const Velocity* velocity;
    const Body* body;
    const Pressure* pressure;
    const Height* height;
    float dt;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const hn::RebindToUnsigned<D> whole;
        const auto at = load_vectors(d, position + row);
        const auto going = load_vectors(d, velocity + row);
        auto* const stored = &repose[row].value;
        const auto stays = hn::And(at.x + going.x * hn::Set(d, dt) == at.x, at.y + going.y * hn::Set(d, dt) == at.y);
        if (hn::AllFalse(d, stays)) {
            return hn::StoreU(hn::Zero(whole), whole, stored);
        }
        const auto [radius, lightness] = load_vectors(d, body + row);
        const auto mixed = [whole](auto digest, auto number) {
            const auto product = (digest + hn::BitCast(whole, number)) * hn::Set(whole, 0x9E3779B1U);
            return hn::Xor(product, hn::ShiftRight<15>(product));
        };
        const auto build = radius + lightness * hn::Set(d, 0.3F) + load_or_zero(d, height, row);
        const auto digest = hn::ShiftLeft<1>(mixed(mixed(mixed(hn::Set(whole, 1U), at.x), at.y), build));
        const auto still = hn::Set(whole, detail::Repose::still);
        const auto before = hn::LoadU(whole, stored);
        const auto at_ease = load_numbers(d, pressure + row) <= radius * hn::Set(d, least_squeeze / (dt * dt));
        const auto rests = hn::And(digest == hn::AndNot(still, before), hn::RebindMask(whole, at_ease));
        const auto after =
            hn::IfThenElseZero(hn::RebindMask(whole, stays), hn::Or(digest, hn::IfThenElseZero(rests, still)));
        if (!hn::AllTrue(whole, after == before)) {
            hn::StoreU(after, whole, stored);
        }
    }
};

void settle_rows(const Batch& batch, detail::Repose* reposes) {
    for_lanes(batch.size(),
              Settle{reposes, batch.column<const Position>().data(), batch.column<const Velocity>().data(),
                     batch.column<const Body>().data(), batch.column<const Pressure>().data(),
                     batch.column<const Height>().data(), batch.step().dt});
}

void fade_rows(const Batch& batch, const crowd::Fading& fading) {
    const float dt = batch.step().dt;
    for_lanes(2 * batch.size(), Fade{&batch.column<Hindrance>().data()->blocked, 1, fading.hindrance.over(dt)});
    std::uint32_t any_upset = 0; // mostly none, and a snapshot then need not copy the column
    for (const Upset& upset : batch.column<const Upset>()) {
        any_upset |= upset.value != 0 ? 1 : 0;
    }
    if (any_upset != 0) {
        for_lanes(batch.size(), Fade{&batch.column<Upset>().data()->value, 1, fading.upset.over(dt)});
    }
    for_lanes(batch.size(), Fade{&batch.column<Pressure>().data()->value, 1e30F, fading.pressure.over(dt)});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(separate_pairs);
HWY_EXPORT(fade_rows);
HWY_EXPORT(settle_rows);

void crowd::plan_contacts(Plan& plan) {
    struct Listed {
        bool already = false;
    };
    const Fading& fading = plan.lasting<Fading>() = Fading{plan.simulation().now().dt};
    const auto fade = [&fading](const Batch& batch) { HWY_DYNAMIC_DISPATCH(fade_rows)(batch, fading); };
    const auto separate = [](const Pairs& pairs) { HWY_DYNAMIC_DISPATCH(separate_pairs)(pairs); };
    const auto settle = [](const Batch& batch) {
        write_sparingly<detail::Repose>(batch, [&](detail::Repose* reposes) {
            HWY_DYNAMIC_DISPATCH(settle_rows)(batch, reposes);
        });
    };
    const auto stir = [](detail::Repose& repose) { repose = {}; };
    // These first, so that they are the same passes of every listing.
    plan_foresight(plan);
    plan.pairs(separate).writes<Velocity, Pressure>().reads<detail::Repose>().optional<Height, Flight>();
    // An emitter may list it and get it from the top level too.
    if (!std::exchange(plan.own<Listed>().already, true)) {
        plan_immovables(plan);
        plan.batches(Phase::steer, fade).writes<Hindrance, Upset, Pressure>().for_everyone().may_sleep();
        // Those who take part only when picked are never still, since any step may be the first to pick them.
        (plan.picked() ? plan.rows(Phase::interact, stir)
                       : plan.batches(Phase::interact, settle).reads<Position, Velocity, Body, Pressure>())
            .writes<detail::Repose>()
            .optional<Height>()
            .for_everyone()
            .first()
            .may_sleep();
    }
}

} // namespace throng
#endif
