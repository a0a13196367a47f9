// The ends that a tower may become, in its panel.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

/// A card that is lower leaves its words to its tip.
constexpr float wordy_card = 70;
/// Not the key that upgrades: one press too many of that must not make a choice that is for good.
constexpr std::array<int, game::most_ends> end_keys{'j', 'k', 'l', 'm'};

} // namespace

Tip BattleHud::about_end(const game::Tower& tower, const game::TowerKind& form) {
    const game::Weapon now = battle_.kind_of(tower).weapon_at(tower.grade);
    const std::string lock =
        battle_.is_locked(form.stars) ? "\nIt unlocks at " + counted(form.stars, "star") + "." : "";
    ui_.set_layer(Layer::map);
    ui_.circle(on_screen(tower.at), on_screen(form.weapon.range), {0, 0, 0, 0},
               form.weapon.range < now.range ? theme::bad : theme::good, 2);
    ui_.set_layer(Layer::panels);
    return {game::title_of(form.name), form.about + lock,
            rows_of(game::stats_of(now, battle_.level()), game::stats_of(form.weapon, battle_.level()))};
}

/// The tip lies beside the panel or at an edge, at the top or the bottom, wherever it hides least of the range.
void BattleHud::show_end(const game::Tower& tower, const game::TowerKind& form) {
    constexpr Vec2 usual{300, 250};
    Tip about = about_end(tower, form);
    if (!battle_.sandbox_crowd()) {
        about.rows.push_back({"Cost", exact_text(form.cost)});
    }
    const Box room = layout_.room.grown(-4);
    const Vec2 middle = on_screen(tower.at);
    const Box range = Box{middle, middle}.grown(
        on_screen(std::max(form.weapon.range, battle_.kind_of(tower).weapon_at(tower.grade).range)));
    Vec2 best{0, 0};
    float least = std::numeric_limits<float>::infinity();
    for (const float left : {panel_.min.x - usual.x, panel_.max.x, room.min.x, room.max.x - usual.x}) {
        for (const bool low : {false, true}) {
            const Box place = box_at({left, low ? room.max.y - usual.y : room.min.y}, usual);
            const Box part = overlap_of(place, range);
            const float hidden = is_empty(part) ? 0 : size_of(part).x * size_of(part).y;
            if (left >= room.min.x && place.max.x <= room.max.x + 1 && is_empty(overlap_of(place, panel_).grown(-1)) &&
                hidden < least) {
                least = hidden;
                best = point_of(place, {0.5F, low ? 1 : 0}) + Vec2(0, low ? 14 : -14);
            }
        }
    }
    tip(ui_, {best, best}, about);
}

void BattleHud::end_page(const Box& box, const game::Tower& tower, std::size_t index) {
    constexpr float side = Ui::finger_size;
    const game::TowerKind& kind = battle_.kind_of(tower);
    const game::TowerKind& form = kind.forms[index];
    const Tip about = about_end(tower, form);
    const TextStyle style{Font::small, theme::text, top_left, size_of(box).x};
    const float words = ui_.measure(about.text, style).y + 6;
    const Vec2 corner = ui_.begin_scroll(form.name, {box.min + Vec2(0, side + 6), box.max + Vec2(7, 0)},
                                         {0, words + row_height * static_cast<float>(about.rows.size())});
    ui_.text(corner, about.text, style);
    stat_rows(ui_, {corner + Vec2(0, words), box.max}, about.rows);
    ui_.end_scroll();
    const game::Order order{.upgrade = tower.at, .into = form.name};
    const bool live = !battle_.refusal(order);
    const bool ahead = tower.grade < std::ssize(kind.upgrades);
    const std::string price = battle_.sandbox_crowd() ? "" : " for " + exact_text(form.cost);
    if (button(ui_, box_at(box.min, Vec2(side)), {.name = "Back", .icon = "icon_back", .bare = true})) {
        open_end_.reset();
    }
    if (button(ui_, {box.min + Vec2(side + 4, 0), {box.max.x, box.min.y + side}},
               {.name = "Become",
                .main = live,
                .enabled = live,
                .label = (ahead ? "Later: " : "") + about.title + price})) {
        give(order);
        open_end_.reset();
        sells_from_ = ui_.time() + 0.6F;
    }
}

void BattleHud::end_card(const Box& box, const game::Tower& tower, std::size_t index) {
    constexpr float text_left = 56;
    const game::TowerKind& form = battle_.kind_of(tower).forms[index];
    const game::Order order{.upgrade = tower.at, .into = form.name};
    const bool locked = battle_.is_locked(form.stars);
    const bool live = !battle_.refusal(order);
    const bool wordy = size_of(box).y >= wordy_card;
    const Press press = ui_.area("End: " + form.name, box);
    const Box face =
        button_face(ui_, box, live ? theme::button : mix(theme::button, theme::well, 0.5F), live ? press : Press{});
    const Colour ink = live ? theme::text : theme::faded(theme::faint, 0.75F);
    if (live) {
        ui_.outline(face, theme::button_main, 7, 1.5F);
    }
    const Vec2 picture{face.min.x + text_left / 2, wordy && !ui_.coarse() ? face.min.y + 29 : point_of(face).y};
    ui_.icon(form.sprite,
             {.at = picture, .size = wordy ? 50.F : 36.F, .degrees = -90, .tint = theme::faded({}, live ? 1 : 0.45F)});
    const float line = wordy ? face.min.y + 14 : point_of(face).y;
    if (locked) {
        ui_.icon("icon_lock", {.at = picture, .size = 22, .tint = theme::text});
    } else if (!ui_.coarse()) {
        key_cap(ui_, wordy ? picture + Vec2(0, 35) : picture + Vec2(18, 8), end_keys.at(index), ink);
    }
    float price_width = 0;
    if (locked || !battle_.sandbox_crowd()) {
        const Vec2 end{face.max.x - 8, line};
        price_width = 20 + ui_.text(end, exact_text(locked ? form.stars : form.cost),
                                    {Font::body,
                                     live     ? theme::gold
                                     : locked ? theme::text
                                              : theme::bad,
                                     flush_right})
                               .x;
        ui_.icon(locked ? "icon_star" : "icon_gold",
                 {.at = end + Vec2(8 - price_width, 0), .size = 16, .tint = locked ? theme::gold : Colour{}});
    }
    const float room = size_of(face).x - text_left - 6;
    ui_.text({face.min.x + text_left, line},
             shortened(ui_, game::title_of(form.name), room - price_width - 4, Font::body), {Font::body, ink});
    if (wordy) {
        const float lines = std::floor((size_of(face).y - 28) / 12) * 0.9F; // less what their breaks waste
        ui_.text(face.min + Vec2(text_left, 26), shortened(ui_, form.about, std::min(lines, 2.7F) * room, Font::tiny),
                 {Font::tiny, ink, top_left, room});
    }
    if (press.hovered && !ui_.coarse()) {
        show_end(tower, form);
    }
    if (press.clicked && ui_.coarse()) {
        open_end_ = index;
    } else if (press.clicked || ui_.take_key(end_keys.at(index))) {
        give(order); // or it says why not
    }
}

} // namespace throng::view
