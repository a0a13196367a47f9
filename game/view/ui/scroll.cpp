#include <game/view/ui/scroll.hpp>

namespace throng::view {
namespace {

/// How far a press may wander and still be a click.
constexpr float scroll_slack = 8;
constexpr float wheel_stride = 56;
/// A fling loses this share of its speed in a second, by the moment.
constexpr float fling_friction = 3.5F;
/// A press on content that is faster than this only stops it.
constexpr float unreadable_speed = 150;

} // namespace

bool Scroll::update(const Box& box, Vec2 content, const Hand& hand, float seconds) {
    box_ = box;
    const Vec2 spare = content - (box.max - box.min);
    most_ = {spare.x >= 1 ? spare.x : 0, spare.y >= 1 ? spare.y : 0};
    const Vec2 axes{most_.x > 0 ? 1 : 0, most_.y > 0 ? 1 : 0};
    if (hand.pressed && box.contains(hand.at)) {
        grip_ = hand.at;
        dragged_ = length(velocity_) > unreadable_speed;
        velocity_ = {0, 0};
    }
    if (!hand.down) {
        grip_.reset();
    }
    if (grip_) {
        const Vec2 pull = (*grip_ - hand.at) * axes;
        // One that runs the other way is a slider's.
        dragged_ = dragged_ || length(pull) > std::max(scroll_slack, length(*grip_ - hand.at - pull));
        if (dragged_) {
            offset_ += pull;
            velocity_ = mix(velocity_, pull / std::max(seconds, 1e-3F), std::min(30 * seconds, 1.F));
            grip_ = hand.at;
        }
    } else {
        offset_ += velocity_ * seconds;
        velocity_ *= std::max(1 - fling_friction * seconds, 0.F);
    }
    if (box.contains(hand.at)) {
        (most_.y > 0 ? offset_.y : offset_.x) -= hand.wheel * wheel_stride;
    }
    for (const int axis : {0, 1}) {
        const float kept = std::clamp(offset_[axis], 0.F, most_[axis]);
        velocity_[axis] = kept == offset_[axis] ? velocity_[axis] : 0;
        offset_[axis] = kept;
    }
    return grip_ && dragged_;
}

void Scroll::reveal(const Box& place) {
    for (const int axis : {0, 1}) {
        offset_[axis] += std::min(std::max(place.max[axis] - box_.max[axis], 0.F), place.min[axis] - box_.min[axis]);
    }
    velocity_ = {0, 0};
}

std::vector<Box> Scroll::thumbs() const {
    constexpr float thickness = 3;
    std::vector<Box> all;
    for (const int axis : {0, 1}) {
        if (most_[axis] > 0) {
            const float room = box_.max[axis] - box_.min[axis];
            const float share = room / (room + most_[axis]);
            Box& thumb = all.emplace_back(Box{box_.max - thickness, box_.max});
            thumb.min[axis] = box_.min[axis] + offset_[axis] * share;
            thumb.max[axis] = thumb.min[axis] + room * share;
        }
    }
    return all;
}

} // namespace throng::view
