#include <game/view/screens/menu_page.hpp>

#include <game/view/screens/saved_battles.hpp>

namespace throng::view {

void MenuFrame::begin() {
    touched_ = ui.input().down ? page : touched_;
    developed_ = false;
    had_blank_ = std::exchange(saw_blank_, false);
}

bool MenuFrame::points_at(const Box& box) const {
    return (!ui.input().touch || touched_ == page) && overlap_of(box, room).contains(ui.pointer());
}

Box MenuFrame::header(std::string_view title, MenuPage back) {
    constexpr Vec2 largest{1180, 672};
    const bool roomy = ui.roomy();
    const Box screen{{0, 0}, ui.size()};
    if (roomy) {
        ui.fill(screen, theme::veil);
    }
    room = roomy ? overlap_of(box_around(point_of(screen) + Vec2(0, 10), largest), {{24, 20}, screen.max - Vec2(24, 4)})
                 : Box{{10, 6}, screen.max - Vec2(10, 4)};
    Box row = cut_top(room, Ui::finger_size, roomy ? 14 : 8);
    footer = cut_bottom(room, ui.narrow() ? 48 : ui.target(34), 6);
    if (button(ui, cut_left(row, 46, roomy ? 16 : 10),
               {.name = "Back", .icon = "icon_back", .key = escape, .bare = true})) {
        page = back;
    }
    row.min.x += ui.text(point_of(row, {0, 0.46F}), title, {Font::title, theme::text, {0, 0.5F}, 0, roomy}).x;
    row.min.x += roomy ? 28 : 12;
    return row;
}

void MenuFrame::footnote(const std::string& text, Colour colour) {
    const float width = size_of(footer).x;
    const Font font = ui.measure(text).x > width ? Font::small : Font::body;
    ui.text(point_of(footer), shortened(ui, text, width, font, ui.narrow() ? 3 : 2),
            {font, colour, centred, width, shows_parade()});
}

void MenuFrame::cards(const Box& box, std::size_t count, std::size_t most_columns,
                      const std::function<void(std::size_t, const Box&)>& each) {
    constexpr float least_width = 160;
    constexpr float roomy_rows = 3;
    constexpr float peeking = 0.25F; // of a row
    const Vec2 size = size_of(box);
    const float gap = ui.roomy() ? card_gap : 8;
    const std::size_t fitting =
        count_fitting(size.x, size.y > size.x && !ui.narrow() ? 1.4F * least_width : least_width, gap);
    Tiling tiling{size.x, std::min(fitting, most_columns), 0, gap};
    const float width = size_of(tiling.cell({0, 0}, 0)).x;
    const auto filling = [&](float rows) { return std::floor((size.y + gap) / std::max(rows, 1.F) - gap); };
    tiling.cell_height = ui.roomy()
                             ? filling(roomy_rows)
                             : std::clamp(filling(static_cast<float>(tiling.rows(count))),
                                          std::floor(0.5F * width + caption), std::floor(0.7F * width + caption));
    // A row that is cut off shows that there is more.
    if (const float shown = (size.y + gap) / (tiling.cell_height + gap);
        !ui.roomy() && tiling.size(count).y > size.y + 1 && shown - std::floor(shown) < peeking) {
        tiling.cell_height = std::min(tiling.cell_height, filling(std::floor(shown) + peeking));
    }
    cards_window_ = box;
    const Vec2 corner = begin_column(ui, "Cards", box, tiling.size(count).y).min;
    for (std::size_t index = 0; index < count; ++index) {
        each(index, tiling.cell(corner, index));
    }
    ui.end_scroll();
}

void MenuFrame::picture(Card& card, const Box& box, Colour tint) {
    // Rounded, or the last bit of a scrolled box's size could have the picture made anew.
    const Vec2 pixels = size_of(box) * ui.unit() + 0.01F;
    // Every card gets a first picture before any is improved.
    const bool is_blank = card.picture().width() == 0;
    saw_blank_ = saw_blank_ || is_blank;
    developed_ = developed_ || ((is_blank || !had_blank_) &&
                                card.develop(session, static_cast<int>(pixels.x), static_cast<int>(pixels.y)));
    ui.picture(box.min, card.picture(), tint);
}

Press MenuFrame::card(Card& card, const Box& box, const CardLook& look) {
    const float strip = look.has_button ? Ui::finger_size + 8 : caption;
    const Box frame{box.min + card_edge, box.max - Vec2(card_edge, strip)};
    const Press press = look.open
                            ? ui.area(card.name(), {box.min, {box.max.x, look.has_button ? frame.max.y : box.max.y}})
                            : Press{.hovered = points_at(box)};
    if (is_empty(overlap_of(box, cards_window_))) {
        return press;
    }
    panel(ui, box);
    picture(card, frame, look.open ? Colour{} : Colour{115, 110, 130});
    const float width = size_of(frame).x - 10 - look.kept;
    const Font font = size_of(box).x < 200 ? Font::small : Font::body;
    ui.text({frame.min.x + 6, frame.max.y + strip / 2 - 1}, shortened(ui, look.title, width, font),
            {font, look.chosen ? theme::gold : (look.open ? theme::text : theme::faint)});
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
