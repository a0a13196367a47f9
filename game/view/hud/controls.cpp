#include <game/view/hud/controls.hpp>

#include <game/view/hud/overlay.hpp>

namespace throng::view {
namespace {

constexpr Vec2 square{34, 32};
constexpr float control_gap = 4;
/// Below this share of the chosen speed, the player is told that the machine cannot keep up.
constexpr double least_unremarked = 0.85;

void zoom_controls(Ui& ui, Viewport& viewport, Vec2 corner) {
    const auto place = [&](float index) { return box_at(corner + Vec2(index * (square.x + control_gap), 0), square); };
    if (button(ui, place(0), {.name = "Zoom out", .icon = "icon_zoom_out", .key = 'x', .bare = true})) {
        viewport.zoom(-1);
    }
    if (button(ui, place(1), {.name = "Zoom in", .icon = "icon_zoom_in", .key = 'z', .bare = true})) {
        viewport.zoom(1);
    }
    if (button(ui, place(2), {.name = "Whole map", .icon = "icon_frame", .key = 'c', .bare = true})) {
        viewport.show_all();
    }
}

void counters(Session& session, const Pace& pace, const Box& box, const std::string& counter) {
    Ui& ui = session.ui();
    const bool slowed = !pace.paused && pace.kept() < least_unremarked;
    std::string rate = whole_text(std::round(session.frame_rate())) + " fps";
    if (slowed) {
        rate += ", slowed to " + exact_text(std::round(pace.speed() * pace.kept() * 10) / 10) + "×";
    }
    ui.text(point_of(box, {1, 0.28F}), counter, {Font::small, theme::text, flush_right});
    ui.text(point_of(box, {1, 0.74F}), rate, {Font::small, slowed ? theme::gold : theme::faint, flush_right});
}

/// What follows from whether the player is watching.
void mind_the_player(Session& session, Pace& pace) {
    Ui& ui = session.ui();
    pace.paused = pace.paused || ui.input().hidden;
    const game::Battle* const battle = session.screen().battle();
    if (pace.paused || !ui.live()) {
        session.speaker().hush_battle();
    } else if (battle == nullptr || battle->fighting()) {
        ui.keep_awake();
    }
}

} // namespace

bool time_controls(Session& session, Pace& pace, Viewport& viewport, const std::string& counter, const Button& way_out,
                   Overlay* overlay) {
    const float width = 480 + (overlay != nullptr ? square.x + control_gap : 0);
    Ui& ui = session.ui();
    const Box box = box_at({ui.size().x - screen_margin - width, screen_margin}, {width, top_bar - screen_margin - 2});
    panel(ui, box);
    if (const Input& input = ui.input();
        input.down || input.dragging || input.wheel != 0 || input.arrows != Vec2{0, 0}) {
        pace.give_way();
    }
    const auto from_right = [&](float distance) {
        return box_at({box.max.x - distance - square.x, box.min.y + 5}, square);
    };
    const Box slower = from_right(171);
    const Box faster = from_right(87);
    counters(session, pace, {box.min + Vec2(0, 3), {slower.min.x - 10, box.max.y - 3}}, counter);
    if (button(ui, slower,
               {.name = "Slower", .icon = "icon_minus", .key = '-', .enabled = pace.can_shift(-1), .bare = true})) {
        pace.shift(-1);
    }
    if (button(ui, faster,
               {.name = "Faster", .icon = "icon_plus", .key = '+', .enabled = pace.can_shift(1), .bare = true})) {
        pace.shift(1);
    }
    ui.text((point_of(slower) + point_of(faster)) / 2.F, exact_text(pace.speed()) + "×",
            {Font::body, pace.speed() == 1 ? theme::text : theme::gold, centred});
    if (button(ui, from_right(43),
               {.name = pace.paused ? "Go on" : "Pause",
                .icon = pace.paused ? "icon_play" : "icon_pause",
                .key = space,
                .main = pace.paused,
                .bare = true})) {
        pace.paused = !pace.paused;
    }
    mind_the_player(session, pace);
    if (pace.paused && ui.live()) {
        ui.text({std::min(ui.size().x / 2, box.min.x - 64), point_of(box).y}, "PAUSED",
                {Font::heading, theme::gold, centred, 0, true});
    }
    zoom_controls(ui, viewport, box.min + 5.F);
    if (overlay != nullptr) {
        overlay->toggle_button(ui, box_at(box.min + Vec2(5 + 3 * (square.x + control_gap), 5), square));
    }
    return button(ui, from_right(5), way_out);
}

void play_cues(Session& session, Effects& effects, const Camera& camera) {
    const float width = session.ui().size().x * session.ui().unit();
    for (const Cue& cue : effects.take_cues()) {
        std::visit([&](const auto& sound) { session.speaker().play(sound, camera.to_screen(cue.at).x / width); },
                   cue.sound);
    }
}

Camera shaken(Session& session, const Effects& effects, const Camera& camera) {
    return session.preferences().shake ? camera.panned(effects.shake() * session.ui().unit()) : camera;
}

} // namespace throng::view
