#pragma once

#include <throng/core/math.hpp>

#include <string_view>

namespace throng {

/// How a change is spread over its time. `in` starts slowly, `out` ends slowly, and `in_out` does both.
enum class Easing {
    linear,
    quadratic_in,
    quadratic_out,
    quadratic_in_out,
    cubic_in,
    cubic_out,
    cubic_in_out,
    sine_in,
    sine_out,
    sine_in_out,
    exponential_in,
    exponential_out,
    exponential_in_out,
    back_in,
    back_out,
    back_in_out,
    elastic_in,
    elastic_out,
    elastic_in_out,
    bounce_in,
    bounce_out,
    bounce_in_out,
};

constexpr auto choices_of(Easing /*any*/) {
    return std::array<std::string_view, 22>{"linear",
                                            "quadratic_in",
                                            "quadratic_out",
                                            "quadratic_in_out",
                                            "cubic_in",
                                            "cubic_out",
                                            "cubic_in_out",
                                            "sine_in",
                                            "sine_out",
                                            "sine_in_out",
                                            "exponential_in",
                                            "exponential_out",
                                            "exponential_in_out",
                                            "back_in",
                                            "back_out",
                                            "back_in_out",
                                            "elastic_in",
                                            "elastic_out",
                                            "elastic_in_out",
                                            "bounce_in",
                                            "bounce_out",
                                            "bounce_in_out"};
}

/// How much of a change is made after `share` of its time: exactly 0 up to the start, and 1 from the end on. Between
/// them `back` and `elastic` overshoot.
float ease(Easing easing, float share);

} // namespace throng
