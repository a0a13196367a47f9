// The panel of the tower that the player has picked.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

using game::Targeting;

constexpr float panel_width = 264;
constexpr float panel_padding = 12;
constexpr float head_height = 50;
constexpr float targeting_height = 84;
constexpr float trade_height = 76;

/// A place on the screen that the panel should not hide, and how much that would matter.
struct Sight {
    Vec2 at;
    float worth;
};

/// The road counts for more the nearer it is, and most where the crowd comes towards the tower.
void add_road(std::vector<Sight>& sights, const Path& path, Vec2 tower, float range) {
    constexpr float most_samples = 150;
    const float stride = std::max(24.F, path.length() / most_samples);
    for (int sample = 0; static_cast<float>(sample) * stride <= path.length(); ++sample) {
        const Wayline line = path.at(static_cast<float>(sample) * stride);
        const float ranges = length(line.at - tower) / std::max(range, 1.F);
        const float worth =
            (dot(line.direction, tower - line.at) > 0 ? 3.F : 1.F) * (ranges < 1 ? 4 : 0.5F + 1 / ranges);
        for (const float lane : {-0.4F, 0.F, 0.4F}) {
            sights.push_back({line.point(lane), worth * stride / 24});
        }
    }
}

/// Of the places for a panel whose corner lies in `corners`, one that hides little and is near the tower.
Vec2 best_corner(const Box& corners, Vec2 size, Vec2 tower, std::span<const Sight> sights) {
    constexpr int columns = 40;
    constexpr int rows = 8;
    constexpr float cost_of_distance = 0.06F;
    Vec2 best = corners.min;
    float least = std::numeric_limits<float>::max();
    for (int place = 0; place < columns * rows; ++place) {
        const int row = place / columns;
        const Box box = box_at(point_of(corners, Vec2(place % columns, row) / Vec2(columns - 1, rows - 1)), size);
        const Box margin = box.grown(8);
        float cost = cost_of_distance * length(point_of(box) - tower) + (box.grown(36).contains(tower) ? 1e6F : 0);
        for (const Sight& sight : sights) {
            cost += margin.contains(sight.at) ? sight.worth : 0;
        }
        if (cost < least) {
            least = cost;
            best = box.min;
        }
    }
    return best;
}

} // namespace

Vec2 BattleHud::panel_corner(const game::Tower& tower, float range, Vec2 size, float overlay_width) {
    constexpr float worth_of_tower = 6;
    const Vec2 first{screen_margin, top_bar + (battle_.hint() != nullptr ? 48 : 4)};
    const Vec2 room = ui_.size() - size - Vec2(screen_margin + overlay_width, bottom_bar + 4);
    const Box corners{first, {std::max(room.x, first.x), std::max(room.y, first.y)}};
    if (panel_place_.tower != selected_ || panel_place_.camera != viewport_.camera() ||
        panel_place_.overlay_width != overlay_width) {
        std::vector<Sight> sights;
        for (const PathRef& path : battle_.simulation().paths().all()) {
            add_road(sights, *path, tower.at, range);
        }
        for (const Entity other : battle_.towers()) {
            sights.push_back({battle_.tower(other).at, worth_of_tower});
        }
        for (Sight& sight : sights) {
            sight.at = on_screen(sight.at);
        }
        panel_place_ = {selected_, viewport_.camera(), overlay_width,
                        best_corner(corners, size, on_screen(tower.at), sights)};
    }
    const Vec2 corner = panel_place_.corner;
    return {std::min(corner.x, corners.max.x), std::clamp(corner.y, corners.min.y, corners.max.y)};
}

