#include <throng/core/math.hpp>

namespace throng {

float power_of_two(float x) {
    if (!(x > -126)) {
        return 0;
    }
    const float whole = nearest_whole(std::min(x, 128.F));
    const double rest = static_cast<double>(std::min(x, 128.F) - whole) * 0.6931471805599453;
    double series = 1;
    for (int term = 9; term > 0; --term) {
        series = 1 + series * rest / term;
    }
    return std::ldexp(static_cast<float>(series), static_cast<int>(whole));
}

} // namespace throng
