// What the player does on the map itself.
#include <game/view/hud/battle_hud.hpp>

#include <game/view/hud/battle_news.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/hud/wall_row.hpp>

namespace throng::view {
namespace {

using game::Deed;

/// A maze's walls must stand flush, so a tower that overlaps something is slid to the nearest place where it fits.
game::Order nudged(const game::Battle& battle, const game::Order& order) {
    constexpr int rings = 10;
    const game::TowerKind* kind = battle.rulebook().towers.find(order.build);
    if (!battle.has_maze() || kind == nullptr || !battle.refusal(order)) {
        return order;
    }
    game::Order moved = order;
    const auto fits = [&](Vec2 at) {
        moved.at = Vec2{std::round(at.x), std::round(at.y)};
        return !battle.refusal(moved);
    };
    return place_near(*order.at, rings, kind->radius / rings, fits) ? moved : order;
}

Sound sound_of(Deed deed) {
    switch (deed) {
    case Deed::build:
        return Sound::build;
    case Deed::upgrade:
        return Sound::upgrade;
    case Deed::sell:
        return Sound::sell;
    case Deed::call:
        return Sound::wave;
    default:
        return Sound::click;
    }
}

} // namespace

Box BattleHud::lay_out(BattleView& view) {
    layout_ = BattleLayout(ui_, count_wares());
    minimap_.paint_ground(ui_, layout_.minimap, viewport_, view);
    return layout_.room;
}

void BattleHud::frame(Effects& effects, bool paused, float overlay_width) {
    effects_ = paused ? nullptr : &effects;
    pulse_ += paused ? 0 : ui_.time() - last_frame_;
    last_frame_ = ui_.time();
    if (selected_ && !battle_.simulation().world().has<game::Tower>(selected_)) {
        selected_ = {};
        hand_ = {};
    }
    carrying_ = carrying_ && ui_.live();
    bool docked = false;
    if (ui_.live()) {
        if (!battle_.sandbox_crowd()) {
            const Box room = layout_.room;
            const bool leaks = leak_strip(ui_, battle_, room.min + Vec2(screen_margin, 2), skipped_);
            const bool under = leaks && !ui_.roomy();
            boss_bars(ui_, battle_, {(room.max.x - overlay_width) / 2, room.min.y + (under ? 35.F : 2.F)});
        }
        ui_.set_layer(Layer::map);
        show_next_wave(std::exchange(wave_asked_, false));
        if (overlay_width == 0) {
            show_hint();
        }
        use_hand();
        ui_.set_layer(Layer::panels);
        docked = selected_ && is_panel_docked();
        tower_panel(overlay_width);
    }
    status_panel();
    shop(!docked);
    if (docked && layout_.wave.min.y > layout_.room.min.y) { // the panel lies there too
        return;
    }
    minimap_.frame(ui_, battle_, viewport_, layout_.room, hinted_place());
    if (const std::optional<int> crowd = battle_.sandbox_crowd()) {
        crowd_panel(layout_.wave, *crowd);
    } else {
        wave_panel(layout_.wave);
    }
}

void BattleHud::pass_click(Overlay& overlay) const {
    const std::optional<Vec2> at = viewport_.pointer();
    if (!at || !viewport_.clicked()) {
        return;
    }
    if (battle_.tower_at(*at)) {
        overlay.let_go();
    } else if (hand_ == Hand{}) {
        overlay.pick(battle_.simulation(), viewport_.camera(), *at);
    }
}

bool BattleHud::cancel() {
    ghost_.reset();
    carrying_ = false;
    if (viewport_.drop_drag() || stroke_) {
        stroke_.reset();
        return true;
    }
    if (hand_ != Hand{}) {
        hand_ = {};
        return true;
    }
    return static_cast<bool>(std::exchange(selected_, {}));
}

void BattleHud::give(const game::Order& order) {
    const std::optional<std::string> refusal = replay_ ? "This is a replay: it takes no orders." : battle_.give(order);
    if (refusal) {
        session_.notify(*refusal);
        session_.speaker().play(Sound::refusal);
        return;
    }
    const std::optional<Vec2> place = order.upgrade ? order.upgrade : order.sell ? order.sell : order.at;
    const Deed deed = order.deed();
    if (place && effects_ != nullptr && (deed == Deed::build || deed == Deed::upgrade || deed == Deed::sell)) {
        effects_->spray(Puff::dust, {*place, 10, 1.2F, 2.2F, 10});
        effects_->spray(Puff::glint,
                        {.at = *place, .count = deed == Deed::build ? 0 : 10, .scatter = 26, .tint = theme::gold});
    }
    session_.speaker().play(sound_of(deed));
}

game::Order BattleHud::order_for(Vec2 at) const {
    switch (hand_.holds) {
    case Hand::Holds::tower:
        return {.build = battle_.rulebook().towers.at(hand_.index).name, .at = at};
    case Hand::Holds::power:
        return {.power = battle_.rulebook().powers.at(hand_.index).name, .at = at};
    default:
        return {.aim = battle_.tower(selected_).at, .targeting = game::Targeting::spot, .at = at};
    }
}

const game::TowerKind* BattleHud::tower_in_hand() const {
    return hand_.holds == Hand::Holds::tower ? &battle_.rulebook().towers.at(hand_.index) : nullptr;
}

bool BattleHud::can_afford(double cost) const {
    constexpr double rounding = 1e-6; // bounties are fractions that do not add up exactly
    return battle_.sandbox_crowd() || cost <= battle_.gold() + rounding;
}

void BattleHud::use_hand() {
    if (viewport_.cancelled()) {
        cancel();
    }
    const game::TowerKind* const kind = tower_in_hand();
    const bool draws = hand_.holds == Hand::Holds::clearing || (kind != nullptr && is_wall(*kind));
    if (kind == nullptr || !ui_.input().touch) {
        ghost_.reset();
    }
    if (!draws || !ui_.input().touch) {
        stroke_.reset();
    }
    viewport_.set_drawing(draws);
    viewport_.set_handle(ghost_);
    const std::optional<Vec2> pointer = viewport_.pointer();
    if (hand_ == Hand{}) {
        carrying_ = false;
        pick_tower();
    } else if (carrying_) {
        carry_from_shop();
    } else if (draws && (ui_.input().touch ? drag_walls_by_finger() : drag_walls())) {
        ghost_.reset();
    } else if (ui_.input().touch) {
        use_finger();
    } else if (pointer && kind != nullptr && battle_.tower_at(*pointer)) {
        pick_tower();
    } else if (pointer) {
        const Offer offer = preview(*pointer);
        show_remark(offer);
        if (viewport_.clicked()) {
            carry_out(offer);
        }
    }
}

void BattleHud::pick_tower() {
    const std::optional<Vec2> pointer = viewport_.pointer();
    if (!pointer) {
        return;
    }
    Entity under = battle_.tower_at(*pointer);
    if (!under && ui_.input().touch) { // however small it looks, it is as large as a finger
        float nearest = Ui::finger_size / 2;
        for (const Entity tower : battle_.towers()) {
            if (const float distance = on_screen(length(battle_.tower(tower).at - *pointer)); distance < nearest) {
                nearest = distance;
                under = tower;
            }
        }
    }
    if (viewport_.clicked()) {
        selected_ = under == selected_ ? Entity{} : under;
        hand_ = {};
    } else if (under && under != selected_ && !ui_.input().touch && !is_wall(battle_.kind_of(battle_.tower(under)))) {
        const game::Tower& tower = battle_.tower(under);
        show_range(tower.at, battle_.kind_of(tower).weapon_at(tower.grade), theme::faded(theme::text, 0.85F));
    }
}

/// A mouse keeps a tower in hand for the next click. A finger, which has no right button, keeps only walls.
void BattleHud::carry_out(const Offer& offer) {
    if (offer.orders.empty()) {
        if (offer.remark && offer.remark->colour == theme::bad) {
            session_.notify(offer.remark->text);
            session_.speaker().play(Sound::refusal);
        }
        return;
    }
    for (const game::Order& order : offer.orders) {
        give(order);
    }
    ghost_.reset();
    stroke_.reset();
    const game::TowerKind* const kind = tower_in_hand();
    const bool kept = kind != nullptr ? can_afford(kind->cost) && (is_wall(*kind) || !ui_.input().touch)
                                      : hand_.holds == Hand::Holds::clearing;
    hand_ = kept ? hand_ : Hand{};
}

BattleHud::Offer BattleHud::preview(Vec2 at) {
    const game::Order order = nudged(battle_, order_for({std::round(at.x), std::round(at.y)}));
    const std::optional<std::string> refusal = battle_.refusal(order);
    const Colour colour = refusal ? theme::bad : theme::text;
    Offer offer{battle_.has_maze() ? *order.at : at, 14};
    if (const game::TowerKind* kind = tower_in_hand()) {
        offer.radius = on_screen(kind->radius);
        if (!is_wall(*kind)) {
            show_range(offer.at, kind->weapon, colour);
        }
        if (!refusal && battle_.has_maze()) {
            std::vector<Block> blocks = game::blocks_of(battle_);
            blocks.push_back(battle_.wall_of(*kind, *order.at));
            offer.remark = show_tracks(std::move(blocks));
        }
        if (is_wall(*kind) && (!offer.remark || offer.remark->colour != theme::bad)) {
            offer.remark = {"Drag for a row", theme::panel_edge};
        }
        show_ghost(*kind, offer.at, !refusal);
    } else {
        const bool power = hand_.holds == Hand::Holds::power;
        const float area =
            power ? battle_.rulebook().powers.at(hand_.index).weapon.area
                  : battle_.kind_of(battle_.tower(selected_)).weapon_at(battle_.tower(selected_).grade).area;
        offer.radius = std::max(on_screen(area), offer.radius);
        show_course(refusal ? std::vector<Vec2>() : battle_.course(order), offer.radius);
        ui_.circle(on_screen(offer.at), offer.radius, theme::faded(refusal ? theme::bad : theme::gold, 0.2F), colour,
                   2);
        ui_.icon("icon_target", {.at = on_screen(offer.at), .size = 26, .tint = colour});
    }
    if (refusal) {
        offer.remark = {*refusal, colour};
    } else {
        offer.orders = {order};
    }
    return offer;
}

void BattleHud::show_ghost(const game::TowerKind& kind, Vec2 at, bool allowed) {
    const Figure ghost{.at = on_screen(at),
                       .size = 2.4F * on_screen(kind.radius),
                       .degrees = -90,
                       .tint = theme::faded(allowed ? Colour{} : theme::bad, allowed ? 0.85F : 0.6F)};
    if (kind.fires()) {
        ui_.icon("plinth", ghost);
    }
    ui_.icon(kind.sprite, ghost);
}

void BattleHud::show_remark(const Offer& offer) {
    if (!offer.remark) {
        return;
    }
    const Vec2 place = on_screen(offer.at);
    ui_.set_layer(Layer::front);
    if (ui_.coarse()) { // beside the place, it would hide too much of a small map
        ui_.reserve(Box{place, place}.grown(offer.radius + 24));
        banner(ui_, point_of(layout_.room, {0.5F, 0}) + Vec2(0, 6), {0.5F, 0}, offer.remark->text,
               offer.remark->colour);
    } else {
        // Straight above, it would hide the wall that is being built.
        const float aside = !battle_.has_maze() ? 0.F : place.x < ui_.size().x / 2 ? 1.F : -1.F;
        notice(ui_, place + Vec2(aside, -1) * (offer.radius + 12), {0.5F - aside / 2, 1}, offer.remark->text,
               offer.remark->colour);
    }
    ui_.set_layer(Layer::map);
}

void BattleHud::show_range(Vec2 at, const game::Weapon& weapon, Colour colour) {
    const float radius = on_screen(weapon.range);
    ui_.circle(on_screen(at), radius, theme::faded(colour, 0.13F), theme::shadow, 4);
    ui_.circle(on_screen(at), radius, {0, 0, 0, 0}, colour);
}

/// Chevrons as wide as what rolls, and a ring where it comes to rest.
void BattleHud::show_course(std::span<const Vec2> course, float radius) {
    if (course.size() < 2) {
        return;
    }
    Vec2 last = on_screen(course.front());
    const Vec2 end = on_screen(course.back());
    for (std::size_t i = 1; i < course.size(); ++i) {
        const Vec2 at = on_screen(course[i]);
        if (length(at - last) < radius * 1.4F || length(end - at) < radius) {
            continue;
        }
        const Vec2 ahead = unit(course[i] - course[i - 1]) * radius;
        const std::array chevron{at - ahead * 0.4F + perpendicular(ahead) * 0.7F, at + ahead * 0.2F,
                                 at - ahead * 0.4F - perpendicular(ahead) * 0.7F};
        const float wave = static_cast<float>(i) / static_cast<float>(course.size()) - pulse_;
        ui_.line(chevron, theme::faded(theme::well, 0.6F), 7);
        ui_.line(chevron, mix(theme::gold, theme::text, wave - std::floor(wave)), 3.5F);
        last = at;
    }
    ui_.circle(end, radius, theme::faded(theme::gold, 0.15F), theme::faded(theme::text, 0.7F));
}

} // namespace throng::view
