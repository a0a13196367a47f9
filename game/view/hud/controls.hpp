// The parts of the interface that several screens have.
#pragma once

#include <game/view/pace.hpp>
#include <game/view/paint/effects.hpp>
#include <game/view/session.hpp>
#include <game/view/ui/viewport.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::view {

/// The room that the panels along the top of the screen take.
inline constexpr float top_bar = 52;
inline constexpr float screen_margin = 8;
/// The same where their buttons may be a finger's.
inline float top_bar_of(const Ui& ui) {
    return ui.coarse() ? 60 : top_bar;
}

class Overlay;

/// Whether the top of the screen has room only for a few buttons, and small words.
bool is_top_cramped(const Ui& ui);
/// What the time controls leave of the top of the screen.
Box beside_time_controls(const Ui& ui);
/// In the top right corner: zoom, the overlay's button, the counters, the speed and pause. Where that
/// is cramped, it has only the whole map, one button for the speed, and pause. It pauses when the window is hidden.
/// Returns whether the way out was pressed.
bool time_controls(Session& session, Pace& pace, Viewport& viewport, const std::string& counter, const Button& way_out,
                   Overlay& overlay);

/// Plays the sounds of the effects, each from its side of the screen.
void play_cues(Session& session, Effects& effects, const Camera& camera);
/// The camera, moved by the effects' shaking unless the player has turned that off.
Camera shaken(Session& session, const Effects& effects, const Camera& camera);

} // namespace throng::view
