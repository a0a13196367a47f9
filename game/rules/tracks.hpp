#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// The way that a lone creep would take along a quickest path, from the middle of its first line.
struct Track {
    std::string path;
    std::string creep;
    std::vector<Vec2> points; ///< As far as there is a way.
    bool breaks = false;      ///< It leads through a tower.

    float length() const;
};

/// What the towers that stand are to the creeps of a maze.
std::vector<Block> blocks_of(const Battle& battle);

/// The tracks of one level's battle, for the wave at hand. It works out only what has changed since it was last asked.
class Tracks {
public:
    /// For each quickest path, that of the commonest creep. If only the widest must break through, then that one's too.
    const std::vector<Track>& present(const Battle& battle);

    /// Chooses the creeps of that wave, for `round`.
    void follow(const Battle& battle, int wave);
    /// Their tracks round just these blocks. It needs no battle, so it may run on another thread.
    std::vector<Track> round(std::span<const Block> blocks);

private:
    struct Walk {
        Track start;
        bool commonest = true;
        std::vector<WayMap> legs;
    };

    int wave_ = 0;
    std::vector<Walk> walks_;
    std::optional<std::vector<Block>> blocks_; ///< Those that the present tracks go round.
    std::vector<Track> present_;
};

} // namespace throng::game
