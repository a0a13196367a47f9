// The panel of the tower that the player has picked. Its buttons come before all that changes in size, so that none
// moves from under the pointer.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

using game::Targeting;

constexpr float panel_width = 264;
constexpr float panel_padding = 12;
constexpr float head_height = 48;
constexpr float upgrade_height = 40;
constexpr float sell_height = 34;
constexpr float targeting_height = 80;
/// Of all the cards of a tower's ends. One that is lower than `wordy_card` leaves its words to its tip.
constexpr float choice_height = 172;
constexpr float wordy_card = 80;
/// Not the key that upgrades: one press too many of that must not make a choice that is for good.
constexpr std::array<int, game::most_ends> end_keys{'j', 'k', 'l', 'm'};

bool has_upgrade(const game::TowerKind& kind, const game::Tower& tower) {
    return tower.grade < std::ssize(kind.upgrades);
}

bool has_choice(const game::TowerKind& kind, const game::Tower& tower) {
    return !has_upgrade(kind, tower) && !kind.forms.empty();
}

/// Of any grade or end, so that no upgrade makes the panel move.
float longest_range(const game::TowerKind& kind) {
    float range = kind.radius;
    for (int grade = 0; grade <= std::ssize(kind.upgrades); ++grade) {
        range = std::max(range, kind.weapon_at(grade).range);
    }
    for (const game::TowerKind& form : kind.forms) {
        range = std::max(range, form.weapon.range);
    }
    return range;
}

std::string standing_text(const game::TowerKind& kind, const game::Tower& tower) {
    if (tower.wrecked > 0) {
        return tower.wrecked == game::Tower::trodden ? "Wrecked while creeps are on it"
                                                     : "Wrecked for " + whole_text(std::ceil(tower.wrecked)) + " s";
    }
    if (!kind.fires()) {
        return "Health " + whole_text(std::ceil(tower.health)) + " of " + whole_text(std::ceil(kind.health));
    }
    const std::string grade =
        "Level " + std::to_string(tower.grade + 1) + " of " + std::to_string(kind.upgrades.size() + 1);
    return (tower.end.empty() ? grade : game::title_of(tower.kind)) + "  ·  " + count_text(tower.kills, "kill");
}

/// Along the foot of a button that the player cannot pay for yet.
void show_savings(Ui& ui, const Box& box, double gold, double cost) {
    const Box track{{box.min.x + 8, box.max.y - 8}, {box.max.x - 8, box.max.y - 6}};
    ui.fill(track, theme::well);
    ui.fill({track.min, point_of(track, {static_cast<float>(std::min(gold / cost, 1.)), 1})},
            theme::faded(theme::gold, 0.55F));
}

} // namespace

Vec2 BattleHud::panel_corner(const game::Tower& tower, float overlay_width) {
    /// So that it does not flit to and fro as the map is moved.
    constexpr float reluctance = 60;
    const float middle = on_screen(tower.at).x;
    const float range = on_screen(longest_range(*battle_.rulebook().find_tower(tower.kind)));
    const auto edge = [&](bool left) {
        return left ? screen_margin
                    : std::max(ui_.size().x - screen_margin - overlay_width - panel_width, screen_margin);
    };
    const auto hidden = [&](bool left) {
        return std::max(range + panel_width / 2 - std::abs(edge(left) + panel_width / 2 - middle), 0.F);
    };
    const bool left = panel_place_.left;
    const bool moves = hidden(left) > hidden(!left) + (panel_place_.tower == selected_ ? reluctance : 0);
    panel_place_ = {selected_, left != moves};
    return {edge(panel_place_.left), top_bar + 4};
}

void BattleHud::mark_tower(const game::Tower& tower) {
    const game::TowerKind& kind = battle_.kind_of(tower);
    const game::Weapon weapon = kind.weapon_at(tower.grade);
    const Vec2 place = on_screen(tower.at);
    ui_.set_layer(Layer::map);
    if (kind.fires()) {
        show_range(tower.at, weapon, theme::text);
    }
    ui_.circle(place, on_screen(kind.radius) + 4, {0, 0, 0, 0}, theme::gold, 2);
    if (has_upgrade(kind, tower) && kind.weapon_at(tower.grade + 1).range != weapon.range) {
        ui_.circle(place, on_screen(kind.weapon_at(tower.grade + 1).range), {0, 0, 0, 0},
                   theme::faded(theme::good, 0.8F));
    }
    if (tower.targeting == Targeting::spot) {
        ui_.circle(on_screen(tower.spot), 14, theme::faded(theme::well, 0.6F), {0, 0, 0, 0});
        ui_.icon("icon_target", {.at = on_screen(tower.spot), .size = 26, .tint = theme::gold});
    }
    ui_.set_layer(Layer::panels);
}

