#pragma once

#include <game/rules/battle.hpp>
#include <game/view/paint/effects.hpp>

namespace throng::view {

/// Sets off the sights and sounds of the battle's last step.
void show_last_step(const game::Battle& battle, Effects& effects);

/// The place on the ground that something at this height is drawn over.
inline Vec2 seen_at(Vec2 at, float height) {
    return at - Vec2(0, Figure::lift * height);
}

/// Where a shot is at a time in steps, and how high.
Figure flight_of(const game::Shot& shot, double step);

} // namespace throng::view
