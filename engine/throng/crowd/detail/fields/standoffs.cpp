#include <throng/crowd/detail/fields/standoffs.hpp>

namespace throng::crowd {
namespace {

/// Each walker looks through them all.
constexpr std::size_t most_standoffs = 16;

} // namespace

void Standoff::Side::describe(Parameters& p) {
    p("purpose", purpose).between(0, limits::state);
    p("seen", seen).between(0, limits::state);
}

void Standoff::describe(Parameters& p) {
    p("at", at).between(-limits::state, limits::state);
    p("way", way).between(-2, 2);
    p("radius", radius).between(0, limits::state);
    p("since", since).between(0, limits::state);
    p("along", along);
    p("against", against);
}

void Standoffs::update(std::span<Report> reports, std::int64_t step, std::int64_t patience) {
    std::erase_if(all_,
                  [&](const Standoff& one) { return step - std::min(one.along.seen, one.against.seen) > patience; });
    // Most that begin are one crowd wedged in a door, and soon end. So each place gets its chance.
    for (Report& report : reports) {
        report.lot =
            Digest().add(step).add(report.at).add(report.way).add(Vec2{report.radius, 0}).add(report.purpose).value();
    }
    std::sort(reports.begin(), reports.end(), [](const Report& a, const Report& b) { return a.lot < b.lot; });
    for (const Report& report : reports) {
        const auto near = std::find_if(all_.begin(), all_.end(),
                                       [&](const Standoff& one) { return length(report.at - one.at) <= one.core(); });
        if (near == all_.end() && all_.size() < most_standoffs) {
            all_.push_back({report.at, report.way, report.radius, step, {report.purpose, step}, {0, step}});
        } else if (near != all_.end() && near->at == report.at) {
            Standoff::Side& side = dot(report.way, near->way) > 0 ? near->along : near->against;
            // One crowd has both sides for a moment, if its way there turns round.
            const bool is_settled = side.purpose != 0 && near->along.purpose != near->against.purpose;
            side = {is_settled ? side.purpose : report.purpose, step};
        }
    }
}

} // namespace throng::crowd
