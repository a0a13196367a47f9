#include <throng/crowd/navigation.hpp>

#include <throng/particles/queries.hpp>

namespace throng {

Course course_of(const World& world, Entity walker) {
    const auto* road = world.try_get<OnRoad>(walker);
    const auto* progress = world.try_get<Progress>(walker);
    const auto* position = world.try_get<Position>(walker);
    if (road != nullptr && progress != nullptr && position != nullptr) {
        return Course::on(*road, *progress, position->value);
    }
    const auto* bearing = world.try_get<Bearing>(walker);
    return bearing != nullptr ? Course::by(*bearing) : Course{};
}

void send(World& world, std::span<const Entity> walkers, Vec2 place) {
    if (!Box{}.grown(limits::magnitude).contains(place)) {
        throw Error("walkers can be sent only to a place whose coordinates are between -1e9 and 1e9");
    }
    for (const Entity walker : walkers) {
        if (auto* const destination = world.try_get<Destination>(walker)) {
            *destination = {place, true};
        }
    }
}

std::optional<Found> find_leader(const Simulation& simulation, Vec2 centre, SearchRange range, const Filter& filter) {
    return find_best(simulation, centre, range, [&](const Found& found) {
        const Course course = course_of(simulation.world(), found.entity);
        return course && (!filter || filter(found.entity)) ? std::optional(-course.left) : std::nullopt;
    });
}

} // namespace throng
