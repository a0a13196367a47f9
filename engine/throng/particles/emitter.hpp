#pragma once

#include <throng/geometry/path.hpp>
#include <throng/particles/action_list.hpp>
#include <throng/particles/counter.hpp>
#include <throng/particles/initializer.hpp>

#include <optional>
#include <string>

namespace throng {

/// Where an emitter is and how it moves. Its initializers' zones and directions are relative to this.
struct Placement {
    Vec2 at{0, 0};
    float angle = 0;
    Vec2 velocity{0, 0};
    float spin = 0;
    /// Travels along this path at `speed`, facing along it; `at` and `angle` are then offsets from it.
    PathRef along;
    float speed = 100;
    /// `at` is an offset from the pointer.
    bool follow_pointer = false;

    void describe(Parameters& p);
};

/// An emitter as its author gives it.
struct EmitterDesign {
    std::string name;
    Counter counter; ///< Without one, particles are born only in bursts.
    std::vector<Initializer> initializers;
    std::vector<Action> actions;
    Placement placement;
    double delay = 0;               ///< Seconds before the counter starts.
    std::optional<double> duration; ///< Seconds after which it stops.

    void describe(Parameters& p);
};

/// Particles born on call.
struct Burst {
    std::int64_t count = 1;
    std::optional<Vec2> at; ///< In place of the emitter's position.
    float angle = 0;        ///< Added to the emitter's angle.
    Vec2 velocity{0, 0};    ///< Added to the particles' own.
    Entity parent;          ///< Initializers see its components through Particle::parent.
    float ago = 0; ///< Seconds since it fell due. The particles start that much older, and that far on their way.

    void describe(Parameters& p);
};

namespace detail {
struct EmitterCore;
class Roster;
struct SetUp;
} // namespace detail

/// The source of one kind of particle, and what those particles do. Simulation::add_emitter makes one.
class Emitter {
public:
    Emitter(const Emitter&) = delete;
    Emitter& operator=(const Emitter&) = delete;
    ~Emitter();

    /// Empty for the place that a removed one has left.
    const std::string& name() const { return name_; }
    /// Its place among the simulation's emitters, as events give it.
    std::uint32_t index() const { return index_; }
    /// How many of its particles there are.
    std::int64_t alive() const;
    /// Whether its behaviours give its particles the component. It makes the plans, if those are due.
    template <class T>
    bool gives() const {
        return gives(component_type<T>());
    }

    ActionId add(Action action) { return actions_.add(std::move(action)); }
    void add(Initializer initializer);
    ActionList& actions() { return actions_; }
    const ActionList& actions() const { return actions_; }
    std::span<const Initializer> initializers() const { return initializers_; }

    /// Replaces the counter. Its clock runs on.
    void set_counter(Counter counter);
    const Counter& counter() const;
    Placement& placement();
    const Placement& placement() const;

    /// Asks for particles at the start of the next step, or at the end of this one. Any number of calls share one
    /// run of the initializers. It works while the counter is paused or stopped.
    void burst(const Burst& burst);
    /// Makes particles at once, between steps or in a system, so that the caller can go on to change them. The handles
    /// last until the next call. There are fewer than asked for if the simulation is full.
    std::span<const Entity> spawn(const Burst& burst);

    /// Holds the counter's clock and the emitter's motion. The living particles carry on.
    void pause();
    void resume();
    /// Ends the counter's births until `restart`, which begins again with the delay.
    void stop();
    void restart();

private:
    friend class detail::Roster;
    friend struct detail::SetUp;
    friend detail::EmitterCore& core_of(Emitter& emitter) { return *emitter.core_; }
    friend const detail::EmitterCore& core_of(const Emitter& emitter) { return *emitter.core_; }

    Emitter(detail::SimulationState& simulation, std::uint32_t index, EmitterDesign design);
    bool gives(const ComponentType& type) const;
    void expect_present() const;

    detail::SimulationState* simulation_;
    std::uint32_t index_;
    std::string name_;
    std::vector<Initializer> initializers_;
    ActionList actions_;
    std::unique_ptr<detail::EmitterCore> core_;
};

} // namespace throng
