#pragma once

#include <game/view/session.hpp>

namespace throng::cli {

/// Shows the screen in a window until the user leaves, or a signal asks the program to end.
void sit_at_window(const view::Session::Opener& opener, const Registry& registry, const Settings& settings,
                   std::string_view renderer);

} // namespace throng::cli
