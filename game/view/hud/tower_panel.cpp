// The panel of the tower that the player has picked. Its buttons come before all that changes in size, so that none
// moves from under the pointer.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

using game::Targeting;

constexpr float panel_padding = 12;
constexpr float head_height = 48;
/// Of a row of buttons for a finger, with the gap under it.
constexpr float finger_row = Ui::finger_size + 4;
constexpr float upgrade_height = 40;
constexpr float sell_height = 34;
constexpr float targeting_height = 80;
/// Of all the cards of a tower's ends.
constexpr float choice_height = 172;
/// With room for the longest stats, or for the ends.
constexpr float docked_height = 320;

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
    return (tower.end.empty() ? grade : game::title_of(tower.kind)) + "  ·  " + counted(tower.kills, "kill");
}

/// Along the foot of a button that the player cannot pay for yet.
void show_savings(Ui& ui, const Box& box, double gold, double cost) {
    const Box track{{box.min.x + 8, box.max.y - 8}, {box.max.x - 8, box.max.y - 6}};
    ui.fill(track, theme::well);
    ui.fill({track.min, point_of(track, {static_cast<float>(std::min(gold / cost, 1.)), 1})},
            theme::faded(theme::gold, 0.55F));
}

} // namespace

/// At an edge of the screen or beside a gate, wherever it hides least of the gates and the tower's range.
Box BattleHud::place_panel(const game::Tower& tower, Vec2 size, float overlay_width) {
    constexpr float reluctance = 60; // so that it does not flit to and fro as the map is moved
    constexpr float tallest = 400;   // so that no upgrade makes it move
    constexpr float gate_worth = 4;  // against the same width of the range
    const float top = layout_.room.min.y + 4;
    const float last = std::max(layout_.room.max.x - screen_margin - overlay_width - size.x, screen_margin);
    const float range = on_screen(longest_range(*battle_.rulebook().find_tower(tower.kind)));
    std::vector<float> places{last, screen_margin};
    std::vector<Box> gates;
    for (const Box& gate : gates_of(battle_)) {
        gates.push_back({on_screen(gate.min), on_screen(gate.max)});
        places.insert(places.end(), {gates.back().min.x - size.x, gates.back().max.x});
    }
    const auto hidden = [&](float left) {
        float sum = std::max(range + size.x / 2 - std::abs(left + size.x / 2 - on_screen(tower.at).x), 0.F);
        for (const Box& gate : gates) {
            const Box part = overlap_of(gate, box_at({left, top}, {size.x, tallest}));
            sum += is_empty(part) ? 0 : gate_worth * size_of(part).x * size_of(part).y / size_of(gate).y;
        }
        return sum;
    };
    float left = std::clamp(panel_.min.x, screen_margin, last);
    float least = panel_of_ == selected_ ? hidden(left) - reluctance : std::numeric_limits<float>::infinity();
    for (const float place : places) {
        if (place >= screen_margin && place <= last && hidden(place) < least) {
            left = place;
            least = hidden(place);
        }
    }
    return box_at({left, top}, {size.x, std::min(size.y, layout_.room.max.y - top - 4)});
}

