#include <game/editor/document/things.hpp>

#include <game/editor/document/names.hpp>
#include <game/editor/document/network_edits.hpp>

namespace throng::editor {
namespace {

/// Sorts as the file is written.
std::vector<std::size_t> indices_to(const Node& node) {
    std::vector<std::size_t> indices;
    for (const Node* each = &node; each != nullptr; each = each->parent()) {
        indices.insert(indices.begin(), each->index());
    }
    return indices;
}

/// What refers to another goes before it: an emitter before its path, and an heir before what it is like.
int turn_to_go(const Node& named) {
    return (is_path(named) ? 2 : 0) + (named.like() == nullptr ? 1 : 0);
}

} // namespace

std::string name_of(const Node& thing) {
    const Node* item = &thing;
    while (!item->is_item() && item->parent() != nullptr) {
        item = item->parent();
    }
    if (!item->is_item()) {
        return thing.label();
    }
    if (item->parent()->key() == "points") {
        return item->label() + " of " + item->parent()->parent()->label();
    }
    const std::optional<Node> sprite = item->parent()->id() == "scenery" ? item->child("sprite") : std::nullopt;
    return sprite && !sprite->value().text.empty() ? sprite->value().text + " (" + item->label() + ")" : item->label();
}

std::string name_of(std::span<const Node> things) {
    return things.size() == 1 ? name_of(things.front()) : std::to_string(things.size()) + " things";
}

bool is_path(const Node& node) {
    return node.is_item() && node.parent()->id() == "paths";
}

bool is_wave_group(const Node& node) {
    return node.is_item() && node.id().starts_with("level/waves/") && node.parent()->key() == "groups";
}

Node removed_with(const Node& thing) {
    const Node* node = &thing;
    // Walkers can do without a goal.
    while (node->parent() != nullptr && !node->is_item() && !node->is_leaf() && node->key() != "to") {
        node = node->parent();
    }
    return node->parent() != nullptr ? *node : thing;
}

VersionRef without(std::span<const Node> things) {
    std::vector<Node> all;
    for (const Node& thing : things) {
        all.push_back(removed_with(thing));
    }
    std::vector<Node> named;
    std::vector<Node> others;
    for (const Node& node : all) {
        const auto takes_it_along = [&](const Node& other) {
            return other.id() == node.id() ? &other < &node : other.encloses(node.id());
        };
        if (std::none_of(all.begin(), all.end(), takes_it_along)) {
            (node.is_named_item() ? named : others).push_back(node);
        }
    }
    // From the end, so that indices hold.
    std::sort(others.begin(), others.end(), [](auto& a, auto& b) { return indices_to(a) > indices_to(b); });
    VersionRef version = edited(things.front().version(), [&](Value& root) {
        for (const Node& node : others) {
            node.version().scene&& is_path_point(node) ? remove_point(node, root) : node.remove(root);
        }
    });
    // Each of these takes references out of other lists, so each starts from a version of its own.
    std::stable_sort(named.begin(), named.end(), [](auto& a, auto& b) { return turn_to_go(a) < turn_to_go(b); });
    for (auto node = named.begin(); node != named.end(); ++node) {
        const auto gone = std::count_if(named.begin(), node, [&](const Node& other) {
            return other.parent()->id() == node->parent()->id() && other.index() < node->index();
        });
        const Node list = Node(version).nearest(node->parent()->id());
        version = edited(*version, [&](Value& root) {
            remove_named(list.item(node->index() - static_cast<std::size_t>(gone)), root);
        });
    }
    return version;
}

} // namespace throng::editor
