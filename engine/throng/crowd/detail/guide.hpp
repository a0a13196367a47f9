#pragma once

#include <throng/crowd/detail/fields/inquiry.hpp>
#include <throng/particles/action.hpp>

namespace throng::crowd {

/// The way by a field that a follower of a path takes when looking round has not got it on.
struct Errand {
    static constexpr auto name = "errand";
    std::uint32_t gate = UINT32_MAX; ///< These two say how far short of which gate or point it rejoins its path.
    float short_of = 0;
    Vec2 centre{0, 0}; ///< About where that is for this walker.
    float reach = 0;   ///< How far from there it may stray. 0 if it is on no errand.
    float best = 0;    ///< The least way that it has had left, since it was held up.

    void describe(Parameters& p) {
        p("gate", gate).between(0, UINT32_MAX).names("wayline");
        p("short_of", short_of);
        p("centre", centre);
        p("reach", reach).at_least(0);
        p("best", best);
    }
};

/// What a path tells a follower that is held up. Each function is given a batch of that one walker.
class Guide {
public:
    Guide() = default;
    Guide(const Guide&) = delete;
    Guide& operator=(const Guide&) = delete;
    virtual ~Guide() = default;

    /// Declares what the others use.
    virtual void declare(PassOptions pass) const = 0;
    /// Any measure that falls as it gets on; none if it goes by a field anyway.
    virtual std::optional<float> way_left(const Batch& walker) const = 0;
    /// How far it has to go until it turns. What lies beyond is not in its way.
    virtual float way_to_turn(const Batch& /*walker*/, const Ground& /*ground*/) const { return limits::magnitude; }
    /// Chooses where it is to rejoin its path: at least so far on, or with `again`, beyond the last choice. Returns
    /// false if there is no such place.
    virtual bool choose(const Batch& walker, const Ground& ground, float ahead, bool again, Errand& errand) const = 0;
    /// Asks for the way there. The question lacks only its place and fence.
    virtual Answer ask(const Batch& walker, const Errand& errand, Question question, Inquiry& inquiry) const = 0;
    virtual void rejoin(const Batch& walker, const Errand& errand) const = 0;
};

/// A point near this one that many walkers share, so that their errands have one field.
inline Vec2 landmark_near(Vec2 point) {
    constexpr float pitch = 128;
    return Cell::at(point / pitch + 0.5F).corner() * pitch;
}

/// Notes what an answer means for the walker, and tells the host if it has become stranded.
inline void take_to_heart(const Answer& answer, Plight& plight, Vec2 position, const Particle& particle) {
    if (answer.pending) {
        return;
    }
    if (answer.is_stranded() && !plight.stranded) {
        particle.emit(Stranded{particle.entity(), position});
    }
    plight.stranded = answer.is_stranded();
    plight.breaking = answer.tier == Tier::breach || answer.tier == Tier::headlong;
}

} // namespace throng::crowd
