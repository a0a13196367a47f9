#pragma once

#include <throng/behaviours/initializers/source.hpp>

namespace throng::detail {

/// The sources of one kind as a step begins, laid on a coarse grid so that a particle looks only at those near it.
class Sources {
public:
    struct Placed {
        Vec2 at{0, 0};
        float radius = 0;
        float strength = 0;
    };

    void gather(const Simulation& simulation, Stir kind, int channel);
    bool empty() const { return all_.empty(); }

    /// Every source that reaches the point, and some that do not.
    std::span<const Placed> near(Vec2 point) const;
    /// The nearest that reaches the point, or null. One that is exactly there is the particle itself, and is left out.
    const Placed* nearest(Vec2 point) const;

private:
    static constexpr int side = 32;
    int cell(float coordinate, int axis) const;

    std::vector<Placed> all_;
    Box bounds_;
    Vec2 cells_per_unit_{0, 0};
    std::vector<std::uint32_t> starts_;
    std::vector<Placed> by_cell_;
};

} // namespace throng::detail
