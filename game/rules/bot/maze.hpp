#pragma once

#include <game/rules/tracks.hpp>

namespace throng::game::bot {

/// Of the creeps whose tracks the bot goes by.
inline constexpr float usual_radius = 5;

/// Rough ways over open ground. The engine's own are exact, but the bot tries hundreds of fences before it builds one.
class Maze {
public:
    Maze(const Battle& battle, const Box& map);

    /// Of a body along a quickest path. Where there is no room for it, the track `breaks`.
    Track track(const Path& path, std::span<const Block> blocks, float radius) const;
    /// Along each quickest path that the level's creeps walk.
    std::vector<Track> tracks(std::span<const Block> blocks, float radius) const;
    /// How many of those are shut to the widest of them.
    std::ptrdiff_t sealed(std::span<const Block> blocks) const;
    float widest() const { return widest_; }
    /// A gap that is this much wider than a body is always found.
    float cell() const { return cell_; }

private:
    int cell_at(Vec2 point) const;
    Vec2 centre_of(int cell) const;
    /// Of crossing each cell, in walks across open ground.
    std::vector<float> costs(std::span<const Block> blocks, float radius) const;
    std::vector<int> search(std::span<const float> costs, Vec2 from, const Wayline& goal) const;
    bool is_straight(std::span<const float> costs, int from, int to) const;
    Track track(const Path& path, std::span<const float> costs) const;

    std::vector<PathRef> paths_;
    float widest_ = 0;
    float cell_;
    Vec2 corner_;
    int columns_;
    int rows_;
    std::vector<float> room_; ///< From each cell's centre to the nearest obstacle.
    std::vector<float> pace_;
};

} // namespace throng::game::bot
