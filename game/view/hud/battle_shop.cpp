// The cards of the towers and the powers, along the bottom of a battle.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

constexpr std::string_view tower_keys = "1234567890";
constexpr std::string_view power_keys = "qwer";
constexpr float ware_gap = 3;
/// From one card to the next. Where they would be narrower, they take several pages.
constexpr float widest_pitch = 78;
constexpr float narrowest_pitch = 41;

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

void BattleHud::shop(const Box& box) {
    constexpr float divider = 8; // before the powers
    const std::vector<Ware> all = wares();
    if (all.empty()) {
        return;
    }
    for (const Ware& ware : all) {
        if (ui_.take_key(ware.key)) {
            pick(ware);
        }
    }
    const float room = size_of(box).x - 2 * bar_padding - divider + ware_gap;
    const std::size_t slots = std::clamp<std::size_t>(static_cast<std::size_t>(room / narrowest_pitch), 1, all.size());
    const std::size_t page = slots < all.size() ? slots - 1 : slots;
    first_ware_ = first_ware_ < all.size() && page < all.size() ? first_ware_ : 0;
    const float pitch = std::min(room / static_cast<float>(slots), widest_pitch);
    const Box plate = box_at(box.min, size_of(box) - Vec2(room - pitch * static_cast<float>(slots), 0));
    panel(ui_, plate);
    const Vec2 size{pitch - ware_gap, size_of(box).y - 2 * bar_padding};
    Vec2 corner = box.min + bar_padding;
    for (const Ware& ware : std::span(all).subspan(first_ware_, std::min(page, all.size() - first_ware_))) {
        corner.x += ware.hand == Hand{Hand::Holds::power, 0} ? divider : 0;
        card(box_at(corner, size), ware);
        corner.x += pitch;
    }
    if (page < all.size() && button(ui_, box_at(plate.max - bar_padding - size, size),
                                    {.name = "More towers and powers", .icon = "icon_play", .bare = true})) {
        first_ware_ += page;
    }
}

void BattleHud::pick(const Ware& ware) {
    if (battle_.is_locked(ware.stars)) {
        session_.notify(ware.name + " is locked until you have " + count_text(ware.stars, "star") + ".");
        session_.speaker().play(Sound::refusal);
        return;
    }
    hand_ = hand_ == ware.hand ? Hand{} : ware.hand;
    selected_ = {};
    tapped_.reset();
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
    }
    const Colour plain = locked ? mix(theme::button, theme::well, 0.6F) : theme::button;
    const Box face = button_face(ui_, box, hand_ == ware.hand ? theme::button_chosen : plain, press);
    const float width = size_of(face).x;

    const double wait = power != nullptr ? battle_.cooldown(power->name) : 0;
    const bool usable = !locked && wait <= 0 && (tower == nullptr || can_afford(tower->cost));
    const Vec2 middle = point_of(face, {0.5F, 0}) + Vec2(width < 60 ? 2 : 0, width < 60 ? 27 : 22);
    const float across = tower != nullptr && !is_wall(*tower) ? 46 : tower != nullptr || power != nullptr ? 32 : 22;
    ui_.icon(ware.sprite, {.at = middle,
                           .size = across * (width < 60 ? 0.8F : 1),
                           .degrees = tower != nullptr ? -35.F : 0,
                           .tint = theme::faded({}, usable ? 1 : 0.4F)});
    if (ware.key != 0) {
        ui_.text(face.min + Vec2(8, 9), std::string(1, static_cast<char>(std::toupper(ware.key))),
                 {Font::small, theme::faint, centred});
    }
    const Font font = ui_.measure(ware.name, {Font::small}).x <= width - 4 ? Font::small : Font::tiny;
    ui_.text(point_of(face, {0.5F, 1}) - Vec2(0, 24), shortened(ui_, ware.name, width, font),
             {font, locked ? theme::faint : theme::text, centred});

    const Vec2 foot = point_of(face, {0.5F, 1}) - Vec2(0, 9);
    if (locked) {
        ui_.icon("icon_lock", {.at = middle, .size = 20, .tint = theme::text});
        star_price(ui_, foot, ware.stars, theme::faint);
    } else if (tower != nullptr) {
        ui_.text(foot, battle_.crowd() ? "free" : exact_text(tower->cost),
                 {Font::small, usable ? theme::gold : theme::bad, centred});
    } else if (wait > 0) {
        const Box bar = box_at(face.min + Vec2(6, 36), {width - 12, 4});
        ui_.fill(bar, theme::well, 2);
        ui_.fill({bar.min, point_of(bar, {1 - static_cast<float>(std::min(wait / power->weapon.reload, 1.)), 1})},
                 theme::gold, 2);
        ui_.text(foot, whole_text(std::ceil(wait)) + " s", {Font::small, theme::faint, centred});
    } else {
        ui_.text(foot, power != nullptr ? "ready" : "walls",
                 {Font::small, power != nullptr ? theme::good : theme::faint, centred});
    }
    if (press.hovered) {
        Tip about = tower != nullptr   ? entry_of(*tower, battle_.level()).tip
                    : power != nullptr ? entry_of(*power, battle_.level()).tip
                                       : Tip{"Clear", "Drag over walls to sell them all. Other towers stay."};
        about.text += locked ? "\nLocked until you have " + count_text(ware.stars, "star") + "." : "";
        tip(ui_, box, about);
    }
}

} // namespace throng::view
