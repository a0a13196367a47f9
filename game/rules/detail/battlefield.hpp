// What a Battle is made of, and the parts of its step. Each group of functions has a file of its own.
#pragma once

#include <game/rules/detail/accountant.hpp>
#include <game/rules/detail/ledger.hpp>
#include <game/rules/detail/map_grid.hpp>
#include <game/rules/detail/statuses.hpp>

#include <throng/behaviours/actions/fly.hpp>
#include <throng/particles/queries.hpp>

namespace throng::game {

/// For each different action that effects apply, the time until which it runs on this creep.
struct Applied {
    static constexpr auto name = "applied";
    static constexpr std::size_t slots = 16;
    static constexpr std::int64_t parts_of_a_step = 1024;
    std::array<std::uint32_t, slots> until{};    ///< The first step without it.
    std::array<std::uint16_t, slots> short_by{}; ///< The parts of its last step for which it does not run.

    /// Makes it run for so many steps from the start of this one, unless it has longer to go.
    void extend(std::size_t slot, std::int64_t step, double steps);
    float share_of(std::size_t slot, std::int64_t step) const {
        const std::int64_t left = (until[slot] - step) * parts_of_a_step - short_by[slot];
        return static_cast<float>(std::clamp<std::int64_t>(left, 0, parts_of_a_step)) / parts_of_a_step;
    }
    void describe(Parameters& p);
};

/// Whether an early call has been paid for this creep's bounty.
struct EarlyCall {
    static constexpr auto name = "early_call";
    bool paid = false;
    void describe(Parameters& p) { p("paid", paid); }
};

/// How long a creep has got no farther.
struct Straggling {
    static constexpr auto name = "straggling";
    std::uint32_t wayline = UINT32_MAX; ///< The farthest that it has headed for.
    float short_of_it = 0;              ///< How near that wayline it was then.
    std::int32_t seconds = 0;
    Vec2 at{0, 0};             ///< Where it last got farther.
    std::int32_t stranded = 0; ///< The seconds for which it has had no way at all.

    void describe(Parameters& p) {
        p("wayline", wayline).between(0, UINT32_MAX).names("wayline");
        p("short_of_it", short_of_it).between(-1e15, 1e15);
        p("seconds", seconds);
        p("at", at).between(-1e15, 1e15);
        p("stranded", stranded);
    }
};

/// Of a creep that may strike towers.
struct Temper {
    static constexpr auto name = "temper";
    static constexpr std::int32_t long_ago = 1000;
    std::int32_t since_blow = long_ago; ///< Seconds.
    float calm = 0;                     ///< The seconds for which it charges no tower.

    void describe(Parameters& p) {
        p("since_blow", since_blow);
        p("calm", calm);
    }
};

/// Of a creep to which towers are walls: what has become of the way that it has left.
struct Mazing {
    static constexpr auto name = "mazing";
    float left = 0;               ///< A second ago.
    std::int32_t new_ways = 0;    ///< How often that has leapt up.
    float left_at_sale = 0;       ///< At the last remodelling.
    float least = 0;              ///< At any remodelling.
    std::int64_t least_step = -1; ///< When that was.
    std::int32_t setbacks = 0;    ///< The remodellings since, that found it no farther on than the one before.

    void describe(Parameters& p) {
        p("left", left).between(-1e15, 1e15);
        p("new_ways", new_ways);
        p("left_at_sale", left_at_sale).between(-1e15, 1e15);
        p("least", least).between(-1e15, 1e15);
        p("least_step", least_step).between(-1, 1e15);
        p("setbacks", setbacks);
    }
};

/// The creeps of one kind that enter by one path.
struct Troop {
    const CreepKind* kind = nullptr; ///< Null for an emitter of anything else.
    PathRef path;
    bool mazes = false; ///< That is or leads to a quickest path, so towers are walls to them.
};

/// What the next creeps are born with. It is set before each birth, so it is no part of the state.
struct Muster {
    Zone place; ///< Without one, they file in across the entrance of their path.
    float toughness = 1;
    float size = 1;    ///< A factor on the radius.
    bool paid = false; ///< As EarlyCall::paid.
    Burst brood;       ///< For a brood, its parent and where that died. `place` is then relative to there.
    int wave = 1;      ///< For the accounts.
};

/// How many more a creep may summon. One that has neither summoned nor been summoned lacks it.
struct Allowance {
    static constexpr auto name = "summoning_allowance";
    std::int32_t left = 0;
    bool summoned = false; ///< Or it split out of one that was.

