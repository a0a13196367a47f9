// What is copied and pasted. A clipping is JSON in the shape of a scene file that has only the copied things, but for
// the groups of a wave, which are listed under "groups".
#pragma once

#include <game/editor/document/draft.hpp>
#include <game/editor/document/node.hpp>

namespace throng::editor {

/// What is copied for them, each once: the whole road for a point, and the whole emitter for its zone.
std::vector<Node> wholes_of(std::span<const Node> things);

/// It stands on its own: roads have their points and lead only to each other, files have their full names, and the
/// file's own creeps and sprites come with what names them. Throws Error if there is nothing to copy.
std::string clipping_of(std::span<const Node> wholes);

struct Pasted {
    VersionRef version;
    std::vector<std::string> ids; ///< Of what is new in it.
};

/// Adds a clipping where it was. A name that is taken gets a number, also where the clipping refers to it, but a kind
/// or a sprite that the file has already stays the file's. Groups join the wave of that index, and waves follow it.
/// Throws Error.
Pasted pasted(const VersionRef& into, const std::string& clipping, std::size_t wave);

} // namespace throng::editor
