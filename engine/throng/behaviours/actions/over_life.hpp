#pragma once

#include <throng/behaviours/easing.hpp>
#include <throng/particles/action.hpp>

namespace throng {

/// Each list holds values at even times from birth to the end of the lifetime. They multiply what the particle was
/// born with, or what something else has set since. For an easing each, list the action more than once.
struct OverLife {
    static constexpr auto name = "over_life";
    static constexpr auto help = "Changes colour, alpha and scale over the particle's `lifetime`";
    std::vector<Colour> colour;
    std::vector<float> alpha;
    std::vector<float> scale;
    Easing easing = Easing::linear;

    void describe(Parameters& p) {
        p("colour", colour, "Tints from birth to death, evenly spaced, on top of the particle's own");
        p("alpha", alpha, "Factors on its alpha from birth to death, evenly spaced: [1, 0] fades out").between(0, 1);
        p("scale", scale, "Factors on its size from birth to death, evenly spaced").at_least(0);
        p("easing", easing, "How its life runs through the lists");
    }
    void validate() const;
    void plan(Plan& plan) const;
};

} // namespace throng
