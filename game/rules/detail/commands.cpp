// Orders: why one is refused, and what it does otherwise.
#include <game/rules/detail/battlefield.hpp>

#include <game/rules/plain_words.hpp>

#include <throng/geometry/zones.hpp>

namespace throng::game {
namespace {

using Refusal = std::optional<std::string>;

/// What selling brings back of the gold that has seen fighting.
constexpr double resale_share = 0.7;
/// Bounties are fractions that do not add up exactly.
constexpr double gold_rounding = 1e-6;
/// In one battle, with those that were sold. Every order looks through them.
constexpr std::size_t most_towers = 10'000;
/// No wave can be called while more groups than this are still to come.
constexpr std::size_t most_marches = 1000;

template <class Kind>
std::string names_of(const Named<Kind>& kinds) {
    std::string names;
    for (const Kind& kind : kinds) {
        names += (names.empty() ? "" : ", ") + kind.name;
    }
    return names.empty() ? "none" : names;
}

Refusal refuse_price(const Battlefield& field, double cost) {
    const double lacking = cost - field.ledger.gold - gold_rounding;
    if (lacking > 0 && !field.level.sandbox) {
        return "You need " + std::to_string(static_cast<std::int64_t>(std::ceil(lacking))) + " more gold";
    }
    return std::nullopt;
}

bool touches(std::span<const Zone> zones, Vec2 at, float radius) {
    return std::any_of(zones.begin(), zones.end(), [&](const Zone& zone) { return zone.edge(at).distance < radius; });
}

/// On a quickest path a tower must leave room to be born, to arrive, and to get to each place.
Refusal refuse_path(const Battlefield& field, const PathRef& path, Vec2 at, float radius) {
    if (path->design().route != Routing::quickest) {
        const bool is_seen = path->design().look != PathLook::none;
        return is_seen && path->locate(at).gap < radius ? Refusal("Too close to the road") : std::nullopt;
    }
    const auto gap_to = [&](const Wayline& line) {
        return Line{line.point(-0.5F), line.point(0.5F)}.edge(at).distance - radius;
    };
    const std::span<const Wayline> lines = path->waylines();
    float widest = 0;
    for (const Troop& troop : field.troops) {
        if (troop.path == path && gap_to(lines.front()) < troop.kind->radius) {
            return "Too close to the lair";
        }
        widest = std::max(widest, troop.mazes ? troop.kind->radius : 0);
    }
    if (path->is_exit() && gap_to(lines.back()) < 0) {
        return "Too close to the gate";
    }
    const auto is_covered = [&](const Wayline& line) {
        return length(line.at - at) + line.width / 2 < radius + widest;
    };
    return std::ranges::any_of(lines, is_covered) ? Refusal("That would cover a place that creeps must pass")
                                                  : std::nullopt;
}

Refusal refuse_ground(const Battlefield& field, Vec2 at, const TowerKind& kind) {
    const float radius = kind.radius;
    if (!field.map.grown(-radius).contains(at)) {
        return "That is off the map";
    }
    for (const PathRef& path : field.simulation.paths().all()) {
        if (Refusal reason = refuse_path(field, path, at, radius)) {
            return reason;
        }
    }
    if (touches(field.level.pits, at, radius)) {
        return "Too close to a pit";
    }
    if (touches(field.level.water, at, radius)) {
        return "Too close to the water";
    }
    // A wall may lie partly in rock, or no row of them could close a pass.
    if (touches(field.level.obstacles, at, kind.wall ? -radius : radius)) {
        return "A rock is in the way";
    }
    for (const Entity entity : field.ledger.towers) {
        const auto* other = field.simulation.world().try_get<Tower>(entity);
        if (other != nullptr && length(other->at - at) < radius + field.kind_of(*other).radius) {
            return "Another tower is in the way";
        }
    }
    return is_trodden(field, at, radius) ? Refusal("A creep is in the way") : std::nullopt;
}

Refusal refuse_locked(const Battle& battle, int stars) {
    const int lacking = stars - battle.settings().stars.value_or(0);
    return battle.is_locked(stars) ? Refusal("Earn " + counted(lacking, "more star") + " to unlock it") : std::nullopt;
}

Refusal refuse_build(const Battle& battle, const Battlefield& field, const Order& order) {
    const TowerKind* kind = field.rulebook.towers.find(order.build);
    if (kind == nullptr) {
        return "This level has no tower '" + order.build + "'; it has " + names_of(field.rulebook.towers);
    }
    if (Refusal lock = refuse_locked(battle, kind->stars)) {
        return lock;
    }
    if (field.ledger.towers.size() >= most_towers) {
        return "At most " + std::to_string(most_towers) + " towers can be built in one battle";
    }
    const Refusal ground = refuse_ground(field, *order.at, *kind);
    return ground ? ground : refuse_price(field, kind->cost);
}

Refusal refuse_upgrade(const Battle& battle, const Battlefield& field, const Tower& tower, const std::string& into) {
    const TowerKind& kind = field.kind_of(tower);
    if (tower.grade < std::ssize(kind.upgrades)) {
        return into.empty() ? refuse_price(field, kind.upgrades[tower.grade].cost)
                            : "It needs every upgrade before it can take an end";
    }
    if (kind.forms.empty()) {
        return "It has every upgrade already";
    }
    const TowerKind* form = kind.form(into);
    if (form == nullptr) {
        return (into.empty() ? "Choose what it is to turn into: " : "It has no end '" + into + "'; it has ") +
               names_of(kind.ends);
    }
    const Refusal lock = refuse_locked(battle, form->stars);
    return lock ? lock : refuse_price(field, form->cost);
}

Refusal refuse_endless(const Battlefield& field) {
    if (field.settings.endless || field.level.sandbox) {
        return "This battle has no end as it is";
    }
    return field.ledger.outcome == Outcome::lost ? Refusal("The battle is lost") : std::nullopt;
}

Refusal refuse_aim(const Battlefield& field, const Tower& tower, const Order& order) {
    const Weapon& weapon = *weapon_of(field, tower);
    if (!field.kind_of(tower).fires()) {
        return "A wall does not aim";
    }
    if (weapon.centred) {
        return "It does not aim: it hits everyone in range";
    }
    if (order.at && length(*order.at - tower.at) > weapon.range) {
        return "That spot is out of its range";
    }
    return std::nullopt;
}

Refusal refuse_power(const Battle& battle, const std::string& power) {
    const PowerKind* kind = battle.rulebook().powers.find(power);
    if (kind == nullptr) {
        return "This level has no power '" + power + "'; it has " + names_of(battle.rulebook().powers);
    }
    if (Refusal lock = refuse_locked(battle, kind->stars)) {
        return lock;
    }
    if (!battle.fighting()) {
        return "Keep it for a wave";
    }
    if (const double wait = battle.cooldown(power); wait > 0) {
        return "It is ready in " + std::to_string(static_cast<int>(std::ceil(wait))) + " s";
    }
    return std::nullopt;
}

Refusal refuse_call(const Battlefield& field) {
    if (field.level.sandbox) {
        return "A sandbox has no waves";
    }
    if (field.ledger.marches.size() > most_marches) {
        return "More than " + std::to_string(most_marches) + " groups are still to come";
    }
    return wave_numbered(field, field.ledger.wave + 1) ? std::nullopt : Refusal("There are no more waves");
}

Refusal refuse_crowd(const Battlefield& field, int crowd) {
    if (!field.level.sandbox) {
        return "Only a sandbox has a crowd to set";
    }
    if (crowd < 0 || crowd > largest_crowd) {
        return "A crowd has 0 to " + std::to_string(largest_crowd) + " creeps";
    }
    return std::nullopt;
}

bool is_in_world(const std::optional<Vec2>& place) {
    return Box{}.grown(limits::magnitude).contains(place.value_or(Vec2{0, 0}));
}

void pay(Battlefield& field, Tower& tower, double cost) {
    if (!field.level.sandbox) {
        const double paid = std::min(cost, field.ledger.gold);
        field.ledger.gold -= paid;
        tower.spent += paid;
        tower.untried += paid;
    }
}

void build(Battlefield& field, const Order& order) {
    const TowerKind& kind = *field.rulebook.find_tower(order.build);
    pay(field, raise_tower(field, kind, *order.at, order.targeting.value_or(kind.targeting)), kind.cost);
    note_building(field);
}

void upgrade(Battlefield& field, Tower& tower, const std::string& into) {
    const TowerKind& kind = field.kind_of(tower);
    if (into.empty()) {
        pay(field, tower, kind.upgrades[tower.grade++].cost);
        return;
    }
    const TowerKind& form = *kind.form(into);
    pay(field, tower, form.cost);
    tower.end = into;
    tower.grade = 0;
    tower.targeting = tower.targeting == kind.targeting || form.weapon.centred ? form.targeting : tower.targeting;
    tower.spot = tower.at + limited(tower.spot - tower.at, form.weapon.range);
}

void sell(Battlefield& field, Entity tower) {
    const auto& sold = field.simulation.world().get<Tower>(tower);
    field.ledger.gold += Battle::refund(sold);
    field.ledger.reloading = std::max(field.ledger.reloading, sold.reloading);
    field.simulation.world().destroy(tower);
    field.walls_reach.reset();
    note_sale(field);
}

void aim(Tower& tower, const Order& order) {
    tower.targeting = order.targeting.value_or(Targeting::spot);
    tower.spot = order.at.value_or(tower.spot);
}

void set_off(Battlefield& field, const Order& order) {
    const PowerKind& kind = *field.rulebook.powers.find(order.power);
    launch(field, shot_of(field, kind, order), kind.weapon.delay);
    if (!field.level.sandbox) {
        std::erase_if(field.ledger.cooldowns, [&](const Cooldown& cooldown) { return cooldown.power == kind.name; });
        field.ledger.cooldowns.push_back({kind.name, field.ledger.fought + field.steps_in(kind.weapon.reload)});
    }
}

void note(Battlefield& field, Order order, const Hint* hint) {
    Ledger& ledger = field.ledger;
    if (hint != nullptr && hint->until == order.deed()) {
        ledger.hint = static_cast<int>(hint - field.level.hints.data()) + 1;
    }
    order.location = {};
    order.wave = std::max(ledger.wave, 1);
    order.after.reset();
    if (ledger.wave > 0) {
        order.after = static_cast<double>(field.now() - ledger.wave_began) / field.hz();
    }
    if (!order.endless) { // Battle::record adds that
        ledger.record.push_back(order);
    }
    field.happening.orders.push_back(std::move(order));
}

} // namespace

Entity Battle::tower_at(Vec2 point) const {
    const Battlefield& field = *field_;
    Entity found;
    float nearest = std::numeric_limits<float>::infinity(); // those that stand at the start may overlap
    for (const Entity entity : field.ledger.towers) {
        const auto* tower = field.simulation.world().try_get<Tower>(entity);
        const float distance = tower != nullptr ? length(tower->at - point) : nearest;
        if (distance < nearest && distance <= field.kind_of(*tower).radius) {
            found = entity;
            nearest = distance;
        }
    }
    return found;
}

bool Battle::has_room(const TowerKind& kind, Vec2 at) const {
    return !refuse_ground(*field_, at, kind);
}

double Battle::refund(const Tower& tower) {
    return tower.untried + std::floor((tower.spent - tower.untried) * resale_share + gold_rounding);
}

const Hint* Battle::hint() const {
    const int called = wave();
    const int at_hand = fighting() ? called : called + 1;
    for (std::size_t index = field_->ledger.hint; index < level().hints.size(); ++index) {
        const Hint& hint = level().hints[index];
        const bool followed = hint.until == Deed::call && hint.wave <= called;
        if (hint.wave >= at_hand && !followed) {
            return hint.wave == at_hand && outcome() == Outcome::running ? &hint : nullptr;
        }
    }
    return nullptr;
}

double Battle::cooldown(std::string_view power) const {
    const Battlefield& field = *field_;
    for (const Cooldown& cooldown : field.ledger.cooldowns) {
        if (cooldown.power == power && cooldown.ready > field.ledger.fought) {
            return static_cast<double>(cooldown.ready - field.ledger.fought) / field.hz();
        }
    }
    return 0;
}

std::optional<std::string> Battle::refusal(const Order& order) const {
    const Battlefield& field = *field_;
    order.validate();
    if (order.endless) {
        return refuse_endless(field);
    }
    if (field.ledger.outcome != Outcome::running) {
        return "The battle is over";
    }
    if (!is_in_world(order.at) || !is_in_world(order.toward)) {
        return "That is off the map";
    }
    switch (order.deed()) {
    case Deed::build:
        return refuse_build(*this, field, order);
    case Deed::power:
        return refuse_power(*this, order.power);
    case Deed::call:
        return refuse_call(field);
    case Deed::crowd:
        return refuse_crowd(field, *order.crowd);
    default:
        break;
    }
    const Entity named = tower_at(order.upgrade ? *order.upgrade : order.sell ? *order.sell : *order.aim);
    if (!named) {
        return "There is no tower there";
    }
    if (order.upgrade) {
        return refuse_upgrade(*this, field, tower(named), order.into);
    }
    return order.aim ? refuse_aim(field, tower(named), order) : std::nullopt;
}

std::optional<std::string> Battle::give(const Order& order) {
    if (Refusal reason = refusal(order)) {
        return reason;
    }
    Battlefield& field = *field_;
    if (order.call && !fighting()) {
        keep_checkpoint(field);
    }
    note(field, order, hint());
    switch (order.deed()) {
    case Deed::build:
        build(field, order);
        break;
    case Deed::upgrade:
        upgrade(field, field.simulation.world().get<Tower>(tower_at(*order.upgrade)), order.into);
        break;
    case Deed::sell:
        sell(field, tower_at(*order.sell));
        break;
    case Deed::aim:
        aim(field.simulation.world().get<Tower>(tower_at(*order.aim)), order);
        break;
    case Deed::power:
        set_off(field, order);
        break;
    case Deed::call:
        call_wave(field);
        break;
    case Deed::crowd:
        field.ledger.crowd = *order.crowd;
        break;
    case Deed::endless:
        field.ledger.carries_on = true;
        fit_mode(field);
    }
    return std::nullopt;
}

} // namespace throng::game