    void describe(Parameters& p) {
        p("left", left).at_least(0);
        p("summoned", summoned);
    }
};

/// What a creep hands on to those that come out of it.
struct Parent {
    Entity entity;
    std::uint32_t emitter = 0;
    Vec2 at{0, 0};
    Health health;
    Progress progress;
    OnRoad road;
    Allowance allowance;
    bool headlong = false;
    int wave = 0; ///< For the accounts.
};

/// A creep as it was when it died, until the step's end settles for it.
struct Fallen {
    Parent creep;
    Death death;
};

/// The event of a creep striking a tower.
struct Blow {
    Entity tower;
    float damage = 0;
};

/// A standing tower, as those who strike it see it.
struct Wall {
    Entity tower;
    Vec2 at{0, 0};
    float radius = 0;
    float toll = 0;
};

/// Its actions point to it, so it never moves.
struct Battlefield {
    Battlefield(const Scene& scene, const Registry& registry, const BattleSettings& battle_settings);
    Battlefield(const Battlefield&) = delete;
    Battlefield& operator=(const Battlefield&) = delete;

    // As set up.
    BattleSettings settings; ///< But its `endless` follows the ledger, as do the rulebook's towers on offer.
    bool began_endless;
    Level level;
    Rulebook rulebook;
    Box map;    ///< Where towers may stand.
    Vec2 size;  ///< The scene's.
    Land land;  ///< Without the towers.
    bool mazes; ///< Whether any path is a quickest one.
    std::vector<Location> path_locations;
    std::map<const TowerKind*, std::vector<Weapon>> tower_arms; ///< By kind or form, and grade.
    std::vector<Weapon> power_arms;
    std::vector<Action> applied;                                       ///< By slot.
    std::vector<Troop> troops;                                         ///< By emitter.
    std::map<std::size_t, std::map<std::string, Location>> summonable; ///< By emitter, as Summonable::kinds.
    Emitter* corpses = nullptr;

    // The state.
    Simulation simulation;
    Ledger ledger;
    std::optional<Value> checkpoint; ///< To retry from.
    int checkpoint_wave = 0;

    // Worked out from it.
    MapGrid<Wall> walls{map};
    std::optional<float> walls_reach; ///< How far from its edge each is listed. Reset it when towers change.
    MapGrid<const Zone*> rocks{map};  ///< A maze's obstacles.
    float rocks_reach = 0;

    std::optional<Accountant> accountant; ///< It only watches.

    // Within a step.
    Muster muster;
    std::vector<Fallen> fallen;
    std::vector<Outlasting<Chill>> outlasting_chills;
    std::vector<Outlasting<Burning>> outlasting_fires;
    std::int64_t corpse_room = 0;
    Happenings happening; ///< Since the last step.
    Happenings happened;

    std::int64_t now() const { return simulation.now().number; }
    int hz() const { return settings.simulation.hz; }
    std::int64_t steps_in(double seconds) const { return first_step_from(seconds, hz()); }
    /// Towers, shots and hazards act every so many steps, about 20 times a second: each step in which they ask about
    /// the crowd costs a rebuild of its index.
    int beat() const { return std::max(1, hz() / 20); }
    double beat_seconds() const { return static_cast<double>(beat()) / hz(); }
    bool on_beat() const { return now() % beat() == 0; }

    /// Null for what is no troop.
    const CreepKind* creep_kind(std::size_t emitter) const {
        return emitter < troops.size() ? troops[emitter].kind : nullptr;
    }
    const CreepKind* creep_kind(const Rows& rows) const { return creep_kind(emitter_of(rows).value_or(UINT32_MAX)); }

    const TowerKind& kind_of(const Tower& tower) const { return *rulebook.find_tower(tower.kind, tower.end); }