/// Over the shop. The map slides, to show as much of the tower's range as there is room for.
Box BattleHud::dock_panel(const game::Tower& tower, Vec2 size) {
    const Vec2 end = ui_.size() - screen_margin;
    const int axis = ui_.narrow() ? 1 : 0;
    const float height = ui_.narrow() ? std::max(std::min(size.y, ui_.size().y * 0.48F), end.y - layout_.wave.min.y)
                                      : end.y - layout_.room.min.y - 2;
    const Box box{{ui_.narrow() ? screen_margin : end.x - size.x, end.y - height}, end};
    if (panel_of_ != selected_ || panel_.min != box.min) {
        const float free = box.min[axis] - layout_.room.min[axis];
        const float clear =
            std::min(on_screen(longest_range(*battle_.rulebook().find_tower(tower.kind))) + 8, free / 2);
        Vec2 aside{0, 0};
        aside[axis] =
            std::min(box.min[axis] - clear - (on_screen(tower.at) - viewport_.leant() / ui_.unit())[axis], 0.F);
        viewport_.lean(aside);
    }
    return box;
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
    if (panel_of_ != selected_) {
        open_end_.reset();
    }
    if (!selected_ || !is_panel_docked()) {
        viewport_.lean({0, 0});
    }
    if (!selected_) {
        panel_of_ = {};
        return;
    }
    const game::Tower tower = battle_.tower(selected_); // a copy, as a button may sell it
    const game::TowerKind& kind = battle_.kind_of(tower);
    const game::Weapon weapon = kind.weapon_at(tower.grade);
    const game::Weapon next = kind.weapon_at(tower.grade + (has_upgrade(kind, tower) ? 1 : 0));
    const std::vector<TipRow> rows =
        rows_of(game::stats_of(weapon, battle_.level()), game::stats_of(next, battle_.level()));
    const bool coarse = ui_.coarse();
    const float width = ui_.narrow() ? ui_.size().x - 2 * screen_margin : coarse ? 308.F : 264.F;
    const TextStyle words{Font::small, theme::faint, top_left, width - 2 * panel_padding};
    mark_tower(tower);

    const bool aims = kind.fires() && !weapon.centred;
    const bool grows = kind.fires() || !kind.upgrades.empty() || !kind.forms.empty();
    const float trade = coarse ? finger_row : (grows ? upgrade_height : 0) + sell_height;
    const float targeting = !aims ? 0 : coarse ? finger_row : targeting_height;
    const float choice = coarse ? std::max(152.F, finger_row * static_cast<float>(kind.forms.size())) : choice_height;
    const float body = has_choice(kind, tower) ? choice
                       : kind.fires()          ? row_height * static_cast<float>(rows.size())
                                               : ui_.measure(kind.about, words).y;
    const float height = head_height + trade + targeting + body + 2 * panel_padding;
    const Vec2 size{width, grows && (is_panel_docked() || open_end_) ? docked_height : height};
    panel_ = is_panel_docked() ? dock_panel(tower, size) : place_panel(tower, size, overlay_width);
    panel_of_ = selected_;
    panel(ui_, panel_);
    const Box inside = panel_.grown(-panel_padding);
    panel_head(box_at(inside.min, {size_of(inside).x, head_height}), tower);
    const Box below{inside.min + Vec2(0, head_height), inside.max + Vec2(0, 6)};
    if (open_end_ && *open_end_ < kind.forms.size()) {
        return end_page(below, tower, *open_end_);
    }
    const Vec2 corner = ui_.begin_scroll("Tower", {below.min, below.max + Vec2(7, 0)}, {0, trade + targeting + body});
    const auto strip = [&](float top, float high) { return box_at(corner + Vec2(0, top), {size_of(inside).x, high}); };
    if (aims) {
        targeting_buttons(strip(trade, targeting), tower);
    }
    if (has_choice(kind, tower)) {
        const float pitch = choice / static_cast<float>(kind.forms.size());
        for (std::size_t index = 0; index < kind.forms.size(); ++index) {
            end_card(strip(trade + targeting + 3 + pitch * static_cast<float>(index), pitch - 3), tower, index);
        }
    } else if (kind.fires()) {
        stat_rows(ui_, strip(trade + targeting, body), rows);
    } else {
        ui_.text(strip(trade + targeting, body).min, kind.about, words);
    }
    trade_buttons(strip(0, trade), tower);
    ui_.end_scroll();
}

/// Until the ends can be chosen, their turrets beside the name show what the upgrades lead to.
void BattleHud::panel_head(const Box& box, const game::Tower& tower) {
    const float side = ui_.target(28);
    const float pitch = side + 2;
    const game::TowerKind& kind = battle_.kind_of(tower);
    const std::size_t ahead = has_upgrade(kind, tower) ? kind.forms.size() : 0;
    Vec2 at{box.max.x + 6 - pitch * static_cast<float>(ahead + 1), box.min.y - 4};
    const float room = at.x - box.min.x - 4;
    const Font font = ui_.coarse() ? Font::tiny : Font::small;
    ui_.text(box.min + Vec2(0, 10), shortened(ui_, game::title_of(kind.name), room, Font::heading),
             {Font::heading, theme::gold});
    ui_.text(box.min + Vec2(0, 34),
             shortened(ui_, standing_text(kind, tower), ui_.coarse() ? room : size_of(box).x, font),
             {font, tower.wrecked > 0 ? theme::bad : theme::text});
    for (std::size_t index = 0; index < ahead; ++index) {
        const game::TowerKind& form = kind.forms[index];
        const Box place = box_at(at, Vec2(side));
        ui_.fill(place, open_end_ == index ? theme::button_chosen : theme::unlit, 7);
        ui_.icon(form.sprite, {.at = point_of(place),
                               .size = side,
                               .degrees = -90,
                               .tint = theme::faded({}, battle_.is_locked(form.stars) ? 0.35F : 1)});
        const Press press = ui_.area("Ahead: " + form.name, place);
        if (ui_.coarse() && press.clicked) {
            open_end_ = open_end_ == index ? std::nullopt : std::optional(index);
        } else if (!ui_.coarse() && press.hovered) {
            show_end(tower, form);
        }
        at.x += pitch;
    }
    if (button(ui_, box_at(at, Vec2(side)), {.name = "Close", .icon = "icon_close", .bare = true})) {
        selected_ = {};
        hand_ = hand_.holds == Hand::Holds::spot ? Hand{} : hand_;
    }
}

