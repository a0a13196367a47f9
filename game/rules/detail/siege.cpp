// Towers as walls, and the creeps that strike them.
#include <game/rules/detail/battlefield.hpp>

#include <throng/behaviours/actions/hate.hpp>

#include <bit>

namespace throng::game {
namespace {

constexpr float arm_length = 3;
/// A wall's toll follows its health in so many steps, since each change has the ways solved again.
constexpr float toll_steps = 8;
/// The toll of the weakest kind of tower is far more than any walk, unless that of the strongest would then be more
/// than a field can tell apart.
constexpr float weakest_toll = 20'000;
constexpr float strongest_toll = 400'000;

/// Of a kind with no attack of its own: damage a second at a mass of 1.
constexpr float battering = 3;
/// A creep presses against a wall if it gets no farther or keeps less than this share of its speed, and the cosine
/// between its way and the wall is above this.
constexpr float pressing_pace = 0.3F;
constexpr float pressing_cosine = 0.5F;
/// So near, it leans on a thing.
constexpr float leaning_gap = 1;

/// An attacker walks on when it has neither got on nor struck for the first of these, or not got on for the second.
constexpr int balked_seconds = 4;
constexpr int rampage_seconds = 40;
/// It then heeds no tower for as long as it takes to walk this far.
constexpr float calm_distance = 2.5F * hate_radius;

float toll_of(const Battlefield& field, const TowerKind& kind, float health) {
    const auto [weakest, strongest] = std::ranges::minmax_element(field.rulebook.all_towers, {}, &TowerKind::health);
    const float full = std::min(weakest_toll * (kind.health / weakest->health), //
                                strongest_toll * (kind.health / strongest->health));
    return std::max(full * std::ceil(std::min(health / kind.health, 1.F) * toll_steps) / toll_steps, 1.F);
}

/// An attacker charges towers and strikes all that it touches. Any other creep strikes only one that bars its way.
struct Siege {
    static constexpr auto name = "siege";
    const Battlefield* field;
    const CreepKind* kind;
    bool mazes = false; ///< If so, it is the engine that keeps them out of towers.
    Action hate = Hate{.weight = 2.2F};

    void plan(Plan& plan) const {
        if (kind->attack > 0) {
            plan.include(hate, [](const Temper& temper) { return temper.calm <= 0; });
            plan_attack(plan);
        } else {
            plan_breaking(plan);
        }
        const auto cool_down = [](Temper& temper, const Straggling& straggling, const Speed& speed) {
            temper.since_blow = std::min(temper.since_blow, Temper::long_ago - 1) + 1;
            temper.calm = std::max(temper.calm - 1, 0.F);
            if (straggling.seconds >= (temper.since_blow > balked_seconds ? balked_seconds : rampage_seconds)) {
                temper.calm = calm_distance / std::max(speed.value, 1.F);
            }
        };
        plan.rows(Phase::finish, cool_down).when([](const Step& step) { return step.number % step.hz == 0; });
    }

    static bool is_in_reach(const Wall& wall, Vec2 position, const Body& body) {
        const float reach = wall.radius + body.radius + arm_length;
        return length_squared(position - wall.at) < reach * reach;
    }

    void plan_attack(Plan& plan) const {
        plan.rows(Phase::constrain, [this](Position& position, Temper& temper, const Body& body, const Height& height,
                                           const Flight& flight, const Step& step, const Particle& particle) {
            const Storey storey = storey_of(&height, &flight);
            for (const Wall& wall : field->walls.near(position.value)) {
                if (storey == Storey::thrown || !is_in_reach(wall, position.value, body)) {
                    continue;
                }
                if (const Vec2 offset = position.value - wall.at; !mazes && storey == Storey::ground) {
                    position.value =
                        wall.at + unit(offset, {1, 0}) * std::max(length(offset), wall.radius + body.radius);
                }
                particle.emit(Blow{wall.tower, kind->attack * step.dt});
                temper.since_blow = 0;
            }
        });
    }

    /// One that is wedged in a gap meets each side at a glance, and both together squarely.
    bool is_wedged(Vec2 position, const Body& body, Vec2 way) const {
        Vec2 pinch{0, 0};
        for (const Wall& wall : field->walls.near(position)) {
            if (length(wall.at - position) < wall.radius + body.radius + leaning_gap) {
                pinch += unit(wall.at - position);
            }
        }
        for (const Zone* rock : field->rocks.near(position)) {
            const Edge edge = rock->edge(position);
            pinch -= edge.distance < body.radius + leaning_gap ? edge.normal : Vec2{0, 0};
        }
        return dot(unit(pinch), way) > pressing_cosine;
    }

