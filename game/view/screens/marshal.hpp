#pragma once

#include <game/view/ui/viewport.hpp>

#include <throng/particles/simulation.hpp>

namespace throng::view {

/// Lets the player select walkers with a box, and send them somewhere. It commands those whose `go_to` has no zone, or
/// has `stay`: the others are on their way out.
class Marshal {
public:
    /// Finds out whom it commands. Call it again when the simulation has been set up anew; the selection stays.
    void review(const Simulation& simulation);

    /// Whether a drag of the left button or a finger draws a box, and so must not move the map.
    bool takes_drags(const Input& input) const;
    /// Acts on the viewport's frame. Returns whether it has taken a click.
    bool update(Ui& ui, const Viewport& viewport, Simulation& simulation);
    /// The box, and a sign on each place that walkers were sent to.
    void draw(Ui& ui, const Camera& camera, const Simulation& simulation) const;

    std::span<const Entity> selection() const { return selection_; }
    /// What the player can do next; empty if there is nobody to command.
    std::string hint(const Input& input) const;

private:
    bool has_troops() const;
    bool commands(const Id& id) const { return id.emitter() < commanded_.size() && commanded_[id.emitter()]; }
    void select(const World& world, const Box& box);

    std::vector<bool> commanded_; ///< By emitter.
    std::vector<Entity> selection_;
    std::vector<Entity> kept_; ///< What a box that is drawn with Shift adds to.
    std::optional<Box> box_;
};

} // namespace throng::view
