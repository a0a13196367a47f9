// Where a creep will be when a shell comes down.
#include <game/rules/detail/battlefield.hpp>

namespace throng::game {
namespace {

/// None after a gate. A walker chooses only when it reaches a fork, so this takes the branch that most do.
Milestone milestone_after(const Paths& paths, const Milestone& here) {
    const PathDesign& design = here.path->design();
    if (here.line + 1 < here.path->waylines().size() || design.closed) {
        return {here.path, (here.line + 1) % here.path->waylines().size()};
    }
    const auto likeliest = std::max_element(design.next.begin(), design.next.end(),
                                            [](const Branch& a, const Branch& b) { return a.weight < b.weight; });
    return {likeliest != design.next.end() ? &*paths[likeliest->path] : nullptr, 0};
}

struct Pose {
    Vec2 at;
    Vec2 direction;
};

/// After so far along its lane, or at the gate.
Pose walk_on(const Paths& paths, const Progress& progress, Pose pose, float distance) {
    constexpr int most_lines = 10'000; // a loop has no end
    Milestone next = milestone_numbered(paths, progress.wayline);
    for (int lines = 0; next.path != nullptr && lines < most_lines; ++lines) {
        if (next.is_place()) {
            return {pose.at + pose.direction * distance, pose.direction};
        }
        const Vec2 leg = next.path->waylines()[next.line].point(progress.lane) - pose.at;
        pose.direction = unit(leg, pose.direction);
        pose.at += limited(leg, distance);
        distance -= length(leg);
        if (distance <= 0) {
            break;
        }
        next = milestone_after(paths, next);
    }
    return pose;
}

/// After so far down the field that best explains where it is heading; with none, straight on.
Vec2 walk_field(const Simulation& simulation, Pose pose, float radius, float distance) {
    constexpr float most_strides = 200;
    const std::vector<FieldView> fields = fields_of(simulation);
    const FieldView* own = nullptr;
    float best = 0.5F;
    for (const FieldView& field : fields) {
        if (const std::optional<Lead> lead = field.detour ? std::nullopt : field.at(pose.at)) {
            const float likeness = dot(lead->direction, pose.direction) - std::abs(field.radius - radius) / radius;
            own = likeness > best ? &field : own;
            best = std::max(best, likeness);
        }
    }
    if (own == nullptr) {
        return pose.at + pose.direction * distance;
    }
    const auto strides = static_cast<int>(std::clamp(2 * distance / own->cell, 1.F, most_strides));
    for (int stride = 0; stride < strides; ++stride) {
        pose.direction = unit(own->at(pose.at).value_or(Lead{}).direction, pose.direction);
        pose.at += pose.direction * (distance / static_cast<float>(strides));
    }
    return pose.at;
}

} // namespace

Milestone milestone_numbered(const Paths& paths, std::size_t number) {
    for (const PathRef& path : paths.all()) {
        if (number < path->waylines().size()) {
            return {&*path, number};
        }
        number -= path->waylines().size();
    }
    return {};
}

Vec2 carried_along(const Simulation& simulation, Entity creep, Vec2 place, float seconds) {
    /// One that heads more than 45 degrees off its lane is fleeing, charging or thrown, and is led in a straight line.
    constexpr float least_cosine = 0.7F;
    const World& world = simulation.world();
    const Vec2 velocity = limited(world.get<Velocity>(creep).value, world.get<Speed>(creep).value);
    const auto& road = world.get<OnRoad>(creep);
    const float pace = dot(velocity, road.direction);
    if (pace * seconds <= 0 || pace < least_cosine * length(velocity)) {
        return place + velocity * seconds;
    }
    const Vec2 position = world.get<Position>(creep).value;
    if (milestone_numbered(simulation.paths(), world.get<Progress>(creep).wayline).is_place()) {
        if (is_flyer(world, creep)) {
            return place + velocity * seconds;
        }
        const float radius = world.get<Body>(creep).radius;
        return place + (walk_field(simulation, {position, road.direction}, radius, pace * seconds) - position);
    }
    const Vec2 in_lane = road.target + road.direction * std::min(dot(position - road.target, road.direction), 0.F);
    const Pose then =
        walk_on(simulation.paths(), world.get<Progress>(creep), {in_lane, road.direction}, pace * seconds);
    const Vec2 offset = place - in_lane;
    return then.at + then.direction * dot(offset, road.along()) +
           perpendicular(then.direction) * dot(offset, road.across());
}

} // namespace throng::game
