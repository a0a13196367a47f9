#include <throng/scene/warnings.hpp>

#include <throng/behaviours/actions/death_zone.hpp>
#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/counters/steady.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/source.hpp>
#include <throng/behaviours/initializers/speed.hpp>
#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>
#include <throng/geometry/network.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/treks.hpp>

#include <fmt/format.h>

#include <functional>
#include <set>

namespace throng {
namespace {

using Types = std::set<std::string, std::less<>>;

/// A bend of radius w/2 turns by one radian in a length of w/2. A little more is let pass, for the sampling.
constexpr float tightest_bend_degrees = 61;
/// A path that is left as drawn is meant to have corners. Past this one, its waylines cannot reach both edges.
constexpr float sharpest_corner_degrees = 121;
constexpr std::size_t samples_in_a_bend = 4;
/// For bends, on one path and on all of them together.
constexpr float most_samples = 20'000;
constexpr float most_samples_in_all = 500'000;

/// How far the path turns in the half width after `distance`, in degrees.
float turn_from(const Path& path, float distance, float width) {
    float turn = 0;
    Vec2 before = path.at(distance).direction;
    for (std::size_t sample = 1; sample <= samples_in_a_bend; ++sample) {
        const Vec2 now = path.at(distance + width / 2 * static_cast<float>(sample) / samples_in_a_bend).direction;
        turn += degrees_of({dot(before, now), cross(before, now)});
        before = now;
    }
    return std::abs(turn);
}

void check_bends(const Scene& scene, const Path& path, WarningList& warnings) {
    const float samples = std::min(most_samples, most_samples_in_all / static_cast<float>(scene.paths.all().size()));
    float sharpest = path.design().smoothing == Smoothing::none ? sharpest_corner_degrees : tightest_bend_degrees;
    std::optional<Wayline> worst;
    for (float distance = 0; distance < path.length();) {
        const float width = std::min(path.at(distance).width, path.length());
        if (const float turn = turn_from(path, distance, width); turn > sharpest) {
            sharpest = turn;
            worst = path.at(distance + width / 4);
        }
        distance += std::max(width / 2 / samples_in_a_bend, path.length() / samples);
    }
    if (worst && !warnings.full()) {
        warnings.add(scene.path_location(path.name()),
                     "path " + in_quotes(path.name()) + " bends tighter than half its width near " +
                         place_text(worst->at) +
                         ", so the inner lanes fold over; spread the points there, or narrow the road");
    }
}

void check_forks(const Scene& scene, const Routes& routes, const Path& path, WarningList& warnings) {
    const Wayline& end = path.waylines().back();
    for (const Branch& branch : path.design().next) {
        const Wayline& start = routes[branch.path].waylines().front();
        if (const float gap = length(start.at - end.at); gap > std::max(start.width, end.width) / 2 &&
                                                         routes[branch.path].design().route == Routing::drawn &&
                                                         !warnings.full()) {
            warnings.add(
                scene.path_location(branch.path),
                fmt::format("there is a gap of {:.0f} between the end of {} and the start of {}; start it at {}", gap,
                            in_quotes(path.name()), in_quotes(branch.path), place_text(end.at)));
        }
    }
}

/// A path that ends just where another starts, which a third one leads to, has most likely lost its "next".
void check_merges(const Scene& scene, const Routes& routes, std::span<const Path* const> exits, WarningList& warnings) {
    std::map<std::string, const Path*> joins; // by their places, to the nearest unit
    for (const PathRef& path : scene.paths.all()) {
        for (const Branch& branch : path->design().next) {
            joins.try_emplace(place_text(routes[branch.path].waylines().front().at), &routes[branch.path]);
        }
    }
    for (const Path* path : exits) {
        if (const auto join = joins.find(place_text(path->waylines().back().at));
            join != joins.end() && join->second != path) {
            warnings.add(
                scene.path_location(path->name()),
                fmt::format(
                    R"(path {0} ends where {1} starts, and its walkers arrive there; to go on, give it "next": {1})",
                    in_quotes(path->name()), in_quotes(join->second->name())));
        }
    }
}

void check_kill_zones(std::span<const Action> actions, std::span<const Path* const> paths, WarningList& warnings) {
    for (const Action& action : actions) {
        const auto* const death = action.get<DeathZone>();
        for (const Path* path : death != nullptr && !warnings.full() ? paths : std::span<const Path* const>()) {
            const bool is_above = path->design().look == PathLook::bridge && !death->airborne && !death->invert;
            if (const Vec2 end = path->waylines().back().at; !is_above && death->zone.contains(end) != death->invert) {
                warnings.add(action.model().location, "this kills at " + place_text(end) + ", the end of path " +
                                                          in_quotes(path->name()) +
                                                          ", so its walkers count as killed and never as arrived");
            }
        }
    }
}

using ObjectVisit = std::function<void(const Value&)>;

/// Calls `visit` for each object, however deeply it is nested.
void each_object(const Value& value, const ObjectVisit& visit) {
    if (value.kind == Value::Kind::object) {
        visit(value);
    }
    for (const Value& item : value.items) {
        each_object(item, visit);
    }
    for (const Value::Member& member : value.members) {
        each_object(member.value, visit);
    }
}

/// The same in the emitters, the actions and the sections.
void each_object(const Scene& scene, const ObjectVisit& visit) {
    each_object(to_value(scene.emitters), visit);
    each_object(to_value(scene.actions), visit);
    for (const Section& section : scene.sections) {
        const Parameters parameters = detail::members_to_read(section.model());
        for (const meta::Field& field : parameters.fields()) {
            each_object(meta::write(*field.type, field.address), visit);
        }
    }
}

/// Of behaviours, and of those nested in them.
Types types_in(const Value& behaviours, Types types = {}) {
    each_object(behaviours, [&](const Value& object) {
        if (const Value* const type = object.find("type")) {
            types.insert(type->text);
        }
    });
    return types;
}

bool has_any(const Types& types, std::initializer_list<std::string_view> names) {
    return std::any_of(names.begin(), names.end(), [&](std::string_view name) { return types.contains(name); });
}

/// Why the particles stand still although something is meant to drive them; empty if they do not.
std::string_view why_still(const Types& initializers, const Types& actions) {
    const bool walks = has_any(actions, {"follow_waylines", "follow_waypoints", "go_to"});
    const bool driven =
        walks || has_any(initializers, {"velocity", "speed"}) ||
        has_any(actions, {"accelerate", "jet", "random_drift", "gravity_well", "attract", "vortex", "target_velocity"});
    if (driven && !has_any(actions, {"move", "tween_to_zone"})) {
        return R"(add the action {"type": "move"})";
    }
    if (walks && !initializers.contains("speed")) {
        return R"(add an initializer such as {"type": "speed", "value": 60})";
    }
    if (actions.empty() && !has_any(initializers, {"body", "source"})) {
        return R"(it has no actions; a picture that stands still belongs in "scenery")";
    }
    return {};
}

/// For each type of action that has a channel, the channels that are listened to.
using Listeners = std::map<std::string, std::set<int>, std::less<>>;

Listeners listeners_in(const Scene& scene) {
    Listeners listeners;
    for (const std::string_view motive : choices_of(Stir{})) {
        // A host's own particles, such as a level's creeps, listen on channel 0.
        listeners[std::string(motive)] = scene.sections.empty() ? std::set<int>() : std::set<int>{0};
    }
    each_object(scene, [&](const Value& object) {
        const Value* const type = object.find("type");
        const Value* const channel = object.find("channel");
        if (type != nullptr && channel != nullptr && listeners.contains(type->text)) {
            listeners[type->text].insert(static_cast<int>(channel->number));
        }
    });
    return listeners;
}

void check_source(const Listeners& listeners, const Source& source, const Location& location, WarningList& warnings) {
    const std::string_view motive = name_of(source.of);
    const std::set<int>& channels = listeners.find(motive)->second;
    if (channels.empty()) {
        warnings.add(location, fmt::format(R"(nobody feels this source: no emitter has the action "{}")", motive));
    } else if (!channels.contains(source.channel)) {
        warnings.add(location,
                     fmt::format(R"(nobody feels this source: it is on channel {}, and "{}" is on channel {})",
                                 source.channel, motive, *channels.begin()));
    }
}

/// A branch of weight 0, with no other way into it.
void check_branches(const Scene& scene, WarningList& warnings) {
    std::set<std::string> shut;
    std::set<std::string> entered;
    for (const PathRef& path : scene.paths.all()) {
        for (const Branch& branch : path->design().next) {
            (branch.weight > 0 ? entered : shut).insert(branch.path);
        }
    }
    if (shut.empty()) {
        return;
    }
    each_object(scene, [&](const Value& object) {
        for (const char* const key : {"path", "along"}) {
            entered.insert(object.find(key) != nullptr ? object.find(key)->text : "");
        }
    });
    for (const std::string& name : shut) {
        if (!entered.contains(name)) {
            warnings.add(scene.path_location(name),
                         "nobody can reach path " + in_quotes(name) + R"(: its weight in "next" is 0)");
        }
    }
}

std::vector<const Zone*> obstacles_for(const Scene& scene, const EmitterDesign& emitter) {
    std::vector<const Zone*> zones;
    for (const std::vector<Action>* const actions : {&emitter.actions, &scene.actions}) {
        for (const Action& action : *actions) {
            if (const auto* const obstacle = action.get<Obstacle>()) {
                zones.push_back(&obstacle->zone);
            }
        }
    }
    return zones;
}

/// What is worked out once for all the emitters.
struct Overview {
    Routes routes;
    Types shared; ///< Of the top-level actions.
    std::optional<Listeners> listeners;
    std::map<const Path*, double> loads; ///< The share of what its narrowest place passes that is taken so far.
    std::map<const Path*, Neck> necks;
    std::set<const Path*> sealed;
};

template <class Wanted>
const Wanted* last_of(const std::vector<Initializer>& initializers) {
    const Wanted* last = nullptr;
    for (const Initializer& initializer : initializers) {
        last = initializer.get<Wanted>() != nullptr ? initializer.get<Wanted>() : last;
    }
    return last;
}

/// For walkers who come for ever, at this rate, and take up room.
void check_necks(const Scene& scene, const EmitterDesign& emitter, const Action& following, double rate,
                 Overview& overview, WarningList& warnings) {
    /// The capacity is an estimate, and a crowd that is squeezed beats it by a little.
    constexpr double overload = 1.25;
    const auto* const body = last_of<SetBody>(emitter.initializers);
    const auto* const speed = last_of<SetSpeed>(emitter.initializers);
    if (body == nullptr || speed == nullptr || body->radius.high <= 0 || speed->value.high <= 0) {
        return;
    }
    for (const auto& [path, share] : overview.routes.shares_from(*following.get<FollowWaylines>()->path)) {
        const auto [known, is_new] = overview.necks.try_emplace(path);
        if (is_new) {
            known->second = overview.routes.neck_of(*path, obstacles_for(scene, emitter));
        }
        const Neck& neck = known->second;
        const double capacity =
            neck.capacity((body->radius.low + body->radius.high) / 2, (speed->value.low + speed->value.high) / 2);
        double& load = overview.loads[path];
        if (neck.walls && neck.width > 0 && load <= overload && (load += rate * share / capacity) > overload) {
            warnings.add(
                following.model().location,
                fmt::format(R"(the particles of {} pile up for ever: path {} is {:.0f} wide near {}, and passes )"
                            R"(about {:.0f} a second of the {:.0f} that come; widen it, or lower the "rate")",
                            in_quotes(emitter.name), in_quotes(path->name()), neck.width, place_text(neck.at), capacity,
                            load * capacity));
        }
    }
}

void check_route(const Scene& scene, const EmitterDesign& emitter, const Types& actions, Overview& overview,
                 WarningList& warnings) {
    const auto following = std::find_if(emitter.actions.begin(), emitter.actions.end(),
                                        [](const Action& action) { return action.get<FollowWaylines>() != nullptr; });
    if (following == emitter.actions.end()) {
        return;
    }
    const Path& start = *following->get<FollowWaylines>()->path;
    std::vector<const Path*> paths = overview.routes.reached_from(start);
    for (const Path* path : overview.routes.warn_of_seals(paths, obstacles_for(scene, emitter), warnings)) {
        overview.sealed.insert(path);
    }
    std::erase_if(paths, [](const Path* path) { return !path->is_exit(); });
    check_kill_zones(emitter.actions, paths, warnings);
    const auto* const steady = emitter.counter.get<Steady>();
    const bool for_ever = steady != nullptr && !steady->count && !emitter.duration;
    if (!for_ever || has_any(actions, {"age", "death_zone", "death_speed"})) {
        return;
    }
    if (paths.empty()) {
        warnings.add(following->model().location, "the route from " + in_quotes(start.name()) +
                                                      " never ends, so the particles of " + in_quotes(emitter.name) +
                                                      R"( pile up for ever; give them a "count")");
    } else if (actions.contains("minimum_distance")) {
        check_necks(scene, emitter, *following, steady->rate, overview, warnings);
    }
}

void check_emitter(const Scene& scene, const EmitterDesign& emitter, const Location& location, Overview& overview,
                   WarningList& warnings) {
    const std::string particles = "the particles of " + in_quotes(emitter.name);
    const Types initializers = types_in(to_value(emitter.initializers));
    const Types actions = types_in(to_value(emitter.actions), overview.shared);
    if (const std::string_view why = why_still(initializers, actions); !why.empty()) {
        warnings.add(location, particles + " never move: " + std::string(why));
    }
    if (initializers.contains("lifetime") && !has_any(actions, {"age", "over_life", "tween_to_zone"})) {
        warnings.add(location, particles + R"( have a lifetime, but never die of it: add the action {"type": "age"})");
    }
    for (const Initializer& initializer : emitter.initializers) {
        if (const auto* const set = initializer.get<SetSource>()) {
            if (!overview.listeners) {
                overview.listeners = listeners_in(scene);
            }
            check_source(*overview.listeners, set->source, initializer.model().location, warnings);
        }
    }
    check_route(scene, emitter, actions, overview, warnings);
}

void check_ways(const Scene& scene, const Overview& overview, WarningList& warnings) {
    Treks treks(overview.routes, scene.actions);
    for (const EmitterDesign& emitter : scene.emitters) {
        treks.add(emitter);
    }
    std::erase_if(treks.all(), [&](const Trek& trek) { return overview.sealed.contains(trek.path); });
    treks.warn_of_cuts(
        "the particles of", [&](const Path& path) { return scene.path_location(path.name()); }, warnings);
}

} // namespace

std::vector<Diagnostic> scene_warnings(const Scene& scene) {
    WarningList warnings;
    for (const Diagnostic& warning : scene.warnings) {
        warnings.add(warning.location, warning.message);
    }
    Overview overview{Routes(scene.paths), types_in(to_value(scene.actions))};
    std::vector<const Path*> exits;
    for (const PathRef& path : scene.paths.all()) {
        if (path->design().route == Routing::drawn) {
            check_bends(scene, *path, warnings);
        }
        check_forks(scene, overview.routes, *path, warnings);
        if (path->is_exit()) {
            exits.push_back(&*path);
        }
    }
    check_branches(scene, warnings);
    check_merges(scene, overview.routes, exits, warnings);
    check_kill_zones(scene.actions, exits, warnings);
    for (std::size_t index = 0; index < scene.emitters.size(); ++index) {
        const bool placed = index < scene.emitter_locations.size();
        check_emitter(scene, scene.emitters[index], placed ? scene.emitter_locations[index] : scene.location, overview,
                      warnings);
    }
    check_ways(scene, overview, warnings);
    return std::move(warnings).all();
}

} // namespace throng
