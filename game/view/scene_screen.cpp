#include <game/view/controls.hpp>
#include <game/view/scene_view.hpp>
#include <game/view/screens.hpp>

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/scene/scene.hpp>

namespace throng::view {
namespace {

/// A click's blast reaches this share of the scene's height, and throws at this many of its radii a second.
constexpr float blast_reach = 0.15F;
constexpr float blast_speed = 4.5F;

class SceneScreen final : public Screen {
public:
    SceneScreen(Session& session, const Scene& scene, MenuPage back)
        : session_(session), scene_(scene), back_(back), simulation_(make_simulation(scene, session.settings())),
          view_(scene, simulation_, session.sprites()), viewport_(scene.size) {
        simulation_.set_pointer(scene.size / 2.F);
    }

    void frame(const Canvas& canvas, double seconds) override {
        Ui& ui = session_.ui();
        viewport_.update(ui, {{0, 0}, ui.size()}, seconds);
        follow_pointer();
        pace_.advance(seconds, simulation_.settings().hz, [this] {
            simulation_.step();
            view_.effects().step();
        });
        play_cues(session_, view_.effects(), camera());
        view_.draw(canvas, pace_.paused ? camera() : shaken(session_, view_.effects(), camera()), pace_.share());
        title_panel(ui);
        if (time_controls(session_, pace_, viewport_,
                          whole_text(static_cast<double>(simulation_.census().alive)) + " alive",
                          {.name = "Back to the menu", .icon = "icon_close", .key = escape, .bare = true})) {
            session_.go([back = back_](Session& session) { return menu_screen(session, back); });
        }
        if (!bombed_) {
            notice(ui, {ui.size().x / 2, ui.size().y - 16}, {0.5F, 1},
                   "Click to set off a blast. Drag to move, and scroll to zoom.", theme::panel_edge);
        }
    }

    const Simulation* simulation() const override { return &simulation_; }
    Camera camera() const override { return viewport_.camera(); }

private:
    void follow_pointer() {
        const std::optional<Vec2> pointer = viewport_.pointer();
        if (!pointer) {
            return;
        }
        simulation_.set_pointer(*pointer);
        if (viewport_.clicked()) {
            const float radius = blast_reach * std::min(scene_.size.x, scene_.size.y);
            explode(simulation_, {.at = *pointer, .radius = radius, .speed = blast_speed * radius});
            const Ground ground =
                scene_.background.ground.value_or(scene_.paths.all().empty() ? Ground::plain : Ground::grass);
            view_.effects().blast(*pointer, radius, ground != Ground::plain && ground != Ground::stars);
            bombed_ = true;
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
    SceneView view_;
    Viewport viewport_;
    Pace pace_;
    bool bombed_ = false;
};

} // namespace

std::unique_ptr<Screen> scene_screen(Session& session, const Scene& scene, MenuPage back) {
    return std::make_unique<SceneScreen>(session, scene, back);
}

} // namespace throng::view
