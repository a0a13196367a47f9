#include <game/editor/document/desk.hpp>

#include <game/editor/document/names.hpp>
#include <game/editor/document/network_edits.hpp>
#include <game/rules/plain_words.hpp>

namespace throng::editor {

std::optional<Node> Desk::selection() const {
    if (selected.empty() || !draft.now()->root) {
        return std::nullopt;
    }
    Node node = file().nearest(selected);
    return node.id() == selected ? std::optional(std::move(node)) : std::nullopt;
}

bool Desk::change(const Edit& edit) {
    constexpr double seconds_to_read = 5;
    try {
        draft.change(edit);
        refusal.clear();
        return true;
    } catch (const Error& error) {
        if (draft.in_gesture()) {
            refusal = game::in_plain_words(error);
        } else {
            session.notify("Not changed: " + game::in_plain_words(error), seconds_to_read);
        }
        return false;
    }
}

bool Desk::remove(const Node& node) {
    if (node.version().scene && is_path_point(node)) {
        return change([&](Value& root) { remove_point(node, root); });
    }
    return change([&](Value& root) { node.is_named_item() ? remove_named(node, root) : node.remove(root); });
}

void Desk::remove_selection() {
    const std::optional<Node> chosen = selection();
    if (!chosen) {
        return;
    }
    // A zone goes with the action or the scenery that it is the place of. Walkers can do without a goal.
    const Node* node = &*chosen;
    while (node->parent() != nullptr && !node->is_item() && !node->is_leaf() && node->key() != "to") {
        node = node->parent();
    }
    if (node->parent() == nullptr || !remove(*node)) {
        return;
    }
    const Node* owner = node->parent();
    if (owner->kind() == Kind::list) {
        owner = owner->key() == "points" ? owner->parent() : nullptr;
    }
    selected = owner != nullptr ? owner->id() : "";
}

} // namespace throng::editor
