#include <game/view/ui/viewport.hpp>

#include <utility>

namespace throng::view {
namespace {

constexpr float notches_to_double = 3;
/// The closest view has at least this many pixels to a world unit.
constexpr float closest_scale = 8;
constexpr float farthest_notch = -3;
/// In the interface's units: how far a press may wander and still be a click, and how fast the arrows move the map.
constexpr float click_slack = 8;
constexpr float arrow_speed = 700;
/// How near to a handle a press takes it, and how far inside the room a finger may drag the edge of the map.
constexpr float handle_reach = 36;
constexpr float edge_slack = 90;
/// An upright phone begins at most so much closer than the whole map: creeps can then be told apart.
constexpr float upright_notches = 3.6F;
/// Two fingers zoom once their spread has changed by so many notches. Each new scale has the ground painted anew.
constexpr float pinch_slack = 0.3F;
constexpr float pinch_step = 1.F / 12;
/// Of a fling's speed, and of what is left to lean, in a second.
constexpr float glide_friction = 5;
constexpr float lean_haste = 14;

} // namespace

void Viewport::update(const Ui& ui, const Box& room, double seconds) {
    const float brief = std::min(static_cast<float>(seconds), 0.1F);
    if (const float ratio = ui.unit() / std::exchange(unit_, ui.unit()); ratio != 1 && moved_) { // the view stays
        camera_ = Camera{camera_.scale * ratio}.panned(camera_.origin * ratio);
        room_ = {room_.min * ratio, room_.max * ratio};
        leant_ *= ratio;
    }
    if (const Box pixels{room.min * ui.unit(), room.max * ui.unit()};
        pixels.min != room_.min || pixels.max != room_.max) {
        fit(pixels, ui.narrow());
    }
    const Input& input = ui.input();
    const bool over_map = ui.live() && !ui.covers(input.pointer) && input.pointer.x >= 0;
    if (over_map && input.wheel != 0) {
        zoom_at(input.wheel, input.pointer);
    }
    if (ui.live()) {
        camera_ = camera_.panned(input.arrows * (-arrow_speed * ui.unit() * brief));
    }
    follow_fingers(ui);
    follow_pointer(ui, brief);
    drift(ui, brief);
    keep_in_sight(ui);
    pointer_ = over_map ? std::optional(camera_.to_world(input.pointer)) : std::nullopt;
}

/// A room that only changes its height, as when a browser's own bars come and go, leaves the player's view alone.
void Viewport::fit(const Box& room, bool narrow) {
    const bool stays = moved_ && std::abs(size_of(room).x - size_of(room_).x) < 0.01F * size_of(room).x;
    room_ = room;
    const float whole = Camera::fitting(world_, room_).scale;
    const float filling = notches_to_double * std::log2(std::max(size_of(room_).y / size_of(world_).y / whole, 1.F));
    close_notches_ = narrow && filling >= 1 ? std::min(filling, upright_notches) : 0;
    if (stays) {
        notches_ = notches_to_double * std::log2(camera_.scale / whole);
    } else {
        notches_ = 0;
        leant_ = {0, 0};
        camera_ = Camera::fitting(world_, room_);
        if (begins_close_) {
            show_all();
        }
    }
}

void Viewport::follow_fingers(const Ui& ui) {
    const std::vector<Vec2>& fingers = ui.input().fingers;
    if (fingers.size() != 2 || !ui.live()) {
        pinch_.reset();
        return;
    }
    const Vec2 middle = (fingers[0] + fingers[1]) / 2.F;
    const float spread = std::max(length(fingers[0] - fingers[1]), 1.F);
    if (!pinch_ && !ui.covers(middle)) {
        pinch_ = {camera_.to_world(middle), spread, notches_};
    }
    if (!pinch_) {
        return;
    }
    const float gain = notches_to_double * std::log2(spread / pinch_->spread);
    pinch_->zooms = pinch_->zooms || std::abs(gain) > pinch_slack;
    if (const float wanted = std::max(pinch_->notches + gain, std::min(pinch_->notches, 0.F));
        pinch_->zooms && (std::abs(wanted - notches_) > pinch_step || wanted == 0)) {
        set_notches(wanted, middle);
    }
    camera_ = camera_.panned(middle - camera_.to_screen(pinch_->place));
    moved_ = true;
}

void Viewport::follow_pointer(const Ui& ui, float seconds) {
    const Input& input = ui.input();
    const bool down = input.down || input.dragging;
    if (down && !was_down_) {
        glide_ = {0, 0};
    }
    if (down && !was_down_ && ui.live() && !ui.covers(input.pointer)) {
        grip_ = input.pointer;
        left_button_ = input.down;
        const bool handled = handle_ && length(camera_.to_screen(*handle_) - input.pointer) < handle_reach * ui.unit();
        corner_ = (drawing_ || handled) && left_button_ ? std::optional(camera_.to_world(input.pointer)) : std::nullopt;
        dragged_ = false;
    }
    was_down_ = down;
    if (input.dragging || !ui.live()) {
        drop_drag();
    }
    drag_.reset();
    if (input.fingers.size() > 1) { // the press is neither a drag nor a click
        grip_.reset();
        glide_ = {0, 0};
    }
    if (grip_ && (dragged_ || length(input.pointer - *grip_) > click_slack * ui.unit())) {
        if (corner_) {
            drag_ = {*corner_, camera_.to_world(input.pointer), !down};
        } else {
            camera_ = camera_.panned(input.pointer - *grip_);
            moved_ = true;
            if (input.touch && down && dragged_) {
                glide_ = mix(glide_, (input.pointer - *grip_) / std::max(seconds, 1e-3F), std::min(30 * seconds, 1.F));
            }
        }
        dragged_ = true;
        grip_ = input.pointer;
    }
    const bool released = grip_ && !down && !dragged_ && ui.live();
    clicked_ = released && left_button_;
    cancelled_ = released && !left_button_;
    if (!down) {
        grip_.reset();
    }
}

void Viewport::drift(const Ui& ui, float seconds) {
    if (!was_down_) {
        camera_ = camera_.panned(glide_ * seconds);
        glide_ *= 1 - glide_friction * seconds;
    }
    const Vec2 before = camera_.origin;
    const Vec2 left = lean_wanted_ * ui.unit() - leant_;
    camera_ = camera_.panned(length(left) < 8 ? left : left * std::min(lean_haste * seconds, 1.F));
    leant_ += camera_.origin - before;
}

bool Viewport::drop_drag() {
    if (drag_) {
        grip_.reset();
    }
    return std::exchange(drag_, std::nullopt).has_value();
}

void Viewport::show_all() {
    const Camera whole = Camera::fitting(world_, room_);
    const bool back = notches_ == 0 && close_notches_ > 0;
    if (notches_ > 0) {
        focus_ = camera_.to_world(point_of(room_));
    }
    notches_ = 0;
    camera_ = whole.panned(leant_);
    glide_ = {0, 0};
    if (back) {
        set_notches(close_notches_, point_of(room_));
        look_at(focus_);
    }
    moved_ = false;
}

void Viewport::look_at(Vec2 place) {
    const Vec2 half = size_of(room_) / (2 * camera_.scale);
    for (const int axis : {0, 1}) { // no farther than the edge of the map
        const float reach = std::max(size_of(world_)[axis] / 2 - half[axis], 0.F);
        place[axis] = std::clamp(place[axis], point_of(world_)[axis] - reach, point_of(world_)[axis] + reach);
    }
    camera_ = camera_.panned(point_of(room_) + leant_ - camera_.to_screen(place));
    moved_ = true;
}

void Viewport::set_notches(float notches, Vec2 pixel) {
    const float whole = Camera::fitting(world_, room_).scale;
    const float closest = notches_to_double * std::max(std::log2(closest_scale / whole), 1.F);
    notches_ = std::clamp(notches, farthest_notch, std::floor(closest));
    camera_ = camera_.zoomed(whole * std::exp2(notches_ / notches_to_double), pixel);
    moved_ = true;
}

void Viewport::zoom_at(float notches, Vec2 pixel) {
    if (notches_ != 0 && notches_ * (notches_ + notches) <= 0) { // the view of the whole map is not passed over
        show_all();
    } else {
        set_notches(notches_ + notches, pixel);
    }
}

/// A fling would easily lose the map, so a finger has less freedom.
void Viewport::keep_in_sight(const Ui& ui) {
    const Vec2 middle = camera_.to_world(point_of(room_) + leant_);
    Vec2 kept = middle;
    for (const int axis : {0, 1}) {
        const float half = size_of(world_)[axis] / 2;
        const float spare = std::max(half - size_of(room_)[axis] / (2 * camera_.scale), 0.F);
        const float reach = ui.by_finger() ? spare + edge_slack * ui.unit() / camera_.scale : half;
        kept[axis] = std::clamp(middle[axis], point_of(world_)[axis] - reach, point_of(world_)[axis] + reach);
    }
    camera_ = camera_.panned((middle - kept) * camera_.scale);
}

} // namespace throng::view
