#pragma once

#include <throng/core/error.hpp>
#include <throng/core/workers.hpp>
#include <throng/geometry/paths.hpp>
#include <throng/particles/emitter.hpp>

namespace throng {

class Snapshot;
class Systems;

/// Queries give an entity of the host's this id, plus its Entity::index. Every particle's is less.
inline constexpr std::uint64_t host_ids = ~std::uint64_t{UINT32_MAX};

struct Settings {
    int hz = 60; ///< Steps a second.
    std::uint64_t seed = 1;
    int threads = 0;                           ///< 0 for one on each core. No result depends on it.
    std::shared_ptr<Workers> workers;          ///< Used in place of a pool of `threads`, if given.
    bool interpolate = false;                  ///< Keep each particle's PreviousPosition, for drawing between steps.
    std::int64_t capacity = limits::particles; ///< The most that may be alive at once.
};

/// Always, spawned = alive + arrived + killed.
struct Census {
    std::int64_t spawned = 0;
    std::int64_t alive = 0;
    std::int64_t peak_alive = 0;
    std::int64_t arrived = 0;
    std::int64_t killed = 0;
    std::int64_t refused = 0; ///< Births that did not happen because the simulation was full.
};

/// Emitters and their particles, advanced in steps of a fixed length. The same calls give the same bits on any number
/// of threads. One thread at a time may use it, const calls included.
class Simulation {
public:
    /// It takes copies of the paths, and points the described PathRef members of its behaviours at those.
    explicit Simulation(const Settings& settings = {}, Paths paths = {});
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Adds a path, or replaces the one of that name. Those who follow it then find their places on it again.
    PathRef add_path(PathDesign design);
    const Paths& paths() const;

    /// The emitter keeps its address until it is removed. Throws Error for a name in use, or parameters out of bounds.
    Emitter& add_emitter(EmitterDesign design);
    /// Its particles go at once, with no event, and count as killed. Its index, and so its ids, pass to the next that
    /// is added. Throws Error while an action of another asks it for bursts.
    void remove_emitter(std::string_view name);
    /// Every index is below this. One that is free names an emitter with no name and no particles.
    std::size_t emitter_count() const;
    Emitter& emitter(std::size_t index);
    const Emitter& emitter(std::size_t index) const;
    /// Throws Error if there is none of that name.
    Emitter& emitter(std::string_view name);
    const Emitter& emitter(std::string_view name) const;
    /// An emitter's turn in a step. Unlike its index or its particles' ids, it does not depend on the order of a file,
    /// so key random numbers of your own by it.
    std::uint32_t rank_of(std::size_t emitter) const;
    /// Has the emitters take their turns in the order of their names, as a scene's do, and not of their adding.
    void rank_by_name();
    /// A particle's id, with that turn in place of its emitter's index.
    std::uint64_t ranked_id(std::uint64_t id) const;

    /// Adds a top-level action, which applies to the particles of every emitter.
    ActionId add(Action action) { return actions().add(std::move(action)); }
    ActionList& actions();
    const ActionList& actions() const;
    /// Every `T` in any list, nested ones too, in the order in which they run. `T` must have a `prepare`.
    template <class T>
    std::vector<const T*> find_actions() const {
        std::vector<const T*> found;
        for (const void* action : find_actions(typeid(T))) {
            found.push_back(static_cast<const T*>(action));
        }
        return found;
    }

    /// Plans the passes now, where the next step would. Throws SetupError for a behaviour that cannot work.
    void make_plans();
    /// Throws Error, naming it, if a behaviour or system throws, or an action writes NaN or infinity. What was thrown
    /// is nested in that. The step is then half done, so `step` and `save_state` are refused until a restore.
    void step();
    /// Why the last step was left half done, if it was.
    const std::optional<std::string>& failure() const;
    /// The step that comes next, or that is being taken: its `number` is the count of steps done, its `time` is now.
    const Step& now() const;
    const Settings& settings() const;

    /// The particles, and any entities of the host's.
    World& world();
    const World& world() const;
    /// See <throng/ecs/systems.hpp>. They run at the end of each step, whose events they see, and may also take `const
    /// Step&` and `Simulation&`. Through that they may do what may be done between steps, but for stepping, saving and
    /// restoring. To spawn, or to add or remove an emitter, they must be outside their loop.
    Systems& systems();

    /// Removes a particle at the end of the next step; queries leave it out at once. Returns false, and does nothing,
    /// if it is gone or doomed already, so that nothing dies twice.
    bool kill(Entity particle, std::string_view cause = "killed");
    /// Whether the handle names a particle that nothing has killed.
    bool alive(Entity particle) const;
    /// Puts a particle somewhere else. Unlike writing its Position, this draws no glide from where it was.
    void place(Entity particle, Vec2 position);
    /// Where the player points, for the emitters and actions that follow that.
    void set_pointer(Vec2 position);

    /// The Spawned, Arrived, Died, Landed or custom events from the end of the step before to the end of the last.
    template <class Event>
    std::span<const Event> events() const {
        return event_log().all<Event>();
    }

    /// Copies all that there is into the snapshot, in place of what that held: see <throng/particles/snapshot.hpp>.
    /// Throws Error for a component or resource that can be neither copied nor left out, and after a step that failed.
    void save(Snapshot& snapshot) const;
    /// Undoes all that has happened since this simulation was saved there, also a step that failed. Throws Error for a
    /// snapshot that is empty or another's.
    void restore(const Snapshot& snapshot);

    Census census() const;
    /// Of the set-up and the state, as far as they are described. Runs of one program that have the same hash go on
    /// alike.
    std::uint64_t hash() const;
    /// The pictures that Image::sprite indexes. It only grows. The first is a plain "dot".
    std::span<const Sprite> sprites() const;
    /// The threads that steps run on, for the host's own work between steps.
    Workers& workers() const;

private:
    friend detail::SimulationState& state_of(Simulation& simulation) { return *simulation.state_; }
    friend const detail::SimulationState& state_of(const Simulation& simulation) { return *simulation.state_; }

    std::vector<const void*> find_actions(const std::type_info& type) const;
    const detail::EventLog& event_log() const;

    std::unique_ptr<detail::SimulationState> state_;
};

template <class Argument>
class detail::Cursor<Argument, Simulation> : public FreeCursor {
public:
    static constexpr Writes writes = Writes::anything; // even a query builds the index
    static constexpr bool of_row = false;
    static constexpr bool is_data = false;

    explicit Cursor(const Rows& rows)
        : simulation_(*as<Host>(rows.storage().resource(component_type<Host>())).simulation) {}
    Simulation& operator[](std::size_t /*row*/) const { return *simulation_; }

private:
    Simulation* simulation_;
};

/// A behaviour cannot work where it was put.
class SetupError : public Error {
public:
    /// Which behaviour it is, by written order.
    struct Culprit {
        std::optional<std::size_t> emitter; ///< None for a top-level action.
        bool initializer = false;
        std::size_t index = 0;
    };

    SetupError(const std::string& message, Culprit culprit) : Error(message), culprit_(culprit) {}
    const Culprit& culprit() const { return culprit_; }

private:
    Culprit culprit_;
};

} // namespace throng
