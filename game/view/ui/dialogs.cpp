#include <game/view/ui/dialogs.hpp>

namespace throng::view {
namespace {

/// Between a dialog and the screen's edge.
constexpr float dialog_margin = 4;

/// Between a dialog's edge and its body.
struct DialogRim {
    float top;
    float rest;
};

DialogRim rim_of(const Ui& ui) {
    return ui.low() ? DialogRim{56, 12} : (ui.narrow() ? DialogRim{64, 14} : DialogRim{80, 26});
}

} // namespace

Box dialog(Ui& ui, std::string_view title, Vec2 size, Colour colour, float kept) {
    ui.set_live(true);
    ui.cover({{0, 0}, ui.size()});
    ui.fill({{0, 0}, ui.size()}, theme::veil);
    const Box box = overlap_of(box_around(ui.size() / 2.F, size), Box{{0, 0}, ui.size()}.grown(-dialog_margin));
    panel(ui, box);
    const float spare = size_of(box).x - 2 * rim_of(ui).rest - kept;
    const Font font = ui.measure(title, {Font::title}).x <= spare ? Font::title : Font::heading;
    const float half = ui.measure(title, {font}).x / 2;
    ui.text({std::min(point_of(box).x, box.max.x - rim_of(ui).rest - kept - half), box.min.y + rim_of(ui).top / 2 + 2},
            title, {font, colour, centred});
    return box;
}

float body_width(const Ui& ui, float wanted) {
    return std::min(wanted, ui.size().x - 2 * (dialog_margin + rim_of(ui).rest));
}

Box dialog_body(Ui& ui, std::string_view title, Vec2 size, Colour colour, float kept) {
    const DialogRim rim = rim_of(ui);
    const Box box = dialog(ui, title, size + Vec2(2 * rim.rest, rim.top + rim.rest), colour, kept);
    return {box.min + Vec2(rim.rest, rim.top), box.max - rim.rest};
}

Sheet sheet(Ui& ui, std::string_view title, Vec2 size, const std::string& way_out) {
    constexpr float gap = 12;
    constexpr float corner_width = 104;
    // Where height is scarce, the button shares the title's row.
    Box body = ui.low() ? dialog_body(ui, title, size, theme::text, corner_width + gap)
                        : dialog_body(ui, title, size + Vec2(0, dialog_button + gap), theme::text);
    const Box place =
        ui.low() ? box_at({body.max.x - corner_width, body.min.y - dialog_button - 5}, {corner_width, dialog_button})
                 : box_around(point_of(cut_bottom(body, dialog_button, gap)), {220, dialog_button});
    return {body, button(ui, place, {.name = way_out, .key = escape, .main = way_out != "Back"})};
}

std::string question(Ui& ui, std::string_view title, const std::vector<Sentence>& sentences,
                     const std::vector<Button>& answers) {
    constexpr float between = 8;
    constexpr float above_answers = 22;
    constexpr int most_lines = 2;
    const float width = body_width(ui, ui.low() ? 600 : 480);
    const Tiling tiling{width, ui.low() && !ui.narrow() ? answers.size() : 1, ui.low() ? dialog_button : 48};
    const auto style = [&](const Sentence& each) { return TextStyle{each.font, each.colour, {0.5F, 0}, width}; };
    const auto words = [&](const Sentence& each) { return shortened(ui, each.text, width, each.font, most_lines); };
    float height = above_answers + tiling.size(answers.size()).y;
    for (const Sentence& each : sentences) {
        height += ui.measure(words(each), style(each)).y + between;
    }
    Box body = dialog_body(ui, title, {width, height});
    const Box foot = cut_bottom(body, tiling.size(answers.size()).y);
    for (const Sentence& each : sentences) {
        body.min.y += ui.text(point_of(body, {0.5F, 0}), words(each), style(each)).y + between;
    }
    std::string pressed;
    for (std::size_t index = 0; index < answers.size(); ++index) {
        pressed = button(ui, tiling.cell(foot.min, index), answers[index]) ? answers[index].name : pressed;
    }
    return pressed;
}

} // namespace throng::view
