#pragma once

#include <game/editor/document/desk.hpp>
#include <game/editor/forms/entry.hpp>
#include <game/editor/forms/rows.hpp>

namespace throng::editor {

/// Fields for any part of the file, made from the descriptions of its types.
class Form {
public:
    static constexpr float row_height = 27;

    /// The desk must outlive it.
    explicit Form(Desk& desk) : desk_(desk), ui_(desk.session.ui()) {}

    /// Comes first in a frame. Returns whether the keys are its own.
    bool take_input();
    /// Each subject is a heading that starts open, or a field.
    void frame(const Box& room, std::span<const Node> subjects, bool open);
    /// Comes last in a frame.
    void show_menu();
    bool has_menu() const { return menu_.has_value(); }
    /// Drops whatever was being entered. A number that was being dragged stays as it is.
    void cancel();
    void scroll_to_top() { first_row_ = 0; }
    /// Opens what the node lies in, and scrolls to it.
    void reveal(const std::string& id);
    /// Opens the menu of a field that has one.
    void offer_choices(const Node& node, const Box& anchor);
    void offer(Menu menu) { menu_ = std::move(menu); }

    /// The wave, from 1, whose play button was pressed since the last call.
    std::optional<int> take_wave_to_play() { return std::exchange(wave_to_play_, std::nullopt); }

private:
    struct Focus {
        std::string cell;
        Box box;
        Typing typing;
        Accept accept;
        bool seen = true; ///< It was drawn in the last frame.
    };
    /// A number that is being dragged.
    struct Scrub {
        std::string cell;
        float pointer = 0;
        double start = 0;
        std::function<void(double)> set;
        bool moved = false;
    };

    // form.cpp
    void scroll(const Box& room, std::span<const Row> rows);
    void draw_row(const Row& row, const Box& box);
    void heading(const Row& row, Box box);
    void item_buttons(const Node& node, Box& box);
    bool small_button(const std::string& name, std::string_view icon, Box& box, const char* hint);
    void add_to(const Node& list, const Box& anchor);
    void offer_types(const Node& node, const Box& anchor);

    // form_cells.cpp
    void field_cells(const Node& node, const Box& box);
    void wrong_cell(const Node& node, const Box& box, const std::string& fault);
    void pair_cells(const Node& node, const Box& box);
    void colour_cell(const Node& node, Box box);
    void switch_cell(const Node& node, const Box& box);
    void name_cell(const Node& item, const Box& box);
    void like_cell(const Node& item, const Box& box);
    view::Press text_cell(const std::string& cell, const Box& box, const std::string& text, bool written,
                          const Accept& accept);
    void number_cell(const Node& node, const std::string& cell, const Box& box, const Value& number,
                     const std::function<Value(double)>& whole);
    bool menu_cell(const std::string& cell, const Box& box, const std::string& text, bool written);
    void set(const Node& node, const Value& value);
    /// Sets the node to what `read` makes of a text, and removes it for an empty one.
    Accept setter(const Node& node, Value (*read)(const std::string&));

    Desk& desk_;
    view::Ui& ui_;
    Folds folds_;
    float first_row_ = 0;
    std::string revealed_;
    std::optional<Focus> focus_;
    std::string tab_from_; ///< The cell after this one takes the focus.
    bool tab_due_ = false;
    std::optional<Scrub> scrub_;
    std::optional<Menu> menu_;
    std::optional<int> wave_to_play_;
    bool was_down_ = false;
};

} // namespace throng::editor
