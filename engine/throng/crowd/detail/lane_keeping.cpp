#include <throng/crowd/detail/lane_keeping.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/crowd/detail/lane_keeping.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

struct KeepLane {
    /// A walker aims at the point of its lane that it would reach in at most this many seconds. Less holds it to its
    /// lane more stiffly, and leaves less room for stepping round others.
    static constexpr float foresight = 0.5F;
    /// One that can turn sharply looks only this many turning radii ahead, but never less than so many steps.
    static constexpr float turning_radii = 3;
    static constexpr float least_steps = 2;
    /// It lets go of its lane altogether when it has given up a sixth of its wish, or steps aside at a third of it.
    /// Otherwise lanes would hold a jam together, and steer walkers back into what they had gone round.
    static constexpr float slack_when_blocked = 6;
    static constexpr float slack_when_dodging = 3;
    /// It is always drawn back to within this many seconds' walk of its road.
    static constexpr float verge = 0.15F;

    Desire* desire;
    Steering* steering;
    const Position* position;
    const OnRoad* road;
    const Speed* walking;
    const Progress* progress;
    const crowd::Roads::Gate* gates;
    std::uint32_t last_gate;
    const Upset* upset;
    const Hindrance* hindrance;
    float strength;
    float dt;

    /// How much of the way back to its lane, which lies `sideways` to the right, it does not care to go.
    template <class D>
    HWY_INLINE hn::Vec<D> forgiven(D d, std::size_t row, hn::Vec<D> sideways, hn::Vec<D> speed) const {
        if (hindrance == nullptr) {
            return hn::Zero(d);
        }
        const auto [blocked, side] = load_vectors(d, hindrance + row);
        const auto slack = load_or_zero(d, upset, row) + blocked * hn::Set(d, slack_when_blocked) +
                           hn::Abs(side) * hn::Set(d, slack_when_dodging);
        const auto wished = sideways * hn::Min(slack, hn::Set(d, 1.F));
        const auto beside = speed * hn::Set(d, verge);
        std::uint32_t astray = bits_of(d, hn::Abs(wished) > beside);
        if (astray == 0) {
            return wished;
        }
        // From its lane to the road's left edge, and to the right one. Put in by lanes, they need not go through
        // memory.
        auto left = hn::Zero(d);
        auto right = hn::Zero(d);
        for (; astray != 0; astray &= astray - 1) {
            const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero32(astray);
            const float lane = std::clamp(progress[row + i].lane, -0.5F, 0.5F);
            const float width = gates[std::min(progress[row + i].wayline, last_gate)].width;
            const auto own = hn::Iota(d, 0) == hn::Set(d, static_cast<float>(i));
            left = hn::IfThenElse(own, hn::Set(d, (0.5F + lane) * width), left);
            right = hn::IfThenElse(own, hn::Set(d, (0.5F - lane) * width), right);
        }
        return hn::Max(hn::Min(wished, left + beside), hn::Neg(right + beside));
    }

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        const auto [target, along] = load_vector_pairs(d, road + row);
        const auto at = load_vectors(d, position + row);
        const auto speed = load_numbers(d, walking + row);
        const auto x = target.x - at.x;
        const auto y = target.y - at.y;
        const auto to_go = x * along.x + y * along.y;
        const auto astray = y * along.x - x * along.y;
        const auto sideways = astray - forgiven(d, row, astray, speed);

        const auto agile = speed * hn::Set(d, turning_radii / std::max(strength, 1e-6F));
        const auto seconds = hn::Max(hn::Min(agile, hn::Set(d, foresight)), hn::Set(d, least_steps * dt));
        // One that is past its wayline, but too far off the road to have crossed it, turns back for it.
        const auto forward = speed * seconds + hn::Min(to_go, hn::Zero(d));
        const auto scale = speed / hn::Max(lengths(forward, sideways), hn::Set(d, 1e-12F));

        const auto before = load_vectors(d, desire + row);
        store_vectors(d, before.x + (along.x * forward - along.y * sideways) * scale,
                      before.y + (along.y * forward + along.x * sideways) * scale, desire + row);
        store_numbers(d, hn::Set(d, strength), steering + row);
    }
};

struct FindCrossers {
    const crowd::Roads::Gate* gates;
    std::uint32_t last_gate;
    const Position* position;
    const Progress* progress;
    std::uint64_t* crossers;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) const {
        std::array<const crowd::Roads::Gate*, hn::MaxLanes(D())> own;
        for (std::size_t lane = 0; lane < own.size(); ++lane) {
            own[lane] = gates + std::min(progress[row + lane].wayline, last_gate);
        }
        const auto at = load_vectors(d, position + row);
        const auto beyond = [&](const VectorPairs<D>& line) {
            return dots<D>({at.x - line.first.x, at.y - line.first.y}, line.second);
        };
        const auto next = gather_vector_pairs(d, [&](std::size_t lane) { return &own[lane]->at; });
        const auto last = gather_vector_pairs(d, [&](std::size_t lane) { return &own[lane]->previous_at; });
        const auto crossed = hn::Or(beyond(next) >= hn::Zero(d), beyond(last) < hn::Zero(d));
        crossers[row / 64] |= std::uint64_t{bits_of(d, crossed)} << row % 64;
    }
};

void find_crosser_rows(const Batch& batch, const crowd::Roads& roads, crowd::RowSet& crossers) {
    for_lanes(batch.size(), FindCrossers{&roads.gate(0), static_cast<std::uint32_t>(roads.gate_count() - 1),
                                         batch.column<const Position>().data(), batch.column<const Progress>().data(),
                                         crossers.data()});
}

void keep_lane_rows(const Batch& batch, const crowd::Roads& roads, float strength) {
    for_lanes(batch.size(),
              KeepLane{batch.column<Desire>().data(), batch.column<Steering>().data(),
                       batch.column<const Position>().data(), batch.column<const OnRoad>().data(),
                       batch.column<const Speed>().data(), batch.column<const Progress>().data(), &roads.gate(0),
                       static_cast<std::uint32_t>(roads.gate_count() - 1), batch.column<const Upset>().data(),
                       batch.column<const Hindrance>().data(), strength, batch.step().dt});
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(keep_lane_rows);
HWY_EXPORT(find_crosser_rows);

crowd::RowSet crowd::find_crossers(const Batch& batch, const Roads& roads) {
    RowSet crossers{};
    HWY_DYNAMIC_DISPATCH(find_crosser_rows)(batch, roads, crossers);
    return crossers;
}

void crowd::keep_lanes(const Batch& batch, const Roads& roads, float strength) {
    HWY_DYNAMIC_DISPATCH(keep_lane_rows)(batch, roads, strength);
}

} // namespace throng
#endif
