#include <throng/core/math.hpp>

namespace throng {

float power_of_two(float x) {
    if (!(x > -126)) {
        return 0;
    }
    const float whole = nearest_whole(std::min(x, 128.F));
    const double rest = static_cast<double>(std::min(x, 128.F) - whole) * 0.6931471805599453;
    double series = 1;
    for (const double per_term : {1. / 9, 1. / 8, 1. / 7, 1. / 6, 1. / 5, 1. / 4, 1. / 3, 1. / 2, 1.}) {
        series = 1 + series * (rest * per_term);
    }
    return std::ldexp(static_cast<float>(series), static_cast<int>(whole));
}

} // namespace throng
