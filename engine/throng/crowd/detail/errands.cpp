#include <throng/crowd/detail/errands.hpp>

#include <throng/crowd/way_map.hpp>

namespace throng::crowd {
namespace {

/// Seconds without getting on, after which looking round has failed.
constexpr float errand_patience = 1.2F;
/// Among stones it is mostly the crowd that holds one up, and soon lets go.
constexpr float patience_with_stones = 3;
/// It rejoins its path at least this far beyond what it met.
constexpr float clearance = 40;
/// A rise of more than this in the way left is a new lap, and no setback.
constexpr float longest_setback = 400;
/// An errand strays at most this far from its end at first. With no way there, it tries twice as far on and as wide.
constexpr float first_reach = 512;

} // namespace

bool Errands::has(std::size_t row, const Batch& rows) {
    return rows.column<Errand>()[row].reach > 0 || rows.column<Plight>()[row].stranded;
}

void Errands::abandon(std::size_t row, const Batch& rows) {
    rows.column<Errand>()[row].reach = 0;
    rows.column<Plight>()[row].stranded = false;
}

void Errands::watch(std::size_t row, const Batch& rows, bool held, bool only_stones, float seconds, float radius,
                    Detour& detour) const {
    if (!held && detour.stalled <= 0) {
        rows.column<Plight>()[row].stranded = false;
        return;
    }
    const Batch walker = rows.part(row, 1);
    Errand& errand = walker.column<Errand>()[0];
    const float left = terrain_.guide->way_left(walker).value_or(0);
    if (detour.stalled <= 0 || left < errand.best - 2 * radius || left > errand.best + longest_setback) {
        errand.best = left;
        detour.stalled = held ? seconds : 0;
        return;
    }
    detour.stalled += seconds;
    if (detour.stalled > (only_stones ? patience_with_stones : errand_patience) && errand.reach <= 0) {
        start(walker, detour, errand);
    }
}

void Errands::start(const Batch& walker, const Detour& detour, Errand& errand) const {
    const Vec2 position = walker.column<const Position>()[0].value;
    const float ahead = clearance + std::max(dot(detour.barrier - position, detour.bearing), 0.F);
    errand.reach = first_reach;
    errand.reach = terrain_.guide->choose(walker, terrain_.ground(), ahead, false, errand) ? errand.reach : 0;
}

bool Errands::lead(std::size_t row, const Batch& rows, float radius, bool reports, Detour& detour) {
    Errand& errand = rows.column<Errand>()[row];
    if (errand.reach <= 0 && !terrain_.finds_ways) {
        return false;
    }
    const Batch walker = rows.part(row, 1);
    const Guide& guide = *terrain_.guide;
    if (!guide.way_left(walker)) {
        errand.reach = 0;
        detour = {};
        return true;
    }
    if (errand.reach <= 0) {
        return false;
    }
    Plight& plight = walker.column<Plight>()[0];
    const Vec2 position = walker.column<const Position>()[0].value;
    const float speed = walker.column<const Speed>()[0].value;
    const Question question{
        .purpose = {.terrain = terrain_.patron->leader, .centre = errand.centre, .reach = errand.reach},
        .position = position,
        .radius = radius,
        .pace =
            plight.stranded || speed <= 0 ? 1 : dot(walker.column<const Velocity>()[0].value, detour.heading) / speed,
        .reports = reports || detour.stalled > 0 || plight.stranded};
    const Answer answer = guide.ask(walker, errand, question, inquiry_);
    if (!answer.known) {
        return detour.stalled <= 0 || plight.stranded;
    }
    if (answer.is_stranded()) {
        // One that has tried all waits, and tries them again.
        const float farther = errand.reach / 4;
        errand.reach *= 2;
        if (errand.reach <= longest_errand) {
            guide.choose(walker, terrain_.ground(), farther, true, errand);
        } else {
            take_to_heart(answer, plight, position, walker.particle(0));
            errand.gate = UINT32_MAX;
            start(walker, detour, errand);
        }
        detour.heading = plight.stranded ? Vec2{0, 0} : detour.heading;
        detour.side = plight.stranded ? 1 : detour.side;
        detour.stalled = errand_patience;
        return true;
    }
    take_to_heart(answer, plight, position, walker.particle(0));
    if (answer.left <= speed / Atlas::thoughts_a_second + 3 * radius) {
        guide.rejoin(walker, errand);
        errand.reach = 0;
        detour = {.start = position};
        return false;
    }
    detour.heading = answer.direction;
    detour.side = 1;
    detour.stalled = 0;
    return true;
}

} // namespace throng::crowd
