// Whether creeps get on: those who hold up no wave, and those who will not be sent back and forth any more.
#include <game/rules/detail/battlefield.hpp>

#include <throng/crowd/navigation.hpp>

namespace throng::game {
namespace {

/// One that has had no way for this many seconds holds up no wave.
constexpr int stranded_patience = 3;
/// Nor does one that has got no farther for this many, unless it has struck a tower in the last few.
constexpr int stuck_patience = 45;
constexpr int lull_in_blows = 10;
/// A way that grows by more than so many seconds' walk at once is a new one, on which a creep starts afresh.
constexpr float new_way_seconds = 4;
/// But only so often, or one that is thrown back over a wall for ever would hold up its wave.
constexpr int most_new_ways = 32;

/// A creep turns headlong when so many remodellings, over at least so many seconds, have found it no farther on.
constexpr int most_setbacks = 3;
constexpr double juggling_seconds = 15;
/// So does one that must break a wall and has got no farther for this many seconds, in a lull of all blows.
constexpr int breach_patience = 20;
/// Sales within this time of a remodelling's first are part of it.
constexpr double remodelling_seconds = 2;

/// One that is wedged still creeps on by a hair, and that must not count.
float least_headway(const Body& body, const Speed& speed) {
    return std::max(std::min(2 * body.radius, speed.value), 1.F);
}

/// Whether heading for one wayline after another is a way on. Nobody is pushed back into the path before, so only a
/// lower number of the same path is a way back, unless that path is a loop.
bool leads_on(const Paths& paths, std::uint32_t from, std::uint32_t to) {
    const Path* path = to < from ? milestone_numbered(paths, from).path : nullptr;
    if (path == nullptr || path != milestone_numbered(paths, to).path) {
        return true;
    }
    const PathDesign& design = path->design();
    return design.closed || std::any_of(design.next.begin(), design.next.end(),
                                        [&](const Branch& branch) { return branch.path == design.name; });
}

struct Headway {
    static constexpr auto name = "headway";
    static constexpr bool stays_finite = true;
    bool mazes = false;

    void plan(Plan& plan) const {
        if (mazes) {
            plan.provide(Mazing{});
        }
        const auto watch = [&paths = plan.simulation().paths()](
                               const Position& position, const Progress& progress, const OnRoad& road, const Body& body,
                               const Speed& speed, const Plight* plight, Straggling& straggling, Mazing* mazing) {
            const float headway = least_headway(body, speed);
            const bool moved = length(position.value - straggling.at) > headway;
            const bool in_maze = mazing != nullptr && milestone_numbered(paths, progress.wayline).is_place();
            const float short_of_it =
                in_maze ? progress.distance_left(position.value, road) : length(road.target - position.value);
            if (in_maze) {
                const float rise = short_of_it - std::exchange(mazing->left, short_of_it);
                if (progress.wayline == straggling.wayline && rise > new_way_seconds * speed.value &&
                    mazing->new_ways < most_new_ways) {
                    ++mazing->new_ways;
                    straggling.short_of_it = short_of_it;
                }
            }
            // In a maze the way also shortens for one who stands still, as a wall weakens or a jam clears.
            if (progress.wayline == straggling.wayline
                    ? short_of_it < straggling.short_of_it - headway && (moved || !in_maze)
                    : moved && leads_on(paths, straggling.wayline, progress.wayline)) {
                straggling = {progress.wayline, short_of_it, 0, position.value, straggling.stranded};
            } else {
                ++straggling.seconds;
            }
            straggling.stranded = plight != nullptr && plight->stranded ? straggling.stranded + 1 : 0;
        };
        plan.rows(Phase::finish, watch).when([](const Step& step) { return step.number % step.hz == 0; });
    }
};

/// Those who were thrown off the map, and have no way back, would stand there for ever.
void drop_outcasts(Battlefield& field) {
    std::vector<Entity> outcasts;
    field.simulation.world().each([&](Entity creep, const Straggling& straggling, const Position& position) {
        if (straggling.stranded >= stranded_patience && !field.map.contains(position.value)) {
            outcasts.push_back(creep);
        }
    });
    for (const Entity creep : outcasts) {
        field.simulation.kill(creep, name_of(Cause::strayed));
    }
}

} // namespace

Action creep_headway(const Troop& troop) {
    return Headway{troop.mazes};
}

bool gets_on(const Straggling& straggling, const Temper* temper) {
    return straggling.stranded < stranded_patience &&
           (straggling.seconds < stuck_patience || (temper != nullptr && temper->since_blow < lull_in_blows));
}

bool anyone_gets_on(const Battlefield& field) {
    bool any = false;
    field.simulation.world().each_table([&](const Rows& rows) {
        const std::span<const Straggling> stragglers = rows.column<const Straggling>();
        const std::span<const Temper> tempers = rows.column<const Temper>();
        for (std::size_t row = 0; row < stragglers.size() && !any; ++row) {
            any = gets_on(stragglers[row], tempers.empty() ? nullptr : &tempers[row]);
        }
    });
    return any;
}

void watch_breaches(Battlefield& field) {
    if (!field.mazes || field.now() % field.hz() != 0) {
        return;
    }
    drop_outcasts(field);
    World& world = field.simulation.world();
    bool lull = true;
    world.each([&](const Temper& temper) { lull = lull && temper.since_blow >= lull_in_blows; });
    world.each([&](Plight& plight, const Straggling& straggling) {
        if (lull && plight.breaking && !plight.headlong && straggling.seconds >= breach_patience) {
            plight.headlong = true;
            ++field.happening.balked;
        }
    });
}

void note_building(Battlefield& field) {
    field.ledger.rebuilt = field.mazes;
}

/// A horde that is shuttled for ever must again and again be no nearer its gate than at the remodelling before,
/// whatever the rhythm. One that walks a longer maze is nearer each time.
void note_sale(Battlefield& field) {
    Ledger& ledger = field.ledger;
    if (!ledger.rebuilt || field.level.sandbox || field.now() < ledger.remodelling_ends) {
        return;
    }
    ledger.rebuilt = false;
    ledger.remodelling_ends = field.now() + field.steps_in(remodelling_seconds);
    field.simulation.world().each(
        [&](Mazing& mazing, Plight& plight, const Course& course, const Body& body, const Speed& speed) {
            const float headway = least_headway(body, speed);
            const float before = std::exchange(mazing.left_at_sale, course.left);
            if (mazing.least_step < 0 || course.left < mazing.least - headway) {
                mazing.least = course.left;
                mazing.least_step = field.now();
                mazing.setbacks = 0;
            } else if (course.left > before - headway && !plight.stranded && !plight.headlong &&
                       ++mazing.setbacks >= most_setbacks &&
                       field.now() >= mazing.least_step + field.steps_in(juggling_seconds)) {
                plight.headlong = true;
                ++field.happening.enraged;
            }
        });
}

} // namespace throng::game
