#include <game/view/hud/controls.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/hud/problem_banner.hpp>
#include <game/view/paint/scene_view.hpp>
#include <game/view/screens/marshal.hpp>
#include <game/view/screens/reloader.hpp>
#include <game/view/screens/screens.hpp>

#include <throng/particles/carry_over.hpp>
#include <throng/script/script.hpp>

namespace throng::view {
namespace {

class SceneScreen final : public Screen {
public:
    SceneScreen(Session& session, const Scene& scene, MenuPage back, std::function<void()> end_test)
        : session_(session), scene_(scene), back_(back), end_test_(std::move(end_test)),
          simulation_(make_simulation(scene, session.settings())),
          view_(std::make_unique<SceneView>(scene, simulation_, session.sprites())), viewport_(scene.size) {
        if (!end_test_) {
            reloader_.emplace(session, files_of(scene));
        }
        simulation_.set_pointer(scene.size / 2.F);
        marshal_.review(simulation_);
    }

    void frame(const Canvas& canvas, double seconds) override {
        Ui& ui = session_.ui();
        if (reloader_) {
            reloader_->update(seconds, [this] { return reload(*reloader_); });
        }
        viewport_.set_drawing(marshal_.takes_drags(ui.input()));
        viewport_.update(ui, {{0, 0}, ui.size()}, seconds);
        follow_pointer(ui);
        play_cues(session_, view_->effects(), camera());
        view_->draw(canvas, pace_.paused ? camera() : shaken(session_, view_->effects(), camera()), pace_.share(),
                    marshal_.selection());
        marshal_.draw(ui, camera(), simulation_);
        const Box room = Box{{0, top_bar_of(ui)}, ui.size()}.grown(-screen_margin);
        overlay_.watch(simulation_, seconds);
        overlay_.frame(ui, simulation_, camera(), room, pace_.share());
        const std::string counter = with_commas(simulation_.census().alive) + " alive";
        title_panel(ui, counter);
        const char* const way_out = end_test_ ? "Back to the editor" : "Back to the menu";
        if (time_controls(session_, pace_, viewport_, counter,
                          {.name = way_out, .icon = "icon_close", .key = escape, .bare = true}, overlay_)) {
            end_test_ ? end_test_()
                      : session_.go([back = back_](Session& session) { return menu_screen(session, back); });
        }
        show_hint(ui);
        if (reloader_) {
            reloader_->show(room, script_faults(simulation_));
        } else {
            problem_banner(ui, room, script_faults(simulation_), "The rest runs on.");
        }
    }

    void advance(double seconds) override {
        const auto steps = [&] { pace_.advance(seconds, simulation_.settings().hz, [this] { step(); }); };
        reloader_ ? reloader_->guard(steps) : steps();
    }

    bool gives_way() override { return true; }
    const Simulation* simulation() const override { return &simulation_; }
    Camera camera() const override { return viewport_.camera(); }

private:
    void step() {
        simulation_.step();
        view_->effects().step();
    }

    std::vector<std::string> reload(Reloader& reloader) {
        const std::string file = scene_.location.document ? scene_.location.document->name : "";
        Scene scene = file.empty() ? scene_ : load_scene(file, session_.registry());
        if (scene.section<game::Level>() != nullptr && scene_.section<game::Level>() == nullptr) {
            session_.go([file](Session& session) { return battle_screen(session, {"", file, {session.settings()}}); });
        }
        Simulation other = make_simulation(scene, session_.settings());
        carry_over(simulation_, other);
        reloader.swap_in(simulation_, std::move(other), scene, view_);
        if (scene.size != scene_.size) {
            viewport_ = Viewport(scene.size);
        }
        scene_ = std::move(scene);
        marshal_.review(simulation_);
        return files_of(scene_);
    }

    void follow_pointer(Ui& ui) {
        const bool click_taken = marshal_.update(ui, viewport_, simulation_);
        const std::optional<Vec2> pointer = viewport_.pointer();
        if (!pointer) {
            return;
        }
        simulation_.set_pointer(*pointer);
        if (viewport_.clicked() && !overlay_.pick(simulation_, camera(), *pointer) && !click_taken) {
            view_->set_off_blast(simulation_, *pointer);
            bombed_ = true;
        }
    }

    void show_hint(Ui& ui) const {
        std::string hint = marshal_.hint(ui.input());
        if (hint.empty() && !bombed_) {
            hint = ui.input().touch ? "Tap to set off a blast. Drag to move, and pinch to zoom."
                                    : "Click to set off a blast. Drag to move, and scroll to zoom.";
        }
        if (!hint.empty() && !overlay_.shown()) {
            banner(ui, {ui.size().x / 2, ui.size().y - 16}, {0.5F, 1}, hint, theme::panel_edge,
                   std::min(ui.size().x - 2 * screen_margin, Ui::roomy_size.x));
        }
    }

    /// It has the counter too, where the time controls have no room for that.
    void title_panel(Ui& ui, const std::string& counter) {
        const Box room = beside_time_controls(ui);
        const bool cramped = is_top_cramped(ui);
        const Font font = cramped ? Font::small : Font::heading;
        const Vec2 square{ui.target(34), ui.target(32)};
        const float rim = (size_of(room).y - square.y) / 2;
        const float left = cramped ? 9 : 14;
        const float frame = 2 * left + (end_test_ ? 0 : square.x + rim);
        const std::string title = scene_.name.empty() ? "Scene" : scene_.name;
        const std::string name = shortened(ui, end_test_ ? "A test. Esc goes back." : title,
                                           std::min(size_of(room).x - frame + 6, 300.F), font);
        const float words = std::max(ui.measure(name, {font}).x, cramped ? 80.F : 0);
        const Box box = box_at(room.min, {std::min(words + frame, size_of(room).x), size_of(room).y});
        panel(ui, box);
        ui.text(point_of(box, {0, cramped ? 0.34F : 0.5F}) + Vec2(left, 0), name, {font, theme::gold});
        if (cramped) {
            ui.text(point_of(box, {0, 0.7F}) + Vec2(left, 0), counter, {Font::tiny, theme::faint});
        }
        if (!end_test_ && button(ui, box_at(box.max - rim - square, square),
                                 {.name = "Start again", .icon = "icon_again", .key = 'r', .bare = true})) {
            session_.go(
                [scene = scene_, back = back_](Session& session) { return scene_screen(session, scene, back); });
        }
    }

    Session& session_;
    Scene scene_;
    MenuPage back_;
    std::function<void()> end_test_;
    Simulation simulation_;
    std::unique_ptr<SceneView> view_;
    Viewport viewport_;
    Marshal marshal_;
    std::optional<Reloader> reloader_; ///< None in a test, whose scene may differ from its file.
    Pace pace_;
    Overlay overlay_{&pace_};
    bool bombed_ = false;
};

} // namespace

std::unique_ptr<Screen> scene_screen(Session& session, const Scene& scene, MenuPage back) {
    return std::make_unique<SceneScreen>(session, scene, back, nullptr);
}

std::unique_ptr<Screen> scene_test_screen(Session& session, const Scene& scene, std::function<void()> back) {
    return std::make_unique<SceneScreen>(session, scene, MenuPage::title, std::move(back));
}

} // namespace throng::view
