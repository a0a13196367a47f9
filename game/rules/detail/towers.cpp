// Towers at work: whom they aim at, when they fire, and what creeps do to them.
#include <game/rules/detail/battlefield.hpp>

#include <throng/components/source.hpp>
#include <throng/crowd/navigation.hpp>

namespace throng::game {
namespace {

constexpr float wrecked_seconds = 12;
/// What counts as one place, for a weapon that hits one creep.
constexpr float huddle_radius = 25;

/// Where to shoot, and the creep that shows how that place moves.
struct Mark {
    Vec2 at{0, 0};
    Entity creep;
};

class Sights {
public:
    Sights(const Simulation& simulation, const Tower& tower, const Weapon& weapon)
        : simulation_(&simulation), world_(&simulation.world()), tower_(&tower), weapon_(&weapon),
          creeps_([world = world_, &weapon](Entity entity) {
              return world->has<Health>(entity) && can_hit(*world, weapon, entity);
          }) {}

    std::optional<Mark> mark() const {
        if (weapon_->centred) {
            return anyone_near(tower_->at, weapon_->range);
        }
        switch (tower_->targeting) {
        case Targeting::first:
            return mark_of(find_leader(*simulation_, tower_->at, range(), creeps_));
        case Targeting::last:
            return best([this](const Found& found, const Health&) { return course_of(*world_, found.entity).left; });
        case Targeting::strongest:
            return strongest();
        case Targeting::nearest:
            return mark_of(find_nearest(*simulation_, tower_->at, range(), creeps_));
        case Targeting::densest:
            return densest();
        case Targeting::spot:
            return weapon_->area > 0 ? anyone_near(tower_->spot, weapon_->area) : nearest_to(tower_->spot);
        }
        return std::nullopt;
    }

private:
    SearchRange range() const { return SearchRange::to_bodies(weapon_->range); }

    static std::optional<Mark> mark_of(const std::optional<Found>& found) {
        return found ? std::optional(Mark{found->position, found->entity}) : std::nullopt;
    }

    template <class Score>
    std::optional<Mark> best(const Score& score) const {
        return mark_of(find_best(*simulation_, tower_->at, range(), [&](const Found& found) {
            const auto* health = world_->try_get<Health>(found.entity);
            return health != nullptr && can_hit(*world_, *weapon_, found.entity)
                       ? std::optional<float>(score(found, *health))
                       : std::nullopt;
        }));
    }

    /// By full health, so that a tower finishes one brute before it starts on the next: ties go to the oldest.
    std::optional<Mark> strongest() const {
        return best([](const Found&, const Health& health) { return health.full; });
    }

    std::optional<Mark> anyone_near(Vec2 place, float radius) const {
        return find_nearest(*simulation_, place, SearchRange::to_bodies(radius), creeps_)
                   ? std::optional(Mark{place, {}})
                   : std::nullopt;
    }

    std::optional<Mark> nearest_to(Vec2 place) const {
        return best([place](const Found& found, const Health&) { return -length_squared(found.position - place); });
    }

    std::optional<Mark> densest() const {
        const float radius = weapon_->area > 0 ? weapon_->area : huddle_radius;
        const auto spot = find_densest(*simulation_, tower_->at, range(), radius, creeps_);
        if (!spot || weapon_->area <= 0) {
            return spot ? nearest_to(spot->at) : std::nullopt;
        }
        const auto guide = find_nearest(*simulation_, spot->at, SearchRange::to_bodies(radius), creeps_);
        return Mark{spot->at, guide ? guide->entity : Entity{}};
    }

