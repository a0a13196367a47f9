#include <game/editor/playtest.hpp>

#include <game/view/hud/battle_hud.hpp>
#include <game/view/hud/battle_report.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/hud/problem_banner.hpp>
#include <game/view/paint/battle_view.hpp>
#include <game/view/screens/screens.hpp>

#include <throng/script/script.hpp>

namespace throng::editor {
namespace {

using namespace view;

class BattleTest final : public Screen {
public:
    BattleTest(Session& session, const Scene& scene, int wave, std::function<void()> back)
        : session_(session), back_(std::move(back)), viewport_(scene.size),
          battle_(scene, session.registry(), {session.settings()}), view_(scene, battle_, session.sprites()),
          hud_(session, battle_, viewport_, false, wave - 1), first_wave_(wave) {}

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
        overlay_.watch(battle_, seconds);
        overlay_.frame(ui, battle_.simulation(), camera(), room.grown(-screen_margin), pace_.share());
        problem_banner(ui, room.grown(-screen_margin), script_faults(battle_.simulation()), "The rest runs on.");
        hud_.frame(view_.effects(), pace_.paused, overlay_.width_taken());
        if (time_controls(session_, pace_, viewport_, counted(battle_.census().alive, "creep"),
                          {.name = "Back to the editor", .icon = "icon_close", .key = escape, .bare = true},
                          overlay_)) {
            back_();
        }
        if (ui.time() < began_ + greeting_seconds) {
            const std::string from = first_wave_ > 1 ? " from wave " + std::to_string(first_wave_) : "";
            banner(ui, point_of(room, {0.5F, 1}) - Vec2(0, 8), {0.5F, 1},
                   "A test" + from + ". Esc goes back to the editor.", theme::panel_edge);
        }
        if (over && button(ui, battle_report(ui, battle_, first_wave_ - 1),
                           {.name = "Edit", .key = escape, .main = true, .label = "Back to the editor"})) {
            back_();
        }
    }

    const Simulation* simulation() const override { return &battle_.simulation(); }
    const game::Battle* battle() const override { return &battle_; }
    Camera camera() const override { return viewport_.camera(); }

private:
    static constexpr float greeting_seconds = 4;

    Session& session_;
    std::function<void()> back_;
    Viewport viewport_;
    Pace pace_;
    Overlay overlay_{&pace_};
    float began_ = session_.ui().time();
    game::Battle battle_;
    BattleView view_;
    BattleHud hud_;
    int first_wave_;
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
    return scene_test_screen(session, played, std::move(back));
}

} // namespace throng::editor
