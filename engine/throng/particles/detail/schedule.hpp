#pragma once

#include <throng/particles/action_list.hpp>
#include <throng/particles/detail/float_fields.hpp>
#include <throng/spatial/repose.hpp>

#include <deque>
#include <map>
#include <set>
#include <typeindex>
#include <unordered_map>

namespace throng::detail {

/// A Selector with the key of the behaviour that it belongs to.
struct Picker {
    Selector selector;
    std::uint64_t key = 0;
};

/// Whether the rows have what the uses need. The host may have taken a component from a particle.
bool fits(const std::vector<Use>& uses, const Rows& rows);

/// Where a pass goes within its phase.
enum class Rank { first, written, last };

/// One pass of one emitter. Exactly one of its functions is set.
struct Pass {
    std::function<void(const Batch&)> rows;
    std::function<bool(const Step&)> due;         ///< Unset for a pass of every step.
    std::vector<const Picker*> pickers;           ///< It runs for the rows that all of these pick.
    std::vector<const ComponentType*> transients; ///< That it or its pickers use.
    std::vector<const FloatFields*> guarded;      ///< What it writes, to be looked at for NaN and infinity.
    const Table* home = nullptr; ///< Where its emitter's particles are born, if all of those fit its uses.
    std::uint64_t key = 0;       ///< For its random numbers.
    std::uint16_t cause = 0;
    int every = 1;
    bool for_latecomers = false;
    bool may_sleep = false;
    std::optional<std::uint8_t> watcher; ///< Its number as a Watcher, if it can sleep.

    std::function<void(const Pairs&)> pairs;
    std::function<void(const Vicinity&)> vicinities;
    std::function<void(Simulation&, std::span<const Batch>)> crowd;
    std::function<void(Simulation&, const Died&)> on_death;
    Phase phase = Phase::spawn;
    Rank rank = Rank::written;
    bool of_initializer = false;
    bool on_replan = false;
    bool stays_finite = true;
    std::string_view emitter; ///< Its name.
    std::vector<Use> uses;
    std::uint64_t action = 0; ///< The ActionId of the listed action that it comes from.
    /// Pair and crowd passes that agree in these two are one pass.
    std::string_view type;
    int ordinal = 0;
    const ComponentType* memory = nullptr; ///< Where a motive with `every` keeps its last answer.

    /// The rows must be alike in its `transients`.
    bool fits(const Rows& run) const { return &run.table() == home || detail::fits(uses, run); }
    /// What a message calls its behaviour.
    std::string label() const;
    bool rests(const Step& step) const { return due && !due(step); }
    bool shared() const { return searches() || crowd; }
    bool searches() const { return pairs || vicinities; }
    bool reads_neighbours() const;
    bool writes(const ComponentType& component) const;
};

/// What a motive with `every` last added to a particle's Desire.
struct MotiveMemory {
    static constexpr auto name = "motive_memory";
    static constexpr bool hidden = true;
    static constexpr float nothing_yet = 3e38F;
    Vec2 value{nothing_yet, 0};
    void describe(Parameters& p) { p("value", value); }
};

/// An action that has a `prepare`.
struct Preparer {
    ActionInterface* action = nullptr;
    ActionInterface* listed = nullptr; ///< The one in a list that it is, or lies within.
    const Emitter* owner = nullptr;    ///< Of that list; null for the top level.
    std::uint32_t serial = 0;          ///< How many were added to that list before.
    std::size_t written = 0;           ///< Its place among the preparers as they were planned.
};

/// What Plan::before_step was given.
struct Prelude {
    std::string_view type;
    const Emitter* owner;
    std::function<void(const Simulation&)> function;
};

// Not ordered: in MinGW's library, the order of types is not transitive once some are in unnamed namespaces.
using Kept = std::unordered_map<std::type_index, std::shared_ptr<void>>;

/// Components that an action takes and nothing sets at birth, by whether the particles are given one, with its pass. A
/// resource among them is a slip.
using Unset = std::map<std::pair<const ComponentType*, bool>, const Pass*>;

/// All that one emitter's behaviours have planned. It stays at one address.
struct EmitterPlan {
    Kept own;
    std::deque<Pass> passes;
    std::deque<Picker> pickers;
    std::vector<const ComponentType*> components;
    std::vector<std::shared_ptr<const void>> starting_values; ///< For each component; null for its default.
    std::vector<const Pass*> initializers;
    std::vector<const Pass*> births; ///< The actions' passes at birth.
    std::vector<const Pass*> deaths;
    std::vector<const Pass*> in_order; ///< The others, by phase and rank.
    std::vector<Preparer> preparers;
    std::vector<Prelude> preludes;
    std::vector<std::function<void()>> after_restore;
    Unset unset;
    std::uint32_t table = 0; ///< Where its particles are born.