    const Simulation* simulation_;
    const World* world_;
    const Tower* tower_;
    const Weapon* weapon_;
    Filter creeps_;
};

/// The shots of a volley strike a beat apart, and each is led for its own time.
void fire(Battlefield& field, Tower& tower, const Weapon& weapon, const Mark& mark) {
    constexpr float longest_flight = 3600;
    const float flight =
        weapon.shot_speed > 0 ? std::min(length(mark.at - tower.at) / weapon.shot_speed, longest_flight) : 0;
    const bool homing = weapon.reach() <= 0;
    const auto aim_for = [&](double seconds) {
        const float lead =
            static_cast<float>(landing_step(field, seconds) - field.now()) / static_cast<float>(field.hz());
        return homing || !mark.creep ? mark.at : carried_along(field.simulation, mark.creep, mark.at, lead);
    };
    const double seconds = weapon.delay + flight;
    const Vec2 to = aim_for(seconds);
    if (to != tower.at) {
        tower.facing = degrees_of(to - tower.at);
    }
    tower.reloading += weapon.reload;
    Random random =
        Random(field.settings.simulation.seed).keyed(tower.number).keyed(static_cast<std::uint64_t>(tower.shots++));
    // A launch may make entities, which moves the tower.
    Shot shot{.kind = tower.kind,
              .tower = tower.number,
              .end = tower.end,
              .grade = tower.grade,
              .look = field.kind_of(tower).look,
              .from = tower.at,
              .target = homing ? mark.creep : Entity{},
              .velocity = direction_of(tower.facing) * weapon.roll};
    for (int index = 0; index < weapon.volley; ++index) {
        const double later = seconds + index * field.beat_seconds();
        shot.to = index == 0 ? to : aim_for(later);
        if (!homing && weapon.scatter > 0) {
            const Vec2 aside = random.direction();
            shot.to += aside * (weapon.scatter * std::sqrt(random.uniform()));
        }
        launch(field, shot, later);
    }
}

/// A reload keeps its remainder for as long as there is something to shoot.
void shoot(Battlefield& field, Entity entity) {
    constexpr double ready = 1e-9;
    // Both may last an hour, and every step goes through them.
    constexpr std::size_t most_shots_and_scares = 100'000;
    World& world = field.simulation.world();
    while (world.get<Tower>(entity).reloading <= ready) {
        auto& tower = world.get<Tower>(entity); // firing may make entities, which moves components
        const Weapon& weapon = *weapon_of(field, tower);
        const bool crowded = field.ledger.shots.size() + field.ledger.scares.size() >= most_shots_and_scares;
        const std::optional<Mark> mark = crowded ? std::nullopt : Sights(field.simulation, tower, weapon).mark();
        if (!mark) {
            tower.reloading = 0;
            return;
        }
        fire(field, tower, weapon, *mark);
    }
    world.get<Tower>(entity).reloading -= field.beat_seconds();
}

void mend(Battlefield& field, Entity entity) {
    World& world = field.simulation.world();
    auto& tower = world.get<Tower>(entity);
    tower.health = field.kind_of(tower).health;
    tower.wrecked = 0;
    if (field.kind_of(tower).fires()) {
        world.add(entity, Source{.of = Stir::hate, .radius = hate_radius});
    }
    fit_wall(field, entity);
    field.walls_reach.reset();
}

/// A wall does not rise under anyone.
void mend_if_clear(Battlefield& field, Entity entity) {
    auto& tower = field.simulation.world().get<Tower>(entity);
    if (tower.wrecked != 0 && is_trodden(field, tower.at, field.kind_of(tower).radius)) {
        tower.wrecked = Tower::trodden;
    } else {
        mend(field, entity);
    }
}

/// The middle of the nearest road, or as far that way as the tower reaches.
Vec2 first_spot(const Paths& paths, Vec2 from, float range) {
    const RoadPoint nearest = nearest_road(paths, from);
    return from + limited(nearest.road->at(nearest.along).at - from, range);
}

} // namespace

RoadPoint nearest_road(const Paths& paths, Vec2 point) {
    RoadPoint nearest;
    for (const PathRef& path : paths.all()) {
        const RoadPlace place = path->locate(point);
        if (!nearest.road || place.gap < nearest.gap ||
            (place.gap == nearest.gap && path->name() < nearest.road->name())) {
            const Wayline& line = path->waylines()[place.leg];
            const float along = line.distance + std::max(dot(point - line.at, line.direction), 0.F);
            nearest = {path, std::min(along, path->length()), place.gap};
        }
    }
    return nearest;
}

Tower& raise_tower(Battlefield& field, const TowerKind& kind, Vec2 at, Targeting targeting) {
    const Vec2 spot = first_spot(field.simulation.paths(), at, kind.weapon.range);
    const Tower tower{.kind = kind.name,
                      .number = static_cast<std::uint32_t>(field.ledger.towers.size() + 1),
                      .at = at,
                      .targeting = targeting,
                      .spot = spot,
                      .facing = degrees_of(spot - at),
                      .reloading = kind.fires() ? std::min(field.ledger.reloading, kind.weapon.reload) : 0};
    const Entity entity = field.ledger.towers.emplace_back(field.simulation.world().create(Position{at}, tower));
    mend(field, entity);
    return field.simulation.world().get<Tower>(entity);
}

void work_towers(Battlefield& field) {
    const bool fighting = has_foes(field);
    if (field.on_beat()) {
        field.ledger.reloading = fighting ? std::max(field.ledger.reloading - field.beat_seconds(), 0.) : 0;
    }
    for (const Entity entity : field.ledger.towers) {
        auto* tower = field.simulation.world().try_get<Tower>(entity);
        if (tower == nullptr) {
            continue;
        }
        // Between beats too it lures berserkers, and takes their blows.
        tower->untried = fighting ? 0 : tower->untried;
        if (!field.on_beat()) {
            continue;
        }
        if (!fighting) {
            tower->reloading = 0;
            if (tower->wrecked > 0) { // under the last creep that was left over, or by it
                mend(field, entity);
            }
        } else if (tower->wrecked <= 0) {
            if (field.kind_of(*tower).fires()) {
                shoot(field, entity);
            }
        } else if (const auto beat = static_cast<float>(field.beat_seconds()); tower->wrecked > beat) {
            tower->wrecked -= beat;
        } else {
            mend_if_clear(field, entity);
        }
    }
}

void suffer_blows(Battlefield& field) {
    World& world = field.simulation.world();
    for (const Blow& blow : field.simulation.events<Blow>()) {
        auto* tower = world.try_get<Tower>(blow.tower);
        if (tower == nullptr || tower->wrecked > 0) {
            continue;
        }
        if ((tower->health -= blow.damage) <= 0) {
            tower->health = 0;
            tower->wrecked = wrecked_seconds;
            world.remove<Source>(blow.tower);
            field.walls_reach.reset();
            field.happening.wrecked.push_back(blow.tower);
        }
        fit_wall(field, blow.tower);
    }
}

void mend_towers(Battlefield& field) {
    for (const Entity entity : field.ledger.towers) {
        if (field.simulation.world().alive(entity)) {
            mend_if_clear(field, entity);
        }
    }
}

void fit_walls(Battlefield& field) {
    for (const Entity entity : field.ledger.towers) {
        if (field.simulation.world().alive(entity)) {
            fit_wall(field, entity);
        }
    }
    field.walls_reach.reset();
}

} // namespace throng::game
