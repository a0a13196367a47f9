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

} // namespace

void Viewport::update(const Ui& ui, const Box& room, double seconds) {
    const Box pixels{room.min * ui.unit(), room.max * ui.unit()};
    if (pixels.min != room_.min || pixels.max != room_.max) {
        room_ = pixels;
        show_all();
    }
    const Input& input = ui.input();
    const bool over_map = ui.live() && !ui.covers(input.pointer) && input.pointer.x >= 0;
    if (over_map && input.wheel != 0) {
        zoom_at(input.wheel, input.pointer);
    }
    if (ui.live()) {
        camera_ =
            camera_.panned(input.arrows * (-arrow_speed * ui.unit() * std::min(static_cast<float>(seconds), 0.1F)));
    }
    follow_pointer(ui);
    keep_in_sight();
    pointer_ = over_map ? std::optional(camera_.to_world(input.pointer)) : std::nullopt;
}

void Viewport::follow_pointer(const Ui& ui) {
    const Input& input = ui.input();
    const bool down = input.down || input.dragging;
    if (down && !was_down_ && ui.live() && !ui.covers(input.pointer)) {
        grip_ = input.pointer;
        left_button_ = input.down;
        corner_ = drawing_ && left_button_ ? std::optional(camera_.to_world(input.pointer)) : std::nullopt;
        dragged_ = false;
    }
    was_down_ = down;
    if (input.dragging || !ui.live()) {
        drop_drag();
    }
    drag_.reset();
    if (grip_ && (dragged_ || length(input.pointer - *grip_) > click_slack * ui.unit())) {
        dragged_ = true;
        if (corner_) {
            drag_ = {*corner_, camera_.to_world(input.pointer), !down};
        } else {
            camera_ = camera_.panned(input.pointer - *grip_);
        }
        grip_ = input.pointer;
    }
    const bool released = grip_ && !down && !dragged_ && ui.live();
    clicked_ = released && left_button_;
    cancelled_ = released && !left_button_;
    if (!down) {
        grip_.reset();
    }
}

bool Viewport::drop_drag() {
    if (drag_) {
        grip_.reset();
    }
    return std::exchange(drag_, std::nullopt).has_value();
}

void Viewport::show_all() {
    notches_ = 0;
    camera_ = Camera::fitting(world_, room_);
}

void Viewport::zoom_at(float notches, Vec2 pixel) {
    const float whole = Camera::fitting(world_, room_).scale;
    const float closest = notches_to_double * std::max(std::log2(closest_scale / whole), 1.F);
    const float before = notches_;
    notches_ = std::clamp(notches_ + notches, farthest_notch, std::floor(closest));
    if (before * notches_ < 0 || notches_ == 0) { // the view of the whole map is not passed over
        show_all();
    } else {
        camera_ = camera_.zoomed(whole * std::exp2(notches_ / notches_to_double), pixel);
    }
}

void Viewport::keep_in_sight() {
    const Vec2 middle = camera_.to_world(point_of(room_));
    const Vec2 kept{std::clamp(middle.x, world_.min.x, world_.max.x), std::clamp(middle.y, world_.min.y, world_.max.y)};
    camera_ = camera_.panned((middle - kept) * camera_.scale);
}

} // namespace throng::view
