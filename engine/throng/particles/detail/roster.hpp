#pragma once

#include <throng/particles/detail/emitter_core.hpp>

#include <map>

namespace throng::detail {

/// A simulation's emitters. One that is removed leaves its index and its turn to a nameless one, until the next is
/// added, so that no other's ids or random numbers change.
class Roster {
public:
    /// Throws Error for a name in use, parameters out of bounds, or one too many.
    Emitter& add(SimulationState& simulation, EmitterDesign design);
    void remove(SimulationState& simulation, std::uint32_t index);

    std::uint32_t size() const { return static_cast<std::uint32_t>(by_index_.size()); }
    /// These two throw Error if there is none.
    Emitter& operator[](std::size_t index) const;
    Emitter& named(std::string_view name) const;
    /// Null if there is none.
    Emitter* find(std::string_view name) const;

    /// Without the nameless.
    std::vector<Emitter*> all() const;
    /// By Emitter::index, each one's turn in a step, which also keys its random numbers.
    std::span<const std::uint32_t> ranks() const { return ranks_; }
    std::span<Emitter* const> ranked() const { return ranked_; }
    void rank_by_name();

    /// Goes back to emitters of these names, by index, with these ranks. One that has its name already stays as it is,
    /// and the others are made bare.
    void revert(SimulationState& simulation, std::span<const std::string> names, std::span<const std::uint32_t> ranks);

private:
    Emitter& seat(SimulationState& simulation, std::uint32_t index, EmitterDesign design);

    std::vector<std::unique_ptr<Emitter>> by_index_;
    std::map<std::string, Emitter*, std::less<>> by_name_;
    std::vector<std::uint32_t> ranks_;
    std::vector<Emitter*> ranked_;
};

} // namespace throng::detail
