#pragma once

#include <game/view/session.hpp>

namespace throng::editor {

/// The editor, on a level or a scene. A file that does not exist starts as a small level, and one that has errors shows
/// them. Throws Error for one that cannot be read, or that has no folder to be saved in.
std::unique_ptr<view::Screen> editor_screen(view::Session& session, const std::string& file);

} // namespace throng::editor
