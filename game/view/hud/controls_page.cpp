#include <game/view/hud/controls_page.hpp>

#include <game/view/ui/widgets.hpp>

namespace throng::view {
namespace {

/// With no keys, it is a heading.
struct ControlLine {
    std::string_view keys;
    std::string_view does;
};

constexpr std::array<ControlLine, 15> giving_orders{{
    {"", "Build"},
    {"1 to 9, 0", "Pick a tower, then click the map"},
    {"Drag", "With a wall in hand, lay a row of them"},
    {"D", "Clear: drag over walls to sell them"},
    {"Esc, right click", "Put down what you hold, or undo a drag"},
    {"Tap twice", "With a finger: look first, then build"},
    {"", "A tower that you have clicked"},
    {"U", "Upgrade it"},
    {"J, K", "After its last upgrade, choose an end"},
    {"T", "Change what it aims at"},
    {"S", "Sell it"},
    {"", "Fight"},
    {"N", "Start the next wave, or call it early"},
    {"A", "Start each wave when the last is over"},
    {"Q, W, E, R", "Pick a power, then click the map"},
}};

constexpr std::array<ControlLine, 14> looking_on{{
    {"", "Time"},
    {"Space", "Pause. You can still build"},
    {"-, +", "Slower, faster"},
    {"", "The view"},
    {"Wheel, Z, X", "Zoom in and out"},
    {"Drag, arrows", "Move the map"},
    {"Right drag", "The same, with a wall in hand"},
    {"C", "Show the whole map"},
    {"O", "The overlay: why a creep moves"},
    {"F11", "Fullscreen"},
    {"", "Help"},
    {"B", "The bestiary"},
    {"H", "This page"},
    {"Esc", "The menu"},
}};

void control_column(Ui& ui, Vec2 at, std::span<const ControlLine> lines) {
    constexpr float keys_width = 128;
    for (const auto& [keys, does] : lines) {
        if (keys.empty()) {
            at.y += 8;
            ui.text(at, does, {Font::body, theme::gold});
        } else {
            ui.fill(box_at(at - Vec2(0, 10), {ui.measure(keys, {Font::small}).x + 14, 21}), theme::button, 5);
            ui.text(at + Vec2(7, 0), keys, {Font::small});
            ui.text(at + Vec2(keys_width, 0), does, {Font::small});
        }
        at.y += 24;
    }
}

} // namespace

bool controls_page(Ui& ui) {
    const Box inside = dialog(ui, "Controls", {860, 530}).grown(-28);
    control_column(ui, inside.min + Vec2(0, 54), giving_orders);
    control_column(ui, point_of(inside, {0.55F, 0}) + Vec2(0, 54), looking_on);
    return button(ui, box_around(point_of(inside, {0.5F, 1}) - Vec2(0, 18), {220, 44}),
                  {.name = "Done", .key = escape, .main = true}) ||
           ui.take_key('h');
}

} // namespace throng::view
