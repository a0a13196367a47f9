#pragma once

#include <game/view/hud/entries.hpp>
#include <game/view/session.hpp>

namespace throng::view {

/// The cards of the creeps, towers and powers that are new to the player. They show one at a time, a few between
/// two waves, and each only until it is put away or a wave begins.
class Novelties {
public:
    /// The session must outlive it.
    explicit Novelties(Session& session) : session_(session) {}

    /// The card lies along the bottom of `room`. While it is `in_the_way` it is not shown, and waits.
    void frame(const game::Battle& battle, const Camera& camera, const Box& room, bool in_the_way);

private:
    void gather(const game::Battle& battle);
    void show(Vec2 corner, float width);
    void put_away(std::size_t count);

    Session& session_;
    std::vector<Entry> waiting_;
    std::size_t cards_left_ = 0;        ///< Of those, before the next wave.
    std::optional<int> gathered_after_; ///< A wave.
    float place_ = 1;                   ///< From 0 at the left to 1 at the right.
    bool shown_ = false;                ///< The first of those that wait.
};

} // namespace throng::view
