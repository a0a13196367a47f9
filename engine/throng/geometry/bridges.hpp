#pragma once

#include <throng/geometry/paths.hpp>

namespace throng {

/// The paths of a network whose look is bridge.
class Bridges {
public:
    /// So much of a bridge, at an end that joins no other, belongs to the ground as well as to the deck.
    static constexpr float ramp_length = 24;

    struct Spot {
        float gap; ///< How far it is beside the deck; 0 on it.
        bool is_ramp;
    };

    Bridges() = default;
    explicit Bridges(const Paths& paths);

    bool empty() const { return spans_.empty(); }
    /// On the nearest bridge, if that is within `reach`.
    std::optional<Spot> near(Vec2 point, float reach) const;
    /// Calls `function(path, has_first_ramp, has_last_ramp)`.
    template <class F>
    void each(const F& function) const {
        for (const Span& span : spans_) {
            function(span.path, span.ramps[0], span.ramps[1]);
        }
    }

private:
    struct Span {
        Path path;
        std::array<bool, 2> ramps;
    };
    std::vector<Span> spans_;
};

} // namespace throng
