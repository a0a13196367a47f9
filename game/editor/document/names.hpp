// Named things, such as paths, emitters and creeps, and what refers to them.
#pragma once

#include <game/editor/document/node.hpp>

namespace throng::editor {

/// One of the things that a field may be set to.
struct Candidate {
    std::string name;
    std::string help;
};

/// What may be named as a "path", a "creep", a "sprite", a "file" and so on: the file's own first.
std::vector<Candidate> names_of(const Node& file, std::string_view family);
/// The registry's counters, initializers, actions or zones.
std::vector<Candidate> types_of(const Registry& registry, std::string_view family);
/// `stem`, or else with the first number from 2 that no item of the list has, nor any of `other`.
std::string unused_name(const Node& list, const std::string& stem, const Node* other = nullptr);
/// The other items of its list that are `like` it.
std::vector<Node> heirs_of(const Node& item);

/// For an item that is `like` another already.
void make_like(const Node& heir, Value& root, const std::string& name);
/// Also wherever the file refers to it.
void rename(const Node& item, Value& root, const std::string& name);
/// Removes the branches that lead to it too, and leaves to their defaults the fields that name it and have one.
void remove_named(const Node& item, Value& root);

} // namespace throng::editor
