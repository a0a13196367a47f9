#include <game/editor/playtest.hpp>

#include <game/view/hud/battle_hud.hpp>
#include <game/view/hud/battle_report.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/hud/problem_banner.hpp>
#include <game/view/paint/battle_view.hpp>

#include <throng/script/script.hpp>

namespace throng::editor {
namespace {

using namespace view;

/// What both kinds have: time, the view, the overlay and the way back.
class Playtest : public Screen {
public:
    Playtest(Session& session, const Scene& scene, std::function<void()> back)
        : session_(session), size_(scene.size), viewport_(scene.size), back_(std::move(back)) {}

    Camera camera() const override { return viewport_.camera(); }

protected:
    void controls(const std::string& counter) {
        if (time_controls(session_, pace_, viewport_, counter,
                          {.name = "Back to the editor", .icon = "icon_close", .key = escape, .bare = true},
                          overlay_)) {
            back_();
        }
    }
    void show_workings(auto& subject, const Box& room, double seconds) {
        overlay_.watch(subject, seconds);
        overlay_.frame(session_.ui(), *simulation(), camera(), room, pace_.share());
        problem_banner(session_.ui(), room, script_faults(*simulation()), "The rest runs on.");
    }
    /// For the first few seconds.
    void greet(const Box& room, const std::string& words) {
        constexpr float seconds_shown = 4;
        if (Ui& ui = session_.ui(); ui.time() < began_ + seconds_shown) {
            banner(ui, point_of(room, {0.5F, 1}) - Vec2(0, 8), {0.5F, 1}, words + " Esc goes back to the editor.",
                   theme::panel_edge);
        }
    }

    // NOLINTBEGIN(readability-identifier-naming): private to the two kinds below, and named so
    Session& session_;
    Vec2 size_;
    Viewport viewport_;
    Pace pace_;
    Overlay overlay_{&pace_};
    std::function<void()> back_;
    float began_ = session_.ui().time();
    // NOLINTEND(readability-identifier-naming)
};

class BattleTest final : public Playtest {
public:
    BattleTest(Session& session, const Scene& scene, int wave, std::function<void()> back)
        : Playtest(session, scene, std::move(back)), battle_(scene, session.registry(), {session.settings()}),
          view_(scene, battle_, session.sprites()), hud_(session, battle_, viewport_, false, wave - 1),
          first_wave_(wave) {}

    void frame(const Canvas& canvas, double seconds) override {
        Ui& ui = session_.ui();
        const bool over = battle_.outcome() != game::Outcome::running;
        const Box room = hud_.lay_out(view_);
        ui.set_live(!over);
        viewport_.update(ui, room, seconds);
        pace_.advance(seconds, battle_.settings().simulation.hz, [this] {
            battle_.step();
            view_.step();
        });
        play_cues(session_, view_.effects(), camera());
        view_.draw(canvas, camera(), pace_.share());
        if (ui.take_key(escape) && !hud_.cancel()) {
            back_();
        }
        hud_.pass_click(overlay_);
        show_workings(battle_, room.grown(-screen_margin), seconds);
        hud_.frame(view_.effects(), pace_.paused, overlay_.width_taken());
        controls(counted(battle_.census().alive, "creep"));
        greet(room, first_wave_ > 1 ? "A test from wave " + std::to_string(first_wave_) + "." : "A test.");
        if (over && button(ui, battle_report(ui, battle_, first_wave_ - 1),
                           {.name = "Edit", .key = escape, .main = true, .label = "Back to the editor"})) {
            back_();
        }
    }

    const Simulation* simulation() const override { return &battle_.simulation(); }
    const game::Battle* battle() const override { return &battle_; }

private:
    game::Battle battle_;
    BattleView view_;
    BattleHud hud_;
    int first_wave_;
};

class SceneTest final : public Playtest {
public:
    SceneTest(Session& session, const Scene& scene, std::function<void()> back)
        : Playtest(session, scene, std::move(back)), simulation_(make_simulation(scene, session.settings())),
          view_(scene, simulation_, session.sprites()) {}

    void frame(const Canvas& canvas, double seconds) override {
        Ui& ui = session_.ui();
        viewport_.update(ui, {{0, 0}, ui.size()}, seconds);
        simulation_.set_pointer(viewport_.pointer().value_or(size_ / 2.F));
        pace_.advance(seconds, simulation_.settings().hz, [this] {
            simulation_.step();
            view_.effects().step();
        });
        play_cues(session_, view_.effects(), camera());
        view_.draw(canvas, camera(), pace_.share());
        if (const std::optional<Vec2> at = viewport_.pointer();
            at && viewport_.clicked() && !overlay_.pick(simulation_, camera(), *at)) {
            view_.set_off_blast(simulation_, *at);
        }
        const Box room = Box{{0, top_bar_of(ui)}, ui.size()}.grown(-screen_margin);
        show_workings(simulation_, room, seconds);
        controls(with_commas(simulation_.census().alive) + " alive");
        greet(room, "Click to set off a blast.");
    }

    const Simulation* simulation() const override { return &simulation_; }

private:
    Simulation simulation_;
    SceneView view_;
};

void skip_to(game::Level& level, int wave, const Registry& registry) {
    const game::Rulebook rulebook = game::rulebook_of(level, registry);
    const auto skipped = std::clamp<std::ptrdiff_t>(wave - 1, 0, std::ssize(level.waves) - 1);
    for (const game::Wave& each : std::span(level.waves).first(skipped)) {
        level.gold += each.reward;
        for (const game::Group& group : each.groups) {
            const game::CreepKind* const kind = rulebook.creeps.find(group.creep);
            level.gold += kind != nullptr ? std::round(group.count * double{kind->bounty}) : 0;
        }
    }
    level.waves.erase(level.waves.begin(), level.waves.begin() + skipped);
    if (skipped > 0) {
        level.hints.clear();
    }
}

} // namespace

std::unique_ptr<Screen> playtest(Session& session, const Scene& scene, int wave, std::function<void()> back) {
    Scene played = scene;
    if (auto* const level = played.section<game::Level>()) {
        skip_to(*level, wave, session.registry());
        return std::make_unique<BattleTest>(session, played, wave, std::move(back));
    }
    return std::make_unique<SceneTest>(session, played, std::move(back));
}

} // namespace throng::editor
