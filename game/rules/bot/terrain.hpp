#pragma once

#include <game/rules/bot/maze.hpp>

namespace throng::game::bot {

enum class Footing : std::uint8_t { open, water, pit, solid };

/// The first pit or water along a ray, between two distances.
struct Peril {
    Footing ground = Footing::open; ///< Open if there is none.
    float from = 0;
    float to = 0;
};

/// A level's pits, water and obstacles in coarse cells, which are quick to ask.
class Terrain {
public:
    /// Farther than this nothing throws or chases a creep.
    static constexpr float horizon = 200;

    explicit Terrain(const Battle& battle);

    /// Off the map it is open.
    Footing at(Vec2 point) const;
    /// An obstacle hides what is behind it.
    Peril peril(Vec2 from, Vec2 direction) const;
    bool is_near_peril(Vec2 point, float distance) const;
    /// Where towers may stand.
    const Box& map() const { return map_; }
    const Maze& maze() const { return maze_; }

private:
    void paint(std::span<const Zone> zones, Footing ground);

    Box map_;
    Maze maze_;
    float cell_;
    int columns_;
    int rows_;
    std::vector<Footing> cells_;
    std::vector<Zone> perils_;
};

} // namespace throng::game::bot
