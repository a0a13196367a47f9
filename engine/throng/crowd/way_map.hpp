// Ways to look at: those that a simulation's walkers are using, and those over ground that is only thought of.
#pragma once

#include <throng/components/wayfinding.hpp>
#include <throng/geometry/zone.hpp>

#include <functional>

namespace throng {

class Simulation;

/// What a field says at a point.
struct Lead {
    Vec2 direction{0, 0}; ///< A unit vector, or zero where the way ends.
    float left = 0;       ///< As Course::left.
    bool breaks = false;  ///< The only ways are through Blocks.
};

/// One of the fields of a simulation. It is good until the next step, restore or change of the set-up.
struct FieldView {
    float radius = 0;    ///< Of the bodies that it is for.
    float cell = 0;      ///< It says nothing finer than this.
    bool detour = false; ///< It takes followers of a path round what held them up.
    /// None where it has not been solved, and where there is no way.
    std::function<std::optional<Lead>(Vec2)> at;
};

/// Those that lead to a goal, and not merely near one.
std::vector<FieldView> fields_of(const Simulation& simulation);

/// How far a follower strays from a road with no walls, to get round something.
inline constexpr float longest_errand = 2048;

/// What ways go round and over.
struct Land {
    struct Rough {
        Zone zone;
        float pace = 1;
    };
    std::vector<Zone> obstacles;
    std::vector<Block> blocks;
    std::vector<Rough> rough;

    /// It is the same for the same zones and blocks in the same order, and almost surely for no others.
    std::int64_t digest() const;
};

/// The ways that lone walkers of one size would take to a goal. Each question solves as much as it needs, and throws
/// Error past limits::field_cells.
class WayMap {
public:
    WayMap(const Land& land, const Zone& goal, float radius);
    WayMap(WayMap&& other) noexcept;
    WayMap& operator=(WayMap&& other) noexcept;
    ~WayMap();

    /// The next question repairs what these have changed.
    void set_land(const Land& land);
    void set_blocks(std::span<const Block> blocks);
    /// Solves it for all of a box, which is quicker than point by point.
    void cover(const Box& box);

    /// None if there is no way from there.
    std::optional<Lead> at(Vec2 point);
    /// The points of the way, about half a cell apart, until it meets the goal; none if there is no way.
    std::vector<Vec2> route(Vec2 from);
    float cell() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace throng
