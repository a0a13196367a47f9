#include <game/view/hud/controls.hpp>

#include <game/view/hud/overlay.hpp>

namespace throng::view {
namespace {

/// Below this share of the chosen speed, the player is told that the machine cannot keep up.
constexpr double least_unremarked = 0.85;

/// A button that goes round the speeds goes no higher.
constexpr double top_round_speed = 4;
constexpr float counters_width = 156;

/// The row of buttons in the top right corner.
struct ControlStrip {
    explicit ControlStrip(const Ui& ui)
        : square(ui.target(34), ui.target(32)), padding(ui.coarse() ? 3 : 5),
          pitch(square.x + (ui.coarse() ? 3.F : 4.F)) {
        const float width = is_top_cramped(ui) ? 4 * pitch + padding : 9 * pitch + counters_width + 20;
        box = {{ui.size().x - screen_margin - width, screen_margin}, {ui.size().x - screen_margin, top_bar_of(ui) - 2}};
    }
    Box from_left(float index) const { return box_at(box.min + padding + Vec2(index * pitch, 0), square); }
    Box from_right(float index) const {
        return box_at({box.max.x - padding - square.x - index * pitch, box.min.y + padding}, square);
    }

    Vec2 square;
    float padding;
    float pitch;
    Box box;
};

bool is_slowed(const Pace& pace) {
    return !pace.paused && pace.kept() < least_unremarked;
}

std::string kept_speed_text(const Pace& pace) {
    return exact_text(std::round(pace.speed() * pace.kept() * 10) / 10) + "×";
}

void round_speed_button(Ui& ui, const Box& box, Pace& pace) {
    const Press press = ui.area("Faster", box);
    const Box face = button_face(ui, box, pace.speed() == 1 ? theme::button : theme::button_chosen, press);
    const std::string speed = exact_text(pace.speed()) + "×";
    ui.text(point_of(face, {0.5F, is_slowed(pace) ? 0.34F : 0.5F}), speed,
            {speed.size() > 4 ? Font::small : Font::body, theme::text, centred});
    if (is_slowed(pace)) {
        ui.text(point_of(face, {0.5F, 0.76F}), kept_speed_text(pace), {Font::tiny, theme::gold, centred});
    }
    if (press.clicked && pace.speed() < top_round_speed) {
        pace.shift(1);
    } else if (press.clicked) {
        while (pace.speed() > 1) {
            pace.shift(-1);
        }
    }
}

void counters(Session& session, const Pace& pace, const Box& box, const std::string& counter) {
    Ui& ui = session.ui();
    const bool slowed = is_slowed(pace);
    const std::string rate =
        whole_text(std::round(session.frame_rate())) + " fps" + (slowed ? ", slowed to " + kept_speed_text(pace) : "");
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

bool is_top_cramped(const Ui& ui) {
    constexpr float least_for_fingers = 1100;
    return !ui.roomy() || (ui.coarse() && ui.size().x < least_for_fingers);
}

Box beside_time_controls(const Ui& ui) {
    return {Vec2(screen_margin), point_of(ControlStrip(ui).box, {0, 1}) - Vec2(4, 0)};
}

bool time_controls(Session& session, Pace& pace, Viewport& viewport, const std::string& counter, const Button& way_out,
                   Overlay& overlay) {
    Ui& ui = session.ui();
    const ControlStrip strip(ui);
    const bool cramped = is_top_cramped(ui);
    panel(ui, strip.box);
    if (const Input& input = ui.input();
        input.down || input.dragging || input.wheel != 0 || input.arrows != Vec2{0, 0}) {
        pace.give_way();
    }
    // Where there is no room for it, only its key is left.
    const auto extra = [&](const Box& box, const Button& which) {
        return cramped ? ui.take_key(which.key) : button(ui, box, which);
    };
    const Box slower = strip.from_right(4.37F);
    const Box faster = strip.from_right(2.16F);
    if (extra(slower,
              {.name = "Slower", .icon = "icon_minus", .key = '-', .enabled = pace.can_shift(-1), .bare = true})) {
        pace.shift(-1);
    }
    if (extra(faster,
              {.name = "Faster", .icon = "icon_plus", .key = '+', .enabled = pace.can_shift(1), .bare = true})) {
        pace.shift(1);
    }
    if (cramped) {
        round_speed_button(ui, strip.from_right(2), pace);
    } else {
        counters(session, pace, {strip.box.min + Vec2(0, 3), {slower.min.x - 10, strip.box.max.y - 3}}, counter);
        ui.text((point_of(slower) + point_of(faster)) / 2.F, exact_text(pace.speed()) + "×",
                {Font::body, pace.speed() == 1 ? theme::text : theme::gold, centred});
    }
    if (button(ui, strip.from_right(1),
               {.name = pace.paused ? "Go on" : "Pause",
                .icon = pace.paused ? "icon_play" : "icon_pause",
                .key = space,
                .main = pace.paused,
                .bare = true})) {
        pace.paused = !pace.paused;
    }
    mind_the_player(session, pace);
    if (pace.paused && ui.live() && !cramped) {
        ui.text({std::min(ui.size().x / 2, strip.box.min.x - 64), point_of(strip.box).y}, "PAUSED",
                {Font::heading, theme::gold, centred, 0, true});
    }
    if (extra(strip.from_left(0), {.name = "Zoom out", .icon = "icon_zoom_out", .key = 'x', .bare = true})) {
        viewport.zoom(-1);
    }
    if (extra(strip.from_left(1), {.name = "Zoom in", .icon = "icon_zoom_in", .key = 'z', .bare = true})) {
        viewport.zoom(1);
    }
    if (button(ui, strip.from_left(cramped ? 0 : 2),
               {.name = "Whole map", .icon = "icon_frame", .key = 'c', .bare = true})) {
        viewport.show_all();
    }
    overlay.toggle_button(ui, cramped ? std::nullopt : std::optional(strip.from_left(3)));
    return button(ui, strip.from_right(0), way_out);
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
