// What a finger does on the map. It cannot hover and it hides what it touches, so a tower waits as a ghost until it is
// confirmed, and whatever is dragged floats above it.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

/// In the interface's units: how far above the finger, and how near to a ghost a second tap confirms it.
constexpr float finger_lift = 56;
constexpr float tap_slack = Ui::finger_size / 2;

} // namespace

Vec2 BattleHud::above_finger(Vec2 at) const {
    return at - Vec2(0, finger_lift / on_screen(1.F));
}

void BattleHud::use_finger() {
    const std::optional<Vec2> tap = viewport_.clicked() ? viewport_.pointer() : std::nullopt;
    if (tower_in_hand() == nullptr) { // a power or a spot costs nothing, and the crowd does not wait
        return tap ? carry_out(preview(*tap)) : instruct();
    }
    bool confirmed = tap && ghost_ && on_screen(length(*tap - *ghost_)) < tap_slack;
    if (const std::optional<Viewport::Drag> drag = viewport_.drag()) {
        ghost_ = above_finger(drag->to);
    } else if (tap && !confirmed && battle_.tower_at(*tap)) {
        return pick_tower();
    } else if (tap && !confirmed) {
        ghost_ = tap;
    }
    if (!ghost_) {
        return instruct();
    }
    const Offer offer = preview(*ghost_);
    if (!viewport_.drag()) {
        const Vec2 place = on_screen(offer.at);
        confirmed = ask_to_confirm(offer, Box{place, place}.grown(offer.radius)) || confirmed;
    }
    show_remark(offer);
    if (confirmed) {
        carry_out(offer);
    }
}

/// Letting go builds it, or uses it. Over the shop that puts it back; a tower that cannot stand there waits to be
/// moved.
void BattleHud::carry_from_shop() {
    const Vec2 at = above_finger(viewport_.camera().to_world(ui_.input().pointer));
    carrying_ = ui_.input().down;
    if (layout_.shop.contains(ui_.pointer()) || !layout_.room.contains(on_screen(at))) {
        hand_ = carrying_ ? hand_ : Hand{};
        return;
    }
    const Offer offer = preview(at);
    show_remark(offer);
    if (!carrying_ && offer.orders.empty() && tower_in_hand() != nullptr) {
        ghost_ = at;
    } else if (!carrying_) {
        carry_out(offer);
    }
}

bool BattleHud::ask_to_confirm(const Offer& offer, const Box& extent) {
    constexpr float apart = 26; // so that the ghost can still be taken hold of
    constexpr Vec2 size{Ui::finger_size + 6 + 92, Ui::finger_size};
    const Box room = layout_.room.grown(-4);
    const bool above = extent.min.y - apart - size.y > room.min.y + 40; // which is the remark's
    Vec2 corner{point_of(extent).x - size.x / 2, above ? extent.min.y - apart - size.y : extent.max.y + apart};
    if (size_of(extent).y > size_of(extent).x + size.y) { // beside a row that runs down the screen
        const bool right = extent.max.x + apart + size.x < room.max.x;
        corner = {right ? extent.max.x + apart : extent.min.x - apart - size.x, point_of(extent).y - size.y / 2};
    }
    for (const int axis : {0, 1}) {
        corner[axis] = std::max(std::min(corner[axis], room.max[axis] - size[axis]), room.min[axis]);
    }
    ui_.reserve(extent);
    ui_.set_layer(Layer::panels);
    ui_.fill(box_at(corner, size).grown(3), theme::veil, 10);
    const bool dropped =
        button(ui_, box_at(corner, Vec2(size.y)), {.name = "Cancel", .icon = "icon_close", .bare = true});
    const bool agreed = button(ui_, {corner + Vec2(size.y + 6, 0), corner + size},
                               {.name = "Confirm",
                                .icon = "icon_tick",
                                .main = !offer.orders.empty(),
                                .enabled = !offer.orders.empty(),
                                .label = hand_.holds == Hand::Holds::clearing ? "Sell" : "Build"});
    ui_.set_layer(Layer::map);
    if (dropped) {
        cancel();
    }
    return agreed;
}

void BattleHud::instruct() {
    const game::TowerKind* const kind = tower_in_hand();
    std::string words = "Tap the spot to aim at";
    if (kind != nullptr) {
        words = game::title_of(kind->name) +
                (is_wall(*kind) ? ": drag a row. Two fingers move the map" : ": tap where it should stand");
    } else if (hand_.holds == Hand::Holds::power) {
        words = game::title_of(battle_.rulebook().powers.at(hand_.index).name) + ": tap where to use it";
    } else if (hand_.holds == Hand::Holds::clearing) {
        words = "Drag over walls to sell them";
    }
    Box room = layout_.room;
    if (selected_ && is_panel_docked()) {
        room.max = ui_.narrow() ? Vec2(room.max.x, panel_.min.y) : Vec2(panel_.min.x, room.max.y);
    }
    words = shortened(ui_, words, size_of(room).x - 40, Font::small);
    const Box plate =
        box_around(point_of(room, {0.5F, 1}) - Vec2(0, 19), {ui_.measure(words, {Font::small}).x + 24, 26});
    ui_.reserve(plate);
    ui_.set_layer(Layer::panels);
    ui_.fill(plate, theme::faded(theme::button_chosen, 0.92F), 13);
    ui_.text(point_of(plate), words, {Font::small, theme::text, centred});
    ui_.set_layer(Layer::map);
}

} // namespace throng::view