void BattleHud::targeting_buttons(const Box& box, const game::Tower& tower) {
    constexpr auto names = choices_of(Targeting{});
    const auto shifted = [&](std::size_t by) {
        return static_cast<Targeting>((static_cast<std::size_t>(tower.targeting) + by) % names.size());
    };
    std::optional<Targeting> picked;
    if (ui_.coarse()) { // one row, which goes round them
        constexpr Vec2 side{Ui::finger_size, Ui::finger_size};
        if (button(ui_, box_at(box.min, side), {.name = "Last aim", .icon = "icon_back", .bare = true})) {
            picked = shifted(names.size() - 1);
        }
        const bool spot = tower.targeting == Targeting::spot;
        const Box rest{box.min + Vec2(side.x + 4, 0), {box.max.x, box.min.y + side.y}};
        const Box next{rest.min, rest.max - Vec2(spot ? side.x + 4 : 0, 0)};
        if (button(ui_, next,
                   {.name = "Next aim",
                    .font = Font::small,
                    .label = "Aims at: " + game::title_of(name_of(tower.targeting))})) {
            picked = shifted(1);
        }
        ui_.icon("icon_back", {.at = point_of(next, {1, 0.5F}) - Vec2(22, 1), .size = 20, .degrees = 180});
        if (spot &&
            button(ui_, box_at(rest.max - side, side),
                   {.name = "Spot", .icon = "icon_target", .chosen = hand_.holds == Hand::Holds::spot, .bare = true})) {
            hand_ = hand_ == Hand{} ? Hand{Hand::Holds::spot} : Hand{};
        }
    } else {
        ui_.text(box.min + Vec2(0, 7), "Aims at", {Font::small, theme::faint});
        key_cap(ui_, {box.max.x - 9, box.min.y + 6}, 't');
        const Vec2 pitch{(size_of(box).x + 3) / 3, 30};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Box place = box_at(box.min + Vec2(0, 18) + pitch * Vec2(i % 3, i / 3), pitch - 3.F);
            const auto targeting = static_cast<Targeting>(i);
            if (button(
                    ui_, place,
                    {.name = game::title_of(names[i]), .chosen = tower.targeting == targeting, .font = Font::small})) {
                picked = targeting;
            }
        }
    }
    if (ui_.take_key('t')) {
        picked = shifted(1);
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

void BattleHud::trade_buttons(const Box& box, const game::Tower& tower) {
    const game::TowerKind& kind = battle_.kind_of(tower);
    const auto price = [&](double gold) { return battle_.sandbox_crowd() ? "" : " for " + exact_text(gold); };
    const bool grows = kind.fires() || !kind.upgrades.empty() || !kind.forms.empty();
    Box upper = box_at(box.min, {size_of(box).x, upgrade_height - 3});
    Box sell{{box.min.x, box.max.y - sell_height}, box.max - Vec2(0, 6)};
    if (ui_.coarse()) { // side by side
        upper = box_at(box.min, {size_of(box).x * 0.63F, Ui::finger_size});
        sell = {{grows ? upper.max.x + 8 : box.min.x, box.min.y}, {box.max.x, upper.max.y}};
    }
    if (has_upgrade(kind, tower)) {
        const game::Order upgrade{.upgrade = tower.at};
        const double cost = kind.upgrades[tower.grade].cost;
        const bool live = !battle_.refusal(upgrade);
        // The key works all the same, and says what is lacking.
        if (button(ui_, upper,
                   {.name = "Upgrade",
                    .icon = "icon_up",
                    .key = ui_.coarse() ? 0 : 'u',
                    .main = live,
                    .enabled = live,
                    .label = "Upgrade" + price(cost)}) ||
            ui_.take_key('u')) {
            give(upgrade);
        } else if (!live && battle_.gold() < cost) {
            show_savings(ui_, upper, battle_.gold(), cost);
        }
    } else if (grows) {
        ui_.fill(upper, theme::well, 7);
        const auto is_open = [&](const game::TowerKind& form) { return !battle_.is_locked(form.stars); };
        ui_.text(point_of(upper),
                 std::ranges::any_of(kind.forms, is_open) ? "Choose its end below"
                 : kind.forms.empty()                     ? "Fully upgraded"
                                                          : "Stars will unlock its ends",
                 {ui_.coarse() ? Font::small : Font::body, theme::faint, centred});
    }
    if (button(ui_, sell,
               {.name = "Sell",
                .key = ui_.coarse() ? 0 : 's',
                .enabled = ui_.time() >= sells_from_,
                .font = Font::small,
                .label = "Sell" + price(battle_.refund(tower))}) ||
        ui_.take_key('s')) {
        give({.sell = tower.at});
    }
}

} // namespace throng::view
