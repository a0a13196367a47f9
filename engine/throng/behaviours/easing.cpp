#include <throng/behaviours/easing.hpp>

namespace throng {
namespace {

/// A ball that is dropped, and comes to rest after three hops, each a quarter as high as the last.
float dropped(float share) {
    constexpr float fall = 1 / 2.75F; // the hops take 1, 1/2 and 1/4 times as long as the fall
    float middle = 0;
    float half = fall;
    while (share > middle + half && half > fall / 8) {
        middle += half * 1.5F;
        half /= 2;
    }
    return 1 - (half * half - (share - middle) * (share - middle)) / (fall * fall);
}

float exponential(float share) {
    constexpr float doublings = 10;
    return (power_of_two(doublings * share) - 1) / (power_of_two(doublings) - 1);
}

/// The `in` form of a family, from which the other two are made.
float ease_in(Easing family, float share) {
    constexpr float overshoot = 1.70158F; // pulls back by a tenth
    constexpr float swings = 10.F / 3;
    switch (family) {
    case Easing::quadratic_in:
        return share * share;
    case Easing::cubic_in:
        return share * share * share;
    case Easing::sine_in:
        return 1 - cos_turns(share / 4);
    case Easing::exponential_in:
        return exponential(share);
    case Easing::back_in:
        return share * share * ((overshoot + 1) * share - overshoot);
    case Easing::elastic_in:
        return exponential(share) * cos_turns((1 - share) * swings);
    default:
        return 1 - dropped(1 - share);
    }
}

} // namespace

float ease(Easing easing, float share) {
    if (!(share > 0)) { // also NaN, since callers index by the result
        return 0;
    }
    if (easing == Easing::linear || share >= 1) {
        return std::min(share, 1.F);
    }
    const int form = (static_cast<int>(easing) - 1) % 3;
    const auto family = static_cast<Easing>(static_cast<int>(easing) - form);
    if (form == 0) {
        return ease_in(family, share);
    }
    if (form == 1) {
        return 1 - ease_in(family, 1 - share);
    }
    return share < 0.5F ? ease_in(family, 2 * share) / 2 : 1 - ease_in(family, 2 - 2 * share) / 2;
}

} // namespace throng
