#include <game/view/hud/controls.hpp>

namespace throng::view {
namespace {

constexpr std::array interface_scales{0.75F, 0.9F, 1.F, 1.1F, 1.25F};

} // namespace

bool settings_dialog(Session& session) {
    Ui& ui = session.ui();
    game::Preferences& preferences = session.preferences();
    const Box inside = dialog(ui, "Settings", {500, 422}).grown(-28);
    const auto row = [&](float index, float left = 0) {
        return Box{inside.min + Vec2(left, 56 + 50 * index), {inside.max.x, inside.min.y + 92 + 50 * index}};
    };
    ui.text(point_of(row(0), {0, 0.5F}), "Sounds");
    if (slider(ui, "Sounds", row(0, 140), preferences.volume)) {
        session.speaker().play(Sound::click);
    }
    ui.text(point_of(row(1), {0, 0.5F}), "Music");
    slider(ui, "Music", row(1, 140), preferences.music);
    ui.text(point_of(row(2), {0, 0.5F}), "Interface size");
    Vec2 corner = row(2, 140).min;
    bool changed = false;
    for (const float scale : interface_scales) {
        if (button(ui, box_at(corner, {57, 36}),
                   {.name = whole_text(std::round(100 * scale)) + "%",
                    .chosen = preferences.ui_scale == scale,
                    .font = Font::small})) {
            preferences.ui_scale = scale;
            changed = true;
        }
        corner.x += 61.5F;
    }
    changed = toggle(ui, "Fullscreen (F11)", row(3), preferences.fullscreen) || changed;
    changed = toggle(ui, "Shake the screen at big blasts", row(4), preferences.shake) || changed;
    const bool done = button(ui, box_around(point_of(inside, {0.5F, 1}) - Vec2(0, 22), {220, 44}),
                             {.name = "Done", .key = escape, .main = true});
    if (changed || done) {
        session.store_preferences();
    }
    return done;
}

} // namespace throng::view
