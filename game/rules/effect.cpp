// The sorts of effect: how files write each, what it does, and how the player is shown it.
#include <game/rules/effect.hpp>

#include <game/rules/detail/battlefield.hpp>

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/actions/fear.hpp>
#include <throng/behaviours/initializers/traits.hpp>
#include <throng/components/source.hpp>
#include <throng/script/script.hpp>

namespace throng::game {
namespace {

constexpr double longest_effect = 3600;
/// A pull also turns the crowd, by this share of itself.
constexpr float swirl = 0.35F;
/// Within this share of its radius a pull eases off, so that nobody is flung through the centre.
constexpr float eye = 0.3F;
/// How far the scare of a shot with no area is felt.
constexpr float least_scare_radius = 30;

/// A creep that a shot has caught.
struct Hit {
    Battlefield& field;
    const Shot& shot;
    Entity creep;
    Vec2 at;
    Health& health;
};

/// One thing that an effect can do. It does it if its `amount` is above 0.
struct Sort {
    float Effect::*amount;
    std::string_view label;
    std::string_view unit;    ///< With "%", the amount is a share.
    std::string_view lasting; ///< The label of its time, if it takes one.
    bool takes_credit = true; ///< If not, the tower gets the kill only if no other has a claim.
    /// For each creep that is hit. It must not add or remove components, which would move the others.
    void (*on_creep)(const Effect&, const Hit&) = nullptr;
    /// Once for each strike, whoever is hit.
    void (*on_ground)(const Effect&, const Shot&, Battlefield&) = nullptr;
};

void deal_damage(const Effect& effect, const Hit& hit) {
    hurt(hit.field, hit.creep, hit.health, past_armour(effect.damage, hit.health.armour), Cause::shot);
}

void crack_creep(const Effect& effect, const Hit& hit) {
    hit.health.armour = 0;
    const float excess = hit.health.value + hit.health.shield - (1 - effect.crack) * hit.health.full;
    if (excess > 0 && hit.health.value > 0) {
        hurt(hit.field, hit.creep, hit.health, excess, Cause::shot);
    }
}

/// It is a panic that runs the other way, so it too spreads and fades, and the deaf have none.
void lure_creep(const Effect& effect, const Hit& hit) {
    World& world = hit.field.simulation.world();
    const auto* traits = world.try_get<Traits>(hit.creep);
    const float longing = effect.lure * (traits != nullptr ? 1 - traits->deafness : 1);
    if (auto* panic = world.try_get<Panic>(hit.creep); panic != nullptr && length(panic->away) <= longing) {
        panic->away = unit(hit.shot.to - hit.at) * longing;
    }
}

template <class Status>
void inflict(const Hit& hit, const Status& status, std::vector<Outlasting<Status>>& outlasting) {
    if (const std::optional<Status> weaker = renew(hit.field.simulation.world().get<Status>(hit.creep), status)) {
        outlasting.push_back({hit.creep, *weaker});
    }
}

void chill_creep(const Effect& effect, const Hit& hit) {
    inflict(hit, Chill{effect.seconds, effect.slow}, hit.field.outlasting_chills);
}

void ignite(const Effect& effect, const Hit& hit) {
    inflict(hit, Burning{effect.seconds, effect.burn, effect.seconds, effect.spread}, hit.field.outlasting_fires);
}

void let_fire_leap(const Effect& effect, const Shot& /*shot*/, Battlefield& field) {
    if (effect.spread > 0) {
        const std::int64_t out = field.now() + field.steps_in(effect.seconds) * (effect.spread + 1);
        field.ledger.fire_out = std::max(field.ledger.fire_out, out);
    }
}

void spread_fear(const Effect& effect, const Shot& shot, Battlefield& field) {
    const Source fear{Stir::fear, std::max(shot.radius, least_scare_radius), effect.scare};
    const Entity source = field.simulation.world().create(Position{shot.to}, fear);
    field.ledger.scares.push_back({source, field.now() + field.steps_in(effect.seconds)});
}

/// In the order in which the player is shown them. The pushes, pulls and rams of a shot make one shove: see `affect`.
constexpr std::array sorts{
    Sort{.amount = &Effect::damage, .label = "Damage", .on_creep = deal_damage},
    Sort{.amount = &Effect::push, .label = "Throw"},
    Sort{.amount = &Effect::pull, .label = "Pull"},
    Sort{.amount = &Effect::ram, .label = "Ram"},
    Sort{.amount = &Effect::crack, .label = "Cracks off", .unit = "%", .on_creep = crack_creep},
    Sort{.amount = &Effect::slow,
         .label = "Slow",
         .unit = "%",
         .lasting = "Slows for",
         .takes_credit = false,
         .on_creep = chill_creep},
    Sort{.amount = &Effect::burn,
         .label = "Fire",
         .unit = "/s",
         .lasting = "Burns for",
         .on_creep = ignite,
         .on_ground = let_fire_leap},
    Sort{.amount = &Effect::scare, .label = "Fear", .unit = "%", .lasting = "Scares for", .on_ground = spread_fear},
    Sort{.amount = &Effect::lure, .label = "Lure", .unit = "%", .on_creep = lure_creep},
};

Vec2 impulse_of(const Effect& effect, const Shot& shot, const Found& victim) {
    if (shot.radius <= 0) {
        return unit(victim.position - shot.from) * (effect.push + effect.ram - effect.pull);
    }
    const Vec2 offset = victim.position - shot.to;
    const Vec2 outwards = unit(offset, Random(Id{victim.id}.birth()).direction());
    const float out = std::min(length(offset) / (shot.radius + victim.radius), 1.F);
    const Vec2 inwards = perpendicular(outwards) * swirl - outwards;
    const Vec2 onwards = unit(shot.velocity, unit(shot.to - shot.from, outwards));
    return outwards * (effect.push * (1 - out)) + inwards * (effect.pull * std::min(out / eye, 1.F)) +
           onwards * effect.ram;
}

void afflict(const Effect& effect, const Hit& hit) {
    if (hit.field.accountant) {
        hit.field.accountant->note_hit(hit.creep, hit.health, hit.shot, effect);
    }
    const auto claims = [&](const Sort& sort) { return sort.takes_credit && effect.*sort.amount > 0; };
    if (hit.health.value > 0 &&
        (hit.health.blame == 0 || effect.apply || std::any_of(sorts.begin(), sorts.end(), claims))) {
        hit.health.blame = hit.shot.tower;
    }
    for (const Sort& sort : sorts) {
        if (sort.on_creep != nullptr && effect.*sort.amount > 0) {
            sort.on_creep(effect, hit);
        }
    }
    if (effect.apply) {
        const double steps = static_cast<double>(effect.seconds) * hit.field.hz();
        hit.field.simulation.world().get<Applied>(hit.creep).extend(effect.slot, hit.field.now(), steps);
    }
}

/// A script goes by its file.
std::string action_title(const Action& action) {
    const auto* script = action.get<Script>();
    const std::string file = script != nullptr ? script->file.substr(script->file.rfind('/') + 1) : "";
    return title_of(script != nullptr ? file.substr(0, file.rfind('.')) : std::string(action.type()));
}

} // namespace

void Effect::describe(Parameters& p) {
    p("damage", damage, "Health taken, less the armour").at_least(0);
    p("push", push, "The speed outwards that a mass of 1 gains at the centre; it falls to 0 at the rim")
        .unit("units/s")
        .between(0, 1e4);
    p("pull", pull, "The speed inwards that a mass of 1 gains").unit("units/s").between(0, 1e4);
    p("ram", ram, "The speed that a mass of 1 gains, in the direction in which the shot went or rolls")
        .unit("units/s")
        .between(0, 1e4);
    p("crack", crack, "Takes a creep's armour, and keeps its health and shield this share short of its full health")
        .between(0, 1);
    p("slow", slow, "The share of its speed that a creep loses. The strongest that is running applies").between(0, 1);
    p("burn", burn, "Damage a second by fire. The hottest that is running applies").at_least(0);
    p("spread", spread, "How many times the fire may leap on to a creep that touches").between(0, 100);
    p("scare", scare, "How strongly creeps flee the place; 1 is in full").between(0, 100);
    p("lure", lure, "How strongly creeps run to the place; 1 is in full").between(0, 100);
    p("apply", apply, "Any action, to run on the creeps hit. A hit renews its time; equal actions never add up");
    p("for", seconds, "How long slow, burn, scare and apply last").unit("s").between(0, longest_effect);
    p("last", last, "Of the strikes of a shot that lingers, only the last has this effect");
}

void Effect::validate() const {
    if (lasts() && seconds <= 0) {
        throw Error("slow, burn, scare and apply need a time, such as \"for\": 2");
    }
    if (!lasts() && seconds > 0) {
        throw Error("'for' is the time of slow, burn, scare or apply, and this effect has none of them");
    }
    if (spread > 0 && burn <= 0) {
        throw Error("'spread' needs a 'burn' to spread");
    }
}

std::vector<float Effect::*> Effect::amounts() {
    std::vector<float Effect::*> members(sorts.size());
    std::transform(sorts.begin(), sorts.end(), members.begin(), [](const Sort& sort) { return sort.amount; });
    return members;
}

bool Effect::lasts() const {
    return apply || std::any_of(sorts.begin(), sorts.end(),
                                [&](const Sort& sort) { return !sort.lasting.empty() && this->*sort.amount > 0; });
}

Effect in_all(const std::vector<Effect>& effects) {
    Effect all;
    for (const Effect& effect : effects) {
        for (const Sort& sort : sorts) {
            float& amount = all.*sort.amount;
            amount = sort.lasting.empty() ? amount + effect.*sort.amount : std::max(amount, effect.*sort.amount);
        }
        all.spread = std::max(all.spread, effect.spread);
        all.seconds = std::max(all.seconds, effect.seconds);
        all.apply = all.apply ? all.apply : effect.apply;
    }
    return all;
}

std::vector<Stat> stats_of(const Effect& effect) {
    std::vector<Stat> stats;
    for (const Sort& sort : sorts) {
        const float amount = effect.*sort.amount;
        if (amount <= 0) {
            continue;
        }
        stats.push_back(
            {std::string(sort.label), sort.unit == "%" ? std::round(amount * 100) : amount, std::string(sort.unit)});
        if (!sort.lasting.empty()) {
            stats.push_back({std::string(sort.lasting), effect.seconds, "s"});
        }
        if (sort.amount == &Effect::burn && effect.spread > 0) {
            stats.push_back({"Leaps", static_cast<double>(effect.spread), ""});
        }
    }
    if (effect.apply) {
        stats.push_back({action_title(effect.apply) + " for", effect.seconds, "s"});
    }
    return stats;
}

bool affect(Battlefield& field, const Shot& shot, std::span<const Effect* const> effects, const Found& victim) {
    Vec2 impulse{0, 0};
    for (const Effect* effect : effects) {
        if (effect->push > 0 || effect->pull > 0 || effect->ram > 0) {
            impulse += impulse_of(*effect, shot, victim) * field.level.knockback;
        }
    }
    auto* health = field.simulation.world().try_get<Health>(victim.entity);
    if (impulse != Vec2{0, 0}) {
        shove(field.simulation, victim.entity, health != nullptr ? impulse : impulse / corpse_lightness);
    }
    if (health == nullptr) {
        return false;
    }
    for (const Effect* effect : effects) {
        afflict(*effect, {field, shot, victim.entity, victim.position, *health});
    }
    return true;
}

void mark_ground(Battlefield& field, const Shot& shot, const Effect& effect) {
    for (const Sort& sort : sorts) {
        if (sort.on_ground != nullptr && effect.*sort.amount > 0) {
            sort.on_ground(effect, shot, field);
        }
    }
}

} // namespace throng::game
