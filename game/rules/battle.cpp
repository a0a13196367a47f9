#include <game/rules/battle.hpp>

#include <game/rules/detail/battlefield.hpp>

#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/actions/rough_ground.hpp>
#include <throng/components/source.hpp>
#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>

#include <utility>

namespace throng::game {
namespace {

/// The shares of the lives that must be left for a second and a third star.
constexpr double two_stars = 0.5;
constexpr double three_stars = 0.9;

const Level& level_of(const Scene& scene) {
    const auto* level = scene.section<Level>();
    if (level == nullptr) {
        throw Error("this scene has no \"level\" section, so there is no battle to fight");
    }
    return *level;
}

/// The scene's size, unless its roads run well beyond that, as they may in a file that gives none.
Box map_of(const Scene& scene) {
    constexpr float verge = 200;
    const Box framed{{0, 0}, scene.size};
    Box map = framed;
    for (const PathRef& path : scene.paths.all()) {
        const Box road = path->bounds();
        if (!framed.grown(verge).contains(road.min) || !framed.grown(verge).contains(road.max)) {
            map = map.joined(road.grown(verge));
        }
    }
    return map;
}

Land land_of_level(const Scene& scene, const Level& level) {
    Land land{.obstacles = impassable(level)};
    for (const Action& action : scene.actions) {
        if (const auto* obstacle = action.get<Obstacle>()) {
            land.obstacles.push_back(obstacle->zone);
        } else if (const auto* rough = action.get<RoughGround>()) {
            land.rough.push_back({rough->zone, rough->pace});
        }
    }
    return land;
}

void add_breach(std::vector<Breach>& all, const Breach& more) {
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Breach& breach) {
        return breach.wave == more.wave && breach.creep == more.creep;
    });
    Breach& sum = found != all.rend() ? *found : all.emplace_back(Breach{more.wave, more.creep});
    sum.count += more.count;
    sum.lives += more.lives;
}

/// Those of the step just taken, which took the lives that are missing from `lives`.
void count_breaches(Battlefield& field, double lives) {
    constexpr int waves_told_apart = 20;
    std::vector<Breach>& all = field.ledger.statistics.leaks;
    const int wave = field.ledger.wave;
    if (!field.happening.leaks.empty() && !all.empty() && all.back().wave != wave) {
        for (Breach& breach : std::exchange(all, {})) {
            breach.wave = breach.wave > wave - waves_told_apart ? breach.wave : 0;
            add_breach(all, breach);
        }
    }
    for (const Leak& leak : field.happening.leaks) {
        const double taken = std::min<double>(leak.kind->leak, lives);
        add_breach(all, {wave, leak.kind->name, 1, taken});
        lives -= taken;
    }
}

int stars_for_lives(const Battlefield& field) {
    const double left = std::ceil(field.ledger.lives) / std::ceil(field.level.lives); // as the player sees them
    return 1 + (left >= two_stars ? 1 : 0) + (left >= three_stars ? 1 : 0);
}

} // namespace

void fit_mode(Battlefield& field) {
    Ledger& ledger = field.ledger;
    if (ledger.outcome == Outcome::won && ledger.carries_on) {
        ledger.stars = stars_for_lives(field);
        ledger.outcome = Outcome::running;
    }
    field.settings.endless = field.began_endless || ledger.stars > 0;
    field.rulebook.make_offer(field.level, field.mazes, field.settings.endless);
}

