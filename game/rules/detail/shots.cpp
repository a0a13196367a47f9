// Shots, from being fired to their last strike.
#include <game/rules/detail/battlefield.hpp>
#include <game/rules/detail/by_name.hpp>

#include <throng/core/described.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/scene/json.hpp>

namespace throng::game {
namespace {

constexpr int pulses_a_second = static_cast<int>(1 / Weapon::pulse);

/// The same for equal actions, in whatever order a script's `params` were written.
std::string spelling_of(const Action& action) {
    Value written = to_value(action);
    written.sort_keys();
    return to_json(written);
}

std::size_t slot_for(Battlefield& field, const Effect& effect) {
    if (const std::optional<std::size_t> slot = find_slot(field, effect.apply)) {
        return *slot;
    }
    if (field.applied.size() == Applied::slots) {
        throw InputError(effect.location, "a level's effects can apply at most " + std::to_string(Applied::slots) +
                                              " different actions, and this is one more");
    }
    field.applied.push_back(effect.apply);
    return field.applied.size() - 1;
}

Weapon forge(Battlefield& field, Weapon weapon) {
    for (Effect& effect : weapon.effects) {
        effect.slot = effect.apply ? slot_for(field, effect) : 0;
    }
    return weapon;
}

std::vector<Found> victims_of(const Battlefield& field, const Shot& shot) {
    if (shot.radius > 0) {
        return find_within(field.simulation, shot.to, SearchRange::to_bodies(shot.radius));
    }
    if (field.simulation.alive(shot.target)) {
        return {{.entity = shot.target, .position = shot.to}};
    }
    return {};
}

float height_of_target(const World& world, const Shot& shot) {
    const auto* const height = world.try_get<Height>(shot.target);
    return height != nullptr ? height->value : 0;
}

/// By a count, so that it strikes as often at any step rate.
bool is_spent(const Weapon& weapon, std::int64_t hits) {
    return hits > 0 && static_cast<float>(hits) / pulses_a_second >= weapon.linger;
}

void strike(Battlefield& field, Shot& shot) {
    const Weapon& weapon = *weapon_of(field, shot);
    const bool is_last = is_spent(weapon, shot.hits + 1);
    Impact impact{shot.look,
                  shot.to,
                  shot.radius,
                  0,
                  field.rulebook.shooter_of(shot),
                  height_of_target(field.simulation.world(), shot)};
    std::vector<const Effect*> effects;
    for (const Effect& effect : weapon.effects) {
        if (is_last || !effect.last) {
            effects.push_back(&effect);
            impact.last = impact.last || (effect.last && shot.hits > 0);
        }
    }
    for (const Found& victim : victims_of(field, shot)) {
        if (can_hit(field.simulation.world(), weapon, victim.entity)) {
            impact.caught += affect(field, shot, effects, victim) ? 1 : 0;
        }
    }
    for (const Effect* effect : effects) {
        mark_ground(field, shot, *effect);
    }
    if (shot.hits++ == 0 || impact.last) {
        field.happening.impacts.push_back(impact);
    }
}

/// A boulder goes against the crowd, so where its road begins it takes the first by name that leads there.
void roll_up_road(const Paths& paths, Shot& shot, float distance) {
    shot.along -= distance;
    const Path* road = &*paths[shot.road];
    if (shot.along < 0 && !road->design().closed) {
        const auto feeds = [&](const Branch& branch) { return branch.path == shot.road; };
        const Path* feeder = nullptr;
        for (const PathRef& path : paths.all()) {
            if (std::any_of(path->design().next.begin(), path->design().next.end(), feeds) &&
                (feeder == nullptr || path->name() < feeder->name())) {
                feeder = &*path;
            }
        }
        if (feeder == nullptr || feeder->design().route == Routing::quickest) {
            shot.road.clear();
            return;
        }
        road = feeder;
        shot.road = road->name();
        shot.along += road->length();
    }
    // It keeps its side of the road, and drifts to the middle.
    constexpr float drift = 0.004F; // of the way there, for each unit rolled
    const Wayline line = road->at(shot.along);
    const Vec2 across = perpendicular(line.direction);
    shot.velocity = -line.direction * length(shot.velocity);
    shot.to = line.at + across * (dot(shot.to - line.at, across) * std::max(1 - drift * distance, 0.F));
}

/// Where there is no road: which way the creeps round a place are going, or zero.
Vec2 stream_at(const Simulation& simulation, Vec2 place) {
    constexpr float near = 80;
    Vec2 sum{0, 0};
    for (const Found& found : find_within(simulation, place, near)) {
        sum += course_of(simulation.world(), found.entity).direction * (near - found.distance);
    }
    return sum;
}

void travel(const Battlefield& field, Shot& shot) {
    if (const auto* position = field.simulation.world().try_get<Position>(shot.target)) {
        shot.to = position->value;
    }
    const float seconds = field.simulation.now().dt;
    if (shot.hits > 0 && !shot.road.empty()) {
        roll_up_road(field.simulation.paths(), shot, length(shot.velocity) * seconds);
    } else if (shot.hits > 0) {
        shot.to += shot.velocity * seconds;
    }
}

std::int64_t next_strike(const Battlefield& field, const Shot& shot) {
    return shot.lands + shot.hits * field.hz() / pulses_a_second;
}

bool is_spent(const Battlefield& field, const Shot& shot) {
    return is_spent(*weapon_of(field, shot), shot.hits);
}

void forge_tower(Battlefield& field, const TowerKind& kind) {
    std::vector<Weapon>& arms = field.tower_arms[&kind];
    while (arms.size() <= kind.upgrades.size()) {
        arms.push_back(forge(field, kind.weapon_at(static_cast<int>(arms.size()))));
    }
}

const Weapon* weapon_at(const Battlefield& field, const TowerKind* kind, int grade) {
    const bool known = kind != nullptr && grade >= 0 && grade <= std::ssize(kind->upgrades);
    return known ? &field.tower_arms.at(kind)[grade] : nullptr;
}

} // namespace

std::optional<std::size_t> find_slot(const Battlefield& field, const Action& action) {
    const std::string wanted = spelling_of(action);
    const auto same = std::find_if(field.applied.begin(), field.applied.end(),
                                   [&](const Action& other) { return spelling_of(other) == wanted; });
    return same != field.applied.end() ? std::optional<std::size_t>(same - field.applied.begin()) : std::nullopt;
}

void forge_arms(Battlefield& field) {
    const Rulebook& rulebook = field.rulebook;
    for (const TowerKind* kind : by_name(rulebook.all_towers)) {
        forge_tower(field, *kind);
        for (const End* end : by_name(kind->ends)) {
            forge_tower(field, *kind->form(end->name));
        }
    }
    field.power_arms.resize(rulebook.powers.size());
    for (const PowerKind* kind : by_name(rulebook.powers)) {
        field.power_arms[kind - rulebook.powers.data()] = forge(field, kind->weapon);
    }
}

const Weapon* weapon_of(const Battlefield& field, const Tower& tower) {
    return weapon_at(field, field.rulebook.find_tower(tower.kind, tower.end), tower.grade);
}

const Weapon* weapon_of(const Battlefield& field, const Shot& shot) {
    if (shot.tower > 0) {
        return weapon_at(field, field.rulebook.find_tower(shot.kind, shot.end), shot.grade);
    }
    const PowerKind* found = field.rulebook.powers.find(shot.kind);
    return found != nullptr ? &field.power_arms[found - field.rulebook.powers.data()] : nullptr;
}

bool fits_level(const Battlefield& field, const Shot& shot) {
    return weapon_of(field, shot) != nullptr && (shot.road.empty() || field.simulation.paths().find(shot.road));
}

std::int64_t landing_step(const Battlefield& field, double seconds) {
    const std::int64_t beat = field.beat();
    return (field.now() + field.steps_in(seconds) + beat - 1) / beat * beat;
}

void launch(Battlefield& field, Shot shot, double seconds) {
    const Weapon& weapon = *weapon_of(field, shot);
    shot.radius = weapon.reach();
    shot.fired = field.now();
    shot.lands = landing_step(field, seconds);
    shot.ends = shot.lands + std::llround(weapon.linger * static_cast<float>(field.hz()));

    const Entity tower = shot.tower > 0 ? field.ledger.towers[shot.tower - 1] : Entity{};
    const float flight = static_cast<float>(shot.lands - shot.fired) / static_cast<float>(field.hz());
    field.happening.firings.push_back({tower, shot.look, shot.from, shot.to, shot.radius, flight,
                                       field.rulebook.shooter_of(shot),
                                       height_of_target(field.simulation.world(), shot)});
    if (tower && shot.lands == shot.fired) {
        strike(field, shot);
    }
    if (!is_spent(field, shot)) {
        field.ledger.shots.push_back(std::move(shot));
    }
}

Shot shot_of(const Battlefield& field, const PowerKind& power, const Order& order) {
    Shot shot{.kind = power.name, .look = power.look, .from = *order.at, .to = *order.at};
    if (power.weapon.roll > 0) {
        const RoadPoint nearest = nearest_road(field.simulation.paths(), shot.to);
        const Vec2 toward = order.toward.value_or(shot.to);
        const bool has_road = nearest.road->design().route != Routing::quickest;
        const Vec2 along = nearest.road->at(nearest.along).direction;
        const Vec2 stream = has_road ? along : unit(stream_at(field.simulation, shot.to), along);
        shot.velocity = unit(toward - shot.to, -stream) * power.weapon.roll;
        if (toward == shot.to && has_road) {
            shot.road = nearest.road->name();
            shot.along = nearest.along;
        }
    }
    return shot;
}

std::vector<Vec2> Battle::course(const Order& order) const {
    constexpr std::size_t most_places = 600;
    const Battlefield& field = *field_;
    const PowerKind* power = field.rulebook.powers.find(order.power);
    if (power == nullptr || power->weapon.roll <= 0 || !order.at) {
        return {};
    }
    Shot shot = shot_of(field, *power, order);
    std::vector<Vec2> places{shot.to};
    shot.hits = 1;
    for (std::int64_t step = 1; !is_spent(field, shot) && places.size() < most_places; ++step) {
        travel(field, shot);
        if (next_strike(field, shot) <= step) {
            places.push_back(shot.to);
            ++shot.hits;
        }
    }
    return places;
}

void advance_shots(Battlefield& field) {
    Ledger& ledger = field.ledger;
    for (Shot& shot : ledger.shots) {
        travel(field, shot);
        while (field.on_beat() && !is_spent(field, shot) && next_strike(field, shot) <= field.now()) {
            strike(field, shot);
        }
    }
    std::erase_if(ledger.shots, [&](const Shot& shot) { return is_spent(field, shot); });

    const auto is_over = [&](const Scare& scare) { return scare.ends <= field.now(); };
    for (const Scare& scare : ledger.scares) {
        if (is_over(scare)) {
            field.simulation.world().destroy(scare.source);
        }
    }
    std::erase_if(ledger.scares, is_over);
}

} // namespace throng::game
