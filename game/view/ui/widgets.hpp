// The game's controls, drawn on a Ui.
#pragma once

#include <game/rules/plain_words.hpp>
#include <game/view/ui/ui.hpp>

namespace throng::view {

struct Button {
    std::string name;  ///< Its text, unless it has only an icon. No two on a screen share one.
    std::string icon;  ///< A sprite.
    int key = 0;       ///< Presses it too, and is shown on it or in its tip.
    bool main = false; ///< The one that the player most likely wants.
    bool chosen = false;
    bool enabled = true;
    bool bare = false; ///< It has no text: the name is its tip.
    Font font = Font::body;
    std::string label; ///< Shown in place of the name.
};

struct TipRow {
    std::string label;
    std::string value;
    std::string next;   ///< What the value would become.
    bool worse = false; ///< Whether that is a loss.
};

struct Tip {
    std::string title;
    std::string text;
    std::vector<TipRow> rows;
};

inline constexpr float row_height = 19;

void panel(Ui& ui, const Box& box);
/// Returns whether it was pressed.
bool button(Ui& ui, const Box& box, const Button& button);
/// Draws a button with nothing on it, and returns the place of its top.
Box button_face(Ui& ui, const Box& box, Colour colour, const Press& press);
/// These return whether the value changed. `share` is 0..1.
bool slider(Ui& ui, std::string_view name, const Box& box, float& share);
bool toggle(Ui& ui, std::string_view name, const Box& box, bool& on);

void key_cap(Ui& ui, Vec2 centre, int key, Colour colour = theme::faint);
void stars(Ui& ui, Vec2 centre, float size, int lit);
/// Labels on the left and values on the right, from the top of `box` down.
void stat_rows(Ui& ui, const Box& box, std::span<const TipRow> rows);
/// Above what it explains, or below where there is no room.
void tip(Ui& ui, const Box& about, const Tip& tip);
/// A line or a few on a plate, which is kept on the screen. `anchor` is as in TextStyle.
Box notice(Ui& ui, Vec2 at, Vec2 anchor, std::string_view text, Colour colour, float widest = 648);
/// The same for one that belongs to no place: it moves, and narrows, to keep off panels and others like it, if it can.
Box banner(Ui& ui, Vec2 at, Vec2 anchor, std::string_view text, Colour colour, float widest = 648);

using game::counted;
using game::with_commas;
/// "12,345", rounded down.
std::string whole_text(double number);
/// With the decimals that it needs, up to three.
std::string exact_text(double number);
/// Cut short, if need be, to fit in so many lines.
std::string shortened(const Ui& ui, std::string text, float width, Font font, int lines = 1);

} // namespace throng::view
