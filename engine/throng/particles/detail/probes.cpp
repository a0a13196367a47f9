#include <throng/particles/detail/probes.hpp>

#include <utility>

namespace throng::detail {

std::size_t Stopwatch::part(std::string_view name, bool of_engine) {
    std::vector<PartTime>& parts = times_.parts;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (parts[index].name == name && parts[index].of_engine == of_engine) {
            return index;
        }
    }
    parts.push_back({std::string(name), of_engine});
    return parts.size() - 1;
}

std::size_t Stopwatch::part(const Pass* pass) {
    if (pass == nullptr) {
        return part("inspection", true);
    }
    if (pass->type.empty()) {
        return part(pass->phase == Phase::steer ? "steering" : "bookkeeping", true);
    }
    return part(pass->type, false);
}

double Stopwatch::split() {
    const Clock::time_point now = Clock::now();
    return std::chrono::duration<double>(now - std::exchange(since_, now)).count();
}

void Stopwatch::charge() {
    const double seconds = split();
    if (open_ != nobody) {
        times_.parts[open_].seconds += seconds;
    }
}

std::size_t Stopwatch::enter(std::string_view name, bool of_engine) {
    charge();
    return std::exchange(open_, part(name, of_engine));
}

void Stopwatch::leave(std::size_t outer) {
    charge();
    open_ = outer;
}

void Stopwatch::fork(std::size_t pages) {
    laps_.resize(pages);
    for (std::vector<Lap>& laps : laps_) {
        laps.clear();
    }
    charge();
}

Stopwatch::Clock::time_point Stopwatch::lap(std::size_t page, const Pass* pass, Clock::time_point since) {
    const Clock::time_point now = Clock::now();
    laps_[page].push_back({pass, std::chrono::duration<double>(now - since).count()});
    return now;
}

void Stopwatch::join() {
    double work = 0;
    for (const std::vector<Lap>& laps : laps_) {
        for (const Lap& lap : laps) {
            work += lap.seconds;
        }
    }
    if (work <= 0) {
        return;
    }
    const double share = split() / work;
    for (const std::vector<Lap>& laps : laps_) {
        for (const Lap& lap : laps) {
            const std::size_t index = part(lap.pass);
            times_.parts[index].seconds += lap.seconds * share;
        }
    }
    leave(std::exchange(open_, part(nullptr)));
}

StepTimes Stopwatch::take() {
    StepTimes taken = std::exchange(times_, {});
    std::stable_sort(taken.parts.begin(), taken.parts.end(),
                     [](const PartTime& a, const PartTime& b) { return a.seconds > b.seconds; });
    return taken;
}

bool MotiveLog::concerns(const Pass& pass) {
    const bool before_steering = pass.phase == Phase::want || (pass.phase == Phase::steer && pass.rank == Rank::first);
    // Any use counts, since a pass may write a component that it declared as optional.
    return before_steering && std::any_of(pass.uses.begin(), pass.uses.end(),
                                          [](const Use& use) { return use.type == &component_type<Desire>(); });
}

void MotiveLog::begin(const Pages& pages, std::int64_t step) {
    step_ = step;
    pages_.resize(pages.size());
    for (Page& page : pages_) {
        page.used = 0;
    }
}

void MotiveLog::note(std::size_t page, const Rows& rows, const Pass& pass) {
    const std::span<const Desire> desires = rows.column<const Desire>();
    if (desires.empty()) {
        return;
    }
    Page& noted = pages_[page];
    if (noted.used == 0) {
        const std::span<const Id> ids = rows.column<const Id>();
        noted.ids.assign(ids.begin(), ids.end());
    }
    noted.readings.resize(std::max(noted.readings.size(), noted.used + 1));
    Reading& reading = noted.readings[noted.used++];
    reading.type = pass.type;
    reading.action = pass.action;
    reading.is_motive = pass.phase == Phase::want && pass.rank == Rank::written && pass.pickers.empty() &&
                        pass.writes(component_type<Desire>());
    reading.desires.assign(desires.begin(), desires.end());
}

std::vector<Motive> MotiveLog::motives_of(Id particle, std::int64_t step) const {
    std::vector<Motive> motives;
    for (const Page& page : pages_) {
        if (step != step_ || page.used == 0 || page.ids.front().emitter() != particle.emitter()) {
            continue;
        }
        const auto found =
            std::find_if(page.ids.begin(), page.ids.end(), [&](Id id) { return id.value == particle.value; });
        if (found == page.ids.end()) {
            continue;
        }
        std::vector<const Reading*> firsts; // of each motive: the passes of one action make one
        Vec2 before{0, 0};
        for (const Reading& reading : std::span(page.readings).first(page.used)) {
            const Vec2 after = reading.desires[static_cast<std::size_t>(found - page.ids.begin())].value;
            const Vec2 added = after - std::exchange(before, after);
            const auto same = std::find_if(firsts.begin(), firsts.end(), [&](const Reading* first) {
                return first->action == reading.action && first->type == reading.type;
            });
            if (same != firsts.end()) {
                motives[static_cast<std::size_t>(same - firsts.begin())].desire += added;
            } else if (reading.is_motive || added != Vec2{0, 0}) {
                firsts.push_back(&reading);
                motives.push_back({reading.type, added});
            }
        }
        break;
    }
    return motives;
}

} // namespace throng::detail
