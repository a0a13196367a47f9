// How a walker asks which way to go, and how far is left. Only what guides it knows how the answer is found.
#pragma once

#include <throng/components/wayfinding.hpp>
#include <throng/particles/action.hpp>

namespace throng {

/// An action, a system or a query may take this as an argument.
struct Course {
    bool guided = false;  ///< If not, the rest is zero.
    Vec2 direction{0, 0}; ///< A unit vector; zero for one who rests or waits.
    float straight = 0;   ///< How far that direction is known to hold.
    float left = 0;       ///< The shortest way to an end. Over open ground, what slows a walker counts as more way.

    explicit operator bool() const { return guided; }

    /// What a road answers.
    static Course on(const OnRoad& road, const Progress& progress, Vec2 position) {
        return {true, road.direction, dot(road.target - position, road.direction),
                progress.distance_left(position, road)};
    }
    /// What `go_to` answers.
    static Course by(const Bearing& bearing) { return {true, bearing.direction, 0, bearing.left}; }
};

/// For one that follows a path and has `go_to` as well, that of its path.
Course course_of(const World& world, Entity walker);

/// Gives each of these walkers a Destination. Those that are dead, or have no `go_to`, are passed over.
void send(World& world, std::span<const Entity> walkers, Vec2 place);

template <class Argument>
class detail::Cursor<Argument, Course> : public FreeCursor {
public:
    static void declare(std::vector<Use>& uses) {
        for (const ComponentType* type : TypeList<Position, OnRoad, Progress, Bearing>::types) {
            uses.push_back({.type = type, .optional = true});
        }
    }
    explicit Cursor(const Rows& rows)
        : positions_(rows.column<const Position>()), roads_(rows.column<const OnRoad>()),
          progress_(rows.column<const Progress>()), bearings_(rows.column<const Bearing>()) {}
    Course operator[](std::size_t row) const {
        if (!positions_.empty() && !roads_.empty() && !progress_.empty()) {
            return Course::on(roads_[row], progress_[row], positions_[row].value);
        }
        return bearings_.empty() ? Course{} : Course::by(bearings_[row]);
    }

private:
    std::span<const Position> positions_;
    std::span<const OnRoad> roads_;
    std::span<const Progress> progress_;
    std::span<const Bearing> bearings_;
};

} // namespace throng
