#pragma once

#include <throng/behaviours/easing.hpp>
#include <throng/particles/counter.hpp>

namespace throng {

struct Eased {
    static constexpr auto name = "eased";
    static constexpr auto help = "Emits a number of particles over a period, evenly or with an easing";
    std::int64_t count = 100;
    double over = 1;
    Easing easing = Easing::linear;

    void describe(Parameters& p) {
        p("count", count, "How many in all").at_least(0).required();
        p("over", over, "The time in which they all come").unit("s").above(0).required();
        p("easing", easing, "How the number that have come grows with time");
    }

    std::int64_t due(const Tick& tick) const {
        const double share = std::clamp(ease(easing, static_cast<float>(std::min(tick.end() / over, 1.0))), 0.F, 1.F);
        const auto total = static_cast<std::int64_t>(std::round(static_cast<double>(count) * share));
        return std::max<std::int64_t>(total - tick.born, 0);
    }
};

} // namespace throng
