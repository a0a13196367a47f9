#pragma once

#include <game/editor/forms/form.hpp>

namespace throng::editor {

/// The panel beside the map: a tab for what is on the map, one for each section, one for emitters and one for the rest.
class SidePanel {
public:
    /// The desk must outlive it.
    explicit SidePanel(Desk& desk) : desk_(desk), ui_(desk.session.ui()), form_(desk) {}

    Form& form() { return form_; }
    void frame(const Box& box);
    /// Turns to the tab that has the node, and scrolls to it.
    void reveal(const std::string& id);
    void show_selection() { turn_to("Map"); }

private:
    void turn_to(const std::string& tab);
    void tabs(const Node& file, const Box& box);
    /// These take their room from the top of `room`.
    std::vector<Node> selection_subjects(std::span<const Node> selected, Box& room);
    void offer_a_level(Box& room);
    void offer_to_detach(const Node& path, Box& room);

    Desk& desk_;
    view::Ui& ui_;
    Form form_;
    std::string tab_ = "Map";
};

} // namespace throng::editor
