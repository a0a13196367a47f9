// Panels in the middle of a dimmed screen. Each shrinks to fit it.
#pragma once

#include <game/view/ui/boxes.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::view {

/// Dims the screen, and returns a panel of that size in the middle of it, with a title. That keeps clear of the
/// width that is `kept` at the right.
Box dialog(Ui& ui, std::string_view title, Vec2 size, Colour colour = theme::text, float kept = 0);

/// The height of a dialog's buttons.
inline constexpr float dialog_button = 44;

/// The width that a body gets, which wants so much.
float body_width(const Ui& ui, float wanted);
/// Returns the room under the title: of that size, or less.
Box dialog_body(Ui& ui, std::string_view title, Vec2 size, Colour colour = theme::text, float kept = 0);

struct Sheet {
    Box body;
    bool done; ///< Whether its way out was taken.
};
/// The same with a button that closes it, as Esc does.
Sheet sheet(Ui& ui, std::string_view title, Vec2 size, const std::string& way_out = "Done");

struct Sentence {
    std::string text;
    Colour colour = theme::faint;
    Font font = Font::body;
};
/// Returns the name of the answer that was pressed, or nothing.
std::string question(Ui& ui, std::string_view title, const std::vector<Sentence>& sentences,
                     const std::vector<Button>& answers);

} // namespace throng::view
