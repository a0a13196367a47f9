#pragma once

#include <game/view/session.hpp>

#include <throng/scene/scene.hpp>

namespace throng::editor {

/// The scene as a player meets it, but nothing of it is saved and it earns no stars. A level starts at `wave`, from 1,
/// with the gold that the waves before would have brought. `back` is called when the designer has seen enough.
/// Throws Error for a scene that cannot run.
std::unique_ptr<view::Screen> playtest(view::Session& session, const Scene& scene, int wave,
                                       std::function<void()> back);

} // namespace throng::editor
