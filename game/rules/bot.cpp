#include <game/rules/bot.hpp>

#include <game/rules/detail/by_name.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/navigation.hpp>

namespace throng::game {
namespace {

/// Roads and building sites are looked at this far apart, or at most so many times along a side.
constexpr float spacing = 20;
constexpr float most_places = 150;
constexpr int deepest_route = 12;
constexpr float least_traffic = 0.002F;
/// With this many towers, an upgrade is worth more than a worse site.
constexpr std::size_t towers_before_upgrades = 6;
/// A power is set off on creeps that have less than this left to walk.
constexpr float alarm_distance = 450;

enum class Role { thrower, burner, sniper, slower, none };
constexpr std::size_t role_count = 4;

Role role_of(const Weapon& weapon) {
    const auto does = [&](float Effect::*amount) {
        return std::any_of(weapon.effects.begin(), weapon.effects.end(),
                           [&](const Effect& e) { return e.*amount > 0; });
    };
    if (does(&Effect::push) && weapon.reach() > 0) {
        return Role::thrower;
    }
    if (does(&Effect::damage) || does(&Effect::burn)) {
        return weapon.reach() > 0 ? Role::burner : Role::sniper;
    }
    return does(&Effect::slow) ? Role::slower : Role::none;
}

/// The share of its gold that it wants in each role, for the next wave.
std::array<double, role_count> budget_for(const Battle& battle) {
    constexpr float unthrowable_mass = 4;
    const auto is_heavy = [&](const Group& group) {
        return battle.rulebook().creeps.find(group.creep)->mass >= unthrowable_mass;
    };
    const std::vector<Group> groups = battle.next_wave().value_or(Wave{}).groups;
    return {0.55, 0.15, std::any_of(groups.begin(), groups.end(), is_heavy) ? 0.3 : 0.1, 0.05};
}

/// The share of a wave's health that flies, or else walks.
double share_of_wave(const Battle& battle, const Wave& wave, bool flying) {
    double theirs = 0;
    double all = 0;
    for (const Group& group : wave.groups) {
        const CreepKind& kind = *battle.rulebook().creeps.find(group.creep);
        const double health = static_cast<double>(group.count) * group.toughness * kind.health;
        theirs += kind.flies == flying ? health : 0;
        all += health;
    }
    return all > 0 ? theirs / all : 0;
}

bool can_kill(const Weapon& weapon, bool flyer) {
    const Role role = role_of(weapon);
    return weapon.can_hit(flyer) && role != Role::slower && role != Role::none;
}

/// Whether it is against the next wave's flyers, or its walkers, that the towers fall shorter of their share.
bool needs_air_defence(const Battle& battle) {
    const double flying = share_of_wave(battle, battle.next_wave().value_or(Wave{}), true);
    double against_air = 0;
    double against_ground = 0;
    for (const Entity entity : battle.towers()) {
        const Tower& tower = battle.tower(entity);
        const Weapon weapon = battle.kind_of(tower).weapon_at(tower.grade);
        against_air += can_kill(weapon, true) ? tower.spent : 0;
        against_ground += can_kill(weapon, false) ? tower.spent : 0;
    }
    const Named<TowerKind>& kinds = battle.rulebook().towers;
    return flying > 0 && against_air * (1 - flying) <= against_ground * flying &&
           std::any_of(kinds.begin(), kinds.end(), [](const TowerKind& kind) { return can_kill(kind.weapon, true); });
}

/// The kind whose role lacks most, counting what it would cost. Null if no kind has a role.
const TowerKind* wanted_kind(const Battle& battle) {
    std::array<double, role_count + 1> spent{};
    std::vector<double> spent_on_kind(battle.rulebook().towers.size());
    for (const Entity entity : battle.towers()) {
        const Tower& tower = battle.tower(entity);
        spent.at(static_cast<std::size_t>(role_of(battle.kind_of(tower).weapon))) += tower.spent;
        spent_on_kind.at(&battle.kind_of(tower) - battle.rulebook().towers.data()) += tower.spent;
    }
    const std::array<double, role_count> budget = budget_for(battle);
    const bool air = needs_air_defence(battle);
    const TowerKind* wanted = nullptr;
    double least = 0;
    for (const TowerKind* kind : by_name(battle.rulebook().towers)) {
        const auto index = kind - battle.rulebook().towers.data();
        const auto role = static_cast<std::size_t>(role_of(kind->weapon));
        if (role < role_count && (air ? can_kill(kind->weapon, true) : kind->weapon.can_hit(false))) {
            constexpr double variety = 0.2; // of two kinds with one role, the one that it has less of
            const double plenty = (spent.at(role) + kind->cost / 2 + variety * spent_on_kind[index]) / budget.at(role);
            if (wanted == nullptr || plenty < least) {
                wanted = kind;
                least = plenty;
            }
        }
    }
    return wanted;
}

/// Of the least upgraded tower of that kind.
std::optional<Order> best_upgrade(const Battle& battle, const TowerKind& kind) {
    const Tower* best = nullptr;
    for (const Entity entity : battle.towers()) {
        const Tower& tower = battle.tower(entity);
        if (tower.kind == kind.name && tower.grade < std::ssize(kind.upgrades) &&
            (best == nullptr || tower.grade < best->grade)) {
            best = &tower;
        }
    }
    return best != nullptr ? std::optional(Order{.upgrade = best->at}) : std::nullopt;
}

float towers_near(const Battle& battle, Vec2 place, float range) {
    float count = 0;
    for (const Entity tower : battle.towers()) {
        count += length(battle.tower(tower).at - place) < range ? 1.F : 0.F;
    }
    return count;
}

/// Just ahead of the foremost creep that it can hit, if that is near a gate.
std::optional<Vec2> breach(const Battle& battle, const Weapon& weapon) {
    constexpr float ahead = 30;
    std::optional<Vec2> place;
    float least = alarm_distance;
    battle.simulation().world().each([&](const Position& position, const Course& course, const Height& height,
                                         const Flight& flight, const Health& /*only creeps*/) {
        if (course.left < least && weapon.can_hit(is_flying(&height, &flight))) {
            least = course.left;
            place = position.value + course.direction * ahead;
        }
    });
    return place;
}

} // namespace

void use_a_power(Battle& battle) {
    for (const PowerKind* power : by_name(battle.rulebook().powers)) {
        const std::optional<Vec2> place = breach(battle, power->weapon);
        if (place && !battle.give({.power = power->name, .at = place})) {
            return;
        }
    }
}

Bot::Bot(const Battle& battle) {
    const Paths& paths = battle.simulation().paths();
    const auto weight_of = [&](const Group& group) {
        return static_cast<float>(group.count) * group.toughness * battle.rulebook().creeps.find(group.creep)->health;
    };
    std::vector<PathRef> sorted(paths.all().begin(), paths.all().end()); // as sums of floats depend on their order
    std::sort(sorted.begin(), sorted.end(), [](const PathRef& a, const PathRef& b) { return a->name() < b->name(); });
    // Early waves count as much as late ones: a defence that only meets the last would not live to see it.
    for (const PathRef& path : sorted) {
        for (const bool flown : {false, true}) {
            float traffic = 0;
            for (const Wave& wave : battle.level().waves) {
                float here = 0;
                float all = 0;
                for (const Group& group : wave.groups) {
                    here += group.path == path->name() && battle.rulebook().creeps.find(group.creep)->flies == flown
                                ? weight_of(group)
                                : 0;
                    all += weight_of(group);
                }
                traffic += here / all / static_cast<float>(battle.level().waves.size());
            }
            add_traffic(paths, *path, traffic, flown, 0);
        }
        bounds_ = &path == sorted.data() ? path->bounds() : bounds_.joined(path->bounds());
    }
}

void Bot::add_traffic(const Paths& paths, const Path& path, float traffic, bool flown, int depth) {
    if (traffic < least_traffic || depth > deepest_route) {
        return;
    }
    const auto count = static_cast<int>(std::clamp(path.length() / spacing, 1.F, most_places));
    const float piece = path.length() / static_cast<float>(count);
    if (path.design().route == Routing::quickest && !flown) {
        maze_traffic_[path.name()] += traffic;
    } else {
        for (int index = 0; index < count; ++index) {
            stretches_.push_back({path.at((static_cast<float>(index) + 0.5F) * piece).at, traffic * piece, flown});
        }
    }
    float total = 0;
    for (const Branch& branch : path.design().next) {
        total += branch.weight;
    }
    for (const Branch& branch : path.design().next) {
        add_traffic(paths, *paths[branch.path], traffic * branch.weight / total, flown, depth + 1);
    }
}

std::vector<Bot::Stretch> Bot::stretches_of(const std::vector<Trail>& trails) const {
    std::vector<Stretch> all = stretches_;
    for (const auto& [path, traffic] : maze_traffic_) {
        const auto trail = std::ranges::find(trails, path, &Trail::path);
        if (trail == trails.end()) {
            continue;
        }
        const float piece = std::max(spacing, trail->length() / most_places);
        float walked = 0;
        for (std::size_t index = 1; index < trail->points.size(); ++index) {
            walked += length(trail->points[index] - trail->points[index - 1]);
            if (walked >= piece) {
                all.push_back({trail->points[index], traffic * std::exchange(walked, 0.F)});
            }
        }
    }
    return all;
}

void Bot::play(Battle& battle) const {
    if (!battle.fighting()) {
        constexpr int most_purchases = 200; // towers may be free
        Trails trails;
        for (int purchase = 0; purchase < most_purchases && buy(battle, trails); ++purchase) {
        }
        battle.give({.call = true});
    } else if (const Step& now = battle.simulation().now(); now.number % (2 * now.hz) == 0) {
        use_a_power(battle);
    }
}

bool Bot::buy(Battle& battle, Trails& trails) const {
    const TowerKind* kind = wanted_kind(battle);
    if (kind == nullptr) {
        return false;
    }
    const std::optional<Order> upgrade = best_upgrade(battle, *kind);
    if (upgrade && battle.towers().size() >= towers_before_upgrades && !battle.give(*upgrade)) {
        return true;
    }
    const std::optional<Order> build = battle.gold() >= kind->cost ? best_build(battle, *kind, trails) : std::nullopt;
    return build && !battle.give(*build);
}

std::optional<Order> Bot::best_build(const Battle& battle, const TowerKind& kind, Trails& trails) const {
    const float range = kind.weapon.range;
    const std::vector<Stretch> stretches = stretches_of(trails.present(battle));
    Box sites = bounds_;
    for (const Stretch& stretch : stretches) {
        sites = sites.joined({stretch.at, stretch.at});
    }
    sites = sites.grown(range);
    const Vec2 extent = sites.max - sites.min;
    const float stride = std::max(spacing, std::max(extent.x, extent.y) / most_places);
    const bool helps_others = role_of(kind.weapon) == Role::slower;
    std::vector<std::pair<float, Vec2>> choices;
    for (int row = 0; row <= static_cast<int>(extent.y / stride); ++row) {
        for (int column = 0; column <= static_cast<int>(extent.x / stride); ++column) {
            const Vec2 at = sites.min + Vec2{column, row} * stride;
            float covered = 0;
            for (const Stretch& stretch : stretches) {
                covered += kind.weapon.can_hit(stretch.flown) && length_squared(stretch.at - at) < range * range
                               ? stretch.traffic
                               : 0;
            }
            covered *= helps_others ? 1 + towers_near(battle, at, range) : 1;
            if (covered > 0) {
                choices.emplace_back(covered, Vec2{std::round(at.x), std::round(at.y)});
            }
        }
    }
    std::ranges::stable_sort(choices, [](const auto& a, const auto& b) { return a.first > b.first; });
    const auto sealed = [](const std::vector<Trail>& all) { return std::ranges::count(all, true, &Trail::breaks); };
    const auto sealed_now = sealed(trails.present(battle));
    for (const auto& [covered, at] : choices) {
        Order build{.build = kind.name, .at = at};
        if (!battle.refusal(build) && sealed(trails.with(battle, kind, at)) <= sealed_now) {
            return build;
        }
    }
    return std::nullopt;
}

} // namespace throng::game
