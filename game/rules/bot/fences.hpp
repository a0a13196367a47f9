// The bot's mazes: straight fences across the way, each with one gap or none.
#pragma once

#include <game/rules/bot.hpp>
#include <game/rules/bot/terrain.hpp>
#include <game/rules/trails.hpp>

namespace throng::game::bot {

/// The ways of the level's widest walker, along each quickest path.
class Passage {
public:
    explicit Passage(const Battle& battle);

    float radius() const { return radius_; }
    /// With these blocks beside those that stand.
    std::vector<Trail> trails(const Battle& battle, std::span<const Block> more);
    /// Whether they would seal no way that is open now.
    bool stays_open(const Battle& battle, std::span<const Block> more);

private:
    float radius_ = 0;
    std::vector<Way> ways_;
    std::optional<std::ptrdiff_t> sealed_; ///< How many were, when it was first asked.
};

/// Spends the skill's share of the gold on walls, where they keep creeps longest under fire or by a pit.
void build_fences(Battle& battle, const Terrain& terrain, const Tactics& tactics);

} // namespace throng::game::bot
