#include <throng/particles/queries.hpp>

#include <throng/particles/detail/state.hpp>

namespace throng {
namespace {

using detail::Entry;

const detail::SimulationState& state_for_queries(const Simulation& simulation) {
    const detail::SimulationState& state = state_of(simulation);
    if (state.in_passes) {
        throw Error("a pass cannot query the crowd: give it a Neighbours argument, or ask in `prepare`");
    }
    state.owner->world().storage().notice_writes();
    return state;
}

float largest_body(const Simulation& simulation) {
    return state_for_queries(simulation).indexed(&detail::Space::survey).largest_radius();
}

/// A zone that was made in code has not been checked. It may be as large as a float allows.
void expect_sound(const meta::Object& zone) {
    const Box box = static_cast<const detail::ZoneInterface&>(zone).bounds();
    zone.validate();
    if (const bool ordered = box.min.x <= box.max.x && box.min.y <= box.max.y; !ordered) {
        meta::check_parameters(zone);
    }
}

void expect_sound(const Zone& zone) {
    meta::for_parts_of(detail::members_to_read(zone.model()), [](const meta::FieldType& type, void* address) {
        if (type.family == Zone::family) {
            expect_sound(*type.held(address));
        }
    });
    expect_sound(zone.model());
}

/// Those of the host's are few, and are looked at one by one.
template <class Distance, class F>
void visit_host_bodies(const detail::Storage& storage, const Distance& distance_to, const F& function) {
    for (const std::uint32_t number : storage.ungrouped()) {
        const detail::Table& table = storage.table(number);
        const Body* const bodies = table.data<Body>();
        const Position* const positions = table.data<Position>();
        for (std::size_t row = 0; bodies != nullptr && positions != nullptr && row < table.size(); ++row) {
            if (const std::optional<float> distance = distance_to(Entry{positions[row].value, bodies[row].radius, 0})) {
                const Entity entity = storage.entity(table, row);
                function(Found{entity, host_ids + entity.index, positions[row].value, bodies[row].radius, *distance});
            }
        }
    }
}

/// Calls `function(found)` for the living in a box for which `distance_to(entry)` gives a distance. Their order depends
/// on the queries that came before, so no result may.
template <class Distance, class F>
void visit(const Simulation& simulation, const Box& box, const Distance& distance_to, const F& function) {
    const detail::SimulationState& state = state_for_queries(simulation);
    detail::Survey& survey = state.indexed(&detail::Space::survey);
    const detail::ShapeLock lock(simulation.world().storage());
    const Rows* page = nullptr;
    const Id* ids = nullptr;
    const detail::Fate* fates = nullptr;
    const auto consider = [&](const Entry& entry) {
        const std::optional<float> distance = distance_to(entry);
        if (!distance) {
            return;
        }
        if (const Rows* own = &survey.pages()[detail::page_of(entry.mark)]; own != page) {
            page = own;
            ids = own->column<const Id>().data();
            fates = own->column<const detail::Fate>().data();
        }
        const std::size_t row = detail::row_of(entry.mark);
        if (fates[row].value == detail::Fate::alive) {
            function(Found{page->entity(row), ids[row].value, entry.at, entry.radius, *distance});
        }
    };
    visit_host_bodies(simulation.world().storage(), distance_to, function);
    // The margin is for rounding, so that both ways see everyone whom `distance_to` takes.
    const Box grown = box.grown(1e-5F * std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}));
    if (survey.is_spent()) {
        state.indexed(&detail::Space::index).visit(grown, consider);
    } else {
        survey.visit(grown, consider);
    }
}

template <class F>
void visit_disc(const Simulation& simulation, Vec2 centre, SearchRange range, const F& function) {
    const auto distance_to = [&](const Entry& entry) {
        const float body = range.bodies ? entry.radius : 0;
        const float squared = length_squared(entry.at - centre);
        const bool within = squared <= (range.distance + body) * (range.distance + body);
        return within ? std::optional(std::max(std::sqrt(squared) - body, 0.F)) : std::nullopt;
    };
    const float farthest = range.distance + (range.bodies ? largest_body(simulation) : 0);
    visit(simulation, {centre - farthest, centre + farthest}, distance_to, function);
}

auto collector(std::vector<Found>& all, const Filter& filter) {
    return [&](const Found& found) {
        if (!filter || filter(found.entity)) {
            all.push_back(found);
        }
    };
}

std::vector<Found> by_id(std::vector<Found> all) {
    std::sort(all.begin(), all.end(), [](const Found& a, const Found& b) { return a.id < b.id; });
    return all;
}

bool wins_tie(const Simulation& simulation, const Found& one, const Found& other) {
    return simulation.ranked_id(one.id) < simulation.ranked_id(other.id);
}

