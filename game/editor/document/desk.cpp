#include <game/editor/document/desk.hpp>

#include <game/editor/document/names.hpp>
#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/things.hpp>
#include <game/rules/plain_words.hpp>

namespace throng::editor {

double round_step(double least) {
    const double decade = std::pow(10., std::floor(std::log10(least)));
    return decade * (least <= decade ? 1 : (least <= 2 * decade ? 2 : (least <= 5 * decade ? 5 : 10)));
}

std::vector<Node> Desk::selection() const {
    std::vector<Node> nodes;
    if (!draft.now()->root) {
        return nodes;
    }
    for (const std::string& id : selected) {
        if (Node node = file().nearest(id); node.id() == id) {
            nodes.push_back(std::move(node));
        }
    }
    return nodes;
}

void Desk::toggle(const std::string& id) {
    if (std::erase(selected, id) == 0) {
        selected.push_back(id);
    }
}

bool Desk::attempt(const std::function<void()>& work) {
    constexpr double seconds_to_read = 5;
    try {
        work();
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

bool Desk::change(const Edit& edit) {
    return attempt([&] { draft.change(edit); });
}

bool Desk::remove(const Node& node) {
    if (node.version().scene && is_path_point(node)) {
        return change([&](Value& root) { remove_point(node, root); });
    }
    return change([&](Value& root) { node.is_named_item() ? remove_named(node, root) : node.remove(root); });
}

void Desk::remove_selection() {
    const std::vector<Node> things = selection();
    if (things.empty() || !attempt([&] { draft.change_to(without(things)); })) {
        return;
    }
    // What a point, a corner or a handle was a part of is selected in its place.
    const Node gone = removed_with(things.front());
    const Node* owner = gone.parent();
    if (owner->kind() == Kind::list) {
        owner = owner->key() == "points" ? owner->parent() : nullptr;
    }
    selected.clear();
    if (owner != nullptr && things.size() == 1) {
        selected = {owner->id()};
    }
}

} // namespace throng::editor
