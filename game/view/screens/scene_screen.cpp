#include <game/view/hud/controls.hpp>
#include <game/view/hud/overlay.hpp>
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
    SceneScreen(Session& session, const Scene& scene, MenuPage back)
        : session_(session), scene_(scene), back_(back), simulation_(make_simulation(scene, session.settings())),
          view_(std::make_unique<SceneView>(scene, simulation_, session.sprites())), viewport_(scene.size),
          reloader_(session, files_of(scene)) {
        simulation_.set_pointer(scene.size / 2.F);
        marshal_.review(simulation_);
    }

    void frame(const Canvas& canvas, double seconds) override {
        Ui& ui = session_.ui();
        reloader_.update(seconds, [this] { return reload(); });
        viewport_.set_drawing(marshal_.takes_drags(ui.input()));
        viewport_.update(ui, {{0, 0}, ui.size()}, seconds);
        follow_pointer(ui);
        play_cues(session_, view_->effects(), camera());
        view_->draw(canvas, pace_.paused ? camera() : shaken(session_, view_->effects(), camera()), pace_.share(),
                    marshal_.selection());
        marshal_.draw(ui, camera(), simulation_);
        const Box room = Box{{0, top_bar}, ui.size()}.grown(-screen_margin);
        overlay_.watch(simulation_, seconds);
        overlay_.frame(ui, simulation_, camera(), room, pace_.share());
        title_panel(ui);
        if (time_controls(session_, pace_, viewport_,
                          whole_text(static_cast<double>(simulation_.census().alive)) + " alive",
                          {.name = "Back to the menu", .icon = "icon_close", .key = escape, .bare = true}, &overlay_)) {
            session_.go([back = back_](Session& session) { return menu_screen(session, back); });
        }
        show_hint(ui);
        reloader_.show(room, script_faults(simulation_));
    }

    void advance(double seconds) override {
        reloader_.guard([&] { pace_.advance(seconds, simulation_.settings().hz, [this] { step(); }); });
    }

    bool gives_way() override { return true; }
    const Simulation* simulation() const override { return &simulation_; }
    Camera camera() const override { return viewport_.camera(); }

private:
    void step() {
        simulation_.step();
        view_->effects().step();
    }

    std::vector<std::string> reload() {
        const std::string file = scene_.location.document ? scene_.location.document->name : "";
        Scene scene = file.empty() ? scene_ : load_scene(file, session_.registry());
        if (scene.section<game::Level>() != nullptr && scene_.section<game::Level>() == nullptr) {
            session_.go([file](Session& session) { return battle_screen(session, {"", file, {session.settings()}}); });
        }
        Simulation other = make_simulation(scene, session_.settings());
        carry_over(simulation_, other);
        std::swap(simulation_, other); // the view refers to `simulation_`
        try {
            view_ = std::make_unique<SceneView>(scene, simulation_, session_.sprites());
        } catch (const Error&) {
            std::swap(simulation_, other);
            throw;
        }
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
            hint = "Click to set off a blast. Drag to move, and scroll to zoom.";
        }
        if (!hint.empty() && !overlay_.shown()) {
            banner(ui, {ui.size().x / 2, ui.size().y - 16}, {0.5F, 1}, hint, theme::panel_edge, Ui::roomy_size.x);
        }
    }

    void title_panel(Ui& ui) {
        const std::string name = shortened(ui, scene_.name.empty() ? "Scene" : scene_.name, 300, Font::heading);
        const Box box =
            box_at(Vec2(screen_margin), {ui.measure(name, {Font::heading}).x + 68, top_bar - screen_margin - 2});
        panel(ui, box);
        ui.text(point_of(box, {0, 0.5F}) + Vec2(14, 0), name, {Font::heading, theme::gold});
        if (button(ui, box_at({box.max.x - 39, box.min.y + 5}, {34, 32}),
                   {.name = "Start again", .icon = "icon_again", .key = 'r', .bare = true})) {
            session_.go(
                [scene = scene_, back = back_](Session& session) { return scene_screen(session, scene, back); });
        }
    }

    Session& session_;
    Scene scene_;
    MenuPage back_;
    Simulation simulation_;
    std::unique_ptr<SceneView> view_;
    Viewport viewport_;
    Marshal marshal_;
    Reloader reloader_;
    Pace pace_;
    Overlay overlay_{&pace_};
    bool bombed_ = false;
};

} // namespace

std::unique_ptr<Screen> scene_screen(Session& session, const Scene& scene, MenuPage back) {
    return std::make_unique<SceneScreen>(session, scene, back);
}

} // namespace throng::view