void BattleHud::tower_panel(float overlay_width) {
    if (!selected_) {
        return;
    }
    const game::Tower tower = battle_.tower(selected_); // a copy, as a button may sell it
    const game::TowerKind& kind = battle_.kind_of(tower);
    const game::Weapon weapon = kind.weapon_at(tower.grade);
    const game::Weapon next = kind.weapon_at(tower.grade + (has_upgrade(kind, tower) ? 1 : 0));
    const std::vector<TipRow> rows =
        rows_of(game::figures_of(weapon, battle_.level()), game::figures_of(next, battle_.level()));
    const TextStyle words{Font::small, theme::faint, top_left, panel_width - 2 * panel_padding};
    mark_tower(tower);

    const bool aims = kind.fires() && !weapon.centred;
    const bool grows = kind.fires() || !kind.upgrades.empty() || !kind.forms.empty();
    const float trade = (grows ? upgrade_height : 0) + sell_height;
    const float body_top = head_height + trade + (aims ? targeting_height : 0);
    const float body = has_choice(kind, tower) ? choice_height
                       : kind.fires()          ? row_height * static_cast<float>(rows.size())
                                               : ui_.measure(kind.about, words).y;
    const Box box = box_at(panel_corner(tower, overlay_width), {panel_width, body_top + body + 2 * panel_padding});
    const Box inside = box.grown(-panel_padding);
    const auto strip = [&](float top, float height) {
        return box_at(inside.min + Vec2(0, top), {size_of(inside).x, height});
    };
    panel(ui_, box);
    panel_head(strip(0, head_height), tower);
    if (aims) {
        targeting_buttons(strip(head_height + trade, targeting_height), tower);
    }
    if (has_choice(kind, tower)) {
        const float pitch = choice_height / static_cast<float>(kind.forms.size());
        for (std::size_t index = 0; index < kind.forms.size(); ++index) {
            end_card(strip(body_top + 3 + pitch * static_cast<float>(index), pitch - 3), tower, index);
        }
    } else if (kind.fires()) {
        figure_rows(ui_, strip(body_top, body), rows);
    } else {
        ui_.text(strip(body_top, body).min, kind.about, words);
    }
    trade_buttons(strip(head_height, trade), tower);
    if (button(ui_, box_at({inside.max.x - 24, inside.min.y - 4}, {28, 28}),
               {.name = "Close", .icon = "icon_close", .bare = true})) {
        selected_ = {};
        hand_ = hand_.holds == Hand::Holds::spot ? Hand{} : hand_;
    }
}

/// Until the ends can be chosen, their turrets beside the name show what the upgrades lead to.
void BattleHud::panel_head(const Box& box, const game::Tower& tower) {
    constexpr float pitch = 30;
    const game::TowerKind& kind = battle_.kind_of(tower);
    const std::span<const game::TowerKind> ahead =
        std::span(kind.forms).first(has_upgrade(kind, tower) ? kind.forms.size() : 0);
    Vec2 at{box.max.x - pitch * static_cast<float>(ahead.size() + 1), box.min.y - 4};
    ui_.text(box.min + Vec2(0, 10), shortened(ui_, game::title_of(kind.name), at.x - box.min.x - 4, Font::heading),
             {Font::heading, theme::gold});
    ui_.text(box.min + Vec2(0, 34), shortened(ui_, standing_text(kind, tower), size_of(box).x, Font::small),
             {Font::small, tower.wrecked > 0 ? theme::bad : theme::text});
    for (const game::TowerKind& form : ahead) {
        const Box place = box_at(at, {28, 28});
        ui_.fill(place, theme::unlit, 7);
        ui_.icon(form.sprite, {.at = point_of(place),
                               .size = 28,
                               .degrees = -90,
                               .tint = theme::faded({}, battle_.is_locked(form.stars) ? 0.35F : 1)});
        if (ui_.area("Ahead: " + form.name, place).hovered) {
            show_end(place, tower, form);
        }
        at.x += pitch;
    }
}

