#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// Gives a file's orders at their times, and calls each wave when the one before is over, unless an order will.
///
///     while (battle.outcome() == Outcome::running) { report(playback.give_due(battle)); battle.step(); }
class Playback {
public:
    explicit Playback(Orders orders = {});

    /// Call it before each step, from the battle's start. Returns a warning for each order that was refused.
    std::vector<Diagnostic> give_due(Battle& battle);
    /// One warning, if there are orders whose time has not come.
    std::vector<Diagnostic> left_over() const;

private:
    bool give_next_timed(Battle& battle, std::vector<Diagnostic>& refusals);
    void prepare_wave(Battle& battle, std::vector<Diagnostic>& refusals);
    bool will_call(int wave) const;

    std::vector<Order> waiting_;
    std::vector<std::int64_t> starts_; ///< The step at which each wave was called.
};

} // namespace throng::game
