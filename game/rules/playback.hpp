#pragma once

#include <game/rules/battle.hpp>

#include <map>
#include <set>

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
    void note_waves(const Battle& battle);
    bool give_next_timed(Battle& battle, std::vector<Diagnostic>& refusals);
    void prepare_wave(Battle& battle, std::vector<Diagnostic>& refusals);
    bool will_call(int wave) const;
    const Order& take(std::size_t number);

    std::vector<Order> orders_;
    // These hold numbers in `orders_`.
    std::set<std::size_t> waiting_; ///< Not given yet.
    std::map<int, std::vector<std::size_t>> by_wave_;
    std::set<std::pair<int, std::size_t>> calls_; ///< Those that wait and call a wave, by the wave that they come in.
    std::set<std::pair<std::int64_t, std::size_t>> timed_; ///< Those of waves that have begun, by their step.
    std::set<std::size_t> due_;
    int waves_begun_ = 0;
};

} // namespace throng::game