    /// Null for 0, and for one that was sold.
    Tower* tower_numbered(std::uint32_t number) {
        const bool known = number > 0 && number <= ledger.towers.size();
        return known ? simulation.world().try_get<Tower>(ledger.towers[number - 1]) : nullptr;
    }
};

/// A corpse is this many times easier for the crowd to shove than the creep was, so that heaps hold nobody up.
inline constexpr float corpse_lightness = 4;

/// How far off a berserker sees a tower.
inline constexpr float hate_radius = 120;

/// How creeps and corpses fly: in long, slow arcs, so that a throw can be followed by eye and reaches a pit.
inline constexpr Fly ballistics{.gravity = 400};

/// Of a kind that `flies`.
inline constexpr float flying_height = 30;

inline bool is_flyer(const World& world, Entity creep) {
    return is_flying(world.try_get<Height>(creep), world.try_get<Flight>(creep));
}

inline bool can_hit(const World& world, const Weapon& weapon, Entity creep) {
    return weapon.hits == Hits::both || weapon.can_hit(is_flyer(world, creep));
}

inline bool leaves_body(Cause cause) {
    return cause != Cause::pit && cause != Cause::strayed;
}

/// What gets through of a hit.
inline float past_armour(float damage, float armour) {
    constexpr float least_share = 0.1F;
    return std::max(damage - armour, damage * least_share);
}

/// Takes the damage from a creep. Its shield is no help against the ground and the crowd.
inline Wound inflict_wound(Entity creep, Health& health, float damage, Cause cause) {
    const double before = stamina_of(health);
    const float stopped = cause == Cause::shot || cause == Cause::fire ? std::min(health.shield, damage) : 0;
    health.shield -= stopped;
    health.value -= damage - stopped;
    return {creep, cause, before, stamina_of(health)};
}

/// Small creeps walk slower, or they would step through each other.
inline float pace_at_size(float size) {
    return std::sqrt(size);
}

// battle.cpp
/// Turns a won battle endless if that was ordered, and fits the settings and the offer to the ledger.
void fit_mode(Battlefield& field);

// troops.cpp
/// Makes the emitters of corpses and of every troop that the waves can bring. Throws InputError.
void raise_troops(Battlefield& field);
/// Null if the waves bring no such troop.
Emitter* find_troop(Battlefield& field, std::string_view creep, std::string_view path);
std::span<const Entity> muster(Battlefield& field, Emitter& troop, std::int64_t count, Muster how);
std::int64_t creeps_alive(const Battlefield& field);
/// Gives an emitter the level's obstacles.
void add_obstacles(EmitterDesign& design, const Level& level);

// creep_passes.cpp
void plan_pits(Plan& plan, const Battlefield& field);
Action creep_ailments(const Battlefield& field);
/// Hands the creeps the statuses that have to wait. This may move their rows, so it comes after all queries.
void keep_pending(Simulation& simulation, std::span<const Outlasting<Chill>> chills,
                  std::span<const Outlasting<Burning>> fires = {});
Action creep_hazards(const Battlefield& field);

// phases.cpp
Action creep_phases(const CreepKind& kind);

// broods.cpp
Parent parent_of(const Battlefield& field, Entity creep);
void split(Battlefield& field, const Parent& parent);
/// Those of the step just taken. One that holds up no wave summons nobody.
void answer_summons(Battlefield& field);

// headway.cpp
Action creep_headway(const Troop& troop);
/// Whether it is neither stranded nor stuck.
bool gets_on(const Straggling& straggling, const Temper* temper);
/// Whether any creep does. It knows nothing of a sandbox's.
bool anyone_gets_on(const Battlefield& field);
/// Call it before each step. A sealed way must not hold for good those who find no wall to strike.
void watch_breaches(Battlefield& field);
/// These two find out juggling: doors that are opened and shut by turns.
void note_building(Battlefield& field);
void note_sale(Battlefield& field);

// siege.cpp
Action creep_siege(const Battlefield& field, const Troop& troop);
/// Gives a tower the Block that it should have, if any.
void fit_wall(Battlefield& field, Entity entity);
/// Builds the level's `standing` towers. Throws InputError.
void raise_standing(Battlefield& field);
/// Call it before each step, after the births.
void survey_walls(Battlefield& field);
/// Whether a tower there would stand on a creep to which it is a wall.
bool is_trodden(const Battlefield& field, Vec2 at, float radius);

// casualties.cpp
EmitterDesign corpse_design(const Battlefield& field);
Action creep_mortality(Battlefield& field);
void hurt(Battlefield& field, Entity creep, Health& health, float damage, Cause cause);
void expect_casualties(Battlefield& field);
/// Deals with the deaths, leaks and landings of the step just taken.
void settle_casualties(Battlefield& field);

// waves.cpp
/// Fills in the paths of the level's groups. Throws InputError if there are none.
void route_waves(Level& level, const Paths& paths);
double starting_gold(const Battlefield& field);
/// The difficulty's factor on the speed that creeps are born with.
float creep_pace(const Battlefield& field);
std::optional<Wave> wave_numbered(const Battlefield& field, int number);
bool is_fighting(const Battlefield& field);
/// Whether there is fighting, or a creep is left over from it.
bool has_foes(const Battlefield& field);
double early_bonus(const Battlefield& field);
void call_wave(Battlefield& field);
void earn(Battlefield& field, double gold);
/// After a step with foes: the chart, the end of a wave, and the outcome.
void review(Battlefield& field, bool was_fighting);

// lairs.cpp
/// Brings out the creeps that are due, as far as their lairs have room.
void march(Battlefield& field);

// sandbox.cpp
/// The factor on the radius of every creep: 1 unless a sandbox is crowded.
float creep_size(const Battlefield& field);
void tend_sandbox(Battlefield& field);

// shots.cpp
/// Works out the weapons and the applied actions. Throws InputError.
void forge_arms(Battlefield& field);
/// That of the applied action which equals this one.
std::optional<std::size_t> find_slot(const Battlefield& field, const Action& action);
/// Null if there is no such tower, end, grade or power.
const Weapon* weapon_of(const Battlefield& field, const Tower& tower);
const Weapon* weapon_of(const Battlefield& field, const Shot& shot);
/// Whether the level has its weapon, and the road that it rolls up.
bool fits_level(const Battlefield& field, const Shot& shot);
/// What an order for the power sets off, before it is launched.
Shot shot_of(const Battlefield& field, const PowerKind& power, const Order& order);
/// The step in which a shot comes down that is fired now, and takes so long.
std::int64_t landing_step(const Battlefield& field, double seconds);
/// Completes a shot that says who fires it, from where and at what. One that takes no time strikes at once.
void launch(Battlefield& field, Shot shot, double seconds);
void advance_shots(Battlefield& field);

// effect.cpp
/// Returns whether the victim is a creep. Anything else, such as a corpse, is only thrown about.
bool affect(Battlefield& field, const Shot& shot, std::span<const Effect* const> effects, const Found& victim);
/// What an effect does once, whoever is hit.
void mark_ground(Battlefield& field, const Shot& shot, const Effect& effect);

// leading.cpp
/// A wayline of a path.
struct Milestone {
    const Path* path = nullptr;
    std::size_t line = 0;

