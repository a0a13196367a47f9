#pragma once

#include <game/rules/tryout.hpp>

namespace throng::view {

/// The scene's own pictures and sounds that cannot be read, each where it is named. Loading a scene sees only that the
/// files are there.
std::vector<Diagnostic> art_faults(const Scene& scene, const game::Tryout& tryout);

} // namespace throng::view
