#include <throng/crowd/detail/arriving.hpp>

namespace throng::crowd {

std::optional<float> moment_of_arrival(const Goal& goal, Vec2 from, Vec2 to, float radius) {
    constexpr int most_strides = 16;
    /// A little early, so that a zone which begins at the same place takes nobody.
    constexpr float early = 0.05F;
    const float reach = goal.reach_of(radius) + early;
    const float whole = length(to - from);
    float gone = 0;
    for (int stride = 0; stride < most_strides && gone <= whole; ++stride) {
        const float share = whole > 0 ? gone / whole : 0;
        const float room = goal.edge(mix(from, to, share)).distance - reach;
        if (room <= early / 2) {
            return share;
        }
        gone += room;
    }
    return goal.edge(to).distance <= reach ? std::optional(1.F) : std::nullopt;
}

} // namespace throng::crowd
