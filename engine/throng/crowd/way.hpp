// The way that a particle takes through a step, for the actions that must miss no part of it.
#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng::crowd {

/// The latest way. Until Phase::interact it is that of the step before, and from Phase::finish on it has its true end.
/// Whatever moves the particle before Phase::move, or in Phase::finish, makes it jump.
struct Way {
    static constexpr auto name = "step_way";
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    bool flown = false; ///< It began in the air, or on a bridge.
    Vec2 start{0, 0};   ///< Of the next, during Phase::move.

    void describe(Parameters& p) {
        p("from", from);
        p("to", to);
        p("flown", flown);
    }
};

/// The corners of the Way of a particle that bounces or wraps. A leg that takes no time is a jump.
struct Turns {
    static constexpr auto name = "step_turns";
    static constexpr std::uint32_t most = 4;
    std::array<Vec2, most> places{};
    std::array<float, most> moments{}; ///< Shares of the step.
    std::uint32_t count = 0;

    /// With no room left, it takes the place of the latest.
    void add(Vec2 place, float moment) {
        count = std::min(count + 1, most);
        places[count - 1] = place;
        moments[count - 1] = moment;
    }
    void describe(Parameters& p);
};

/// What an emitter's actions have asked for so far.
struct WayNeeds {
    bool way = false;
    bool turns = false;
};

/// Gives the emitter's particles a Way.
void plan_way(Plan& plan);
/// Gives them Turns too, if any of their actions asks for a Way.
void expect_turns(Plan& plan);

/// The first share of the step at which `meets(from, to)` gives a share of one of the way's legs; or 1.
float first_moment(const Way& way, const Turns* turns, const std::function<std::optional<float>(Vec2, Vec2)>& meets);
/// Has the particles arrive, at that moment if they have a Way. For a pass that has Way and Turns as optional.
void arrive_on_way(const Batch& batch, const std::function<std::optional<float>(Vec2, Vec2)>& meets);
/// Where the particle was at a share of the step.
Vec2 place_on(const Way& way, const Turns* turns, float moment);

/// A zone, with the box that spares most ways the exact test.
class Area {
public:
    /// The zone must outlive it.
    explicit Area(const Zone& zone);
    explicit Area(const Zone&& zone) = delete;

    bool contains(Vec2 point) const { return near_.contains(point) && zone_->contains(point); }
    /// Whether the way ends in it, or leads into it however briefly.
    bool is_met(const Way& way, const Turns* turns) const { return contains(way.to) || is_passed(way, turns); }
    /// Whether the way leads from outside into it, however briefly; or with `invert`, from inside out of it. It
    /// may leave out a way that also ends there.
    bool is_passed(const Way& way, const Turns* turns, bool invert = false) const {
        const bool straight = turns == nullptr || turns->count == 0;
        return !(invert && convex_ && straight) && is_near(way, turns) && passes(way, turns, invert);
    }
    /// The share of the step at which the way is first in it, or with `invert` out of it; or 1.
    float entry(const Way& way, const Turns* turns, bool invert = false) const;
    /// The share of the step that is spent in it.
    float share_of(const Way& way, const Turns* turns) const { return is_near(way, turns) ? share(way, turns) : 0; }
    /// False only for a way that neither meets it nor ends in it.
    bool is_near(const Way& way, const Turns* turns) const {
        return Box{way.from, way.from}.joined({way.to, way.to}).meets(near_) || (turns != nullptr && turns->count > 0);
    }

private:
    bool passes(const Way& way, const Turns* turns, bool invert) const;
    float share(const Way& way, const Turns* turns) const;

    const Zone* zone_;
    Box near_;
    bool convex_;
};

} // namespace throng::crowd
