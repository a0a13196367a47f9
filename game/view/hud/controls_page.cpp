#include <game/view/hud/controls_page.hpp>

#include <game/view/ui/dialogs.hpp>

namespace throng::view {
namespace {

/// With no keys, it is a heading.
struct ControlLine {
    std::string_view keys;
    std::string_view does;
};

constexpr std::array<ControlLine, 14> giving_orders{{
    {"", "Build"},
    {"1 to 9, 0", "Pick a tower, then click the map"},
    {"Drag", "With a wall in hand, lay a row of them"},
    {"D", "Clear: drag over walls to sell them"},
    {"Esc, right click", "Put down what you hold, or undo a drag"},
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

constexpr std::array<ControlLine, 8> building_by_finger{{
    {"", "Build"},
    {"Tap", "Pick a tower's card, then a place on the map"},
    {"Drag", "Carry a card onto the map, or shift the tower that waits there"},
    {"The tick", "Build it where it waits"},
    {"With a wall", "One finger lays a row, and two move the map"},
    {"", "Fight"},
    {"Tap a tower", "Upgrade it, aim it or sell it"},
    {"Tap a power", "Then tap where it should strike"},
}};

constexpr std::array<ControlLine, 6> looking_by_finger{{
    {"", "The view"},
    {"One finger", "Move the map"},
    {"Pinch", "Zoom in and out"},
    {"", "Help"},
    {"Hold", "A card or a button tells what it does"},
    {"Pause", "You can still build"},
}};

/// Returns its height. It is only measured without a `corner`.
float control_column(Ui& ui, std::optional<Vec2> corner, float width, std::span<const ControlLine> lines) {
    const float keys_width = ui.by_finger() ? 104 : 124;
    const TextStyle style{Font::small, theme::text, top_left, width - keys_width};
    float down = 0;
    for (const auto& [keys, does] : lines) {
        if (corner && keys.empty()) {
            ui.text(*corner + Vec2(0, down + 16), does, {Font::body, theme::gold});
        } else if (corner) {
            const Vec2 at = *corner + Vec2(0, down);
            ui.fill(box_at(at, {ui.measure(keys, {Font::small}).x + 14, 21}), theme::button, 5);
            ui.text(at + Vec2(7, 3), keys, style);
            ui.text(at + Vec2(keys_width, 3), does, style);
        }
        down += keys.empty() ? 30 : ui.measure(does, style).y + 10;
    }
    return down;
}

} // namespace

bool controls_page(Ui& ui) {
    using Lines = std::span<const ControlLine>;
    const Lines first = ui.by_finger() ? Lines(building_by_finger) : Lines(giving_orders);
    const Lines second = ui.by_finger() ? Lines(looking_by_finger) : Lines(looking_on);
    const float whole = body_width(ui, 808);
    const bool paired = whole >= 600;
    const float width = paired ? whole / 2 - 8 : whole;
    const float first_height = control_column(ui, std::nullopt, width, first);
    const Vec2 shift = paired ? Vec2(whole - width, 0) : Vec2(0, first_height);
    const float height = std::max(first_height, shift.y + control_column(ui, std::nullopt, width, second));
    const auto [body, done] = sheet(ui, "Controls", {whole, height});
    const Vec2 corner = begin_column(ui, "Controls", body, height).min;
    control_column(ui, corner, width, first);
    control_column(ui, corner + shift, width, second);
    ui.end_scroll();
    return done || ui.take_key('h');
}

} // namespace throng::view
