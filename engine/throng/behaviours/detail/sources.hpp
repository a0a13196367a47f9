#pragma once

#include <throng/behaviours/detail/disc_grid.hpp>
#include <throng/behaviours/initializers/source.hpp>

namespace throng::detail {

/// The sources of one kind, as a step begins.
class Sources : public DiscGrid {
public:
    void gather(const Simulation& simulation, Stir kind, int channel);
    /// The nearest that reaches the point, or null. One that is exactly there is the particle itself, and is left out.
    const Disc* nearest(Vec2 point) const;
};

/// A motive's pass that has nothing to do while there are no sources.
template <class F>
void plan_response(Plan& plan, Phase phase, const Sources& sources, F respond) {
    const auto run = [&sources, respond](const Batch& batch) {
        if (!sources.empty()) {
            batch.each(respond);
        }
    };
    plan.batches(phase, run, Signature<F>::uses());
}

} // namespace throng::detail
