// The cards of the towers and the powers.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

constexpr std::string_view tower_keys = "1234567890";
constexpr std::string_view power_keys = "qwer";
/// A card that is lower has its price in a corner.
constexpr float tall_card = 62;

int key_at(std::string_view keys, std::size_t index) {
    return index < keys.size() ? keys[index] : 0;
}

} // namespace

struct BattleHud::Ware {
    Hand hand;
    int key = 0;
    std::string name;
    std::string_view sprite;
    int stars = 0;
};

std::vector<BattleHud::Ware> BattleHud::wares() const {
    const game::Rulebook& rulebook = battle_.rulebook();
    std::vector<Ware> all;
    for (std::size_t i = 0; i < rulebook.towers.size(); ++i) {
        const game::TowerKind& kind = rulebook.towers[i];
        all.push_back(
            {{Hand::Holds::tower, i}, key_at(tower_keys, i), game::title_of(kind.name), kind.sprite, kind.stars});
    }
    if (std::ranges::any_of(rulebook.towers, is_wall)) {
        all.push_back({{Hand::Holds::clearing}, 'd', "Clear", "icon_close"});
    }
    for (std::size_t i = 0; i < rulebook.powers.size(); ++i) {
        const game::PowerKind& kind = rulebook.powers[i];
        all.push_back(
            {{Hand::Holds::power, i}, key_at(power_keys, i), game::title_of(kind.name), kind.sprite, kind.stars});
    }
    return all;
}

std::size_t BattleHud::count_wares() const {
    const std::vector<Ware> all = wares();
    return static_cast<std::size_t>(
        std::count_if(all.begin(), all.end(), [&](const Ware& ware) { return is_on_show(ware); }));
}

/// A small screen has no room for what is locked.
bool BattleHud::is_on_show(const Ware& ware) const {
    return ui_.roomy() || !battle_.is_locked(ware.stars);
}

void BattleHud::shop(bool shown) {
    std::vector<Ware> all = wares();
    for (const Ware& ware : all) {
        if (ui_.take_key(ware.key)) {
            pick(ware);
        }
    }
    std::erase_if(all, [&](const Ware& ware) { return !is_on_show(ware); });
    if (!shown || all.empty()) {
        return;
    }
    const std::size_t columns = layout_.columns;
    const Vec2 cells(columns, (all.size() + columns - 1) / columns);
    panel(ui_, layout_.shop);
    const Vec2 corner = ui_.begin_scroll("Shop", layout_.shop.grown(-layout_.padding),
                                         cells * layout_.pitch + Vec2(layout_.divider, 0) - ware_gap);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Vec2 apart{all[i].hand.holds == Hand::Holds::power ? layout_.divider : 0, 0};
        card(box_at(corner + Vec2(i % columns, i / columns) * layout_.pitch + apart, layout_.pitch - ware_gap), all[i]);
    }
    ui_.end_scroll();
}

void BattleHud::pick(const Ware& ware) {
    if (battle_.is_locked(ware.stars)) {
        session_.notify(ware.name + " is locked until you have " + counted(ware.stars, "star") + ".");
        session_.speaker().play(Sound::refusal);
        return;
    }
    hand_ = hand_ == ware.hand ? Hand{} : ware.hand;
    selected_ = {};
    ghost_.reset();
    stroke_.reset();
}