    /// The weakest of those that it presses against, or null.
    const Wall* barring_wall(Vec2 position, const Body& body, Vec2 way) const {
        const Wall* weakest = nullptr;
        for (const Wall& wall : field->walls.near(position)) {
            if (is_in_reach(wall, position, body) && (weakest == nullptr || wall.toll < weakest->toll) &&
                (dot(unit(wall.at - position), way) > pressing_cosine || is_wedged(position, body, way))) {
                weakest = &wall;
            }
        }
        return weakest;
    }

    void plan_breaking(Plan& plan) const {
        plan.rows(Phase::constrain, [this, attack = battering * std::sqrt(kind->mass)](
                                        Temper& temper, const Plight& plight, const Position& position,
                                        const Velocity& velocity, const OnRoad& road, const Speed& speed,
                                        const Body& body, const Height& height, const Straggling& straggling,
                                        const Step& step, const Particle& particle) {
            if (!plight.breaking || height.value > 0) {
                return;
            }
            if (straggling.seconds <= 0 && dot(velocity.value, road.direction) >= pressing_pace * speed.value) {
                return;
            }
            if (const Wall* wall = barring_wall(position.value, body, road.direction)) {
                particle.emit(Blow{wall->tower, attack * step.dt});
                temper.since_blow = 0;
            }
        });
    }
};

void survey_rocks(Battlefield& field, float reach) {
    field.rocks.clear();
    for (const Zone& rock : field.land.obstacles) {
        field.rocks.add(rock.bounds().grown(reach), &rock);
    }
    field.rocks_reach = reach;
}

} // namespace

Action creep_siege(const Battlefield& field, const Troop& troop) {
    return Siege{&field, troop.kind, troop.mazes};
}

Block Battle::wall_of(const TowerKind& kind, Vec2 at) const {
    return {.at = at, .radius = kind.radius, .toll = toll_of(*field_, kind, kind.health)};
}

void fit_wall(Battlefield& field, Entity entity) {
    World& world = field.simulation.world();
    const auto& tower = world.get<Tower>(entity);
    const TowerKind& kind = field.kind_of(tower);
    if (!field.mazes || tower.wrecked > 0) {
        world.remove<Block>(entity);
        return;
    }
    const Block block{.at = tower.at, .radius = kind.radius, .toll = toll_of(field, kind, tower.health)};
    if (const auto* old = world.try_get<Block>(entity); old == nullptr || *old != block) {
        world.add(entity, block);
        field.walls_reach.reset();
    }
}

void raise_standing(Battlefield& field) {
    for (const Standing& standing : field.level.standing) {
        const TowerKind* kind = field.rulebook.towers.find(standing.tower);
        if (kind == nullptr) {
            throw InputError(standing.location, "the tower '" + standing.tower + "' is not on offer in this level");
        }
        if (!field.map.contains(standing.at)) {
            throw InputError(standing.location, "this tower stands off the map");
        }
        raise_tower(field, *kind, standing.at, kind->targeting);
    }
}

void survey_walls(Battlefield& field) {
    const World& world = field.simulation.world();
    // Radii are not negative, so they sort as their bits do, and whole numbers are compared many at a time.
    std::int32_t widest = 0;
    world.each_table([&](const Rows& rows) {
        if (!rows.column<const Temper>().empty()) {
            std::int32_t most = widest;
            for (const Body& body : rows.column<const Body>()) {
                most = std::max(most, std::bit_cast<std::int32_t>(body.radius));
            }
            widest = most;
        }
    });
    const float reach = widest > 0 ? std::bit_cast<float>(widest) + arm_length : 0;
    if (field.walls_reach && reach <= *field.walls_reach) {
        return;
    }
    field.walls.clear();
    for (const Entity entity : field.ledger.towers) {
        if (const auto* tower = world.try_get<Tower>(entity); tower != nullptr && tower->wrecked <= 0) {
            const auto* block = world.try_get<Block>(entity);
            const Wall wall{entity, tower->at, field.kind_of(*tower).radius, block != nullptr ? block->toll : 0};
            field.walls.add(Box{wall.at, wall.at}.grown(wall.radius + reach), wall);
        }
    }
    field.walls_reach = reach;
    if (field.mazes && reach > field.rocks_reach) {
        survey_rocks(field, reach);
    }
}

bool is_trodden(const Battlefield& field, Vec2 at, float radius) {
    /// One that leans on a wall is in it by a hair.
    constexpr float snug = 0.25F;
    const World& world = field.simulation.world();
    const auto would_be_caught = [&](Entity creep) {
        return world.has<Mazing>(creep) && !is_airborne(world.try_get<Height>(creep));
    };
    return field.mazes && find_nearest(field.simulation, at, SearchRange::to_bodies(radius - snug), would_be_caught);
}

} // namespace throng::game
