#include <throng/script/detail/operations.hpp>

#include <throng/core/math.hpp>

#include <limits>

namespace throng::detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float no_number = std::numeric_limits<float>::quiet_NaN();

/// Unlike std::floor, it vectorises without SSE4.
float rounded_down(float x) {
    const bool has_fraction = std::abs(x) < 0x1p23F;
    const auto cut = static_cast<float>(static_cast<std::int32_t>(has_fraction ? x : 0));
    return has_fraction ? cut - (cut > x ? 1.F : 0.F) : x;
}

/// To the base 2, from the series of atanh.
double logarithm(float x) {
    if (x <= 0 || !std::isfinite(x)) {
        return x == 0 ? -infinity : x > 0 ? infinity : no_number;
    }
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < 0.70710678) {
        mantissa *= 2;
        --exponent;
    }
    const double t = (mantissa - 1) / (mantissa + 1);
    const double s = t * t;
    constexpr double twice_log2_e = 2.8853900817779268;
    return exponent + twice_log2_e * t * (1 + s * (1. / 3 + s * (1. / 5 + s * (1. / 7 + s * (1. / 9)))));
}

float exponential(float x) {
    return std::isnan(x) ? x : power_of_two(x);
}

float power(float base, float exponent) {
    if (exponent == 0) {
        return 1;
    }
    if (base < 0 && exponent != rounded_down(exponent)) {
        return no_number;
    }
    const float size = exponential(static_cast<float>(exponent * logarithm(std::abs(base))));
    return base < 0 && exponent / 2 != rounded_down(exponent / 2) ? -size : size;
}

template <class F>
void each(float* __restrict out, const std::array<const float*, 3>& inputs, std::size_t count, F function) {
    const float* const a = inputs[0];
    const float* const b = inputs[1];
    const float* const c = inputs[2];
    for (std::size_t row = 0; row < count; ++row) {
        if constexpr (std::is_invocable_v<F, float>) {
            out[row] = function(a[row]);
        } else if constexpr (std::is_invocable_v<F, float, float>) {
            out[row] = function(a[row], b[row]);
        } else {
            out[row] = function(a[row], b[row], c[row]);
        }
    }
}

} // namespace

void compute(Op op, float* out, const std::array<const float*, 3>& inputs, std::size_t count) {
    const auto with = [&](auto function) { at_full_width([&] { each(out, inputs, count, function); }); };
    switch (op) {
        // clang-format off
    case Op::negate: return with([](float a) { return -a; });
    case Op::absolute: return with([](float a) { return std::abs(a); });
    case Op::root: return with([](float a) { return std::sqrt(a); });
    case Op::floor: return with([](float a) { return rounded_down(a); });
    case Op::sin_turns: return with([](float a) { return sin_turns(a); });
    case Op::cos_turns: return with([](float a) { return cos_turns(a); });
    case Op::power_of_two: return with([](float a) { return exponential(a); });
    case Op::logarithm: return with([](float a) { return static_cast<float>(logarithm(a)); });
    case Op::add: return with([](float a, float b) { return a + b; });
    case Op::subtract: return with([](float a, float b) { return a - b; });
    case Op::multiply: return with([](float a, float b) { return a * b; });
    case Op::divide: return with([](float a, float b) { return a / b; });
    case Op::minimum: return with([](float a, float b) { return b < a ? b : a; });
    case Op::maximum: return with([](float a, float b) { return a < b ? b : a; });
    case Op::less: return with([](float a, float b) { return a < b ? 1.F : 0.F; });
    case Op::at_most: return with([](float a, float b) { return a <= b ? 1.F : 0.F; });
    case Op::equal: return with([](float a, float b) { return a == b ? 1.F : 0.F; });
    // The sign of a NaN differs between processors, so it must not reach the angle's.
    case Op::degrees_of: return with([](float x, float y) { return std::isnan(x + y) ? no_number : degrees_of({x, y}); });
    case Op::power: return with([](float a, float b) { return power(a, b); });
    case Op::select: return with([](float test, float a, float b) { return test != 0 ? a : b; });
        // clang-format on
    default:
        return;
    }
}

} // namespace throng::detail