/// The centre of the block of 3 by 3 cells, each half a blast wide, that holds the most.
Vec2 fullest_block(const Simulation& simulation, const std::vector<Found>& crowd, float radius) {
    constexpr int most_cells = 128;
    Box bounds{crowd.front().position, crowd.front().position};
    for (const Found& found : crowd) {
        bounds = bounds.joined({found.position, found.position});
    }
    const Vec2 extent = bounds.max - bounds.min;
    const float cell = std::max({radius * 2 / 3, extent.x / most_cells, extent.y / most_cells, 1e-6F});
    const int columns = static_cast<int>(extent.x / cell) + 3;
    const auto cell_of = [&](const Found& found) {
        const Vec2 at = (found.position - bounds.min) / cell;
        return (static_cast<int>(at.y) + 1) * columns + static_cast<int>(at.x) + 1;
    };
    std::vector<int> counts(static_cast<std::size_t>(columns) * (static_cast<std::size_t>(extent.y / cell) + 3));
    for (const Found& found : crowd) {
        ++counts[cell_of(found)];
    }
    const Found* best = &crowd.front();
    int most = 0;
    for (const Found& found : crowd) {
        int count = 0;
        for (const int middle : {cell_of(found) - columns, cell_of(found), cell_of(found) + columns}) {
            count += counts[middle - 1] + counts[middle] + counts[middle + 1];
        }
        if (count > most || (count == most && wins_tie(simulation, found, *best))) {
            most = count;
            best = &found;
        }
    }
    return best->position;
}

} // namespace

std::vector<Found> find_in(const Simulation& simulation, const Zone& zone, const Filter& filter) {
    expect_sound(zone);
    const Box box = zone.bounds();
    const auto distance_to = [&](const Entry& entry) {
        const bool inside = box.contains(entry.at) && zone.contains(entry.at);
        return inside ? std::optional(length(entry.at - mix(box.min, box.max, 0.5F))) : std::nullopt;
    };
    std::vector<Found> all;
    visit(simulation, box, distance_to, collector(all, filter));
    return by_id(std::move(all));
}

std::vector<Found> find_within(const Simulation& simulation, Vec2 centre, SearchRange range, const Filter& filter) {
    std::vector<Found> all;
    visit_disc(simulation, centre, range, collector(all, filter));
    return by_id(std::move(all));
}

std::optional<Found> find_best(const Simulation& simulation, Vec2 centre, SearchRange range,
                               const std::function<std::optional<float>(const Found&)>& score) {
    std::optional<Found> best;
    float highest = 0;
    visit_disc(simulation, centre, range, [&](const Found& found) {
        const std::optional<float> points = score(found);
        if (points && (!best || *points > highest || (*points == highest && wins_tie(simulation, found, *best)))) {
            best = found;
            highest = *points;
        }
    });
    return best;
}

std::optional<Found> find_nearest(const Simulation& simulation, Vec2 centre, SearchRange range, const Filter& filter) {
    const auto closeness = [&](const Found& found) {
        return !filter || filter(found.entity) ? std::optional(-found.distance) : std::nullopt;
    };
    // In widening circles, so that a long range costs little in a thick crowd.
    SearchRange circle = range;
    circle.distance = 24;
    while (circle.distance < range.distance) {
        if (const std::optional<Found> found = find_best(simulation, centre, circle, closeness)) {
            return found;
        }
        circle.distance *= 4;
    }
    return find_best(simulation, centre, range, closeness);
}

std::vector<Found> find_along(const Simulation& simulation, Vec2 from, Vec2 to, float margin, const Filter& filter) {
    const Vec2 direction = unit(to - from, {1, 0});
    const float span = length(to - from);
    const auto distance_to = [&](const Entry& entry) {
        const float along = std::clamp(dot(entry.at - from, direction), 0.F, span);
        const bool touches = length(entry.at - (from + direction * along)) <= entry.radius + margin;
        return touches ? std::optional(along) : std::nullopt;
    };
    const Box box = Box{from, from}.joined({to, to}).grown(largest_body(simulation) + margin);
    std::vector<Found> all;
    visit(simulation, box, distance_to, collector(all, filter));
    std::sort(all.begin(), all.end(), [&](const Found& a, const Found& b) {
        return a.distance != b.distance ? a.distance < b.distance : wins_tie(simulation, a, b);
    });
    return all;
}

std::optional<DenseSpot> find_densest(const Simulation& simulation, Vec2 centre, SearchRange range, float radius,
                                      const Filter& filter) {
    std::vector<Found> crowd;
    visit_disc(simulation, centre, range, collector(crowd, filter));
    if (crowd.empty()) {
        return std::nullopt;
    }
    // From there it climbs to the mean of those caught, for as long as that catches no fewer.
    constexpr int most_climbs = 4;
    float farthest = radius + (range.bodies ? largest_body(simulation) : 0);
    for (const Found& found : crowd) {
        farthest = range.bodies && found.id >= host_ids ? std::max(farthest, radius + found.radius) : farthest;
    }
    DenseSpot best;
    Vec2 at = fullest_block(simulation, crowd, radius);
    for (int climb = 0; climb < most_climbs; ++climb) {
        // In whole numbers, whose sum does not depend on their order.
        const double grain = std::clamp(static_cast<double>(farthest), 1e-30, 1e30) * 0x1p-24;
        std::array<std::int64_t, 2> sum{0, 0};
        int count = 0;
        for (const Found& found : crowd) {
            const float reach = radius + (range.bodies ? found.radius : 0);
            if (length_squared(found.position - at) <= reach * reach) {
                sum[0] += static_cast<std::int64_t>((found.position.x - at.x) / grain);
                sum[1] += static_cast<std::int64_t>((found.position.y - at.y) / grain);
                ++count;
            }
        }
        if (count < std::max(best.count, 1)) {
            break;
        }
        best = {at, count};
        at += Vec2(static_cast<double>(sum[0]) * grain / count, static_cast<double>(sum[1]) * grain / count);
    }
    return best;
}

} // namespace throng
