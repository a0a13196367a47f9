#pragma once

#include <support/desk.hpp>

namespace throng::testing {

/// Returns when what they hold has been opened, or refused.
inline void drop_on(Desk& desk, std::vector<std::string> files) {
    desk.session.on_drop(view::take_dropped_files);
    desk.input.dropped = std::move(files);
    desk.frame();
    desk.input.dropped.clear();
    desk.frame();
}

inline void show_menu(Desk& desk, view::MenuPage page = view::MenuPage::title) {
    desk.session.open([page](view::Session& session) { return view::menu_screen(session, page); });
    desk.frame();
}

} // namespace throng::testing