    std::size_t behaviours = 0;
    std::vector<std::function<bool()>> doubts; ///< From Plan::again_if.
    std::vector<std::uint32_t> targets;
    bool shares = false; ///< It has taken a Plan::shared.
    bool incomplete = false;

    bool has(const ComponentType& type) const {
        return std::find(components.begin(), components.end(), &type) != components.end();
    }
    /// Whether a pass of the step, up to this phase, writes the component.
    bool changes(const ComponentType& type, Phase last = Phase::finish) const;
    /// Fills the lists of passes.
    void sort_passes();
};

/// What running a row pass mostly needs of it, in one place. Those of a stage lie one after another, which
/// matters where thousands of emitters have a few particles each.
struct Call {
    explicit Call(const Pass& whole);

    std::function<void(const Batch&)> rows;
    const Pass* pass;
    const Table* plain_for;          ///< The table for all of whose rows `rows` simply runs in every step, or null.
    const FloatFields* only_guarded; ///< Null unless the pass has just one.
    std::uint64_t key;
    std::uint16_t cause;
    bool guarded;
    bool for_latecomers;
};

/// Work between two barriers: a run of row passes that each batch goes through while it is in the cache, or one
/// shared pass.
struct Stage {
    Phase phase = Phase::want; ///< Of its first pass.
    /// For each emitter. Only the first can read neighbours.
    std::vector<std::vector<const Pass*>> passes;
    const Pass* shared = nullptr;
    std::vector<Call> calls;                ///< Its passes, emitter after emitter.
    std::vector<std::uint32_t> first_calls; ///< For each emitter, and the end.
    std::vector<const Pass*> neighbour_passes;
    /// The components that its passes use of other rows than their own: of neighbours, or of pairs.
    std::vector<const ComponentType*> of_others;
    bool moves = false;        ///< It may write Position or Body.
    std::uint64_t buckets = 0; ///< A bit for the ComponentType::bucket of each component that its passes use.
    // For a search. The stages after it share that, up to the next that moves bodies in another way than by pairs.
    Whom whom = Whom::everyone;
    bool keeps_pairs = false;

    std::span<const Call> calls_of(std::size_t emitter) const {
        return {calls.data() + first_calls[emitter], calls.data() + first_calls[emitter + 1]};
    }
    bool pairs() const { return shared != nullptr && shared->pairs; }
};

/// A whole step, as the behaviours planned it.
struct Schedule {
    Kept shared;
    Kept lasting;
    std::map<const ComponentType*, FloatFields> numbers;
    std::vector<std::unique_ptr<EmitterPlan>> emitters; ///< By index. Null for one that is yet to be planned.

    // Put together from those.
    std::vector<Preparer> preparers;      ///< In the order in which they run.
    std::vector<const Prelude*> preludes; ///< The same.
    Unset unset;
    std::vector<Stage> stages;

    /// See Roster::ranks.
    void arrange(std::span<const std::uint32_t> ranks);
};

/// The schedule in force, and what has changed since it was made.
struct Plans {
    std::unique_ptr<Schedule> schedule = std::make_unique<Schedule>();
    bool all_stale = true;
    bool host_bodies = false;          ///< As Plan::host_bodies.
    std::set<std::uint32_t> stale;     ///< Emitters.
    std::vector<ActionId> new_actions; ///< Their passes at birth have yet to run for the living.

    bool are_due() const { return all_stale || !stale.empty(); }
    /// While none are due.
    const EmitterPlan& of(std::size_t emitter) const { return *schedule->emitters[emitter]; }
    /// The last that was made for it, or null.
    const EmitterPlan* last_of(std::size_t emitter) const {
        return emitter < schedule->emitters.size() ? schedule->emitters[emitter].get() : nullptr;
    }
    /// Another emitter whose plan holds, and has this one as a target.
    std::optional<std::uint32_t> asker_of(std::uint32_t emitter) const;
    /// For an emitter that is removed with its tables. `tables` has the new numbers of the rest.
    void forget(std::uint32_t emitter, std::span<const std::uint32_t> tables);
};

} // namespace throng::detail