Battlefield::Battlefield(const Scene& scene, const Registry& registry, const BattleSettings& battle_settings)
    : settings(battle_settings), began_endless(settings.endless), level(level_of(scene)),
      rulebook(rulebook_of(level, registry)), map(map_of(scene)), size(scene.size), land(land_of_level(scene, level)),
      mazes(any_is_quickest(scene.paths.all())), path_locations(scene.path_locations),
      simulation(make_simulation(scene, settings.simulation)) {
    simulation.world().declare<Tower>();
    simulation.world().declare<Source>();
    simulation.world().declare<Block>();
    simulation.world().declare<PendingStatuses>();
    simulation.world().declare<Allowance>();
    route_waves(level, simulation.paths());
    fit_mode(*this);
    forge_arms(*this);
    raise_troops(*this);
    raise_standing(*this);
    ledger.gold = starting_gold(*this);
    ledger.lives = level.lives;
    if (level.sandbox) {
        ledger.wave = 1;
        ledger.crowd = *level.sandbox;
    }
}

BattleSettings BattleSettings::following(const Orders& orders) const {
    BattleSettings result = *this;
    result.simulation.seed = orders.seed.value_or(simulation.seed);
    result.simulation.hz = orders.hz.value_or(simulation.hz);
    result.difficulty = orders.difficulty.value_or(difficulty);
    result.endless = orders.endless.value_or(endless);
    return result;
}

Battle::Battle(const Scene& scene, const Registry& registry, const BattleSettings& settings)
    : field_(std::make_unique<Battlefield>(scene, registry, settings)) {}
Battle::Battle(Battle&& other) noexcept = default;
Battle& Battle::operator=(Battle&& other) noexcept = default;
Battle::~Battle() = default;

void Battle::step() {
    Battlefield& field = *field_;
    if (wave() > 0 && outcome() == Outcome::running) {
        const bool was_fighting = fighting();
        const bool had_foes = has_foes(field);
        // All questions about the crowd come before any birth, so that they share one build of its index.
        advance_shots(field);
        work_towers(field);
        keep_pending(field.simulation, std::exchange(field.outlasting_chills, {}),
                     std::exchange(field.outlasting_fires, {}));
        if (field.level.sandbox) {
            tend_sandbox(field);
        }
        march(field);

        watch_breaches(field);
        survey_walls(field);
        expect_casualties(field);
        field.simulation.step();
        keep_pending(field.simulation, field.simulation.events<Outlasting<Chill>>());
        suffer_blows(field);
        const double lives_before = lives();
        settle_casualties(field);
        if (!field.level.sandbox) {
            count_breaches(field, lives_before);
        }
        if (had_foes) {
            review(field, was_fighting);
        }
        if (outcome() == Outcome::won && field.ledger.carries_on) {
            fit_mode(field);
        }
    }
    field.happened = std::exchange(field.happening, {});
}

const Happenings& Battle::happenings() const {
    return field_->happened;
}
const Level& Battle::level() const {
    return field_->level;
}
const Rulebook& Battle::rulebook() const {
    return field_->rulebook;
}
const BattleSettings& Battle::settings() const {
    return field_->settings;
}
bool Battle::carried_on() const {
    return field_->ledger.stars > 0;
}
bool Battle::is_locked(int stars) const {
    return !settings().endless && !level().sandbox && stars > settings().stars.value_or(stars);
}
const Simulation& Battle::simulation() const {
    return field_->simulation;
}
void inspect(Battle& battle, Inspection what) {
    inspect(battle.field_->simulation, what);
}
StepTimes take_times(Battle& battle) {
    return take_times(battle.field_->simulation);
}
Vec2 Battle::size() const {
    return field_->size;
}
Location Battle::path_location(std::size_t path) const {
    return path < field_->path_locations.size() ? field_->path_locations[path] : level().location;
}
bool Battle::has_maze() const {
    return field_->mazes;
}
const Land& Battle::land() const {
    return field_->land;
}
Outcome Battle::outcome() const {
    return field_->ledger.outcome;
}
double Battle::gold() const {
    return field_->ledger.gold;
}
double Battle::lives() const {
    return field_->ledger.lives;
}

int Battle::stars() const {
    return outcome() == Outcome::won ? stars_for_lives(*field_) : field_->ledger.stars;
}

