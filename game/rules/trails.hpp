#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// The way that a lone creep would take along a quickest path, from the middle of its first line.
struct Trail {
    std::string path;
    std::string creep;
    std::vector<Vec2> points; ///< As far as there is a way.
    bool breaks = false;      ///< It leads through a tower.

    float length() const;
};

/// What the towers that stand are to the creeps of a maze.
std::vector<Block> blocks_of(const Battle& battle);

/// The trails of one level's battle, for the wave at hand. It works out only what has changed since it was last asked.
class Trails {
public:
    /// For each quickest path, that of the commonest creep. If only the widest must break through, then that one's too.
    const std::vector<Trail>& present(const Battle& battle) { return answer(battle, std::nullopt, present_); }
    /// The same, if one more tower stood there.
    const std::vector<Trail>& with(const Battle& battle, const TowerKind& kind, Vec2 at) {
        return answer(battle, battle.wall_of(kind, at), imagined_);
    }

    /// Chooses the creeps of that wave, for `round`.
    void follow(const Battle& battle, int wave);
    /// Their trails round just these blocks. It needs no battle, so it may run on another thread.
    std::vector<Trail> round(std::span<const Block> blocks);

private:
    struct Walk {
        Trail start;
        bool commonest = true;
        std::vector<WayMap> legs;
    };
    struct Answer {
        std::optional<std::vector<Block>> blocks;
        std::vector<Trail> trails;
    };

    const std::vector<Trail>& answer(const Battle& battle, const std::optional<Block>& more, Answer& last);

    int wave_ = 0;
    std::vector<Walk> walks_;
    Answer present_;
    Answer imagined_;
};

/// The trail of bodies of one size along one quickest path, round any blocks.
class Way {
public:
    Way(const Path& path, const Land& land, float radius);

    Trail trail(std::span<const Block> blocks);

private:
    Trail start_;
    std::vector<WayMap> legs_;
};

} // namespace throng::game
