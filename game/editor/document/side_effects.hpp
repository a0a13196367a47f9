#pragma once

#include <game/rules/level.hpp>

#include <throng/scene/scene.hpp>

namespace throng::editor {

/// The path that it names, or else the default. The scene must have a path.
const Path& entrance_of(const game::Group& group, const Scene& scene);

/// What an edit of the roads or of the kinds of creep has done to a level's waves, whose groups fall back on a default
/// where theirs is gone. A sentence for the designer; empty if they march as before.
std::string side_effect(const Scene& before, const Scene& after);

} // namespace throng::editor