Census Battle::census() const {
    return {.spawned = field_->ledger.spawned,
            .alive = creeps_alive(*field_),
            .peak_alive = statistics().peak_alive,
            .arrived = statistics().leaked,
            .killed = statistics().killed,
            .refused = simulation().census().refused};
}

const CreepKind* Battle::creep_kind(std::size_t emitter) const {
    return field_->creep_kind(emitter);
}

const Emitter& Battle::corpses() const {
    return *field_->corpses;
}

std::optional<int> Battle::sandbox_crowd() const {
    return level().sandbox ? std::optional(field_->ledger.crowd) : std::nullopt;
}

int Battle::wave() const {
    return field_->ledger.wave;
}

std::optional<int> Battle::wave_count() const {
    return settings().endless || level().sandbox ? std::nullopt : std::optional(static_cast<int>(level().waves.size()));
}

bool Battle::fighting() const {
    return is_fighting(*field_);
}

std::int64_t Battle::creeps_to_come() const {
    std::int64_t count = 0;
    for (const March& march : field_->ledger.marches) {
        count += march.count - march.born;
    }
    return count;
}

int Battle::wave_reached() const {
    std::int64_t left = creeps_to_come() + static_cast<std::int64_t>(census().alive);
    int reached = wave();
    for (; reached > std::max(retry_wave(), 1); --reached) {
        const Wave latest = wave_numbered(reached).value_or(Wave{});
        for (const Group& group : latest.groups) {
            left -= group.count;
        }
        if (left <= 0) {
            break;
        }
    }
    return reached;
}

std::optional<Wave> Battle::wave_numbered(int number) const {
    return number > 0 ? game::wave_numbered(*field_, number) : std::nullopt;
}

std::optional<Wave> Battle::next_wave() const {
    return level().sandbox ? std::nullopt : wave_numbered(wave() + 1);
}

double Battle::early_bonus() const {
    return next_wave() ? game::early_bonus(*field_) : 0;
}

std::vector<Entity> Battle::towers() const {
    std::vector<Entity> standing = field_->ledger.towers;
    std::erase_if(standing, [&](Entity tower) { return !simulation().world().alive(tower); });
    return standing;
}

const Tower& Battle::tower(Entity tower) const {
    return simulation().world().get<Tower>(tower);
}

const TowerKind& Battle::kind_of(const Tower& tower) const {
    const TowerKind* kind = rulebook().find_tower(tower.kind, tower.end);
    if (kind == nullptr) {
        throw Error("this battle has no kind of tower named '" + tower.kind + "'");
    }
    return *kind;
}

std::vector<Shot> Battle::shots() const {
    return field_->ledger.shots;
}
const Statistics& Battle::statistics() const {
    return field_->ledger.statistics;
}

void Battle::keep_accounts() {
    if (field_->ledger.spawned > 0 || !field_->ledger.marches.empty()) {
        throw Error("accounts must be kept from the start of a battle");
    }
    field_->accountant.emplace();
}

Accounts Battle::accounts() const {
    if (!field_->accountant) {
        throw Error("this battle keeps no accounts: call keep_accounts before its first wave");
    }
    return field_->accountant->accounts(simulation().world());
}

Orders Battle::record() const {
    Orders record{.seed = settings().simulation.seed,
                  .hz = settings().simulation.hz,
                  .difficulty = settings().difficulty,
                  .endless = field_->began_endless,
                  .orders = field_->ledger.record};
    // It comes first, since a playback stops at a victory.
    if (field_->ledger.carries_on) {
        record.orders.insert(record.orders.begin(), {.endless = true});
    }
    return record;
}

std::uint64_t Battle::hash() const {
    Random mixer(simulation().hash());
    for (const char letter : to_json(to_value(field_->ledger))) {
        mixer = mixer.keyed(static_cast<unsigned char>(letter));
    }
    return mixer.bits();
}

int Battle::retry_wave() const {
    return field_->checkpoint_wave;
}

} // namespace throng::game
