#include <throng/crowd/detail/fields/atlas.hpp>

#include <throng/geometry/zones/line.hpp>

#include <utility>

namespace throng::crowd {
namespace {

/// A field that nobody has asked for so many seconds is dropped.
constexpr std::int64_t shelf_life = 3;
/// Until it has a field of its own, a Destination borrows that of one within so many cells.
constexpr float near_enough = 24;
/// Beyond so many fields of Destinations, it gets none if it can borrow one from any distance.
constexpr std::size_t most_destinations = 48;
/// A host of any size is getting on if so many arrive in a round.
constexpr std::int64_t least_inflow = 3;
/// A door is plugged when so many press on it from one side, and this share of those who have arrived.
constexpr float least_press = 1.5F;
constexpr float pressing_share = 0.02F;
constexpr std::size_t most_tiles = limits::field_cells / Tile::side / Tile::side;

bool has_patrons(const Purpose& purpose, const Patrons& patrons) {
    const Patron* const zone = patrons.find(purpose.zone);
    return patrons.find(purpose.terrain) != nullptr &&
           (purpose.zone == 0 || (zone != nullptr && zone->zone != nullptr));
}

} // namespace

void Patrons::enrol(const std::shared_ptr<Patron>& patron) {
    all_.push_back(patron);
    changed_ = true;
}

void Patrons::elect() {
    if (std::erase_if(all_, [](const std::weak_ptr<Patron>& patron) { return patron.expired(); }) == 0 && !changed_) {
        return;
    }
    changed_ = false;
    std::map<std::int64_t, const Patron*> by_digest;
    for (const std::weak_ptr<Patron>& each : all_) {
        const Patron* const patron = each.lock().get();
        const Patron*& leader = by_digest[patron->digest];
        leader = leader == nullptr || patron->name < leader->name ? patron : leader;
    }
    leaders_.clear();
    for (const std::weak_ptr<Patron>& each : all_) {
        Patron& patron = *each.lock();
        patron.leader = by_digest[patron.digest]->name;
        leaders_[patron.leader] = by_digest[patron.digest];
    }
}

const Patron* Patrons::find(std::int64_t name) const {
    const auto found = leaders_.find(name);
    return found != leaders_.end() ? found->second : nullptr;
}

std::int64_t Purpose::digest() const {
    return Digest()
        .add(terrain)
        .add(zone)
        .add(place.digest())
        .add(centre)
        .add(Vec2{reach, is_destination ? 1 : 0})
        .add(fence)
        .value();
}

void Purpose::describe(Parameters& p) {
    p("terrain", terrain).between(0, limits::state);
    p("zone", zone).between(0, limits::state);
    p("place", place);
    p("centre", centre).between(-limits::state, limits::state);
    p("reach", reach).between(0, limits::state);
    p("fence", fence).between(0, limits::state);
    p("is_destination", is_destination);
}

void Tally::operator+=(const Tally& more) {
    *this = {resting + more.resting,   walking + more.walking, gaining + more.gaining, arrived + more.arrived,
             arriving + more.arriving, press_x + more.press_x, press_y + more.press_y};
}

void Tally::describe(Parameters& p) {
    p("resting", resting).at_least(0);
    p("walking", walking).at_least(0);
    p("gaining", gaining).at_least(0);
    p("arrived", arrived).at_least(0);
    p("arriving", arriving).at_least(0);
    p("press_x", press_x);
    p("press_y", press_y);
}

void Chart::describe(Parameters& p) {
    p("purpose", purpose);
    p("fence", fence);
    p("field", field);
    p("last_asked", last_asked).between(0, limits::state);
    p("rested_area", gathering.rested_area).between(0, unreached);
    p("arrived_area", gathering.arrived_area).between(0, unreached);
    p("last_gain", gathering.last_gain).between(0, limits::state);
    p("mostly_rests", gathering.mostly_rests);
    p("press", gathering.press).between(-2, 2);
    p("tally", tally);
}

void Atlas::describe(Parameters& p) {
    p("blocks", blocks);
    p("debt", debt_).between(0, limits::state);
    p("step", step_).between(0, limits::state);
    p("charts", charts_);
    p("jams", jams_);
    p("standoffs", standoffs_);
}

std::int64_t Atlas::key_of(const Purpose& purpose, Tier tier, Gauge gauge) {
    return Digest().add(purpose.digest()).add(Vec2{gauge.cell, static_cast<int>(tier)}).value();
}

void Atlas::index(std::size_t number) {
    Chart& chart = charts_[number];
    chart.key = key_of(chart.purpose, chart.field.tier(), chart.field.gauge());
    index_.emplace(chart.key, number);
    if (chart.purpose.is_destination) {
        destinations_.push_back(static_cast<std::uint32_t>(number));
    }
    if (!chart.fence.empty() && !chart.fence_shapes) {
        chart.fence_shapes = std::make_shared<Shapes>();
        for (std::size_t i = 0; i < chart.fence.size(); ++i) {
            const Line line{chart.fence[i], chart.fence[(i + 1) % chart.fence.size()]};
            if (length(line.from) + length(line.to) <= 8 * limits::magnitude) {
                chart.fence_shapes->add(Zone(line));
            }
        }
        chart.fence_shapes->arrange();
    }
}

void Atlas::open(std::int64_t step) {
    if (step != step_) {
        *this = {};
        step_ = step;
    }
    if (std::exchange(indexed_, true)) {
        return;
    }
    jams_.reindex();
    for (std::size_t number = 0; number < charts_.size(); ++number) {
        charts_[number].field.reindex();
        index(number);
    }
}

const Chart* Atlas::find(std::int64_t key, Vec2 point) const {
    const Chart* first = nullptr;
    for (auto [entry, end] = index_.equal_range(key); entry != end; ++entry) {
        const Chart* const chart = &charts_[entry->second];
        first = chart->field.serves(point) && (first == nullptr || chart < first) ? chart : first;
    }
    return first;
}

const Chart* Atlas::stand_in(const Purpose& purpose, Tier tier, Gauge gauge, Vec2 point, const Ground& ground) const {
    if (!purpose.is_destination) {
        return nullptr;
    }
    const Vec2 goal = purpose.place.from;
    const Chart* best = nullptr;
    float least = (destinations_.size() < most_destinations ? near_enough : Field::margin) * gauge.cell;
    for (const std::uint32_t number : destinations_) {
        const Chart& chart = charts_[number];
        const Vec2 way = goal - chart.purpose.place.from;
        if (length_squared(way) < least * least && chart.purpose.terrain == purpose.terrain &&
            chart.field.tier() == tier && chart.field.gauge().cell == gauge.cell && chart.field.serves(point) &&
            !ground.barred_at(chart.purpose.place.from, unit(way), length(way), gauge.cell / 2)) {
            best = &chart;
            least = length(way);
        }
    }
    return best;
}

void Atlas::post(std::span<Note> notes) const {
    const std::scoped_lock lock(inbox_->mutex);
    std::move(notes.begin(), notes.end(), std::back_inserter(inbox_->notes));
}

void Atlas::post(std::span<const Jams::Report> reports) const {
    const std::scoped_lock lock(inbox_->mutex);
    inbox_->reports.insert(inbox_->reports.end(), reports.begin(), reports.end());
}

void Atlas::post(const Standoffs::Report& report) const {
    const std::scoped_lock lock(inbox_->mutex);
    inbox_->standoffs.push_back(report);
}

Site Atlas::site_of(const Chart& chart, const Ground& ground, const Goal& goal, const Step& step) const {
    Site site{ground_for(chart.field.tier(), ground), goal, chart.purpose.reach > 0 ? nullptr : &jams_, step.number,
              step.hz};
    site.ground.solids[Ground::fence] = chart.fence_shapes.get();
    return site;
}

std::optional<Site> Atlas::site_of(const Chart& chart, const Patrons& patrons, const Step& step) const {
    if (!has_patrons(chart.purpose, patrons)) {
        return std::nullopt;
    }
    const Patron* const terrain = patrons.find(chart.purpose.terrain);
    const Patron* const zone = patrons.find(chart.purpose.zone);
    const Place& place = chart.purpose.place;
    return site_of(chart, terrain->ground,
                   zone != nullptr ? zone->goal(step) : Goal{place, nullptr, {0, 0}, place.digest()}, step);
}

void Atlas::take(Note& note, const Patrons& patrons, const Step& step) {
    const Chart* found = find(note.key, note.at);
    if (found == nullptr) {
        const bool detour = note.purpose.reach > 0;
        Chart chart{
            .purpose = note.purpose,
            .field = {note.tier, note.gauge,
                      detour ? std::optional(box_at(note.purpose.centre).grown(note.purpose.reach)) : std::nullopt},
            .gathering = {.last_gain = step.number}};
        const std::optional<Site> site = site_of(chart, patrons, step);
        if (!site || (destinations_.size() >= most_destinations &&
                      stand_in(note.purpose, note.tier, note.gauge, note.at, site->ground) != nullptr)) {
            return;
        }
        if (!detour) {
            chart.field.claim(Field::core_round(box_at(note.at), *site, note.gauge));
        }
        // With nothing near, it walks straight. A detour can wait for room.
        if (!chart.field.serves(note.at) || (detour && charts_.size() >= limits::fields / 2)) {
            return;
        }
        if (charts_.size() >= limits::fields) {
            throw Error("walkers may find their way by at most " + std::to_string(limits::fields) +
                        " fields at once, one for each goal and size of body: give them fewer goals");
        }
        chart.fence.assign(note.fence.begin(), note.fence.end());
        found = &charts_.emplace_back(std::move(chart));
        index(charts_.size() - 1);
    }
    Chart& chart = charts_[found - charts_.data()];
    chart.last_asked = step.number;
    chart.tally += note.tally;
    chart.field.want(note.at, note.time, note.gauge.radius, step.number, step.hz);
}

void Atlas::end_round(std::int64_t step) {
    float smallest = unreached;
    by_purpose_.clear();
    for (std::uint32_t number = 0; number < charts_.size(); ++number) {
        if (const Chart& chart = charts_[number]; chart.purpose.reach <= 0) {
            smallest = std::min(smallest, Gauge::of(chart.field.gauge().radius).cell);
            by_purpose_.emplace_back(chart.purpose.digest(), number);
        }
    }
    jams_.fit(smallest < unreached ? smallest : 0);
    const Box changed = jams_.settle();
    std::sort(by_purpose_.begin(), by_purpose_.end());
    for (auto first = by_purpose_.begin(), last = first; first != by_purpose_.end(); first = last) {
        Gathering all;
        float walking_area = 0;
        std::int64_t arrived = 0;
        std::int64_t arriving = 0;
        Vec2 press{0, 0};
        for (; last != by_purpose_.end() && last->first == first->first; ++last) {
            Chart& chart = charts_[last->second];
            const auto area_of = [radius = chart.field.gauge().radius](std::int64_t bodies) {
                return static_cast<float>(bodies) * pi * radius * radius;
            };
            const Tally tally = std::exchange(chart.tally, {});
            all.rested_area += area_of(tally.resting);
            all.arrived_area += area_of(tally.arrived);
            walking_area += area_of(tally.walking);
            arrived += tally.arrived;
            arriving += tally.arriving;
            press += Vec2{tally.press_x, tally.press_y} / Tally::unit;
            const std::int64_t on_their_way = tally.walking + std::max<std::int64_t>(tally.resting - tally.arrived, 0);
            chart.gathering.last_gain = 100 * tally.gaining > on_their_way ? step : chart.gathering.last_gain;
            all.last_gain = std::max(all.last_gain, chart.gathering.last_gain);
            chart.field.notice_jams(changed);
        }
        all.last_gain = arriving >= least_inflow ? step : all.last_gain;
        const bool is_plugged = length(press) >= least_press + pressing_share * static_cast<float>(arrived);
        all.press = is_plugged ? unit(press) : Vec2{0, 0};
        all.mostly_rests = all.rested_area > 32 * walking_area;
        std::for_each(first, last, [&](const auto& entry) { charts_[entry.second].gathering = all; });
    }
}

void Atlas::solve(const Patrons& patrons, Plots& plots, const Step& step) {
    std::size_t tiles = 0;
    for (const Chart& chart : charts_) {
        tiles += chart.field.tile_count();
    }
    std::int64_t allowed = Field::work_a_second / step.hz - debt_;
    // Each is the first in its turn, and what can wait comes after all that cannot.
    for (const bool leisure : {false, true}) {
        for (std::size_t turn = 0; turn < charts_.size(); ++turn) {
            Chart& chart = charts_[(turn + static_cast<std::uint64_t>(step.number) % charts_.size()) % charts_.size()];
            std::optional<Site> site =
                allowed > 0 && chart.field.can_wait() == leisure ? site_of(chart, patrons, step) : std::nullopt;
            if (!site) {
                continue;
            }
            tiles -= chart.field.tile_count();
            // A detour has a small frame, and waits for room, so that following a road never fails a step.
            const bool detour = chart.purpose.reach > 0;
            site->plots = detour || chart.purpose.is_destination ? &plots : nullptr;
            if (!detour || tiles < most_tiles / 2) {
                allowed -= chart.field.work(*site, leisure ? allowed / 2 : allowed,
                                            detour ? most_tiles : most_tiles - std::min(tiles, most_tiles));
            }
            tiles += chart.field.tile_count();
        }
    }
    debt_ = std::clamp<std::int64_t>(-allowed, 0, Field::work_a_second);
}

void Atlas::work(const Patrons& patrons, Plots& plots, const Step& step) {
    std::vector<Note>& notes = inbox_->notes;
    std::sort(notes.begin(), notes.end(), [](const Note& a, const Note& b) {
        return std::tie(a.key, a.tile, b.time, a.at.x, a.at.y, b.gauge.radius) <
               std::tie(b.key, b.tile, a.time, b.at.x, b.at.y, a.gauge.radius);
    });
    for (Note& note : notes) {
        take(note, patrons, step);
    }
    notes.clear();
    const auto is_stale = [&](const Chart& chart) {
        return step.number - chart.last_asked > std::max<std::int64_t>(shelf_life * step.hz, 3 * thoughts_in_round) ||
               !has_patrons(chart.purpose, patrons);
    };
    if (std::erase_if(charts_, is_stale) > 0) {
        index_.clear();
        destinations_.clear();
        for (std::size_t number = 0; number < charts_.size(); ++number) {
            index(number);
        }
    }
    jams_.add(inbox_->reports);
    inbox_->reports.clear();
    const std::int64_t round = std::int64_t{steps_in_thought(step.hz)} * thoughts_in_round;
    standoffs_.update(inbox_->standoffs, step.number, 3 * round);
    inbox_->standoffs.clear();
    if (step.number % round == 0) {
        end_round(step.number);
    }
    if (charts_.empty()) {
        plots.forget();
    }
    solve(patrons, plots, step);
    step_ = step.number + 1;
}

} // namespace throng::crowd
