#pragma once

#include <game/rules/components.hpp>
#include <game/rules/happenings.hpp>
#include <game/rules/rulebook.hpp>

#include <throng/core/value.hpp>
#include <throng/crowd/way_map.hpp>
#include <throng/particles/inspection.hpp>

namespace throng {
struct Scene;
} // namespace throng

namespace throng::game {

struct Accounts;
struct Battlefield;

enum class Outcome { running, won, lost };

constexpr auto choices_of(Outcome /*any*/) {
    return std::array<std::string_view, 3>{"running", "won", "lost"};
}

struct BattleSettings {
    Settings simulation;
    Difficulty difficulty = Difficulty::normal;
    bool endless = false;     ///< After the level's waves come ever tougher ones, until the battle is lost.
    std::optional<int> stars; ///< The player's: whatever takes more is locked. It is no part of a battle's state.

    /// These settings, with whatever the file of orders says of its own set-up.
    BattleSettings following(const Orders& orders) const;
};

/// A point of the battle's chart.
struct Sample {
    float seconds = 0; ///< Of fighting: the time between waves is left out.
    int wave = 0;
    std::int64_t alive = 0;
    std::int64_t killed = 0; ///< So far.
    float lives = 0;
    float gold = 0;

    void describe(Parameters& p);
};

struct Tally {
    std::string name;
    std::int64_t kills = 0;

    void describe(Parameters& p);
};

/// The creeps of one kind that reached a gate while one wave was the latest to have been called.
struct Breach {
    int wave = 0; ///< 0 for all that are long past, so that an endless battle's list stays short.
    std::string creep;
    std::int64_t count = 0;
    double lives = 0;

    void describe(Parameters& p);
};

struct Statistics {
    std::vector<Sample> chart;   ///< Evenly spaced, a second or more apart, and one at the end.
    std::vector<Tally> by_cause; ///< By the names of Cause, in the order of their first kills.
    std::vector<Tally> by_tower; ///< By kind, sold towers included. A throw into a pit counts for the thrower.
    std::vector<Breach> leaks;   ///< In the order of their first leaks. A sandbox has none.
    std::int64_t killed = 0;
    std::int64_t leaked = 0;
    std::int64_t peak_alive = 0;
    double earned = 0;
    double seconds = 0; ///< Of fighting.

    void describe(Parameters& p);
};

/// One level being played. Only orders and steps change it, so the mouse, a replay and a test drive it alike, and
/// the speed at which it is stepped never changes the result.
class Battle {
public:
    /// The scene must have a Level, and the registry `add_rules`. Neither is needed afterwards. Throws InputError.
    Battle(const Scene& scene, const Registry& registry, const BattleSettings& settings = {});
    Battle(Battle&& other) noexcept;
    Battle& operator=(Battle&& other) noexcept;
    ~Battle();

    /// Carries the order out at once, also while the game is paused. Or else changes nothing, and returns why not, as
    /// a sentence for the player.
    std::optional<std::string> give(const Order& order);
    /// What `give` would answer.
    std::optional<std::string> refusal(const Order& order) const;
    /// The clock starts with the first wave: before that, and after the end, this does nothing.
    void step();
    /// From the end of the step before to the end of the last.
    const Happenings& happenings() const;

    const Level& level() const;
    const Rulebook& rulebook() const;
    /// Its `endless` is true also once the battle has carried on.
    const BattleSettings& settings() const;
    /// Whether it was won, and has turned endless since.
    bool carried_on() const;
    /// Whether a tower, end or power that takes so many stars is out of the player's reach. In an endless battle none
    /// is.
    bool is_locked(int stars) const;
    /// To draw and to query.
    const Simulation& simulation() const;
    /// As for its simulation.
    friend void inspect(Battle& battle, Inspection what);
    friend StepTimes take_times(Battle& battle);
    /// The scene's: what the window shows.
    Vec2 size() const;
    /// Where the path of this number was written.
    Location path_location(std::size_t path) const;
    /// Whether any path is a quickest one, so that towers are walls.
    bool has_maze() const;
    /// What ways go round and over, but for towers.
    const Land& land() const;
    /// What a new tower there would be to the creeps of a maze.
    Block wall_of(const TowerKind& kind, Vec2 at) const;
    /// Whether the ground there is free for one, whatever it costs.
    bool has_room(const TowerKind& kind, Vec2 at) const;

    Outcome outcome() const;
    /// Both have fractions: show the gold rounded down and the lives rounded up. A sandbox takes neither.
    double gold() const;
    double lives() const;
    /// 1 to 3, by the lives that were left at the victory; 0 if there has been none.
    int stars() const;
    /// Of the creeps alone: corpses are not counted.
    Census census() const;
    /// The kind of an emitter's particles; null if they are no creeps.
    const CreepKind* creep_kind(std::size_t emitter) const;
    const Emitter& corpses() const;
    /// How many creeps a sandbox keeps alive; nothing in any other level.
    std::optional<int> sandbox_crowd() const;

    /// How many waves have been called.
    int wave() const;
    /// How far the defence has got, which calling waves alone does not further: the oldest wave that is not yet over,
    /// if the creeps alive or due are counted as those of the latest.
    int wave_reached() const;
    /// Nothing if they never end.
    std::optional<int> wave_count() const;
    /// Whether creeps are still due from the waves called, or any is alive that is neither stranded nor stuck.
    bool fighting() const;
    /// Those that are still due.
    std::int64_t creeps_to_come() const;
    /// With its paths filled in and the difficulty in its toughness. Nothing after the last.
    std::optional<Wave> wave_numbered(int number) const;
    std::optional<Wave> next_wave() const;
    /// The gold for calling it now.
    double early_bonus() const;
    /// Null when there is none to show.
    const Hint* hint() const;

    /// In the order of building.
    std::vector<Entity> towers() const;
    /// The tower that covers the point, or no entity.
    Entity tower_at(Vec2 point) const;
    /// Throws Error for one that was sold.
    const Tower& tower(Entity tower) const;
    /// For one that has an end, that form.
    const TowerKind& kind_of(const Tower& tower) const;
    /// What selling it would bring.
    static double refund(const Tower& tower);
    std::vector<Shot> shots() const;
    /// The places that a power which rolls would pass if this order set it off; empty for any other order.
    std::vector<Vec2> course(const Order& order) const;
    /// Seconds of fighting until the power is ready; 0 if it is.
    double cooldown(std::string_view power) const;

    const Statistics& statistics() const;
    /// From now on, until the battle is restored or retried. It changes no result. Throws Error once a wave was called.
    void keep_accounts();
    /// Throws Error if none are kept.
    Accounts accounts() const;
    /// Every order so far. A Playback of them repeats the battle exactly.
    Orders record() const;
    /// Of the simulation and the rules' own state.
    std::uint64_t hash() const;

    /// The last wave that was called onto an empty field; 0 if there is none yet.
    int retry_wave() const;
    /// Goes back to just before that call. Handles taken since then are void. Throws Error if there is none.
    void retry();

    /// The whole state, by name.
    Value save() const;
    /// For a battle of the same level and settings. Throws InputError for a damaged state, and then changes nothing.
    void restore(const Value& saved);
    /// For a new battle of an edited level: goes on from where `earlier` is, which ends up as it was. Living creeps and
    /// towers take their kinds' new numbers, gold and lives change by as much as the level's did, and what the level no
    /// longer has goes. Waves that were called keep their counts. Throws Error.
    void carry_on(Battle& earlier);

private:
    std::unique_ptr<Battlefield> field_;
};

} // namespace throng::game