void BattleHud::show_end(const Box& box, const game::Tower& tower, const game::TowerKind& form) {
    constexpr float beside = panel_width + 20;
    ui_.set_layer(Layer::map);
    ui_.circle(on_screen(tower.at), on_screen(form.weapon.range), {0, 0, 0, 0}, theme::good, 2);
    std::vector<TipRow> rows = rows_of(game::figures_of(form.weapon, battle_.level()));
    for (const TipRow& now :
         rows_of(game::figures_of(battle_.kind_of(tower).weapon_at(tower.grade), battle_.level()))) {
        if (const auto same = std::ranges::find(rows, now.label, &TipRow::label);
            same != rows.end() && same->value != now.value) {
            same->next = std::exchange(same->value, now.value);
        }
    }
    if (!battle_.crowd()) {
        rows.push_back({"Cost", exact_text(form.cost)});
    }
    const std::string lock =
        battle_.is_locked(form.stars) ? "\nIt unlocks at " + count_text(form.stars, "star") + "." : "";
    constexpr float below_notices = 150;
    const Vec2 at{point_of(box).x + (panel_place_.left ? beside : -beside), below_notices};
    tip(ui_, {at, at}, {game::title_of(form.name), form.about + lock, rows});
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
    const Vec2 picture{face.min.x + text_left / 2, wordy ? face.min.y + 29 : point_of(face).y};
    ui_.icon(form.sprite,
             {.at = picture, .size = wordy ? 50.F : 36.F, .degrees = -90, .tint = theme::faded({}, live ? 1 : 0.45F)});
    const float line = wordy ? face.min.y + 14 : point_of(face).y;
    if (locked) {
        ui_.icon("icon_lock", {.at = picture, .size = 22, .tint = theme::text});
    } else {
        key_cap(ui_, wordy ? picture + Vec2(0, 35) : picture + Vec2(18, 8), end_keys.at(index), ink);
    }
    float price_width = 0;
    if (locked || !battle_.crowd()) {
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
        constexpr float lines = 2.7F; // three, less what their breaks waste
        ui_.text(face.min + Vec2(text_left, 26), shortened(ui_, form.about, lines * room, Font::tiny),
                 {Font::tiny, ink, top_left, room});
    }
    if (press.hovered) {
        show_end(box, tower, form);
    }
    if (press.clicked || ui_.take_key(end_keys.at(index))) {
        give(order); // or it says why not
    }
}

void BattleHud::targeting_buttons(const Box& box, const game::Tower& tower) {
    constexpr auto names = choices_of(Targeting{});
    ui_.text(box.min + Vec2(0, 7), "Aims at", {Font::small, theme::faint});
    key_cap(ui_, {box.max.x - 9, box.min.y + 6}, 't');
    const Vec2 pitch{(size_of(box).x + 3) / 3, 30};
    std::optional<Targeting> picked;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Box place = box_at(box.min + Vec2(0, 18) + pitch * Vec2(i % 3, i / 3), pitch - 3.F);
        const auto targeting = static_cast<Targeting>(i);
        if (button(ui_, place,
                   {.name = game::title_of(names[i]), .chosen = tower.targeting == targeting, .font = Font::small})) {
            picked = targeting;
        }
    }
    if (ui_.take_key('t')) {
        picked = static_cast<Targeting>((static_cast<std::size_t>(tower.targeting) + 1) % names.size());
    }
    if (picked == Targeting::spot) {
        // It takes up its last spot at once, and a click on the map moves that.
        const float reach = 0.999F * battle_.kind_of(tower).weapon_at(tower.grade).range;
        give({.aim = tower.at, .targeting = picked, .at = tower.at + limited(tower.spot - tower.at, reach)});
        hand_ = {Hand::Holds::spot};
    } else if (picked) {
        give({.aim = tower.at, .targeting = picked});
        hand_ = hand_.holds == Hand::Holds::spot ? Hand{} : hand_;
    }
}

/// There is no button to upgrade if the box has room only for the one to sell.
void BattleHud::trade_buttons(const Box& box, const game::Tower& tower) {
    const game::TowerKind& kind = battle_.kind_of(tower);
    const auto price = [&](double gold) { return battle_.crowd() ? "" : " for " + exact_text(gold); };
    const Box upper = box_at(box.min, {size_of(box).x, upgrade_height - 3});
    if (has_upgrade(kind, tower)) {
        const game::Order upgrade{.upgrade = tower.at};
        const double cost = kind.upgrades[tower.grade].cost;
        const bool live = !battle_.refusal(upgrade);
        // The key works all the same, and says what is lacking.
        if (button(ui_, upper,
                   {.name = "Upgrade",
                    .icon = "icon_up",
                    .key = 'u',
                    .main = live,
                    .enabled = live,
                    .label = "Upgrade" + price(cost)}) ||
            ui_.take_key('u')) {
            give(upgrade);
        } else if (!live && battle_.gold() < cost) {
            show_savings(ui_, upper, battle_.gold(), cost);
        }
    } else if (size_of(box).y > upgrade_height) {
        ui_.fill(upper, theme::well, 7);
        const auto is_open = [&](const game::TowerKind& form) { return !battle_.is_locked(form.stars); };
        ui_.text(point_of(upper),
                 std::ranges::any_of(kind.forms, is_open) ? "Choose its end below"
                 : kind.forms.empty()                     ? "Fully upgraded"
                                                          : "Stars will unlock its ends",
                 {Font::body, theme::faint, centred});
    }
    if (button(ui_, {{box.min.x, box.max.y - sell_height}, box.max - Vec2(0, 6)},
               {.name = "Sell", .key = 's', .font = Font::small, .label = "Sell" + price(battle_.refund(tower))})) {
        give({.sell = tower.at});
    }
}

} // namespace throng::view
