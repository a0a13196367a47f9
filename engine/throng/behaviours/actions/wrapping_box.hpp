#pragma once

#include <throng/core/error.hpp>
#include <throng/particles/action.hpp>

namespace throng {

struct WrappingBox {
    static constexpr auto name = "wrapping_box";
    static constexpr auto help = "Brings a particle that leaves a rectangle back in at the opposite side";
    static constexpr auto phase = Phase::finish;
    Vec2 min{0, 0};
    Vec2 max{1, 1};

    void describe(Parameters& p) {
        p("min", min, "The top left corner").required();
        p("max", max, "The bottom right corner").required();
    }
    void validate() const {
        constexpr float thinnest = 1e-6F;
        if (max.x - min.x < thinnest || max.y - min.y < thinnest) {
            throw Error("'min' must be left of and above 'max' (y points down)");
        }
    }

    void operator()(Position& position, PreviousPosition* previous) const {
        if (Box{min, max}.contains(position.value)) {
            return;
        }
        const Vec2 laps = (position.value - min) / (max - min);
        const Vec2 shift = Vec2{std::floor(laps.x), std::floor(laps.y)} * (max - min);
        position.value -= shift;
        if (previous != nullptr) {
            previous->value -= shift; // or it would be drawn streaking across the box
        }
    }
};

} // namespace throng
