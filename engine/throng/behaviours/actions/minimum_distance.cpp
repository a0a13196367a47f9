#include <throng/behaviours/actions/minimum_distance.hpp>

#include <throng/behaviours/detail/immovables.hpp>
#include <throng/particles/pairs.hpp>

namespace throng {
namespace {

/// The share of a push that stays in the velocity. More makes a crowd stiffer, and makes a queue shiver.
constexpr float rebound = 0.5F;
/// Bodies in a heap part at no more than about this many of their radii a second, for each neighbour.
constexpr float fastest_parting = 8;
/// How soon a walker starts to step round the one in its way, and how soon it forgets: half-lives in seconds.
constexpr float notice = 0.03F;
constexpr float forget = 0.08F;
/// The share of its wanted speed at which a walker steps aside.
constexpr float sidestep = 0.7F;
/// How much a blocked walker slows when it only touches the one ahead, and how much more for each share of overlap.
/// More of either keeps a queue looser, and slows a crowd of mixed speeds.
constexpr float braking = 0.5F;
constexpr float braking_by_depth = 30;
/// Under this many times its own strength in pressure, a walker has stopped pushing. It bounds the squeeze in a queue.
constexpr float endurance = 6;
/// Walkers whose wishes cross, and who are getting nowhere, edge past each other at this share of their distance.
/// Without it two dense streams would lock.
constexpr float edging = 0.55F;
/// Wishes cross when the square of the cosine between them, with its sign, is below this: at 60 degrees.
constexpr float crossing = 0.25F;
constexpr float pressure_half_life = 0.17F;

/// What a walker has learnt from those whom it touches.
struct Avoidance {
    static constexpr auto name = "avoidance";
    Vec2 wish{0, 0};   ///< What its motives summed to in this step, before it gave way to anyone.
    float blocked = 0; ///< How much of that the bodies ahead stand in the way of, 0..1.
    float side = 0;    ///< Its urge to step to the right, or below 0 to the left.
    void describe(Parameters& p) {
        p("wish", wish);
        p("blocked", blocked);
        p("side", side);
    }
};

/// One of a pair: its components, found once.
struct Party {
    Vec2& position;
    Vec2& velocity;
    Avoidance& avoidance;
    float& pressure;
    Body body;
    float share = 0; ///< Of any push between the two.
};

/// Resolves pairs one after another, each seeing the result of those before, which carries a push through a crowd
/// faster than summing the pushes would.
class Separation {
public:
    explicit Separation(const Pairs& pairs)
        : positions_(pairs.column<Position>()), velocities_(pairs.column<Velocity>()),
          bodies_(pairs.column<const Body>()), heights_(pairs.column<const Height>()),
          avoidances_(pairs.column<Avoidance>()), pressures_(pairs.column<Pressure>()), hz_(1 / pairs.step().dt),
          learning_(1 - decay(pairs.step().dt, notice)),
          pressure_gain_((1 - decay(pairs.step().dt, pressure_half_life)) * hz_) {}

    [[gnu::always_inline]] void resolve(const Pairs& pairs, Pair pair) const {
        Party a = party(pair.a);
        Party b = party(pair.b);
        const float lightness = a.body.inverse_mass + b.body.inverse_mass;
        if (lightness == 0 || is_airborne(pair.a) || is_airborne(pair.b)) {
            return;
        }
        a.share = a.body.inverse_mass / lightness;
        b.share = 1 - a.share;
        const Vec2 offset = b.position - a.position;
        const float distance = length(offset);
        const Vec2 normal = distance > 1e-6F ? offset * (1 / distance) : pairs.random(pair).direction();
        const float contact = a.body.radius + b.body.radius;

        const float agreement = dot(a.avoidance.wish, b.avoidance.wish);
        const float wishes = length_squared(a.avoidance.wish) * length_squared(b.avoidance.wish);
        if (agreement * std::abs(agreement) < crossing * wishes) [[unlikely]] {
            edge_past(a, b, normal, distance);
            return;
        }
        const float overlap = std::max(contact - distance, 0.F);
        // Of two who go the same way, only the one behind can be blocked. Which that is cannot be predicted.
        const bool a_is_behind = dot(a.avoidance.wish + b.avoidance.wish, normal) > 0;
        const std::array<const Party*, 2> order{&b, &a};
        give_way(*order[a_is_behind], *order[!a_is_behind], normal * (a_is_behind ? 1.F : -1.F), overlap / contact);
        push_apart(a, b, normal, overlap);
    }

private:
    Party party(std::uint32_t place) const {
        return {positions_[place].value, velocities_[place].value, avoidances_[place], pressures_[place].value,
                bodies_[place]};
    }

    bool is_airborne(std::uint32_t place) const {
        const Height* height = heights_.find(place);
        return height != nullptr && height->value > 0;
    }

    [[gnu::always_inline]] void push_apart(const Party& a, const Party& b, Vec2 normal, float overlap) const {
        a.position -= normal * (overlap * a.share);
        b.position += normal * (overlap * b.share);
        // It stops them closing, but adds little once they are parting, or a heap would go off like a bomb.
        const float most =
            dot(a.velocity - b.velocity, normal) + fastest_parting * std::min(a.body.radius, b.body.radius);
        const float speed = std::min(overlap * rebound * hz_, std::max(most, 0.F));
        a.velocity -= normal * (speed * a.share);
        b.velocity += normal * (speed * b.share);
        a.pressure += speed * a.share * pressure_gain_;
        b.pressure += speed * b.share * pressure_gain_;
    }

