#pragma once

#include <game/editor/document/draft.hpp>
#include <game/editor/document/node.hpp>
#include <game/view/session.hpp>
#include <game/view/ui/clipboard.hpp>

namespace throng::editor {

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no less.
double round_step(double least);

/// The draft as the designer has it in hand: what the map, the panel and the timeline share.
struct Desk {
    view::Session& session;
    Draft draft;
    std::vector<std::string> selected; ///< The ids of nodes.
    std::size_t wave = 0;              ///< The index of the one that the timeline shows and the preview sends.
    Vec2 middle{0, 0};                 ///< Of the part of the map that is in sight.
    std::string hint;                  ///< About what is under the pointer in this frame.
    std::string refusal;               ///< Why the gesture cannot go where the pointer is.
    view::Clipboard clipboard;

    /// The text must be a JSON object: see Version::root.
    Node file() const { return Node(draft.now()); }
    /// Those that are still there.
    std::vector<Node> selection() const;
    /// The id of what is selected, if that is one thing; or else empty.
    std::string sole() const { return selected.size() == 1 ? selected.front() : ""; }
    bool is_selected(std::string_view id) const {
        return std::find(selected.begin(), selected.end(), id) != selected.end();
    }
    /// Adds it to the selection, or takes it out.
    void toggle(const std::string& id);

    /// These return whether it was done, and else tell the designer why not.
    bool attempt(const std::function<void()>& work);
    bool change(const Edit& edit);
    /// Takes an item out of its list, with whatever depends on it, or leaves a field to its default.
    bool remove(const Node& node);
    void remove_selection();
};

} // namespace throng::editor
