#pragma once

#include <throng/particles/detail/state.hpp>

namespace throng::detail {

/// A copy of what a simulation's plans are made from: its paths, emitters and actions.
struct SetUp {
    explicit SetUp(const SimulationState& state);
    /// Puts it back. The plans are void from then on.
    void revert(SimulationState& state) const;

    /// The same and the settings, as they are now, for the hash. It does not depend on the order in which paths and
    /// emitters were added, nor on the folder that a file is in.
    static Value outline_of(const SimulationState& state);

private:
    struct Actions {
        std::vector<ActionList::Entry> entries;
        std::uint64_t next_id = 0;
    };
    struct Behaviours {
        Counter counter;
        std::vector<Initializer> initializers;
        Actions actions;
        double delay = 0;
        std::optional<double> duration;
    };

    static Value outline_of(const ActionList& list);

    Paths::Version paths_;
    Actions actions_;
    // For each emitter.
    std::vector<std::string> names_;
    std::vector<std::uint32_t> ranks_;
    std::vector<Behaviours> behaviours_;
};

} // namespace throng::detail
