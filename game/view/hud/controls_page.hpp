#pragma once

#include <game/view/ui/ui.hpp>

namespace throng::view {

/// The dialog that lists what the keys, the mouse and a finger do. Returns whether the player is done with it.
bool controls_page(Ui& ui);

} // namespace throng::view
