#pragma once

#include <throng/core/error.hpp>

namespace throng {

struct Scene;

/// What is allowed in the scene, but is probably not what its author meant: those of its reading, a bend tighter than
/// half the road's width, a gap at a fork, a branch that nobody can take, a goal or a road's end that cannot be
/// reached, a source that nobody feels, a kill zone over a path's end, a crowd that can only grow or that outruns its
/// neck, and particles that never move or never use their lifetime.
std::vector<Diagnostic> scene_warnings(const Scene& scene);

} // namespace throng
