#pragma once

#include <throng/ecs/saving.hpp>
#include <throng/particles/simulation.hpp>

namespace throng {

/// A raw copy in memory of all that a simulation is, for Simulation::save and `restore`: its entities and resources,
/// its clock and events, and its paths, emitters, actions and systems, with their parameters. Transient resources are
/// left out, and of a system it has what `state` describes. Use it again and again: it keeps its memory.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

    /// The Step::number that a restore goes back to. None while it is empty.
    std::optional<std::int64_t> step() const;

private:
    friend class Simulation;
    struct Contents;

    std::unique_ptr<Contents> contents_;
};

/// For a file: everything that changes as a simulation runs, by the names of emitters, components and their fields.
/// That is the clock, the entities with their handles, the resources, and the state of emitters, actions and systems,
/// but not the set-up. Throws Error, naming it, for a component that is neither described nor transient, and after a
/// step that failed.
Value save_state(const Simulation& simulation);

/// Puts a saved state into a simulation that was set up with the same `hz`, paths, emitters, actions and systems. It
/// then goes on exactly as the saved one did, with its seed. Components and fields that the save lacks get their
/// defaults. It knows the components that its actions and systems take as arguments, and World::declare makes others
/// known. Returns a warning for each saved thing that it had no place for. Throws InputError for a damaged state, and
/// leaves the simulation as it was. Another `hz` is refused too, but with Unknown::drop the save's is taken.
std::vector<Diagnostic> restore_state(Simulation& simulation, const Value& state, Unknown unknown = Unknown::refuse);

/// `save_state`, also after a step that failed: for mending what failed, and never to replace a sound save.
Value save_as_it_is(const Simulation& simulation);

} // namespace throng
