#include <game/view/hud/battle_layout.hpp>

#include <game/view/hud/controls.hpp>

namespace throng::view {
namespace {

constexpr float bar_gap = 4;
constexpr Vec2 widest_pitch{78, 77};
constexpr float finger_pitch = Ui::finger_size + ware_gap;

/// How many lines it takes for so many cards, each at least `least` long, in `room`.
float lines_for(float wares, float room, float least) {
    return std::ceil(wares / std::max(std::floor(room / least), 1.F));
}

void along_the_bottom(BattleLayout& layout, const Ui& ui, float wares) {
    constexpr float bottom_bar = 96;
    constexpr float wave_width = 372;
    layout.room.max.y -= bottom_bar;
    const Box bar{{screen_margin, layout.room.max.y + 2}, ui.size() - screen_margin};
    layout.wave = {{bar.max.x - wave_width, bar.min.y}, bar.max};
    layout.divider = 8;
    const float frame = 2 * layout.padding + layout.divider - ware_gap;
    const float room = layout.wave.min.x - screen_margin - bar.min.x - frame;
    layout.columns = static_cast<std::size_t>(wares);
    layout.pitch = {std::clamp(room / wares, ui.target(38) + ware_gap, widest_pitch.x), widest_pitch.y};
    layout.shop = box_at(bar.min, {std::min(layout.pitch.x * wares, room) + frame, size_of(bar).y});
}

void down_the_side(BattleLayout& layout, const Ui& ui, float wares) {
    constexpr float widest_wave = 420;
    const float frame = 2 * layout.padding - ware_gap;
    const float room = ui.size().y - screen_margin - layout.room.min.y - 2 - frame;
    const float columns = std::min(lines_for(wares, room, finger_pitch + 4), ui.size().x < 800 ? 2.F : 3.F);
    const float rows = std::ceil(wares / columns);
    layout.columns = static_cast<std::size_t>(columns);
    layout.pitch.y = std::clamp(room / rows, finger_pitch + 4, widest_pitch.y);
    layout.pitch.x = columns < 3 && ui.size().x >= 800 ? 60 : 54;
    const Vec2 size = Vec2(layout.pitch.x * columns, std::min(layout.pitch.y * rows, room)) + frame;
    layout.shop = box_at(ui.size() - screen_margin - size, size);
    layout.room.max.x = layout.shop.min.x - 2;
    const Box top = layout.status;
    layout.status.max.x = top.min.x + (ui.size().x < 740 ? 150.F : 176.F);
    layout.wave = {{std::max(layout.status.max.x + bar_gap, top.max.x - widest_wave), top.min.y}, top.max};
}

void stacked(BattleLayout& layout, const Ui& ui, float wares) {
    constexpr float minimap_share = 0.44F;
    const float frame = 2 * layout.padding - ware_gap;
    const float room = ui.size().x - 2 * screen_margin - frame;
    const float rows = std::min(lines_for(wares, room, finger_pitch), ui.low() ? 1.F : 2.F);
    const float columns = std::ceil(wares / rows);
    layout.columns = static_cast<std::size_t>(columns);
    layout.pitch = {std::max(room / columns, finger_pitch), ui.size().y < 380 * rows || ui.low() ? 53 : 73};
    const Vec2 size = Vec2(room, layout.pitch.y * rows) + frame;
    layout.shop = box_at(ui.size() - screen_margin - size, size);
    const bool with_map = ui.narrow() && !ui.low();
    const float height = (with_map ? 2.F : 1.F) * finger_pitch + frame;
    layout.wave = box_at(layout.shop.min - Vec2(0, height + bar_gap), {size.x, height});
    if (with_map) {
        layout.minimap = {layout.wave.min, point_of(layout.wave, {minimap_share, 1})};
        layout.wave.min.x = layout.minimap.max.x + bar_gap;
    }
    layout.room.max.y = layout.wave.min.y - 2;
}

} // namespace

BattleLayout::BattleLayout(const Ui& ui, std::size_t wares)
    : room{{0, top_bar_of(ui)}, ui.size()}, status(beside_time_controls(ui)), padding(ui.roomy() ? 6 : 3) {
    const auto count = static_cast<float>(std::max<std::size_t>(wares, 1));
    if (ui.roomy()) {
        along_the_bottom(*this, ui, count);
    } else if (!ui.narrow() && ui.size().x > ui.size().y) {
        down_the_side(*this, ui, count);
    } else {
        stacked(*this, ui, count);
    }
}

} // namespace throng::view
