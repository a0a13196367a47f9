#include <throng/behaviours/actions/minimum_distance.hpp>

#include <throng/behaviours/detail/immovables.hpp>
#include <throng/particles/pairs.hpp>

#include <cstdlib>

namespace throng {
namespace {

float tune(const char* n, float d) {
    const char* v = std::getenv(n);
    return v ? (float)std::atof(v) : d;
}
/// The share of a push that stays in the velocity. More parts a heap sooner, and makes a queue shiver.
const float rebound = tune("REB", 0.25F);
/// Bodies that are born in a heap part at no more than about this many of their radii a second, for each neighbour.
const float fastest_parting = tune("PART", 8);
/// How soon a walker learns to avoid the one in its way, and how soon it forgets: half-lives in seconds.
const float notice = tune("NOTICE", 0.02F);
const float forget = tune("FORGET", 0.15F);
/// Of the speed at which it would run into another, the shares that it turns aside by and slows by.
const float sidestep = tune("SIDE", 1);
const float braking = tune("BRAKE", 0.5F);
constexpr float pressure_half_life = 0.17F;

/// What a walker adds to its desire so as to get round, or wait behind, those whom it touches.
struct Avoidance {
    static constexpr auto name = "avoidance";
    Vec2 value{0, 0};
    void describe(Parameters& p) { p("value", value); }
};

/// The overlap of two bodies, and how they share it.
struct Contact {
    Vec2 normal; ///< From the first to the second.
    float overlap;
    float share_a;
    float share_b;
};

/// Resolves pairs one after another, each seeing the result of those before: that carries a push through a crowd in
/// fewer rounds than summing the pushes would.
class Separation {
public:
    explicit Separation(const Pairs& pairs)
        : pairs_(pairs), positions_(pairs.column<Position>()), velocities_(pairs.column<Velocity>()),
          bodies_(pairs.column<const Body>()), heights_(pairs.column<const Height>()),
          desires_(pairs.column<const Desire>()), avoidances_(pairs.column<Avoidance>()),
          pressures_(pairs.column<Pressure>()), hz_(1 / pairs.step().dt), learning_(1 - decay(pairs.step().dt, notice)),
          pressure_gain_((1 - decay(pairs.step().dt, pressure_half_life)) * hz_) {}

    void run() const {
        Contact contact{};
        for (const Pair pair : pairs_) {
            if (meet(pair, contact)) {
                avoid(pair.a, pair.b, contact.normal, contact.share_a);
                avoid(pair.b, pair.a, -contact.normal, contact.share_b);
                push_apart(pair, contact);
                bounce(pair, contact);
            }
        }
        static const int rounds = (int)tune("ROUNDS", 1);
        for (int i = 0; i < rounds; ++i) {
            for (const Pair pair : pairs_) {
                if (meet(pair, contact)) {
                    push_apart(pair, contact);
                }
            }
        }
    }

private:
    bool is_airborne(std::uint32_t place) const {
        const Height* height = heights_.find(place);
        return height != nullptr && height->value > 0;
    }

    [[gnu::always_inline]] bool meet(Pair pair, Contact& contact) const {
        const Body a = bodies_[pair.a];
        const Body b = bodies_[pair.b];
        const float lightness = a.inverse_mass + b.inverse_mass;
        if (lightness == 0 || is_airborne(pair.a) || is_airborne(pair.b)) {
            return false;
        }
        const Vec2 offset = positions_[pair.b].value - positions_[pair.a].value;
        const float distance = length(offset);
        contact.normal = distance > 1e-6F ? offset * (1 / distance) : pairs_.random(pair).direction();
        contact.overlap = std::max(a.radius + b.radius - distance, 0.F);
        contact.share_a = a.inverse_mass / lightness;
        contact.share_b = 1 - contact.share_a;
        return true;
    }

    void push_apart(Pair pair, const Contact& contact) const {
        positions_[pair.a].value -= contact.normal * (contact.overlap * contact.share_a);
        positions_[pair.b].value += contact.normal * (contact.overlap * contact.share_b);
    }

    void bounce(Pair pair, const Contact& contact) const {
        Vec2& a = velocities_[pair.a].value;
        Vec2& b = velocities_[pair.b].value;
        // It stops them closing, but adds little once they are parting, or a heap would go off like a bomb.
        const float most =
            dot(a - b, contact.normal) + fastest_parting * std::min(bodies_[pair.a].radius, bodies_[pair.b].radius);
        const float speed = std::min(contact.overlap * rebound * hz_, std::max(most, 0.F));
        a -= contact.normal * (speed * contact.share_a);
        b += contact.normal * (speed * contact.share_b);
        pressures_[pair.a].value += speed * contact.share_a * pressure_gain_;
        pressures_[pair.b].value += speed * contact.share_b * pressure_gain_;
    }

    /// A walker that wants to go into the other, faster than that moves away, slows and turns aside. It takes little
    /// notice of one much lighter than itself.
    [[gnu::always_inline]] void avoid(std::uint32_t walker, std::uint32_t other, Vec2 towards, float share) const {
        const Desire* desire = desires_.find(walker);
        if (desire == nullptr) {
            return;
        }
        const Vec2 wish = desire->value;
        const Vec2 approach = wish - velocities_[other].value;
        const float closing = std::max(std::min(dot(approach, towards), dot(wish, towards)), 0.F);
        const float heed = std::min(4 * share * share, 1.F);
        const Vec2 aside = perpendicular(towards) * std::copysign(sidestep, cross(towards, approach));
        avoidances_[walker].value += (aside - towards * braking) * (closing * heed * learning_);
    }

    const Pairs& pairs_;
    Pairs::Column<Position> positions_;
    Pairs::Column<Velocity> velocities_;
    Pairs::Column<const Body> bodies_;
    Pairs::Column<const Height> heights_;
    Pairs::Column<const Desire> desires_;
    Pairs::Column<Avoidance> avoidances_;
    Pairs::Column<Pressure> pressures_;
    float hz_;
    float learning_;
    float pressure_gain_;
};

/// Whatever is this small is zero: fading for ever would reach denormal numbers, which are slow.
float faded(float value, float kept) {
    return std::abs(value) > 1e-6F ? value * kept : 0;
}

void heed_and_forget(const Batch& batch) {
    const float pressure_kept = decay(batch.step().dt, pressure_half_life);
    batch.each([pressure_kept](Pressure& pressure) { pressure.value = faded(pressure.value, pressure_kept); });
    if (batch.column<Desire>().empty()) {
        return;
    }
    batch.each([kept = decay(batch.step().dt, forget)](Desire& desire, Avoidance& avoidance) {
        const Vec2 bent = desire.value + avoidance.value;
        // Stepping aside is no reason to hurry.
        const float scale =
            std::sqrt(std::min(length_squared(desire.value) / std::max(length_squared(bent), 1e-12F), 1.F));
        desire.value = bent * scale;
        avoidance.value = {faded(avoidance.value.x, kept), faded(avoidance.value.y, kept)};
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
    plan.batches(Phase::want, heed_and_forget).writes<Avoidance, Pressure>().optional<Desire>().last();
    plan.pairs([](const Pairs& pairs) { Separation(pairs).run(); })
        .writes<Velocity, Avoidance, Pressure>()
        .optional<Desire, Height>();
    detail::plan_immovables(plan);
}

} // namespace throng