    /// Whether creeps find their own way to it.
    bool is_place() const { return path != nullptr && path->design().route == Routing::quickest; }
};
/// By its number, as Progress::wayline counts them. It has no path if there is none.
Milestone milestone_numbered(const Paths& paths, std::size_t number);
/// Where a place that moves with the creep will be after so long.
Vec2 carried_along(const Simulation& simulation, Entity creep, Vec2 place, float seconds);

// towers.cpp
struct RoadPoint {
    PathRef road;
    float along = 0; ///< About how far from its start.
    float gap = 0;   ///< From its edge; 0 on it.
};
RoadPoint nearest_road(const Paths& paths, Vec2 point);
Tower& raise_tower(Battlefield& field, const TowerKind& kind, Vec2 at, Targeting targeting);
/// Call it in each step.
void work_towers(Battlefield& field);
void suffer_blows(Battlefield& field);
void mend_towers(Battlefield& field);
/// For when they have been restored or retuned.
void fit_walls(Battlefield& field);

// saving.cpp
Value save_field(const Battlefield& field);
/// For `retry` to go back to. It counts the orders so far, and does not hold them again.
void keep_checkpoint(Battlefield& field);
/// Throws InputError, and may then have restored a part.
void restore_field(Battlefield& field, const Value& saved);

} // namespace throng::game
