#pragma once

#include <game/view/session.hpp>

namespace throng::view {

/// The preferences, and the export and import of the player's save. Returns whether the player is done with it.
bool settings_dialog(Session& session);

} // namespace throng::view
