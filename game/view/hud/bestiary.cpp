#include <game/view/hud/bestiary.hpp>

#include <game/view/ui/dialogs.hpp>

namespace throng::view {

Bestiary::Bestiary(Session& session, const game::Rulebook& rulebook, const game::Level& level)
    : ui_(session.ui()), entries_(entries_of(rulebook, level)), stars_(session.profile().stars()) {}

bool Bestiary::frame() {
    const bool upright = ui_.size().y > ui_.size().x;
    auto [list, done] = sheet(ui_, "Bestiary", upright ? Vec2(640, 800) : Vec2(928, 440));
    const Vec2 size = size_of(list);
    const Box page =
        upright ? cut_bottom(list, size.y * 0.46F, 8) : cut_right(list, size.x * (ui_.low() ? 0.46F : 0.39F), 14);
    tabs(cut_top(list, ui_.target(36), 8));
    const std::vector<const Entry*> entries = listed();
    tiles(list, entries);
    if (chosen_ < entries.size()) {
        details(page, *entries[chosen_]);
    }
    return !done && !ui_.take_key('b');
}

std::vector<const Entry*> Bestiary::listed() const {
    std::vector<const Entry*> entries;
    for (const Entry& entry : entries_) {
        const Tab own = entry.sort == Entry::Sort::creep   ? Tab::creeps
                        : entry.sort == Entry::Sort::power ? Tab::powers
                                                           : Tab::towers;
        if (tab_ == Tab::stars ? entry.stars > 0 : tab_ == own) {
            entries.push_back(&entry);
        }
    }
    if (tab_ == Tab::stars) {
        std::ranges::stable_sort(entries, {}, &Entry::stars);
    }
    return entries;
}

void Bestiary::tabs(const Box& box) {
    constexpr std::array names{"Creeps", "Towers", "Powers", "Unlocks"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (button(ui_, part_of_row(box, i, names.size(), 4),
                   {.name = names[i], .chosen = tab_ == static_cast<Tab>(i)})) {
            tab_ = static_cast<Tab>(i);
            chosen_ = 0;
        }
    }
}

void Bestiary::tiles(const Box& box, std::span<const Entry* const> entries) {
    const float width = size_of(box).x;
    const std::size_t fitting = std::min<std::size_t>(count_fitting(width, tab_ == Tab::towers ? 66 : 78, 4), 6);
    // A tower and its two ends stay side by side.
    const Tiling tiling{width, tab_ == Tab::towers && fitting > 3 ? fitting / 3 * 3 : fitting, 78, 4};
    const Vec2 corner =
        begin_column(ui_, "Tab " + std::to_string(static_cast<int>(tab_)), box, tiling.size(entries.size()).y).min;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = *entries[i];
        const Box tile = tiling.cell(corner, i);
        const Press press = ui_.area(entry.key, tile);
        chosen_ = press.clicked ? i : chosen_;
        const bool follows = entry.sort == Entry::Sort::end && tab_ == Tab::towers;
        const Colour plain = follows ? mix(theme::button, theme::well, 0.45F) : theme::button;
        const Box face = button_face(ui_, tile, chosen_ == i ? theme::button_chosen : plain, press);
        const bool locked = entry.stars > stars_;
        portrait(ui_, point_of(face, {0.5F, 0.39F}), 46, entry, locked ? 0.55F : 1);
        ui_.text(point_of(face, {0.5F, 1}) - Vec2(0, 11),
                 shortened(ui_, entry.tip.title, size_of(face).x - 4, Font::small),
                 {Font::small, theme::text, centred});
        if (follows) {
            ui_.text(point_of(face, {0, 0.39F}) + Vec2(9, 0), entries[i - 1]->sort == Entry::Sort::end ? "or" : "→",
                     {Font::small, theme::faint, centred});
        }
        if (locked || tab_ == Tab::stars) {
            const Box tag = box_at({face.max.x - 42, face.min.y + 2}, {40, 18});
            ui_.fill(tag, theme::well, 6);
            star_price(ui_, point_of(tag), entry.stars, locked ? theme::faint : theme::gold);
        }
    }
    ui_.end_scroll();
}

void Bestiary::details(const Box& box, const Entry& entry) {
    constexpr int most_lines = 12;
    ui_.fill(box, theme::well, 8);
    const Box inside = box.grown(-12);
    const float width = size_of(inside).x;
    const float face = ui_.roomy() ? 76 : 52;
    const TextStyle style{ui_.roomy() ? Font::body : Font::small, theme::text, top_left, width};
    const std::string text = shortened(ui_, entry.tip.text, width, style.font, most_lines);
    const float text_height = ui_.measure(text, style).y;
    const float rows_height = row_height * static_cast<float>(entry.tip.rows.size());
    const float lock_height = entry.stars > 0 ? 24 : 0;
    Box column = begin_column(ui_, "About " + entry.key, inside, face + text_height + lock_height + rows_height + 18);
    Box head = cut_top(column, face, 10);
    portrait(ui_, point_of(cut_left(head, face, 12)), face, entry);
    const Vec2 middle = point_of(head, {0, 0.5F});
    ui_.text(middle - Vec2(0, 11), shortened(ui_, entry.tip.title, size_of(head).x, Font::heading),
             {Font::heading, theme::gold});
    ui_.text(middle + Vec2(0, 13), shortened(ui_, entry.caption, size_of(head).x, Font::small),
             {Font::small, theme::faint});
    ui_.text(cut_top(column, text_height, 8).min, text, style);
    if (entry.stars > 0) {
        const bool locked = entry.stars > stars_;
        const std::string price = counted(entry.stars, "star");
        ui_.text(cut_top(column, lock_height).min,
                 locked ? "It takes " + price + ", and you have " + std::to_string(stars_)
                        : "Unlocked by your first " + price,
                 {Font::small, locked ? theme::gold : theme::good, top_left});
    }
    stat_rows(ui_, column, entry.tip.rows);
    ui_.end_scroll();
}

} // namespace throng::view
