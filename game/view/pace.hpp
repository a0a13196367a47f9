#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

namespace throng::view {

/// Turns the time between frames into whole steps. When they take too long it takes fewer, so the game slows down
/// and the window stays responsive. The steps themselves never change.
class Pace {
public:
    static constexpr std::array speeds{0.25, 0.5, 1., 2., 4., 8., 16.};

    bool paused = false;

    double speed() const { return speeds.at(notch_); }
    bool can_shift(int notches) const { return notch_ + notches >= 0 && notch_ + notches < int{speeds.size()}; }
    void shift(int notches) { notch_ = std::clamp(notch_ + notches, 0, int{speeds.size()} - 1); }

    /// Has the next `advance` take one step, although it is paused.
    void step_once() { once_ = true; }

    /// The player is dragging or zooming. Steps so long that this would jerk then wait for a moment.
    void give_way() { giving_way_ = way_given; }

    /// Calls `step` as often as is due. A frame has as many as come nearest to `budget` seconds, and at least one.
    /// Where drawing is so slow that frames are long anyway, the budget grows with them, but not for fast-forward.
    template <class Clock = std::chrono::steady_clock, class Step>
    void advance(double seconds, int hz, const Step& step, double budget = usual_budget) {
        if (std::exchange(once_, false) && paused) {
            step();
        }
        giving_way_ -= std::min(seconds, longest_frame);
        if (paused || seconds <= 0 || (giving_way_ > 0 && step_seconds_ > longest_smooth_step)) {
            return;
        }
        if (speed() <= 1) {
            budget *= std::max(share_for_steps * (std::min(seconds, longest_frame) - quick_drawing) / usual_budget, 1.);
        }
        const double before = owed_;
        const double due = seconds * speed() * hz;
        owed_ += std::min(seconds, longest_frame) * speed() * hz;
        const auto start = Clock::now();
        int taken = 0;
        for (double spent = 0; owed_ >= 1 && (taken == 0 || spent + spent / taken / 2 <= budget); ++taken) {
            step();
            owed_ -= 1;
            spent = std::chrono::duration<double>(Clock::now() - start).count();
            // One long step among short ones is no reason to hold the game up.
            step_seconds_ = std::min(spent / (taken + 1), 2 * step_seconds_ + 0.001);
        }
        owed_ = std::min(owed_, 1.);
        kept_ += ((taken + owed_ - before) / due - kept_) * std::min(seconds * 1.5, 0.2);
    }

    /// How far through the last step to draw, 0..1.
    float share() const { return static_cast<float>(owed_); }
    /// The share of the chosen speed that the machine has lately kept up.
    double kept() const { return kept_; }

private:
    /// Time beyond this between two frames is dropped, as after the window was dragged.
    static constexpr double longest_frame = 0.1;
    /// In seconds.
    static constexpr double usual_budget = 0.02;
    static constexpr double longest_smooth_step = 0.05;
    static constexpr double way_given = 0.25;
    /// What a frame may spend besides its steps before the budget grows.
    static constexpr double quick_drawing = 0.008;
    /// Of the rest of the last frame. It is below 1, or long steps would make long frames, and those ever longer steps.
    static constexpr double share_for_steps = 0.8;

    int notch_ = 2;
    bool once_ = false;
    double giving_way_ = 0;
    double step_seconds_ = 0;
    double owed_ = 0;
    double kept_ = 1;
};

} // namespace throng::view
