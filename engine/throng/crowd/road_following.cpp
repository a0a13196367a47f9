#include <throng/crowd/road_following.hpp>

#include <throng/crowd/barriers.hpp>
#include <throng/crowd/decks.hpp>
#include <throng/crowd/detail/country.hpp>
#include <throng/crowd/detail/lane_keeping.hpp>
#include <throng/crowd/detail/quickest.hpp>
#include <throng/crowd/detail/road_guide.hpp>
#include <throng/particles/simulation.hpp>

#include <bit>

namespace throng::crowd {
namespace {

/// A walker has one place on the roads, so its emitter's actions must agree on where it starts.
struct Start {
    std::string path;

    void claim(const std::string& name) {
        if (!path.empty() && path != name) {
            throw Error("these particles follow the path '" + path + "' already, and cannot also follow '" + name +
                        "'; to split a crowd, give a path several 'next', or use two emitters");
        }
        path = name;
    }
};

/// Takes a walker over all the lines that it has crossed, forwards or back. Returns the last, if it has arrived.
const Roads::Gate* cross_lines(const Roads& roads, Vec2 position, OnRoad& road, Progress& progress,
                               const Particle& particle) {
    std::uint32_t number = progress.wayline;
    const Roads::Gate* left = nullptr; // the end of the path before, while it heads for the start of another
    // A loop smaller than a step could otherwise be gone round for ever.
    std::size_t most = roads.gate_count();
    for (; most > 0 && roads.gate(number).is_passed_by(position); --most) {
        const Roads::Gate& gate = roads.gate(number);
        left = gate.next == Roads::none ? &gate : nullptr;
        const std::uint32_t next = left != nullptr ? roads.branch(gate.path, particle.random().uniform()) : gate.next;
        if (next == Roads::none) {
            return &gate;
        }
        number = next;
    }
    const bool went_on = number != progress.wayline;
    for (; !went_on && most > 0 && roads.is_behind(roads.gate(number), position); --most) {
        number = roads.gate(number).previous;
    }
    if (number == progress.wayline) {
        return nullptr;
    }
    roads.head_for(number, road, progress);
    // Across a gap between two paths it walks straight to the next one's start.
    if (left != nullptr && length(roads.gate(number).at - left->at) > left->width / 2) {
        road.direction = unit(road.target - left->point(progress.lane), road.direction);
    }
    return nullptr;
}

void pass_waylines(const Roads& roads, const Batch& batch) {
    const RowSet crossers = find_crossers(batch, roads);
    if (crossers == RowSet{}) {
        return;
    }
    const std::span<const Position> positions = batch.column<const Position>();
    const std::span<OnRoad> on_road = batch.column<OnRoad>();
    const std::span<Progress> progress = batch.column<Progress>();
    Particle particle = batch.particle(0);
    for (std::size_t word = 0; word < crossers.size(); ++word) {
        for (std::uint64_t bits = crossers[word]; bits != 0; bits &= bits - 1) {
            const std::size_t row = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
            if (progress[row].wayline >= roads.gate_count()) {
                continue;
            }
            if (const auto* end =
                    cross_lines(roads, positions[row].value, on_road[row], progress[row], particle.at(row))) {
                arrive_on_way(batch.part(row, 1), [end](Vec2 from, Vec2 to) -> std::optional<float> {
                    // A little early, so that a zone which begins at the line takes nobody.
                    const float before = dot(end->at - from, end->direction) - Roads::rounding;
                    const float gone = dot(to - from, end->direction);
                    return before <= 0      ? std::optional(0.F)
                           : before <= gone ? std::optional(before / gone)
                                            : std::nullopt;
                });
            }
        }
    }
}

void keep_between_walls(const Roads& roads, std::uint32_t gate, float radius, Vec2& position, Vec2& velocity,
                        Walled& walled) {
    const auto& [left, right] = roads.walls(gate);
    const float room_left = dot(position - left.at, left.inward);
    const float room_right = dot(position - right.at, right.inward);
    const float room = std::min(room_left, room_right);
    // One that spills over a road's edge would otherwise walk on beside the bridge, in whatever is below.
    constexpr float rail = 4;
    walled.inside = walled.inside || room >= -(roads.gate(gate).is_bridge ? radius + rail : Roads::rounding);
    // A body wider than the road keeps to the middle.
    const float clearance = std::min(radius, (room_left + room_right) / 2);
    if (walled.inside && room < clearance) {
        const Vec2 inward = room_left < room_right ? left.inward : right.inward;
        position += inward * (clearance - room);
        velocity -= inward * std::min(dot(velocity, inward), 0.F);
    }
}

/// Whether it is well clear of both walls, as nearly all are.
inline bool has_room(const std::array<Roads::Wall, 2>& walls, Vec2 position, float radius) {
    const auto clears = [&](const Roads::Wall& wall) { return dot(position - wall.at, wall.inward) >= radius; };
    return clears(walls[0]) && clears(walls[1]);
}

void plan_walls(Plan& plan, const Roads& roads) {
    const auto confine = [&roads](Position& position, Velocity& velocity, Walled& walled, const Progress& progress,
                                  const Body* body, const Height* height) {
        if (is_airborne(height)) {
            walled.inside = false;
        } else if (progress.wayline >= roads.gate_count()) {
            return;
        } else if (roads.walls(progress.wayline)[0].inward != Vec2{0, 0}) {
            const float radius = body != nullptr ? body->radius : 0;
            if (!walled.inside || !has_room(roads.walls(progress.wayline), position.value, radius)) {
                keep_between_walls(roads, progress.wayline, radius, position.value, velocity.value, walled);
            }
        } else if (walled.inside) {
            // The first line of a path has no leg, so it says nothing about walls.
            walled.inside = roads.gate(progress.wayline).previous == Roads::none;
        }
    };
    plan.rows(Phase::spawn, confine);
    const auto confine_and_note = [confine](Position& position, Velocity& velocity, Walled& walled,
                                            const Progress& progress, const Body* body, const Height* height,
                                            Way* way) {
        confine(position, velocity, walled, progress, body, height);
        if (way != nullptr) {
            way->to = position.value;
        }
    };
    plan.rows(Phase::finish, confine_and_note).first();
}

/// One that is born of a walker carries on from there, also where another stretch is nearer.
Progress place_newborn(const Roads& roads, std::span<const std::uint32_t> paths, Vec2 position,
                       const Particle& particle) {
    const auto* theirs = particle.parent<Progress>();
    const auto* their_road = particle.parent<OnRoad>();
    if (theirs == nullptr || their_road == nullptr || theirs->wayline >= roads.gate_count() ||
        std::find(paths.begin(), paths.end(), roads.gate(theirs->wayline).path) == paths.end()) {
        return roads.start(paths, position);
    }
    if (roads.gate(theirs->wayline).is_place) {
        return *theirs;
    }
    Progress own = roads.locate(paths, position);
    const Roads::Gate& gate = roads.gate(own.wayline);
    own.beyond = gate.beyond;
    const float skipped =
        own.distance_left(position, roads.leg(own.wayline, own.lane)) - theirs->distance_left(position, *their_road);
    const float apart = length(position - particle.origin().value_or(position));
    return std::abs(skipped) > 2 * apart + gate.width ? *theirs : own;
}

} // namespace

void follow_road(Plan& plan, const Path& path, float strength) {
    plan.own<Start>().claim(path.name());
    Roads& roads = roads_of(plan);

    // This also runs for the living when plans change, so it leaves alone whoever is rightly placed.
    const auto join = [&roads, paths = roads.reachable_from(path), launched = plan.initialized<Velocity>()](
                          OnRoad& road, Progress& progress, Velocity& velocity, const Position& position,
                          const Speed& speed, const Particle& particle) {
        if (progress.wayline < roads.gate_count()) {
            const Roads::Gate& gate = roads.gate(progress.wayline);
            if ((gate.is_place || gate.point(progress.lane) == road.target) &&
                std::find(paths.begin(), paths.end(), gate.path) != paths.end()) {
                progress.beyond = gate.is_place ? progress.beyond : gate.beyond;
                return;
            }
        }
        if (progress.wayline == Roads::none) {
            progress = place_newborn(roads, paths, position.value, particle);
        } else {
            // One whose road has changed keeps its lane, or a whole crowd would take to the edge that is nearest.
            progress.wayline = roads.locate(paths, position.value).wayline;
        }
        roads.head_for(progress.wayline, road, progress);
        if (!launched && velocity.value == Vec2{0, 0}) {
            velocity.value = road.along() * speed.value;
        }
    };
    plan.rows(Phase::spawn, join).on_replan();
    plan.batches(Phase::want, [&roads, strength](const Batch& batch) { keep_lanes(batch, roads, strength); })
        .writes<Desire, Steering>()
        .reads<Position, OnRoad, Progress, Speed>()
        .optional<Hindrance, Upset>();
    // After the barriers, so that nobody passes a line, or arrives, from a place that it never reached.
    plan.batches(Phase::finish, [&roads](const Batch& batch) { pass_waylines(roads, batch); })
        .writes<OnRoad, Progress>()
        .reads<Position>()
        .optional<Way, Turns>()
        .first();
    if (roads.has_places(roads.reachable_from(path))) {
        plan_quickest_legs(plan, roads);
    }
    if (!plan.picked()) {
        terrain_of(plan).guide = road_guide(roads);
    }
    plan_decks(plan);
    if (roads.has_walls()) {
        plan_walls(plan, roads);
        add_barriers(plan, std::array{Barrier{.walls = &roads, .paths = roads.reachable_from(path)}});
    }
}

} // namespace throng::crowd
