#include <game/view/screens/menu_page.hpp>

#include <game/view/screens/saved_battles.hpp>

namespace throng::view {
namespace {

constexpr float header_height = 80;
constexpr float footer_height = 46;
/// At each end of the footer, for a button.
constexpr Vec2 footer_button{110, 34};

} // namespace

Box part_of_row(const Box& row, std::size_t index, std::size_t count, float gap) {
    const float pitch = (size_of(row).x + gap) / static_cast<float>(count);
    return box_at(row.min + Vec2(pitch * static_cast<float>(index), 0), {pitch - gap, size_of(row).y});
}

Box CardGrid::place(const Box& room, std::size_t index) const {
    const Vec2 pitch = (size_of(room) + card_gap) / Vec2(columns, rows);
    return box_at(room.min + pitch * Vec2(index % columns, index / columns % rows), pitch - card_gap);
}

void MenuFrame::begin() {
    developed_ = false;
    had_blank_ = std::exchange(saw_blank_, false);
}

Box MenuFrame::room() const {
    const Vec2 screen = ui.size();
    return box_around((screen + Vec2(0, header_height - footer_height)) / 2.F,
                      {std::min(screen.x - 48, 1180.F), std::min(screen.y - header_height - footer_height, 560.F)});
}

Box MenuFrame::header(std::string_view title, MenuPage back) {
    ui.fill({{0, 0}, ui.size()}, theme::veil);
    const Box box = box_at(room().min - Vec2(0, 58), {size_of(room()).x, 42});
    if (button(ui, box_at(box.min, {46, 42}), {.name = "Back", .icon = "icon_back", .key = escape, .bare = true})) {
        page = back;
    }
    const float width =
        ui.text(point_of(box, {0, 0.46F}) + Vec2(62, 0), title, {Font::title, theme::text, {0, 0.5F}, 0, true}).x;
    return {box.min + Vec2(62 + width + 28, 0), box.max};
}

void MenuFrame::footnote(const std::string& text, Colour colour) {
    const float width = size_of(room()).x - 2 * (footer_button.x + 8);
    const Font font = ui.measure(text).x > width ? Font::small : Font::body;
    ui.text(point_of(room(), {0.5F, 1}) + Vec2(0, 23), shortened(ui, text, width, font),
            {font, colour, centred, 0, true});
}

std::pair<std::size_t, std::size_t> MenuFrame::in_sight(const CardGrid& grid, std::size_t cards, std::size_t& first) {
    if (cards > grid.capacity() &&
        button(ui, box_at(room().max + Vec2(-footer_button.x, 7), footer_button), {.name = "More"})) {
        first = first + grid.capacity() < cards ? first + grid.capacity() : 0;
    }
    return {first, std::min(cards, first + grid.capacity())};
}

void MenuFrame::picture(Card& card, const Box& box, Colour tint) {
    const Vec2 pixels = size_of(box) * ui.unit();
    // Every card gets a first picture before any is improved.
    const bool is_blank = card.picture().width() == 0;
    saw_blank_ = saw_blank_ || is_blank;
    developed_ = developed_ || ((is_blank || !had_blank_) &&
                                card.develop(session, static_cast<int>(pixels.x), static_cast<int>(pixels.y)));
    ui.picture(box.min, card.picture(), tint);
}

Press MenuFrame::card(Card& card, const Box& box, const CardLook& look) {
    const Press press = look.open ? ui.area(card.name(), box) : Press{.hovered = box.contains(ui.pointer())};
    panel(ui, box);
    const Box frame{box.min + card_edge, box.max - Vec2(card_edge, caption)};
    picture(card, frame, look.open ? Colour{} : Colour{115, 110, 130});
    ui.text({frame.min.x + 6, frame.max.y + caption / 2 - 1},
            shortened(ui, look.title, size_of(frame).x - 10 - look.kept, Font::body),
            {Font::body, look.chosen ? theme::gold : (look.open ? theme::text : theme::faint)});
    if (!look.open) {
        ui.icon("icon_lock", {.at = point_of(frame), .size = 34, .tint = theme::text});
    } else if (press.hovered || look.chosen) {
        ui.outline(box, theme::gold, 10, look.chosen ? 4 : 2);
    }
    return press;
}

bool MenuFrame::difficulty_buttons(const Box& box, game::Difficulty& difficulty) {
    const game::Difficulty before = difficulty;
    for (const game::Difficulty each : {game::Difficulty::easy, game::Difficulty::normal, game::Difficulty::hard}) {
        if (button(ui, part_of_row(box, static_cast<std::size_t>(each), 3),
                   {.name = difficulty_text(each), .chosen = before == each})) {
            difficulty = each;
        }
    }
    return difficulty != before;
}

} // namespace throng::view
