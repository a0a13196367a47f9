#include <game/view/hud/bestiary.hpp>

namespace throng::view {
namespace {

constexpr std::size_t tile_columns = 6;
constexpr std::size_t tile_rows = 4;

} // namespace

Bestiary::Bestiary(Session& session, const game::Rulebook& rulebook, const game::Level& level)
    : ui_(session.ui()), entries_(entries_of(rulebook, level)), stars_(session.profile().stars()) {}

bool Bestiary::frame() {
    const Box inside = dialog(ui_, "Bestiary", {980, 540}).grown(-20);
    const Box list{inside.min + Vec2(0, 58), {inside.min.x + 570, inside.max.y}};
    tabs(box_at(list.min, {size_of(list).x, 36}));
    const std::vector<const Entry*> entries = listed();
    const std::size_t pages = tiles({list.min + Vec2(0, 44), list.max - Vec2(0, 46)}, entries);
    if (chosen_ < entries.size()) {
        details({{list.max.x + 14, list.min.y}, inside.max}, *entries[chosen_]);
    }
    const Box foot{{list.min.x, list.max.y - 40}, list.max};
    if (pages > 1 &&
        button(ui_, {foot.max - Vec2(130, 40), foot.max},
               {.name = "More", .label = "Page " + std::to_string(page_ + 1) + " of " + std::to_string(pages)})) {
        page_ = (page_ + 1) % pages;
    }
    ui_.text(point_of(foot), "You have " + count_text(stars_, "star"), {Font::small, theme::faint, centred});
    return !button(ui_, box_at(foot.min, {160, 40}), {.name = "Done", .key = escape, .main = true}) &&
           !ui_.take_key('b');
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
    const Vec2 pitch{(size_of(box).x + 4) / names.size(), 0};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (button(ui_, box_at(box.min + pitch * static_cast<float>(i), {pitch.x - 4, size_of(box).y}),
                   {.name = names[i], .chosen = tab_ == static_cast<Tab>(i)})) {
            tab_ = static_cast<Tab>(i);
            page_ = chosen_ = 0;
        }
    }
}

std::size_t Bestiary::tiles(const Box& box, std::span<const Entry* const> entries) {
    constexpr std::size_t capacity = tile_columns * tile_rows;
    const Vec2 pitch = (size_of(box) + 4.F) / Vec2(tile_columns, tile_rows);
    for (std::size_t i = page_ * capacity; i < std::min(entries.size(), (page_ + 1) * capacity); ++i) {
        const Entry& entry = *entries[i];
        const Box tile = box_at(box.min + pitch * Vec2(i % tile_columns, i / tile_columns % tile_rows), pitch - 4.F);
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
            ui_.text(point_of(face, {0, 0.39F}) + Vec2(12, 0), entries[i - 1]->sort == Entry::Sort::end ? "or" : "→",
                     {Font::small, theme::faint, centred});
        }
        if (locked || tab_ == Tab::stars) {
            const Box tag = box_at({face.max.x - 42, face.min.y + 2}, {40, 18});
            ui_.fill(tag, theme::well, 6);
            star_price(ui_, point_of(tag), entry.stars, locked ? theme::faint : theme::gold);
        }
    }
    return (entries.size() + capacity - 1) / capacity;
}

void Bestiary::details(const Box& box, const Entry& entry) {
    ui_.fill(box, theme::well, 8);
    const Box inside = box.grown(-14);
    const float width = size_of(inside).x;
    portrait(ui_, inside.min + 38.F, 76, entry);
    ui_.text(inside.min + Vec2(90, 26), shortened(ui_, entry.tip.title, width - 90, Font::heading),
             {Font::heading, theme::gold});
    ui_.text(inside.min + Vec2(90, 52), shortened(ui_, entry.caption, width - 90, Font::small),
             {Font::small, theme::faint});
    float top = inside.min.y + 88;
    top += 10 + ui_.text({inside.min.x, top}, shortened(ui_, entry.tip.text, 5 * width, Font::body),
                         {Font::body, theme::text, top_left, width})
                    .y;
    const auto room = static_cast<std::size_t>(std::max(inside.max.y - 20 - top, 0.F) / row_height);
    figure_rows(ui_, {{inside.min.x, top}, inside.max},
                std::span(entry.tip.rows).first(std::min(entry.tip.rows.size(), room)));
    if (entry.stars > 0) {
        const bool locked = entry.stars > stars_;
        ui_.text({inside.min.x, inside.max.y - 6},
                 (locked ? "In the campaign, it takes " : "Unlocked by your first ") + count_text(entry.stars, "star"),
                 {Font::small, locked ? theme::gold : theme::good});
    }
}

} // namespace throng::view