    /// How squarely the other stands in the walker's way, 0..1. One much lighter than itself hardly does.
    [[gnu::always_inline]] static float hindrance(const Party& walker, const Party& other, Vec2 towards) {
        const Vec2 wish = walker.avoidance.wish;
        const float ahead = std::max(dot(wish, towards), 0.F);
        const float closing = std::max(ahead - std::max(dot(other.velocity, towards), 0.F), 0.F);
        return closing * ahead / std::max(length_squared(wish), 1e-6F) * std::min(4 * walker.share * walker.share, 1.F);
    }

    [[gnu::always_inline]] void step_aside(const Party& walker, const Party& other, Vec2 towards, float block) const {
        walker.avoidance.side +=
            std::copysign(block * learning_, cross(towards, walker.avoidance.wish - other.velocity));
    }

    [[gnu::always_inline]] void give_way(const Party& walker, const Party& other, Vec2 towards, float depth) const {
        const float block = hindrance(walker, other, towards);
        step_aside(walker, other, towards, block);
        walker.avoidance.blocked =
            std::max(walker.avoidance.blocked, block * block * (braking + braking_by_depth * depth));
        // It digs its heels in rather than pass its momentum on, or a queue would be rammed tight from behind.
        walker.velocity -= towards * (block * block * std::max(dot(walker.velocity - other.velocity, towards), 0.F));
    }

    void edge_past(const Party& a, const Party& b, Vec2 normal, float distance) const {
        float stalled = 0;
        for (const auto& [walker, other, towards] : {std::tuple(&a, &b, normal), std::tuple(&b, &a, -normal)}) {
            const float block = hindrance(*walker, *other, towards);
            const Vec2 wish = walker->avoidance.wish;
            stalled = std::max(stalled, 1 - dot(walker->velocity, wish) / length_squared(wish));
            step_aside(*walker, *other, towards, block);
        }
        // Only the smaller can make itself thin, so a giant is no more open than anyone.
        const float give = 2 * std::min(a.body.radius, b.body.radius) * (1 - edging) * std::min(2 * stalled, 1.F);
        push_apart(a, b, normal, std::max(a.body.radius + b.body.radius - give - distance, 0.F));
    }

    Pairs::Column<Position> positions_;
    Pairs::Column<Velocity> velocities_;
    Pairs::Column<const Body> bodies_;
    Pairs::Column<const Height> heights_;
    Pairs::Column<Avoidance> avoidances_;
    Pairs::Column<Pressure> pressures_;
    float hz_;
    float learning_;
    float pressure_gain_;
};

void separate(const Pairs& pairs) {
    const Separation separation(pairs);
    for (const Pair pair : pairs) {
        separation.resolve(pairs, pair);
    }
}

/// Whatever is this small is zero: fading for ever would reach denormal numbers, which are slow.
float faded(float value, float kept) {
    return std::abs(value) > 1e-6F ? value * kept : 0;
}

/// Bends each desire by what the walker ran into, and lets that and the pressure fade.
void heed_and_forget(const Batch& batch) {
    batch.each([kept = decay(batch.step().dt, pressure_half_life)](Pressure& pressure) {
        pressure.value = faded(pressure.value, kept);
    });
    if (batch.column<Desire>().empty() || batch.column<Steering>().empty()) {
        return;
    }
    batch.each([kept = decay(batch.step().dt, forget)](Desire& desire, Avoidance& avoidance, const Pressure& pressure,
                                                       const Steering& steering) {
        const Vec2 wish = desire.value;
        const float blocked = std::min(avoidance.blocked, 1.F);
        const float side = std::max(std::min(avoidance.side, 1.F), -1.F);
        const float forward = 1 - blocked;
        const float aside = side * sidestep;
        // Pressure slows it only from a third of its endurance on. Stepping aside is no reason to hurry.
        const float ease =
            std::max(std::min(1.5F - 1.5F * pressure.value / (endurance * steering.strength + 1e-6F), 1.F), 0.F);
        const float scale = ease / std::sqrt(std::max(forward * forward + aside * aside, 1.F));
        desire.value = (wish * forward + perpendicular(wish) * aside) * scale;
        avoidance = {wish, faded(blocked, kept), faded(side, kept)};
    });
}

} // namespace

void MinimumDistance::plan(Plan& plan) const {
    if (distance > 0) {
        plan.provide(Body{.radius = distance / 2});
        if (!plan.initialized<Body>()) {
            plan.rows(Phase::move, [this](Body& body) { body.radius = distance / 2; });
        }
    }
    detail::plan_immovables(plan);
    plan.batches(Phase::steer, heed_and_forget).writes<Avoidance, Pressure>().optional<Desire, Steering>().first();
    plan.pairs(separate).writes<Velocity, Avoidance, Pressure>().optional<Height>();
}

} // namespace throng