void BattleHud::tower_panel(float overlay_width) {
    if (!selected_) {
        return;
    }
    const game::Tower tower = battle_.tower(selected_); // a copy, as a button may sell it
    const game::TowerKind& kind = battle_.kind_of(tower);
    const game::Weapon weapon = kind.weapon_at(tower.grade);
    const game::Weapon next = kind.weapon_at(std::min(tower.grade + 1, static_cast<int>(kind.upgrades.size())));
    const Vec2 place = on_screen(tower.at);
    ui_.set_layer(Layer::map);
    show_range(tower.at, weapon, theme::text);
    ui_.circle(place, on_screen(kind.radius) + 4, {0, 0, 0, 0}, theme::gold, 2);
    if (next.range != weapon.range) {
        ui_.circle(place, on_screen(next.range), {0, 0, 0, 0}, theme::faded(theme::good, 0.8F));
    }
    if (tower.targeting == Targeting::spot) {
        ui_.icon("icon_target", {.at = on_screen(tower.spot), .size = 26, .tint = theme::gold});
    }
    ui_.set_layer(Layer::panels);
    if (hand_.holds == Hand::Holds::spot) {
        return;
    }

    const std::vector<TipRow> rows =
        rows_of(game::figures_of(weapon, battle_.level()), game::figures_of(next, battle_.level()));
    const float rows_height = row_height * static_cast<float>(rows.size()) + 8;
    const float height =
        head_height + rows_height + (weapon.centred ? 0 : targeting_height) + trade_height + 2 * panel_padding;
    const Vec2 size{panel_width, height};
    const Box box = box_at(panel_corner(tower, std::max(weapon.range, next.range), size, overlay_width), size);
    panel(ui_, box);
    const Box inside = box.grown(-panel_padding);
    ui_.text(inside.min + Vec2(0, 10), shortened(ui_, game::title_of(kind.name), 190, Font::heading),
             {Font::heading, theme::gold});
    const std::string grade =
        "Level " + std::to_string(tower.grade + 1) + " of " + std::to_string(kind.upgrades.size() + 1);
    const std::string kills = count_text(tower.kills, "kill");
    ui_.text(inside.min + Vec2(0, 33),
             tower.wrecked == game::Tower::trodden ? "Wrecked while creeps are on it"
             : tower.wrecked > 0                   ? "Wrecked for " + whole_text(std::ceil(tower.wrecked)) + " s"
                                                   : grade + "  ·  " + kills,
             {Font::small, tower.wrecked > 0 ? theme::bad : theme::text});
    figure_rows(ui_, {inside.min + Vec2(0, head_height), inside.max}, rows);
    if (!weapon.centred) {
        targeting_buttons({inside.min + Vec2(0, head_height + rows_height), inside.max}, tower);
    }
    trade_buttons({{inside.min.x, inside.max.y - trade_height}, inside.max}, tower);
    if (button(ui_, box_at({inside.max.x - 24, inside.min.y - 4}, {28, 28}),
               {.name = "Close", .icon = "icon_close", .bare = true})) {
        selected_ = {};
    }
}

void BattleHud::targeting_buttons(const Box& box, const game::Tower& tower) {
    constexpr auto names = choices_of(Targeting{});
    constexpr auto automatic = static_cast<std::size_t>(Targeting::spot);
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
        picked = static_cast<Targeting>(std::min(static_cast<std::size_t>(tower.targeting) + 1, automatic) % automatic);
    }
    if (picked == Targeting::spot) {
        hand_ = {Hand::Holds::spot};
    } else if (picked) {
        give({.aim = tower.at, .targeting = picked});
    }
}

void BattleHud::trade_buttons(const Box& box, const game::Tower& tower) {
    const std::vector<game::Upgrade>& upgrades = battle_.kind_of(tower).upgrades;
    const bool best = static_cast<std::size_t>(tower.grade) >= upgrades.size();
    const auto price = [&](double gold) { return battle_.crowd() ? "" : " for " + exact_text(gold); };
    const game::Order upgrade{.upgrade = tower.at};
    if (button(ui_, box_at(box.min, {size_of(box).x, 40}),
               {.name = "Upgrade",
                .icon = best ? "" : "icon_up",
                .key = best ? 0 : 'u',
                .main = !battle_.refusal(upgrade),
                .enabled = !best,
                .label = best ? "Fully upgraded" : "Upgrade" + price(upgrades[tower.grade].cost)})) {
        give(upgrade);
    }
    if (button(ui_, {box.min + Vec2(0, 44), box.max},
               {.name = "Sell", .key = 's', .font = Font::small, .label = "Sell" + price(battle_.refund(tower))})) {
        give({.sell = tower.at});
    }
}

} // namespace throng::view
