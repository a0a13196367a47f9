// When a walker that stays at its goal, or can get no nearer, comes to rest, and when it sets out again.
#pragma once

#include <throng/crowd/detail/fields/inquiry.hpp>
#include <throng/crowd/detail/terrain.hpp>

namespace throng::crowd {

/// What a walker with `go_to` remembers.
struct Journey {
    static constexpr auto name = "journey";
    std::uint32_t goal = 0; ///< Part of its digest.
    float idle = 0;         ///< For about how many seconds it has lately been held up.
    float best = 1e15F;     ///< About the least way that it has had left.
    float nearest = 1e15F;  ///< The same as the crow flies, since it has been a straggler.
    float waited = 0;    ///< Seconds kept out since it bettered either. For one at rest, 0 if it got among the others.
    Vec2 berth{0, 0};    ///< Where it came to rest.
    Plight plight;       ///< That of this `go_to`.
    bool gained = false; ///< It has got on since it last reported.
    bool has_arrived = false; ///< It has reported that it rests at the goal.
    bool is_shut_out = false; ///< As Question::is_shut_out.
    std::uint8_t calm = 0;    ///< It may leave out so many thoughts in a row.

    bool has_stopped_short() const { return waited > 0; }

    void describe(Parameters& p) {
        p("goal", goal).between(0, UINT32_MAX);
        p("idle", idle);
        p("waited", waited);
        p("berth", berth);
        p("plight", plight);
        p("best", best);
        p("nearest", nearest);
        p("has_arrived", has_arrived);
        p("gained", gained);
        p("is_shut_out", is_shut_out);
        p("calm", calm);
    }
};

/// A walker that has just thought.
struct Comer {
    const Question& question;
    const Answer& answer;
    Vec2 direction_before;
    Vec2 velocity;
    float strength;
    float pressure;
};

/// Takes the direction from the bearing of one who rests. Returns true for a straggler, who must push its way through.
bool gather(const Comer& comer, const Terrain& terrain, const Step& step, Journey& journey, Bearing& bearing);

} // namespace throng::crowd
