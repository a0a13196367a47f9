// Creeps that come out of others: those that the dead split into, and those that are summoned.
#include <game/rules/detail/battlefield.hpp>

#include <throng/crowd/navigation.hpp>
#include <throng/geometry/zones.hpp>
#include <throng/script/summons.hpp>

namespace throng::game {
namespace {

/// The speed at which a brood bursts out.
constexpr float brood_speed = 150;

/// A brood carries on from its parent's place on the road, also where another stretch is nearer.
void hatch(Battlefield& field, const Parent& parent, Emitter& troop, int count,
           const std::optional<Allowance>& allowance) {
    const CreepKind& kind = *field.troops[troop.index()].kind;
    const CreepKind& parent_kind = *field.troops[parent.emitter].kind;
    const float room = std::max(parent_kind.radius, kind.radius * std::sqrt(2 * static_cast<float>(count)));
    const Muster how{.place = Disc{.radius = room},
                     .toughness = parent.health.full / parent_kind.health,
                     .size = creep_size(field),
                     .brood = {.at = parent.at, .parent = parent.entity},
                     .wave = parent.wave};

    World& world = field.simulation.world();
    for (const Entity child : muster(field, troop, count, how)) {
        const Vec2 at = world.get<Position>(child).value;
        if (std::abs(course_of(world, child).left - Course::on(parent.road, parent.progress, at).left) > 2 * room) {
            world.get<Progress>(child) = parent.progress;
            world.get<OnRoad>(child) = parent.road;
        }
        if (auto* plight = world.try_get<Plight>(child)) {
            plight->headlong = parent.headlong;
        }
        world.get<Velocity>(child).value = (at - parent.at) * (brood_speed / room);
        if (allowance) {
            world.add(child, *allowance);
        }
    }
}

Emitter* troop_beside(Battlefield& field, const Parent& parent, std::string_view creep) {
    return find_troop(field, creep, field.troops[parent.emitter].path->name());
}

bool may_summon(const World& world, Entity entity) {
    const auto* straggling = world.try_get<Straggling>(entity);
    return world.has<Health>(entity) && (straggling == nullptr || gets_on(*straggling, world.try_get<Temper>(entity)));
}

/// Those who can summon in turn take their allowance out of the summoner's, so no line of them goes on for ever.
void summon(Battlefield& field, Parent& summoner, const Summons& summons) {
    Emitter* troop = troop_beside(field, summoner, summons.kind);
    std::int32_t& left = summoner.allowance.left;
    const bool is_free = summons.only_once && !summoner.allowance.summoned;
    const std::int32_t count = is_free ? summons.count : std::min(summons.count, left);
    if (troop == nullptr || count <= 0) {
        return;
    }
    left -= is_free ? 0 : count;
    const bool summons_too = !field.summonable[troop->index()].empty();
    const std::int32_t share =
        summons_too ? std::min(left / (count + 1), field.troops[troop->index()].kind->most_summoned) : 0;
    left -= share * count;
    hatch(field, summoner, *troop, count, Allowance{share, true});
}

} // namespace

Parent parent_of(const Battlefield& field, Entity creep) {
    const World& world = field.simulation.world();
    const std::uint32_t emitter = world.get<Id>(creep).emitter();
    const auto* plight = world.try_get<Plight>(creep);
    const auto* allowance = world.try_get<Allowance>(creep);
    return {.entity = creep,
            .emitter = emitter,
            .at = world.get<Position>(creep).value,
            .health = world.get<Health>(creep),
            .progress = world.get<Progress>(creep),
            .road = world.get<OnRoad>(creep),
            .allowance = allowance != nullptr ? *allowance : Allowance{field.troops[emitter].kind->most_summoned},
            .headlong = plight != nullptr && plight->headlong,
            .wave = field.accountant ? field.accountant->wave_of(creep) : 0};
}

void split(Battlefield& field, const Parent& parent) {
    for (const Brood& brood : field.troops[parent.emitter].kind->splits) {
        hatch(field, parent, *troop_beside(field, parent, brood.creep), brood.count,
              parent.allowance.summoned ? std::optional(Allowance{0, true}) : std::nullopt);
    }
}

void answer_summons(Battlefield& field) {
    const std::span<const Summons> all = field.simulation.events<Summons>();
    if (all.empty()) {
        return;
    }
    std::map<std::uint32_t, Parent*> dead; // by Entity::index
    for (Fallen& fallen : field.fallen) {
        if (leaves_body(fallen.death.cause)) {
            dead[fallen.creep.entity.index] = &fallen.creep;
        }
    }
    World& world = field.simulation.world();
    for (const Summons& summons : all) {
        if (const auto last_words = dead.find(summons.by.index); last_words != dead.end()) {
            summon(field, *last_words->second, summons);
        } else if (may_summon(world, summons.by)) {
            Parent summoner = parent_of(field, summons.by);
            summon(field, summoner, summons);
            world.add(summons.by, summoner.allowance);
        }
    }
}

} // namespace throng::game