void BattleHud::card(const Box& box, const Ware& ware) {
    const game::Rulebook& rulebook = battle_.rulebook();
    const game::TowerKind* tower = ware.hand.holds == Hand::Holds::tower ? &rulebook.towers[ware.hand.index] : nullptr;
    const game::PowerKind* power = ware.hand.holds == Hand::Holds::power ? &rulebook.powers[ware.hand.index] : nullptr;
    const bool locked = battle_.is_locked(ware.stars);
    const Press press = ui_.area(tower != nullptr || power != nullptr ? ware.name : "Clear walls", box);
    if (press.clicked) {
        pick(ware);
    } else if (press.held && ui_.input().touch && !carrying_ && !locked && (tower != nullptr || power != nullptr) &&
               !layout_.shop.contains(ui_.pointer())) {
        hand_ = {};
        pick(ware);
        carrying_ = true;
    }
    const Colour plain = locked ? mix(theme::button, theme::well, 0.6F) : theme::button;
    const Box face = button_face(ui_, box, hand_ == ware.hand ? theme::button_chosen : plain, press);
    const float width = size_of(face).x;
    const bool tall = size_of(face).y >= tall_card;
    const bool slim = width < 60 || !tall;
    const bool keyed = ware.key != 0 && !ui_.by_finger() && tall;

    const double wait = power != nullptr ? battle_.cooldown(power->name) : 0;
    const bool usable = !locked && wait <= 0 && (tower == nullptr || can_afford(tower->cost));
    const Vec2 middle = point_of(face, {0.5F, 0}) + (!tall ? Vec2(tower != nullptr ? 9 : 0, size_of(face).y / 2 - 4)
                                                     : slim && keyed ? Vec2(2, 27)
                                                                     : Vec2(0, 22));
    const float across = tower != nullptr && !is_wall(*tower) ? 46 : tower != nullptr || power != nullptr ? 32 : 22;
    ui_.icon(ware.sprite, {.at = middle,
                           .size = across * (!tall  ? 0.72F
                                             : slim ? 0.8F
                                                    : 1),
                           .degrees = tower != nullptr ? -35.F : 0,
                           .tint = theme::faded({}, usable ? 1 : 0.4F)});
    if (hand_ == ware.hand && ui_.by_finger()) { // a second tap puts it down
        ui_.icon("icon_close", {.at = point_of(face, {1, 0}) + Vec2(-7, 7), .size = 10});
    } else if (keyed) {
        ui_.text(face.min + Vec2(8, 9), std::string(1, static_cast<char>(std::toupper(ware.key))),
                 {Font::small, theme::faint, centred});
    }
    const Font font = tall && ui_.measure(ware.name, {Font::small}).x <= width - 4 ? Font::small : Font::tiny;
    const Colour ink = !tall && power != nullptr && usable ? theme::good : locked ? theme::faint : theme::text;
    ui_.text(point_of(face, {0.5F, 1}) - Vec2(0, tall ? 24 : 7), shortened(ui_, ware.name, width, font),
             {font, ink, centred});

    const Vec2 foot = tall ? point_of(face, {0.5F, 1}) - Vec2(0, 9) : face.min + Vec2(3, 9);
    const auto write = [&](const std::string& words, Colour colour) {
        ui_.text(foot, words, {Font::small, colour, {tall ? 0.5F : 0, 0.5F}});
    };
    if (locked) {
        ui_.icon("icon_lock", {.at = middle, .size = 20, .tint = theme::text});
        star_price(ui_, foot, ware.stars, theme::faint);
    } else if (tower != nullptr) {
        write(!battle_.sandbox_crowd() ? exact_text(tower->cost)
              : tall                   ? "free"
                                       : "",
              usable ? theme::gold : theme::bad);
    } else if (wait > 0) {
        const Box bar = box_at(point_of(face, {0, 1}) + Vec2(6, tall ? -35 : -18), {width - 12, 4});
        ui_.fill(bar, theme::well, 2);
        ui_.fill({bar.min, point_of(bar, {1 - static_cast<float>(std::min(wait / power->weapon.reload, 1.)), 1})},
                 theme::gold, 2);
        write(whole_text(std::ceil(wait)) + " s", theme::faint);
    } else if (tall) {
        write(power != nullptr ? "ready" : "walls", power != nullptr ? theme::good : theme::faint);
    }
    if (press.hovered) {
        Tip about = tower != nullptr   ? entry_of(*tower, battle_.level()).tip
                    : power != nullptr ? entry_of(*power, battle_.level()).tip
                                       : Tip{"Clear", "Drag over walls to sell them all. Other towers stay."};
        about.text += locked ? "\nLocked until you have " + counted(ware.stars, "star") + "." : "";
        // Beside a shop that runs down the edge, and clear of the finger.
        const Vec2 beside{layout_.shop.min.x - 160, layout_.room.min.y};
        tip(ui_,
            layout_.shop.min.x > layout_.room.max.x ? Box{beside, beside}
                                                    : Box{{box.min.x, layout_.shop.min.y + layout_.padding}, box.max},
            about);
    }
}

} // namespace throng::view
