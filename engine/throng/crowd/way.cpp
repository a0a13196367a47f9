#include <throng/crowd/way.hpp>

#include <throng/geometry/crossing.hpp>
#include <throng/geometry/zones.hpp>

#include <utility>

namespace throng::crowd {
namespace {

struct WayLeg {
    Vec2 from;
    Vec2 to;
    float start;
    float end;
};

/// Asks of one leg after another, and leaves out the jumps.
template <class F>
bool any_leg(const Way& way, const Turns* turns, const F& test) {
    const std::uint32_t count = turns != nullptr ? std::min(turns->count, Turns::most) : 0;
    WayLeg leg{.to = way.from, .end = 0};
    for (std::uint32_t turn = 0; turn <= count; ++turn) {
        leg = {leg.to, turn < count ? turns->places[turn] : way.to, leg.end, turn < count ? turns->moments[turn] : 1};
        if (leg.end > leg.start && test(leg)) {
            return true;
        }
    }
    return false;
}

} // namespace

void Turns::describe(Parameters& p) {
    static constexpr std::array<std::string_view, most> place_keys{"a", "b", "c", "d"};
    static constexpr std::array<std::string_view, most> moment_keys{"at_a", "at_b", "at_c", "at_d"};
    for (std::size_t turn = 0; turn < most; ++turn) {
        p(place_keys.at(turn), places.at(turn));
        p(moment_keys.at(turn), moments.at(turn));
    }
    p("count", count);
}

void plan_way(Plan& plan) {
    WayNeeds& needs = plan.own<WayNeeds>();
    if (std::exchange(needs.way, true)) {
        return;
    }
    if (needs.turns) {
        plan.provide(Turns{});
    }
    const auto set_out = [](Way& way, const Position& position, const Height* height) {
        way.start = position.value;
        way.flown = is_off_ground(height);
    };
    plan.rows(Phase::move, set_out).first().for_everyone();
    const auto begin = [](Way& way, Turns* turns, const Position& position) {
        way.from = way.start;
        way.to = position.value;
        if (turns != nullptr) {
            turns->count = 0;
        }
    };
    plan.rows(Phase::interact, begin).first().for_everyone();
    plan.rows(Phase::finish, [](Way& way, const Position& position) { way.to = position.value; })
        .first()
        .for_everyone();
}

void expect_turns(Plan& plan) {
    WayNeeds& needs = plan.own<WayNeeds>();
    needs.turns = true;
    if (needs.way) {
        plan.provide(Turns{});
    }
}

float first_moment(const Way& way, const Turns* turns, const std::function<std::optional<float>(Vec2, Vec2)>& meets) {
    float moment = 1;
    any_leg(way, turns, [&](const WayLeg& leg) {
        const std::optional<float> share = meets(leg.from, leg.to);
        moment = share ? mix(leg.start, leg.end, *share) : moment;
        return share.has_value();
    });
    return moment;
}

void arrive_on_way(const Batch& batch, const std::function<std::optional<float>(Vec2, Vec2)>& meets) {
    batch.each([&](const Position& position, const Way* way, const Turns* turns, const Particle& particle) {
        if (way != nullptr) {
            particle.arrive_at(first_moment({way->from, position.value}, turns, meets));
        } else {
            particle.arrive();
        }
    });
}

Vec2 place_on(const Way& way, const Turns* turns, float moment) {
    Vec2 place = way.to;
    any_leg(way, turns, [&](const WayLeg& leg) {
        place = mix(leg.from, leg.to, std::clamp((moment - leg.start) / (leg.end - leg.start), 0.F, 1.F));
        return moment <= leg.end;
    });
    return place;
}

Area::Area(const Zone& zone)
    : zone_(&zone), near_(zone.bounds().grown(1)),
      convex_(zone.get<Rectangle>() != nullptr || zone.get<Disc>() != nullptr || zone.get<Ellipse>() != nullptr) {}

bool Area::passes(const Way& way, const Turns* turns, bool invert) const {
    const auto crosses = [this, invert](const WayLeg& leg) {
        return leg.from != leg.to && (invert ? first_outside : first_inside)(*zone_, leg.from, leg.to).has_value();
    };
    return any_leg(way, turns, crosses) && zone_->contains(way.from) == invert;
}

float Area::entry(const Way& way, const Turns* turns, bool invert) const {
    return first_moment(way, turns, [this, invert](Vec2 from, Vec2 to) {
        return from != to ? (invert ? first_outside : first_inside)(*zone_, from, to) : std::nullopt;
    });
}

float Area::share(const Way& way, const Turns* turns) const {
    float sum = 0;
    any_leg(way, turns, [&](const WayLeg& leg) {
        sum += share_inside(*zone_, leg.from, leg.to) * (leg.end - leg.start);
        return false;
    });
    return sum;
}

} // namespace throng::crowd
